from collections.abc import Iterator
from typing import Annotated

import numpy as np

import assetgen as ag
from assetgen import Array, geometry, param, textures

# The foot of the straw, its top, and the ears.
_COLOURS = {
    "spring": ("#3f7c34", "#86bc4e", "#b4d46c"),
    "summer": ("#96903c", "#e2bd58", "#f6d070"),
    "autumn": ("#9a7838", "#d8a850", "#eab85c"),
    "winter": ("#7a6846", "#b8a47a", "#cdb98c"),
}

# The share of the stalks that are kept, their segments, and the leaves on each.
_LADDER = ((1, 4, 2), (1, 3, 1), (1, 2, 0), (0.7, 2, 0), (0.65, 1, 0), (0.5, 1, 0), (0.3, 1, 0))


@ag.recipe
def wheat(
    rng: ag.Random,
    season: Annotated[textures.Season, param("Green, ripe, nodding or weathered")] = "summer",
    height: Annotated[float, param("To the tallest ear", 0.1, 3, "m")] = 0.95,
    spread: Annotated[float, param("Radius of the patch of roots", 0.01, 2, "m")] = 0.22,
    stalks: Annotated[int, param("Number of stalks", 1, 300)] = 26,
    colour: Annotated[ag.Colour | None, param("Of the ears, in place of the season's")] = None,
    triangles: Annotated[int, param("The most that LOD 0 may have", 8, 20_000)] = 950,
    size: Annotated[int, param("Side of the texture", 32, 2048, "px")] = 256,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """A stand of wheat with bearded ears, for a field."""
    foot, straw, grain = _COLOURS[season]
    painted = style == "stylised"

    def ear(u: Array, v: Array) -> tuple[Array, Array]:
        x, y, seed = np.abs(u - 0.5), 1 - v - 0.035 * (u > 0.5), np.zeros_like(u)
        beard = (x < 0.03) & (y < 0.5)
        for at in np.linspace(0.06, 0.6, 9):
            out, up = x - 0.115 * np.sin(0.8 + 3.3 * at), y - at
            seed = np.maximum(seed, 1 - (out / 0.125) ** 2 - ((up - 0.24 * out) / 0.042) ** 2)
            beard |= (np.abs(out - up * (1.25 - 1.7 * at)) < 0.016) & (up > 0) & (up < 0.36)
        light = np.where(seed > 0, 0.72 + 0.32 * seed**0.5, 1) if painted else 1
        return textures.colour_ramp(v, colour or grain, shade=light), (seed > 0) | beard | (
            not painted
        )

    skin = textures.Skin(
        size, ear=ear, straw=lambda u, v: textures.colour_ramp(v, straw, straw, foot)
    )
    root, heading, out = geometry.clump(rng, stalks, spread)
    stature, bend, veer, flag = rng.stream("stalks").random((4, stalks))
    nod = {"spring": 14, "summer": 34}.get(season, 60)

    def ladder() -> Iterator[list[ag.Mesh]]:
        for share, joints, leaves in _LADDER:
            kept, wider = geometry.thinned(stalks, share)
            tall, facing = height * (0.56 + 0.26 * stature[kept]), heading[kept] + 160 * veer[kept]
            curves = geometry.strands(
                height=tall, tilt=9 * out[kept], bend=nod * (0.2 + bend[kept]), droop=2.5,
                heading=facing, root=root[kept], segments=16,
            )  # fmt: skip
            stems, thick = geometry.Stalks(curves), 0.0032 * height * wider * (1 if leaves else 1.8)
            sheets = [stems.strips(np.linspace(0, 1, joints + 1) ** 0.7, thick, 7 * facing)]
            for leaf in range(leaves):
                blade = geometry.strands(
                    height=tall * (0.75 - 0.3 * leaf) * (0.65 + 0.4 * flag[kept]), tilt=5, bend=100,
                    width=0.02 * height, heading=facing + 130 * (leaf + 1), droop=3.5, twist=50,
                    root=root[kept], waist=0.4, segments=joints,
                )  # fmt: skip
                sheets.append(geometry.blades(blade))
            tips = stems.sites(1.0)
            if painted:
                head = geometry.crossed_cards(width=0.36, height=1.15, segments=1)
            else:
                rows = [(0, 0, 1), (0.085, 0.25, 0.5), (0.07, 0.65, 0.5), (0, 1, 0)]
                head = geometry.lathe(rows if leaves > 1 else [*rows[:2], rows[3]], 3)
            scale = 0.2 * height * np.array([wider**0.8, 1, wider**0.8])
            at = tips.at - tips.along * 0.02 * height
            heads = geometry.transform(head, geometry.aimed(at, tips.along, scale, facing))
            leafy = skin.on("straw", geometry.merge(*sheets))
            yield [geometry.merge(leafy, skin.on("ear", stems.carry(heads, 1.0)))]

    snow = [ag.Snow.on_leaves()] if season == "winter" else []
    wind = ag.Wind(bend_strength=0.24, lean=0.06, max_bend=0.6, flutter=0.15)
    material = ag.Material(
        ag.Foliage(root_blend=0.1, translucency=0.8), skin.texture, wind, layers=snow
    )
    levels = geometry.within(triangles, ladder(), f"{stalks} stalks")
    finest, *lods = (ag.Part(mesh, material) for (mesh,) in levels)
    return ag.styled(ag.Asset(finest, lods=lods), style)
