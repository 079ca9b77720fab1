"""Splits woody plants into a trunk, limbs and leaves, for layered wind."""

from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array, length, runs
from assetgen.formats.models.anatomy.groups import best, has, joined, least, most, shortest
from assetgen.formats.models.anatomy.pieces import Pieces
from assetgen.formats.models.anatomy.plants import FOOT, Plants

# A limb or a leaf swings about one point, so it is joined over at most this share of its length.
_WIDEST_JOINT = 0.6


@dataclass(frozen=True)
class Layers:
    base: Array
    """For each vertex, where its limb leaves the trunk. On the trunk, its anchor."""
    anchor: Array
    """Where its leaf hangs on the wood. On the wood, the vertex itself."""
    limbs: int = 0
    leaves: int = 0


def find_layers(pieces: Pieces, plants: Plants, cut_out: Array) -> Layers:
    points, joints = pieces.points, plants.joints
    stalk = _leaves(pieces, plants, cut_out)
    wood = (plants.of >= 0) & plants.woody[plants.of] & (stalk < 0)
    base, freedom, limbs = _limbs(pieces, plants, wood)
    held = stalk[pieces.of]
    anchor = np.where(held[:, None] >= 0, joints.at[held], points)
    on = np.where(held >= 0, joints.parent_vertex[held], np.arange(len(points)))
    leaves = int(np.count_nonzero(stalk == np.arange(pieces.count)))
    return Layers(anchor + (base[on] - anchor) * freedom[on, None], anchor, limbs, leaves)


def _leaves(pieces: Pieces, plants: Plants, cut_out: Array) -> Array:
    """For each piece of a leaf, the piece by which that leaf hangs on the wood. Otherwise -1."""
    joints, plant, count = plants.joints, plants.of, pieces.count
    carried = joints.parent >= 0
    aside = length(joints.at - pieces.centre) > 0.4 * pieces.reach
    blade = pieces.thin & aside & (joints.spread < _WIDEST_JOINT * pieces.size)
    is_leaf = carried & plants.woody[plant] & (cut_out | blade)
    is_leaf &= pieces.size < np.where(blade, 1.0, 0.5) * plants.height[plant]
    # A leaf that carries something much larger is wood.
    is_leaf &= ~has(joints.parent[carried & (pieces.size > 2 * pieces.size[joints.parent])], count)
    # Each piece looks twice as far down its line of parents as before, for the first leaf in it.
    stalk, below = np.where(is_leaf, np.arange(count), -1), joints.parent
    while (below >= 0).any():
        stalk = np.where((below >= 0) & (stalk[below] >= 0), stalk[below], stalk)
        below = np.where(below >= 0, below[below], -1)
    return stalk


def _limbs(pieces: Pieces, plants: Plants, wood: Array) -> tuple[Array, Array, int]:
    """For each vertex, its limb's base and how fully it swings with that; and the limbs' count."""
    points, joints, touch, count = pieces.points, plants.joints, pieces.contacts, len(pieces.points)
    faces = pieces.triangles[wood[pieces.of[pieces.triangles[:, 0]]]]
    twin = np.zeros(pieces.weld.max() + 1, int)
    twin[pieces.weld[faces]] = faces
    woody = np.flatnonzero(wood[pieces.of])
    carried = np.flatnonzero(wood & (joints.parent >= 0))
    edges = [(faces[:, n], faces[:, n - 1]) for n in range(3)]
    doubled = woody[twin[pieces.weld[woody]] != woody]
    seams = doubled, twin[pieces.weld[doubled]]
    links = joints.vertex[carried], joints.parent_vertex[carried]
    # A triangle's edges lead round it, so only the other links are needed both ways.
    a, b = map(np.concatenate, zip(*edges, seams, seams[::-1], links, links[::-1], strict=True))
    freedom = _off_trunk(pieces, plants, woody, a, b)
    trunk = freedom == 0

    # Twigs may brush past each other, but solid masses that touch must move as one.
    broad = (touch.spread > 0.3 * pieces.size[touch.piece]) & (pieces.girth > 0.1 * pieces.reach)[
        touch.piece
    ]
    solid = wood[touch.piece] & wood[touch.other] & (pieces.bulky[touch.piece] | broad)
    solid &= plants.of[touch.piece] == plants.of[touch.other]
    a, b = np.concatenate([a, touch.vertex[solid]]), np.concatenate([b, touch.other_vertex[solid]])
    free = ~trunk[a] & ~trunk[b]
    limb = joined(a[free], b[free], count)

    # A limb is joined to the trunk along edges, and where its loose pieces touch it.
    own = len(a) - 2 * len(carried) - solid.sum()
    a, b = a[:own], b[:own]
    parts = trunk[a] != trunk[b]
    inner, outer = np.where(trunk[a], a, b)[parts], np.where(trunk[a], b, a)[parts]
    set_in = (solid | (joints.parent[touch.piece] == touch.other)) & wood[touch.piece]
    set_in &= ~trunk[touch.vertex] & trunk[touch.other_vertex]
    floating = carried[~trunk[joints.vertex[carried]] & trunk[joints.parent_vertex[carried]]]
    owner = limb[np.concatenate([outer, touch.vertex[set_in], joints.vertex[floating]])]
    low, high = (
        each(owner, np.concatenate([points[inner], box[set_in], joints.at[floating]]), count)
        for each, box in ((least, touch.low), (most, touch.high))
    )
    held = has(owner, count)
    low[~held] = high[~held] = 0
    bases, plant = (low + high) / 2, plants.of[pieces.of]
    reach = most(limb, length(points - bases[limb]), count)
    grounded = points[:, 1] <= (plants.ground + FOOT * plants.height)[plant]
    grounded &= joints.parent[pieces.of] < 0
    swings = held & (length(high - low) < _WIDEST_JOINT * reach) & ~has(limb[grounded], count)
    return bases[limb], freedom * swings[limb], int(swings.sum())


def _off_trunk(pieces: Pieces, plants: Plants, woody: Array, a: Array, b: Array) -> Array:
    """0 near the shortest way along the wood from each plant's foot to its top, rising to 1."""
    from scipy.spatial import KDTree

    points, plant, count = pieces.points, plants.of[pieces.of], len(pieces.points)
    is_root = plants.joints.parent < 0
    feet = woody[is_root[pieces.of[woody]]]
    feet = feet[points[feet, 1] <= (plants.ground + FOOT * plants.height)[plant[feet]]]
    freedom = 1.0 - has(feet, count)
    if not len(feet):
        return freedom
    before, start = shortest(
        a, b, length(np.take(points, a, 0) - np.take(points, b, 0)), feet, count
    )
    reached = woody[start[woody] >= 0]
    tops = best(plant[reached], -points[reached, 1], len(plants.height))
    on_way, jump = (
        has(reached[tops[tops >= 0]], count),
        np.where(before < 0, np.arange(count), before),
    )
    while True:
        on_way[jump[on_way]] = True
        if np.array_equal(jump, further := jump[jump]):
            break
        jump = further
    way = np.flatnonzero(on_way & (is_root | ~pieces.bulky)[pieces.of])
    wide = (plants.foot_high - plants.foot_low)[:, ::2].max(axis=1)
    radius = (1.1 * wide).clip(0.02 * plants.height, 0.12 * plants.height)
    step = points[np.where(before[way] < 0, way, before[way])] - points[way]
    counts = (2 * length(step) / radius[plant[way]]).clip(0, 100).astype(int) + 1
    share = runs(np.zeros_like(counts), counts) / counts.repeat(counts)
    spine = points[way].repeat(counts, axis=0) + step.repeat(counts, axis=0) * share[:, None]
    near = woody[(is_root | has(pieces.of[way], pieces.count))[pieces.of[woody]]]
    gap = KDTree(spine, balanced_tree=False).query(points[near], eps=0.05)[0]
    freedom[near] *= (gap / radius[plant[near]] - 1).clip(0, 1)
    return freedom
