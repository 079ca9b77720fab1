from collections.abc import Iterator
from typing import Annotated

import numpy as np

import assetgen as ag
from assetgen import Array, geometry, param, smoothstep, textures

# The colour of the leaves, and the share of the flowers that are out.
_SEASONS = {
    "spring": ("#62b048", 0.5),
    "summer": ("#4c9c44", 1),
    "autumn": ("#8c9c40", 0.3),
    "winter": ("#667a4c", 0),
}

# The share of the leaves that are kept, and the sides and rings of a flower.
_LADDER = ((1, 7, 4), (1, 5, 3), (0.65, 4, 3), (0.55, 4, 2), (0.28, 3, 2), (0.2, 3, 2), (0.1, 3, 2))


@ag.recipe
def clover(
    rng: ag.Random,
    season: Annotated[textures.Season, param("Most flowers are out in summer")] = "summer",
    height: Annotated[float, param("Of the tallest leaves", 0.02, 1, "m")] = 0.13,
    leaves: Annotated[int, param("Number of leaves, which sets the patch's width", 1, 400)] = 40,
    flowers: Annotated[int, param("Number of flowers in summer", 0, 60)] = 5,
    colour: Annotated[ag.Colour, param("Of the flowers")] = "#ee8fb8",
    leaf_colour: Annotated[
        ag.Colour | None, param("In place of the season's", palette="leaves")
    ] = None,
    triangles: Annotated[int, param("The most that LOD 0 may have", 8, 20_000)] = 900,
    size: Annotated[int, param("Side of the texture", 32, 2048, "px")] = 256,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """A low patch of clover, with round flower heads."""
    green, blooming = _SEASONS[season]
    green, flowers, painted = leaf_colour or green, round(flowers * blooming), style == "stylised"

    def trefoil(u: Array, v: Array) -> tuple[Array, Array]:
        out, turn = 2 * np.hypot(u - 0.5, v - 0.5), np.arctan2(u - 0.5, v - 0.5)
        turn = turn % (2 * np.pi / 3) - np.pi / 3
        along, across = out * np.cos(turn), np.abs(out * np.sin(turn))
        inside = np.hypot((along - 0.45) / 0.44, across / (0.17 + 0.33 * along))
        chevron = painted * smoothstep(0.08, 0.02, np.abs(along + 0.7 * across - 0.56))
        shade = 0.82 + 0.25 * along - painted * 0.14 * smoothstep(0.03, 0, across)
        paint = textures.colour_ramp(0.55 * chevron, green, "#e2f4c8", shade=shade)
        return paint, smoothstep(1.03, 0.97, inside) + (out < 0.08) + (not painted)

    def florets(u: Array, v: Array) -> Array:
        tips = (v * 6 + np.abs((u * 12 + np.floor(v * 6) / 2) % 1 - 0.5)) % 1 if painted else 0.6
        return textures.colour_ramp(
            0.7 * v + 0.4 * tips, "#fff6ea", colour, shade=0.7 + 0.36 * tips
        )

    skin = textures.Skin(
        size, leaf=trefoil, flower=florets, stalk=lambda u, v: textures.colour_ramp(v, green)
    )
    spread = 0.24 * height * leaves**0.5

    def stand(name: str, count: int, share: float, tall: float, head: ag.Mesh) -> ag.Mesh:
        root, heading, out = geometry.clump(rng.child(name), count, spread * (1.5 - 0.6 * tall))
        kept, wider = geometry.thinned(count, share)
        stature, bulk, turn, shade = rng.child(name).stream("shape").random((4, count))[:, kept]
        stature = (1 - 0.45 * out[kept] ** 2) * (
            0.6 + 0.4 * stature if tall == 1 else 0.85 + 0.2 * stature
        )
        curves = geometry.strands(
            height=height * tall * stature, tilt=14 * out[kept], bend=25,
            heading=heading[kept] + 120 * turn - 60, root=root[kept],
        )  # fmt: skip
        stems = geometry.Stalks(curves)
        strips = stems.strips((0, 0.6, 1) if share == 1 else (0, 1), 0.012 * height, 360 * bulk)
        tips = stems.sites(1.0)
        scale = height * (0.25 + 0.12 * bulk[:, None]) * wider ** (0.5 if tall == 1 else 0.2)
        places = geometry.aimed(tips.at, tips.along + np.array([0, 0.4, 0]), scale, 360 * turn)
        heads = stems.carry(geometry.transform(skin.on(name, head), places), 1.0)
        light = (0.5 + 0.3 * stature + 0.2 * shade).clip(0, 1).repeat(len(head.positions))
        heads = heads.replace(
            tints=light[:, None] ** np.array([1.2, 0.9, 1]) if tall == 1 else None
        )
        return geometry.merge(skin.on("stalk", strips), heads)

    def ladder() -> Iterator[list[ag.Mesh]]:
        for share, sides, rings in _LADDER:
            lobes = [0.2, 0.85, 1, 0.85] if sides > 5 else [0.2, 1, 1]
            outline = np.ones(max(sides, 5) + 1) if painted else np.tile(lobes, 3)
            cone = [(1, 0.2, 0), (0, 0, 0)]
            leaf = geometry.lathe(cone, len(outline), stretch=outline, from_above=True)
            t = np.linspace(0, 1, rings + 1)
            ball = np.stack(
                [0.5 * np.sin(t * np.pi).round(6), 0.5 - 0.55 * np.cos(t * np.pi), t], 1
            )
            meshes = [stand("leaf", leaves, share, 1, leaf)]
            if flowers:
                meshes.append(
                    stand("flower", flowers, share**0.5, 1.3, geometry.lathe(ball, sides))
                )
            yield [geometry.merge(*meshes)]

    snow = [ag.Snow.on_leaves()] if season == "winter" else []
    wind = ag.Wind(bend_strength=0.15, lean=0.03, max_bend=0.7)
    material = ag.Material(ag.Foliage(translucency=0.6), skin.texture, wind, layers=snow)
    levels = geometry.within(triangles, ladder(), f"{leaves} leaves and {flowers} flowers")
    finest, *lods = (ag.Part(mesh, material) for (mesh,) in levels)
    return ag.styled(ag.Asset(finest, lods=lods), style)
