"""Atlases for flowers, and the skin of a cattail."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeAlias, get_args

import numpy as np

from assetgen.asset import Random, Texture
from assetgen.authoring.style import Season, Style
from assetgen.core.arrays import Array, mix, smoothstep
from assetgen.core.colours import srgb, srgb_rows
from assetgen.core.errors import unknown
from assetgen.images.filters.bleed import bleed
from assetgen.images.packed import pack, unpack
from assetgen.images.painting.composite import composite
from assetgen.images.painting.ribbons import Fragments, Ribbons
from assetgen.images.painting.strokes import Draw, Strokes
from assetgen.nature.plants.flowers import blooms
from assetgen.nature.plants.leaves.atlas import require_plant_side

FlowerKind: TypeAlias = Literal["daisy", "poppy", "buttercup", "cornflower", "lupin"]


@dataclass(frozen=True)
class _Flower:
    head: Callable[[Draw], Strokes]
    leaf: Callable[[Draw], Strokes]
    colours: str
    """At the foot and the tip of the petals, the eye and the accents."""


_FLOWERS = {
    "daisy": _Flower(blooms.daisy, blooms.toothed, "eceef2 ffffff e8960f f7b91c f9c825 ffe768"),
    "poppy": _Flower(blooms.poppy, blooms.feathered, "b3141c f8482a 24141f 3a1822 7d9a4c cfdc8e"),
    "buttercup": _Flower(
        blooms.buttercup, blooms.lobed, "f0a70c ffe236 9db52e c3cf3f e08d0c fff08a"
    ),
    "cornflower": _Flower(
        blooms.cornflower, blooms.narrow, "3d49cf 6fa4ff 3a2079 5b34a8 6a3cb8 c08ae8"
    ),
    "lupin": _Flower(blooms.lupin, blooms.fingered, "5836b4 9a72ee 7fa650 c9d9a0 b79af0 f6ecff"),
}
_GREENS = {
    "spring": "549c3a 9bd055",
    "summer": "40853a 7db84a",
    "autumn": "6c8235 cdb048",
    "winter": "6f5738 ab8f5f",
}
_WITHERED = "7d5f3c cdb283 4a3524 69492c 8a6a42 c4a570"
_CATTAILS = {
    "spring": "5c9a3c 8fbb4e 77913a b9c563",
    "summer": "4a8238 8aac4c 63391f c9a864",
    "autumn": "85853c c7ac58 5b331c b8935a",
    "winter": "8a7349 c4ad7c 8a6a48 e9dfc8",
}


def petals(
    rng: Random,
    kind: FlowerKind = "daisy",
    season: Season = "summer",
    size: int = 256,
    colour: str | None = None,
    leaf_colour: str | None = None,
    style: Style = "stylised",
) -> Texture:
    """An RGBA atlas of 2x2 cells: two heads, then a leaf and a patch of the stem's colour.

    Heads are seen from above, and a lupin's from the side. The second withers in autumn, and
    both in winter. For `lowpoly` it holds only plain colours, for the solid shapes.
    """
    if kind not in _FLOWERS:
        raise unknown("flower", kind, _FLOWERS)
    if season not in _GREENS:
        raise unknown("season", season, _GREENS)
    require_plant_side(size)
    flower = _FLOWERS[kind]
    fresh = _pairs(f"{_GREENS[season]} {flower.colours}")
    for row, chosen in ((blooms.GREEN, leaf_colour), (blooms.PETAL, colour)):
        if chosen is not None:
            fresh[row] = srgb(chosen)[:3] ** np.array([[1.35], [0.9]]) * [[0.82], [1]]
    dry = np.concatenate([fresh[:1], _pairs(_WITHERED)])
    alive = {"autumn": 1, "winter": 0}.get(season, 2)

    if style == "lowpoly":
        pixels = np.tile(fresh[blooms.GREEN].mean(axis=0), (24, 2, 1))
        for cell in range(2):
            pairs = dry if alive <= cell else fresh
            deep, pale = pairs[blooms.PETAL]
            pixels[:12, cell] = np.repeat([pairs[2, 1], mix(deep, pale, 0.5), pale], 4, axis=0)
        return Texture(pixels.repeat(12, axis=1), name="petals")

    words, side = np.zeros((size, size), "<u4"), size // 2
    for cell, paint in enumerate((flower.head, flower.head, flower.leaf, blooms.patch)):
        marks, colours = paint(rng.child(kind).stream(cell)), fresh
        if alive <= cell < 2:
            shrunk = np.where(marks.kind == blooms.PETAL, 0.55, 1)[:, None]
            marks, colours = replace(marks, half_width=marks.half_width * shrunk), dry
        top, left = (each * (size - side) for each in divmod(cell, 2))
        words[top : top + side, left : left + side] = _painted(marks, colours, side)
    return Texture(bleed(unpack(words)), name="petals")


def cattail(rng: Random, season: Season = "summer", colour: str | None = None) -> Texture:
    """A cattail's texture. From the bottom up, its thirds are the stalk, the head and the spike."""
    if season not in _CATTAILS:
        raise unknown("season", season, get_args(Season))
    foot, neck, head, spike = _pairs(_CATTAILS[season]).reshape(4, 3)
    head = head if colour is None else srgb(colour)[:3]
    t = np.linspace(1, 0, 32)[:, None, None]
    nap = rng.stream("nap").uniform(0.9, 1.1, (32, 16, 1))
    thirds = (spike + 0 * t, head * nap * mix(0.85, 1.3, t), mix(foot, neck, t))
    pixels = np.concatenate([np.broadcast_to(each, (32, 16, 3)) for each in thirds])
    return Texture(pixels.clip(0, 1), name="cattail")


def _pairs(colours: str) -> Array:
    return srgb_rows(*colours.split()).reshape(-1, 2, 3)


def _painted(marks: Strokes, colours: Array, side: int) -> Array:
    marks = marks[np.argsort(marks.depth, kind="stable")]
    # A pixel is left clear at the top and bottom, or filtering would reach the next cell.
    span = side - 2
    points = np.stack([side / 2 + marks.spine.real * span, side - 1 - marks.spine.imag * span], -1)
    ribbons = Ribbons(points, marks.half_width * span, side)
    return composite(ribbons, partial(_shade, marks, colours))


def _shade(marks: Strokes, colours: Array, fragments: Fragments) -> Array:
    along = fragments.along
    mark = along.astype(np.intp).clip(0, len(marks.kind) - 1)
    t, u = along - mark, 2 * fragments.across() - 1
    kind, lot = marks.kind[mark], marks.lot[mark]
    grown = smoothstep(0, 0.85, t) * (0.75 + 0.25 * lot)
    # Folds and rims fall back towards the deeper colour of the foot, so that shadows stay rich.
    folds = 0.5 + 0.5 * np.cos(u * 11 + lot * 9)
    grown *= 1 - 0.4 * u**4 - 0.16 * folds * (kind == blooms.PETAL)
    midrib = smoothstep(0.2, 0.05, np.abs(u))
    grown += (kind == blooms.GREEN) * (0.3 * midrib + 0.12 * np.sign(u))
    colour = mix(colours[kind, 0], colours[kind, 1], grown[:, None])
    colour *= (mix(0.9, 1, marks.depth[mark].clip(0, 1)) * (1 - 0.07 * u**6))[:, None]
    rgba = np.zeros((len(mark), 4), np.uint8)
    rgba[:, :3] = colour.clip(0, 1) * 255
    return pack(rgba).ravel()
