"""Paints strands, seen from the front, into a cut-out texture."""

from collections.abc import Callable
from functools import partial

import numpy as np

from assetgen.arrays import Array, bands, mix, unit
from assetgen.asset import Random, Strands, Texture
from assetgen.limits import require_side
from assetgen.textures import blades
from assetgen.textures.blades import BladeColours
from assetgen.textures.bleed import bleed
from assetgen.textures.packed import OPAQUE, darken, pack, unpack
from assetgen.textures.ribbons import Fragments, Ribbons

# Shares of the image: kept clear at the top and sides, and hidden below the bottom edge.
_MARGIN, _BURIED = 0.02, 0.02
_THINNEST = 0.75
_FOLD = np.minimum(blades.across(np.linspace(0, 1, 256)) * 256, 256).astype(np.uint32)


def paint(
    rng: Random,
    strands: Strands,
    size: int = 1024,
    colours: BladeColours | None = None,
    aspect: float = 1.0,
) -> Texture:
    """The strands fitted to a square RGBA image, for a card `aspect` times as wide as tall.

    Without `colours` the image is white with alpha, for tinting.
    """
    require_side(size)
    order = np.argsort(strands.spine[..., 2].mean(axis=1), kind="stable")
    spine, half_width = _projected(strands, size, aspect)
    ribbons = Ribbons(spine[order], half_width[order], size)
    palette = _palette(rng, strands, colours or BladeColours(), order)
    words = np.zeros((size, size), "<u4")
    for rows in bands(size, size):
        fragments = ribbons.fragments(rows)
        composite(fragments, partial(_shade, fragments, palette), words[rows].reshape(-1))
    if colours is None:
        words |= ~OPAQUE
        return Texture(unpack(words))
    return Texture(bleed(unpack(words)))


def _projected(strands: Strands, size: int, aspect: float) -> tuple[Array, Array]:
    """Centre lines and half widths in pixels. Fitting moves the blades but keeps their width."""
    x, y = strands.spine[..., 0], strands.spine[..., 1]
    tangent = unit(np.gradient(strands.spine[..., :2], axis=1))
    seen = np.abs(strands.side[..., 0] * tangent[..., 1] - strands.side[..., 1] * tangent[..., 0])
    # A real blade is folded, so even edge-on it shows some width.
    half_width = strands.half_width * np.hypot(0.92 * seen, 0.4) * size / y.max()
    half_width *= np.hypot(tangent[..., 1] / aspect, tangent[..., 0])
    # Blades under a pixel wide would fall below the alpha clip and leave an empty card.
    half_width *= np.maximum(1.0, _THINNEST / half_width.max(axis=1, keepdims=True))
    half_width *= min(1.0, 0.15 * size / half_width.max())

    room = max(_MARGIN * size, 2.0) + half_width
    # Centred on the roots, so that crossed planes meet there.
    x = x - x[:, 0].mean()
    # Stretched only so far, or a few upright blades would be laid flat to fill the width.
    shrink = max((np.abs(x) / (size / 2 - room)).max(), 0.75 * aspect * y.max() / size)
    x = size / 2 + x / shrink
    floor = size * (1 + _BURIED) + half_width[:, :1]
    y = floor - y / (y / (floor - room)).max()
    return np.stack([x, y], axis=-1), half_width


def _palette(rng: Random, strands: Strands, colours: BladeColours, order: Array) -> Array:
    """Packed colours, `blades.STEPS` for each strand, from the back of the tuft to the front."""
    count, points = strands.half_width.shape
    nearness = np.linspace(1, 0, count, dtype=np.float32)[::-1, None]
    height = np.clip(strands.spine[order, :, 1] / strands.spine[..., 1].max(), 0, 1)
    # Low and far back, a blade stands in the shade of the others.
    light = mix(0.52 + 0.5 * nearness, 1.0, height**1.1 * 0.95)
    light *= 0.93 + 0.1 * np.abs(strands.facing[order] @ np.array([0.35, 0.6, 0.72]))
    at = np.linspace(0, points - 1, blades.STEPS)
    spread = np.maximum(1 - np.abs(at - np.arange(points)[:, None]), 0)
    light = (light @ spread).astype(np.float32)

    lit = np.minimum(colours.along(rng, count)[:, order] * light * 270, 255)
    red, green, blue = lit.astype(np.int32).view(np.uint32)
    return (red | green << 8 | blue << 16).ravel()


def _shade(fragments: Fragments, palette: Array, which: Array) -> Array:
    along = (fragments.along(which) * blades.STEPS).astype(np.intp)
    fold = _FOLD.take((fragments.across(which) * 255).astype(np.intp))
    return darken(palette.take(along, mode="clip"), fold)


def composite(fragments: Fragments, shade: Callable[[Array], Array], words: Array) -> None:
    """Shades only what shows: each pixel's top solid fragment, and the edges lying over it.

    `shade` gives the packed colours of the fragments with those indices.
    """
    coverage = fragments.coverage()
    solid = np.flatnonzero(coverage >= 1)
    top = np.full(len(words), -1, np.int32)
    np.maximum.at(top, fragments.pixel.take(solid), solid.astype(np.int32))
    filled = np.flatnonzero(top >= 0)
    words[filled] = shade(top.take(filled).astype(np.intp)) | OPAQUE

    edges = np.flatnonzero((coverage < 1) & (coverage > 0.002))
    edges = edges.compress(edges > top.take(fragments.pixel.take(edges)))
    if len(edges):
        _blend(words, fragments.pixel.take(edges), shade(edges), coverage.take(edges))


def _blend(words: Array, pixel: Array, colour: Array, coverage: Array) -> None:
    """Lays partly covering fragments, given back to front, over `words`."""
    # Sorting with the index in the low bits is several times faster than a stable argsort.
    keys = np.sort(pixel << 32 | np.arange(len(pixel)))[::-1]
    pixel, order = keys >> 32, keys & 0xFFFFFFFF
    colour, coverage = colour.take(order), coverage.take(order)
    begins = np.flatnonzero(np.diff(pixel, prepend=-1) != 0)
    group = np.zeros(len(pixel), np.intp)
    group[begins[1:]] = 1
    group, pixels = group.cumsum(), pixel.take(begins)

    # Front to back now. Products of what each fragment lets through are sums of logarithms.
    clear = np.log1p(-coverage.astype(np.float64))
    in_front = np.cumsum(clear) - clear
    share = coverage * np.exp(in_front - in_front.take(begins).take(group))
    covered = np.bincount(group, share)
    under = unpack(words.take(pixels))
    shows = (1 - covered) * (under[:, 3] > 0)
    alpha = covered + shows

    blended = np.empty((len(pixels), 4), np.uint8)
    for channel in range(3):
        over = np.bincount(group, share * unpack(colour)[:, channel])
        blended[:, channel] = (over + under[:, channel] * shows) / alpha + 0.5
    blended[:, 3] = alpha * 255 + 0.5
    words[pixels] = pack(blended)
