from typing import Annotated

import numpy as np

import assetgen as ag
from assetgen import Array, geometry, param, smoothstep, textures

# The pads' colour and their rims', and the share of the flowers that are out.
_SEASONS = {
    "spring": ("#62ac48", "#a8cc58", 0.5),
    "summer": ("#3f9448", "#8cbc4c", 1),
    "autumn": ("#8ca040", "#d09838", 0.3),
    "winter": ("#6c7040", "#80583a", 0),
}
# For each LOD: a pad's sides, and each whorl's petals and their degrees above the water.
_DETAILS = (
    (16, ((9, 16), (8, 38), (6, 60))),
    (10, ((7, 20), (5, 50))),
    (6, ((4, 30),)),
)


@ag.recipe
def water_lily(
    rng: ag.Random,
    season: Annotated[textures.Season, param("Most flowers are out in summer")] = "summer",
    width: Annotated[float, param("Of the largest pad", 0.05, 3, "m")] = 0.42,
    pads: Annotated[int, param("Number of pads", 1, 60)] = 7,
    flowers: Annotated[int, param("Number of flowers in summer", 0, 20)] = 2,
    colour: Annotated[ag.Colour, param("Of the petals' tips")] = "#f47fb0",
    leaf_colour: Annotated[
        ag.Colour | None, param("In place of the season's", palette="leaves")
    ] = None,
    size: Annotated[int, param("Side of the texture", 32, 2048, "px")] = 512,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """Lily pads and flowers that ride the waves of water at Y = 0."""
    green, rim, blooming = _SEASONS[season]
    green, flowers, painted = leaf_colour or green, round(flowers * blooming), style == "stylised"

    def veined(u: Array, v: Array) -> Array:
        out, turn = 2 * np.hypot(u - 0.5, v - 0.5), np.arctan2(u - 0.5, v - 0.5)
        apart = np.abs((turn * 13 / (2 * np.pi)) % 1 - 0.5)
        vein = smoothstep(0.025, 0, np.abs(apart - 0.5 * np.maximum(out - 0.55, 0)) * out)
        light = painted * (0.5 * vein * (1 - 0.6 * out) + smoothstep(0.86, 1, out))
        return textures.colour_ramp(light, green, rim, shade=0.88 + 0.16 * out)

    skin = textures.Skin(
        size,
        pad=veined,
        petal=lambda u, v: textures.colour_ramp(v, "#fff8e0", "#fdeaf0", colour),
        heart=lambda u, v: textures.colour_ramp(v, "#f09c14", "#ffe040"),
    )
    count = pads + flowers
    at, _, _ = geometry.clump(rng, count, 0.47 * width * count**0.5)
    bulk, turn, shade = rng.stream("pads").random((3, count))
    order = np.argsort(np.arange(count) + 0.7 * count * shade)
    blooms, afloat = order[:flowers], order[flowers:]
    # Each has its own height, so that two that overlap do not flicker.
    at[:, 1] = 0.012 + 0.04 * width * np.argsort(bulk).argsort() / count
    radii = width / 2 * (0.55 + 0.45 * bulk[afloat] / bulk[afloat].max())
    tints = 1 - shade[afloat, None] * (0.1, 0.25, 0.3) - turn[afloat, None] * (0.3, 0.05, 0)

    def level(lod: int) -> ag.Mesh:
        sides, whorls = _DETAILS[lod]
        sides = sides if painted else sides * 5 // 8 + 1
        rows = [(1.0, 0.06, 0.0), (0.85, 0.01, 0), (0, 0, 0)][:: 2 if lod else 1]
        ripple = np.outer(np.arange(len(rows)) == 0, 0.03 * np.sin(np.arange(sides + 1) * 2.2))
        pad = skin.on("pad", geometry.lathe(rows, sides, lift=ripple, arc=335, from_above=True))
        placed = geometry.poses(at=at[afloat], turn=360 * turn[afloat], scale=radii)
        meshes = [geometry.transform(pad, placed).replace(tints=tints.repeat(len(pad.uvs), 0))]
        if flowers:
            rows = [(0, 0, 0), (0.2, 0.35, 0.35), (0.22, 0.65, 0.65), (0, 1, 1)]
            rows = (
                rows if painted and not lod else [rows[0], (0.24 + 0.06 * lod, 0.55, 0.6), rows[3]]
            )
            # Half a spindle is a boat, which opens towards the flower's middle.
            petal = geometry.lathe(rows, 3, arc=180)
            petal = geometry.transform(petal, np.diag([0.5, 1, 1, 1]))
            dome = [(0.2, 0.12, 0), (0.22, 0.36, 0.7), (0, 0.42, 1)][:: 2 if lod else 1]
            pieces = [skin.on("heart", geometry.lathe(dome, 7 - 2 * lod))]
            for number, rise in whorls:
                axes = geometry.bearings(np.arange(number) * 360 / number + rise, rise)
                whorl = geometry.aimed((0, 0.05, 0), axes, 1.1 - rise / 200, -90)
                pieces.append(skin.on("petal", geometry.transform(petal, whorl)))
            scale = width * (0.3 + 0.1 * bulk[blooms])
            placed = geometry.poses(at=at[blooms], turn=360 * turn[blooms], scale=scale)
            meshes.append(geometry.transform(geometry.merge(*pieces), placed))
        return geometry.merge(*meshes)

    surface = ag.Foliage(root_blend=0, translucency=0.6)
    material = ag.Material(surface, skin.texture, layers=[ag.Floating()])
    finest, *lods = (ag.Part(level(lod), material) for lod in range(len(_DETAILS)))
    return ag.styled(ag.Asset(finest, lods=lods), style)
