"""Tells slabs, hills, rocks and pots from the plants that stand on them."""

import numpy as np

from assetgen.core.arrays import Array, length
from assetgen.formats.models.anatomy.clues import Clues
from assetgen.formats.models.anatomy.groups import has, most
from assetgen.formats.models.anatomy.pieces import Pieces

# A saucer, a pot, its soil and a pebble on that.
_MOST_STACKED = 6


def floor_of(pieces: Pieces) -> float:
    """The lowest point, or Y = 0 if the model reaches a little below that, into the ground."""
    low, high = pieces.low[:, 1].min(), pieces.high[:, 1].max()
    return 0.0 if -0.15 * high < low < 0 else float(low)


def on_floor(pieces: Pieces) -> Array:
    slack = np.maximum(
        0.04 * pieces.sides[:, 1], 0.004 * (pieces.high[:, 1].max() - pieces.low[:, 1].min())
    )
    return pieces.low[:, 1] <= floor_of(pieces) + slack


def rigid_pieces(pieces: Pieces, clues: Clues, known: Array) -> Array:
    """Those `known` to be, and what is squat and solid and rests on the floor or on another.

    A bush is told from a rock by its colour, and from a hill by having nothing stand on it.
    """
    count, touch = pieces.count, pieces.contacts
    x, height, z = pieces.sides.T
    narrow, wide = np.minimum(x, z), np.maximum(x, z)
    # A rosette of leaves is squat too, but its surface covers little of its box.
    fill = pieces.area / (2 * (x * z + height * (x + z))).clip(1e-300)
    sheet = pieces.flatness > 0.7
    # A cap or a dome is open below.
    solid = (fill > 0.38) | ((fill > 0.28) & pieces.bulky & (height < 0.5 * narrow))
    squat = solid & (height < np.where(fill > 0.68, 3.0, 2.2) * narrow)
    squat &= ~sheet | (pieces.level > 0.7)
    lying = (pieces.level > 0.8) & (pieces.area > 0.45 * x * z) & (height < 0.3 * narrow)
    foliage = (pieces.share(clues.cut_out) > 0.5) | (pieces.share(clues.leafy) > 0.5)
    green, lush = pieces.share(clues.green) > 0.25, pieces.share(clues.lush) > 0.25

    if not (known | (squat | lying) & ~foliage & on_floor(pieces)).any():
        return known

    # What stands on a piece is taller than its footing, which is small beside the piece.
    piece, other = touch.piece, touch.other
    above = ~known[other] & (pieces.low[other, 1] > pieces.low[piece, 1] - 0.05 * height[piece])
    rises = _tops(pieces)[other] - touch.high[:, 1]
    footing = np.maximum(*(touch.high - touch.low)[:, ::2].T)
    stands = above & (rises > 1.2 * footing) & (rises > 0.15 * height[piece])
    carries = has(piece[stands & (footing < 0.7 * wide[piece])], count)
    # The stump of a trunk ends inside a much wider crown, or goes on as the next of a stack.
    crowned = above & pieces.bulky[other] & (wide[other] > 2 * wide[piece]) & ~lying[other]
    crowned &= pieces.low[other, 1] > pieces.low[piece, 1] + 0.15 * height[piece]
    crowned &= length((pieces.centre[other] - pieces.centre[piece])[:, ::2]) < 0.3 * wide[other]
    stacked = above & (footing > 0.6 * wide[piece]) & (height[piece] > 0.6 * wide[piece])
    stacked &= (rises > 3 * wide[piece]) & (wide[other] > 0.6 * wide[piece]) & ~sheet[other]
    dwarfed = above & (rises > 8 * wide[piece]) & (height[piece] > 0.6 * wide[piece])
    stump = has(piece[crowned | stacked | dwarfed], count)

    broad = wide > 0.5 * (pieces.high.max(axis=0) - pieces.low.min(axis=0))[::2].max()
    slab = (height < 0.42 * narrow) & (
        pieces.bulky & carries | (height < 0.3 * narrow) & (broad | pieces.bulky)
    )
    hill = carries & (~green | (height < 0.6 * wide) | (pieces.share(clues.green) < 0.75))
    likely = (squat | lying) & ~foliage & ~stump & (slab | hill | ~lush)

    rigid = known | (likely & on_floor(pieces))
    rests = touch.low[:, 1] < pieces.low[piece, 1] + 0.5 * height[piece] + pieces.spacing
    # Whatever a rigid piece holds wholly within its height is part of it, such as a rim.
    within = (pieces.high[piece, 1] < pieces.high[other, 1] + 0.1 * height[other]) & (
        wide[piece] > 0.6 * wide[other]
    )
    # Turf, moss or a marking, which lies on it from end to end.
    clear = (height < 0.4 * narrow) | (pieces.size > 8 * pieces.spacing) & ~(squat & lush)
    cap = (touch.spread > 0.7 * pieces.size[piece]) & (clear & ~foliage & ~stump)[piece]
    cap |= ((height < 1e-3 * wide) & ~foliage)[piece]
    held = cap | (likely[piece] & rests) | (within & ~(lush | foliage)[piece])
    for _ in range(_MOST_STACKED):
        rigid |= has(piece[rigid[other] & held], count)
    return rigid


def _tops(pieces: Pieces) -> Array:
    """How high each piece reaches, with all that it touches which starts further up."""
    touch, bottom, top = pieces.contacts, pieces.low[:, 1], pieces.high[:, 1]
    upward = bottom[touch.other] > bottom[touch.piece]
    lower, upper = touch.piece[upward], touch.other[upward]
    for _ in range(12):
        top = np.maximum(top, most(lower, top[upper], pieces.count))
    return top
