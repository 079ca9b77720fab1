"""Paints strands, seen from the front, into a cut-out texture."""

from functools import lru_cache, partial

import numpy as np

from assetgen.asset import Random, Strands, Texture
from assetgen.core.arrays import Array, interleaved, mix
from assetgen.core.limits import require_side
from assetgen.images.filters.bleed import bleed
from assetgen.images.packed import OPAQUE, darken, unpack
from assetgen.images.painting.composite import composite
from assetgen.images.painting.ribbons import Fragments, Ribbons, tangents_of
from assetgen.nature.plants.grass import blade_colours as blades
from assetgen.nature.plants.grass.blade_colours import BladeColours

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
    words = composite(ribbons, partial(_shade, palette))
    if colours is None:
        words |= ~OPAQUE
        return Texture(unpack(words))
    return Texture(bleed(unpack(words)))


def _projected(strands: Strands, size: int, aspect: float) -> tuple[Array, Array]:
    """Centre lines and half widths in pixels. Fitting moves the blades but keeps their width."""
    x, y = strands.spine[..., 0], strands.spine[..., 1]
    tangent = tangents_of(x + 1j * y)
    seen = np.abs(strands.side[..., 0] * tangent.imag - strands.side[..., 1] * tangent.real)
    # A real blade is folded, so even edge-on it shows some width.
    half_width = strands.half_width * np.sqrt((0.92 * seen) ** 2 + 0.16) * size / y.max()
    half_width *= np.sqrt((tangent.imag / aspect) ** 2 + tangent.real**2)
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
    return interleaved(np.array([x, y])), half_width


def _palette(rng: Random, strands: Strands, colours: BladeColours, order: Array) -> Array:
    """Packed colours, `blades.STEPS` for each strand, from the back of the tuft to the front."""
    count, points = strands.half_width.shape
    nearness = 1 - np.arange(count)[::-1, None] / max(count - 1, 1)
    height = np.clip(strands.spine[order, :, 1] / strands.spine[..., 1].max(), 0, 1)
    # Low and far back, a blade stands in the shade of the others.
    light = mix(0.52 + 0.5 * nearness, 1.0, height**1.1 * 0.95)
    light *= 0.93 + 0.1 * np.abs(strands.facing[order] @ np.array([0.35, 0.6, 0.72]))

    lit = colours.along(rng, count).take(order, axis=1)
    lit *= (light * 270).astype(np.float32) @ _spread(points)
    red, green, blue = lit.clip(0, 255, out=lit).astype(np.int32).view(np.uint32)
    return (red | green << 8 | blue << 16).ravel()


@lru_cache(8)
def _spread(points: int) -> Array:
    """Interpolates values at a strand's points to its `blades.STEPS`."""
    at = np.linspace(0, points - 1, blades.STEPS)
    return np.maximum(1 - np.abs(at - np.arange(points)[:, None]), 0).astype(np.float32)


def _shade(palette: Array, fragments: Fragments) -> Array:
    along = (fragments.along * blades.STEPS).astype(np.intp)
    fold = _FOLD.take((fragments.across() * 255).astype(np.intp))
    return darken(palette.take(along, mode="clip"), fold)
