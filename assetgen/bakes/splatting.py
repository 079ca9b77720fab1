"""One set of surface samples, dropped into each of an impostor's pictures with a depth test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assetgen.bakes.coverage_shading import dot
from assetgen.bakes.surface_samples import Samples
from assetgen.bakes.views import Framing, axes_of
from assetgen.core.arrays import Array, smoothstep
from assetgen.core.threads import one_blas_thread
from assetgen.effects import Foliage
from assetgen.effects.impostor.effect import VIEWS

LAYERS = 4
"""As with MSAA, a sample hides as many quarters of a texel as its alpha says."""
# A key is a sample's depth and then its number, so that the least key is the nearest sample.
_DEPTH_BITS, _NUMBER_BITS = 9, 22
_NOTHING = np.int32(2**31 - 1)
# A sample is in the sun unless something is this many texels nearer to it.
_SHADOW_BIAS = 2.5
# Under this cosine, a card shows its blurred colours.
_SLANTED = 0.45
_DEPTH_JITTER = 2.0
# Measured against the shaders. Twigs in one texel overlap a little, and the strongest of a texel's
# samples of a card is stronger than the one at its middle.
_APART, _UNSPREAD = 0.86, 0.975


@dataclass(frozen=True, eq=False)
class Pictures:
    """The first axes are the row and column of the picture, and the last those of the texel."""

    alpha: Array
    """In 8 bits."""
    nearest: Array
    """For each layer, twice the number of the sample that shows, plus 1 if it is seen at a slant.
    Where none does, the number is one past the last."""
    depth: Array
    """Of the first layer, from 0 at the back to 1 at the front, over the height of a picture."""
    sunlight: Array
    """(4, samples): a vector and a constant. With the direction to the sun, how much arrives."""


@one_blas_thread()
def splatted(each: Sequence[Samples], framing: Framing, width: int, height: int) -> Pictures:
    texels, count = width * height, sum(map(len, each))
    positions = np.hstack([samples.positions for samples in each])
    positions -= np.array(framing.centre, np.float32)[:, None]
    ends = np.cumsum([len(samples) for samples in each])
    spans = [slice(end - len(samples), end) for samples, end in zip(each, ends, strict=True)]
    steps = 2**_DEPTH_BITS - 1
    scales = np.array([[height], [height], [-steps]], np.float32) / np.float32(framing.cell[1])
    # Otherwise the nearest sample in a texel is always a ridge or a tip, and those are brighter.
    jitter = (np.arange(count) * 0.7548777 % 1 - 0.5) * _DEPTH_JITTER * steps / height
    chance = (np.arange(count) * 0.5698403 % 1).astype(np.float32)
    places = np.vstack([positions, np.ones(count), steps / 2 + jitter], dtype=np.float32)
    to_picture = np.array(
        [[0, 0, 0, width / 2, 0], [0, 0, 0, height / 2, 0], [0, 0, 0, 0, 1]], "f4"
    )
    numbers, strength = 2 * np.arange(count, dtype=np.int32), np.empty(count, np.float32)
    slanted = np.empty(count, bool)
    alpha = np.empty((VIEWS, VIEWS, height, width), np.uint8)
    depth = np.empty(alpha.shape, np.float32)
    nearest = np.empty((VIEWS, VIEWS, LAYERS, height, width), np.int32)
    suns, lit = [], []
    for row, column in np.ndindex(VIEWS, VIEWS):
        axes = axes_of(column, row)
        to_picture[:, :3] = axes * scales
        x, y, z = (to_picture @ places).astype(np.int32)
        z.clip(0, steps - 1, out=z)
        texel, seen = (y * width + x).astype(np.intp), np.zeros(texels, np.float32)
        for samples, span in zip(each, spans, strict=True):
            facing = dot(samples.faces, axes[2])
            two_sided = samples.part.material.shader.two_sided
            facing = np.abs(facing) if two_sided else facing.clip(0, 1)
            covered = _cover(seen, samples, texel[span], facing, width)
            facing = facing.repeat(samples.counts)
            # Samples crowd together on what is seen at a slant, and would hide too much.
            np.multiply(covered, chance[span] < 2 * facing, out=strength[span])
            np.less(facing, _SLANTED, out=slanted[span])
        # Before the layers is one for samples that are too faint to hide anything.
        keys = np.full((1 + LAYERS, height, width), _NOTHING)
        layer = (strength * LAYERS + 0.5).astype(np.int32)
        np.minimum.at(keys.ravel(), layer * texels + texel, z << _NUMBER_BITS | numbers | slanted)
        for deeper in range(LAYERS, 1, -1):
            np.minimum(keys[deeper - 1], keys[deeper], out=keys[deeper - 1])
        keys[1] += (keys[0] - _NOTHING) * (keys[1] == _NOTHING)
        if _is_sun(column, row):
            suns.append((*axes[2], 1))
            bias = int(_SHADOW_BIAS * steps / height)
            lit.append(z - bias <= (keys[2] >> _NUMBER_BITS).take(texel, mode="wrap"))
        alpha[row, column] = seen.reshape(height, width) * 255 + 0.5
        depth[row, column] = 1 - (keys[1] >> _NUMBER_BITS).astype(np.float32) / steps
        keys &= 2**_NUMBER_BITS - 1
        keys[1:].clip(np.int32(0), np.int32(2 * count), out=nearest[row, column])
    sky, reached = np.array(suns, np.float32), np.array(lit, np.float32)
    for samples, span in zip(each, spans, strict=True):
        if not samples.part.material.shader.two_sided:
            # Lighting darkens the far side of wood already, so only the near side's shadows count.
            facing = np.einsum("sk,kn->sn", sky[:, :3], samples.normals) > 0.2
            usual = (reached[:, span] * facing).sum(axis=0) / np.maximum(facing.sum(axis=0), 1)
            reached[:, span] = np.where(facing, reached[:, span], usual)
    return Pictures(alpha, nearest, depth, np.linalg.pinv(sky) @ reached)


def _is_sun(column: int, row: int) -> bool:
    """Whether this picture also serves as a shadow map. They spread evenly over the sky."""
    ring = max(abs(column - VIEWS // 2), abs(row - VIEWS // 2))
    return (column + row) % 2 == 0 if ring < VIEWS // 2 else column % 3 == row % 3 == 0


def _cover(alpha: Array, samples: Samples, texel: Array, facing: Array, width: int) -> Array:
    """Adds the samples to a picture's alpha, and returns how much each of them covers."""
    shader, surface = samples.part.material.shader, samples.part.material.surface
    if not shader.cut_out:
        shown = (facing * samples.area).repeat(samples.counts)
        # A part may be too thin for any sample, and an empty count is of integers.
        area: Array = np.bincount(texel, shown, len(alpha)).astype(np.float32)
        # Chance leaves some texels inside a solid short of samples.
        across = area[width - 1 : -width - 1], area[width + 1 : 1 - width]
        least = np.minimum(np.minimum(*across), np.minimum(area[: -2 * width], area[2 * width :]))
        inside = (least > 0.3) & (area[width:-width] > 0.3)
        area *= _APART
        area[width:-width] += inside
        np.maximum(alpha, area.clip(0, 1), out=alpha)
        return samples.alpha
    # A sample fills its texel, but a card seen edge-on fills none.
    fade = _UNSPREAD * (4 * facing).clip(0, 1)
    if isinstance(surface, Foliage) and surface.edge_fade:
        squareness = 2 * facing / (1 + facing * facing)
        fade *= smoothstep(0.7 * surface.edge_fade, surface.edge_fade, squareness)
    hidden = samples.alpha * fade.astype(np.float32, copy=False).repeat(samples.counts)
    # The shaders fill a pixel's samples in one order, so faint cards do not add up.
    np.maximum.at(alpha, texel, hidden)
    return hidden
