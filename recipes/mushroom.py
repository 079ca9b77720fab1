from typing import Annotated, Literal

import numpy as np

import assetgen as ag
from assetgen import Array, geometry, param, smoothstep, textures

# In heights: the cap's radius, its rise from rim to top, and the stalk's radius. Then the colours
# of the cap's rim, its top, the gills and the stalk.
_KINDS = {
    "toadstool": (0.46, 0.27, 0.1, "#f2582c #c81c1c #e6d3b0 #f6eedc"),
    "porcini": (0.5, 0.36, 0.19, "#cf9a58 #7c4522 #d9c57c #ead9b8"),
    "chanterelle": (0.46, -0.07, 0.09, "#ffc53e #e08a18 #f0a62c #f6c860"),
    "bonnet": (0.22, 0.3, 0.03, "#e6d6bc #9a7658 #c9b8a0 #e2d8c4"),
}


@ag.recipe
def mushroom(
    rng: ag.Random,
    kind: Annotated[
        Literal["toadstool", "porcini", "chanterelle", "bonnet"], param("Which mushroom")
    ] = "toadstool",
    height: Annotated[float, param("Of the tallest", 0.02, 10, "m")] = 0.22,
    count: Annotated[int, param("Mushrooms in the group", 1, 30)] = 3,
    colour: Annotated[ag.Colour | None, param("Of the caps, in place of the kind's own")] = None,
    size: Annotated[int, param("Side of the texture", 32, 2048, "px")] = 256,
    style: ag.Style = "stylised",
) -> ag.Asset:
    """A group of toadstools, porcini, chanterelles or bonnets, from buttons to open caps."""
    wide, rise, stout, colours = _KINDS[kind]
    rim, top, gills, stalk = colours.split()
    rim, top, painted = colour or rim, colour or top, style == "stylised"

    def ribs(u: Array, number: int) -> Array:
        return painted * (0.5 + 0.5 * np.cos(u * number * 2 * np.pi))

    skin = textures.Skin(
        size,
        cap=lambda u, v: textures.colour_ramp(
            v, rim, top, top, shade=1 - 0.12 * ribs(u, 24) * (1 - v) ** 6
        ),
        gills=lambda u, v: textures.colour_ramp(v, gills, shade=0.8 + 0.2 * v - 0.2 * ribs(u, 24)),
        stalk=lambda u, v: textures.colour_ramp(
            v, "#a8906c", *[stalk] * 3, shade=1 - 0.05 * ribs(u, 9)
        ),
        wart=lambda u, v: textures.colour_ramp(v, "#fff6e2"),
    )
    root, heading, out = geometry.clump(
        rng, count, 0.75 * wide * height * count**0.5 + 0.1 * height
    )
    root *= np.minimum(np.arange(count), 1)[:, None] * 1.15
    grown = np.linspace(1, 0.42, count) * rng.stream("ages").uniform(0.85, 1, count)
    grown /= grown.max()
    axis = geometry.bearings(heading - 90, 86 - 18 * out * (np.arange(count) > 0))
    places = geometry.aimed(root - (0, 0.03 * height, 0), axis, height * grown[:, None], heading)

    def one(age: float, sides: int, rings: int) -> ag.Mesh:
        # Young caps are rounder and narrower.
        radius, dome = wide * (0.65 + 0.35 * age), rise * (1.5 - 0.5 * age)
        edge, t = 1 - max(dome, 0), np.linspace(0, 1, rings + 1)
        neck = edge + 0.15 * dome if rise > 0 else 0.55
        wave = np.sin(np.arange(sides) * 6 * np.pi / sides + 9 * age) * (0.012 + 0.018 * (rise < 0))
        arch = np.stack(
            [radius * np.cos(t * np.pi / 2).round(6), edge + dome * np.sin(t * 1.5), t], 1
        )
        cap = geometry.lathe(arch, sides, lift=np.outer(1 - t, wave))
        under = [(0.6 * stout * (rings > 1), neck, 0), (radius, edge, 1)]
        rows = [(1.05, 0), (1.3, 0.14), (0.95, 0.5), (0.8, 1.12)][:: 1 if rings > 2 else 3]
        if kind == "toadstool" and rings > 2:
            rows[3:3] = [(0.88, 0.72), (1.55, 0.66), (0.85, 0.84)]
        trunk = [(stout * girth, neck * up, min(up, 1)) for girth, up in rows]
        pieces = [
            skin.on("cap", cap),
            skin.on("gills", geometry.lathe(under, sides, lift=np.outer([0, 1], wave))),
            skin.on("stalk", geometry.lathe(trunk, max(sides * 2 // 3, 3))),
        ]
        if kind == "toadstool" and rings > 1:
            spots = np.arange(24 if rings > 3 else 8 if rings > 2 else 3)
            up = np.arcsin((spots + 1.5) / (len(spots) + 1)) / (np.pi / 2)
            far, high = (np.interp(up, t, arch[:, column])[:, None] for column in (0, 1))
            outward = geometry.bearings(spots * 137.5 + 99 * age)
            at = outward * far + high * (0, 1, 0)
            facing = (at - (0, edge, 0)) / (radius**2, dome**2, radius**2)
            wart = geometry.lathe([(1, -0.1, 0), (0, 0.35, 1)], 4 + rings // 2)
            sizes = 0.028 + 0.026 * smoothstep(-1, 1, np.sin(spots * 2.1))[:, None]
            pieces.append(
                skin.on("wart", geometry.transform(wart, geometry.aimed(at, facing, sizes)))
            )
        return geometry.merge(*pieces)

    material = ag.Material(ag.Plain(roughness=0.6), skin.texture)
    finest, *lods = (
        ag.Part(
            geometry.merge(*map(geometry.transform, (one(age, *detail) for age in grown), places)),
            material,
        )
        for detail in (((16, 5), (8, 3), (8, 1)) if painted else ((8, 3), (6, 2), (4, 1)))
    )
    return ag.styled(ag.Asset(finest, lods=lods), style)
