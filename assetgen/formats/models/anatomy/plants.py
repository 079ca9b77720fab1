"""Groups a model's pieces into plants, each rooted where it meets the floor or what is rigid."""

from dataclasses import dataclass

import numpy as np

from assetgen.core.arrays import Array, length
from assetgen.formats.models.anatomy.groups import best, has, joined, least, mean, most, shortest
from assetgen.formats.models.anatomy.pieces import Pieces
from assetgen.formats.models.anatomy.rigid import floor_of, on_floor

FOOT = 0.02
"""The share of a plant's height, above the ground, that is its foot."""
# In metres. Low-poly grass is as plump as a bush, and a stalk as slender as a trunk.
_SMALLEST_BUSH, _THINNEST_TRUNK, _TALLEST_HERB = 0.4, 0.025, 2.5


@dataclass(frozen=True)
class Joints:
    """A row for each piece."""

    parent: Array
    """The piece that carries it, or -1."""
    at: Array
    spread: Array
    """The size of the patch where it touches its parent."""
    vertex: Array
    parent_vertex: Array


@dataclass(frozen=True)
class Plants:
    of: Array
    """The plant of each piece, or -1 for a rigid one. The rest have a row for each plant."""
    joints: Joints
    ground: Array
    height: Array
    foot_low: Array
    foot_high: Array
    """The box of what is at or under the ground."""
    woody: Array
    trails: Array
    """It hangs over the edge of what it stands in."""

    @property
    def foot(self) -> Array:
        middle = (self.foot_low + self.foot_high) / 2
        return np.column_stack([middle[:, 0], self.ground, middle[:, 2]])


def find_plants(pieces: Pieces, rigid: Array, cut_out: Array) -> Plants:
    """At least one piece must not be rigid."""
    thin = cut_out | pieces.thin
    ground, strays = _roots(pieces, rigid, thin)
    rooted = np.isfinite(ground)
    joints, root = _joints(pieces, rigid, rooted, thin, strays)
    growing = np.flatnonzero(~rigid)
    height = most(root[growing], pieces.high[growing, 1], pieces.count) - np.where(
        rooted, ground, 0
    )
    trunk = rooted & _is_trunk(pieces, root, growing, height, cut_out)
    foot_low, foot_high = _feet(pieces, rigid, ground + FOOT * height.clip(0))
    group = _merged(pieces, root, trunk, height, ground, (foot_low + foot_high) / 2)

    of = np.full(pieces.count, -1)
    numbers, of[growing] = np.unique(group[root[growing]], return_inverse=True)
    count, roots = len(numbers), np.flatnonzero(rooted)
    top = most(of[growing], pieces.high[growing, 1], count)
    # A trunk sets the ground. Otherwise the highest foot does, unless that is a drooping leaf.
    leading = roots[trunk[roots] | ~has(of[trunk], count)[of[roots]]]
    lowest = least(of[leading], ground[leading], count)
    leading = leading[ground[leading] <= (lowest + 0.2 * (top - lowest))[of[leading]]]
    level = most(of[leading], ground[leading], count)
    tall = np.maximum(top - level, 1e-6 * pieces.extent)
    box = least(of[leading], foot_low[leading], count), most(of[leading], foot_high[leading], count)
    bulk = mean(of[growing], (pieces.bulky & ~cut_out)[growing], count, pieces.area[growing])
    bush = (bulk > 0.6) & (tall > _SMALLEST_BUSH) & has(of[rooted & pieces.bulky], count)
    woody = has(of[trunk], count) | bush
    raised = ~has(of[rooted & on_floor(pieces)], count)
    trails = (
        raised & ~woody & (least(of[growing], pieces.low[growing, 1], count) < level - 0.3 * tall)
    )
    return Plants(of, joints, level, tall, *box, woody, trails)


def _roots(pieces: Pieces, rigid: Array, thin: Array) -> tuple[Array, tuple[Array, Array]]:
    """The height of the ground at each piece that is rooted, and -inf at the others.

    Also the samples that join what floats to what is nearest: its own, and that other's.
    """
    from scipy.spatial import KDTree

    touch, samples, count = pieces.contacts, pieces.samples, pieces.count
    bottom, height = pieces.low[:, 1], pieces.sides[:, 1]
    ground = np.where(on_floor(pieces), np.maximum(bottom, floor_of(pieces)), -np.inf)
    ground = np.minimum(ground, bottom + 0.5 * height)
    rests = rigid[touch.other] & (touch.low[:, 1] <= (bottom + 0.4 * height)[touch.piece])
    on = touch.piece[rests]
    met = touch.high[rests, 1].clip(bottom[on], (bottom + 0.6 * height)[on])
    ground = np.where(rigid, -np.inf, np.maximum(ground, most(on, met, count)))

    free = ~rigid[touch.piece] & ~rigid[touch.other]
    clump = joined(touch.piece[free], touch.other[free], count)
    # A leaf on a low twig may touch the ground, but does not grow from it.
    rooted = np.isfinite(ground)
    twig = (
        free
        & (~thin & ~rooted)[touch.other]
        & (pieces.size[touch.other] > pieces.size[touch.piece])
    )
    ground[
        thin & has(touch.piece[twig], count) & has(clump[rooted & ~thin], count)[clump]
    ] = -np.inf
    # A trailing plant is held well above its lowest tip.
    perched = rigid[touch.other] & ~rigid[touch.piece]
    perched &= ~has(clump[np.isfinite(ground)], count)[clump[touch.piece]]
    ground = np.maximum(ground, most(touch.piece[perched], touch.high[perched, 1], count))
    lowest, size = best(clump, bottom, count), _sizes(pieces, clump)
    if not np.isfinite(ground).any():
        first = np.flatnonzero(~rigid)[bottom[~rigid].argmin()]
        ground[first] = bottom[first]
    floats = ~rigid & ~has(clump[np.isfinite(ground)], count)[clump]
    own, held = np.flatnonzero(floats[samples.piece]), np.flatnonzero(~floats[samples.piece])
    if not len(own):
        return ground, (own, own)
    # A floating clump is a plant of its own if it is nearest to the ground, or far from any other.
    own = own[:: 1 + len(own) // 300_000]
    own = np.union1d(own, best(samples.piece, samples.at[:, 1], count)[floats])
    held = held[:: 1 + len(held) // 100_000]
    gap, near = KDTree(samples.at[held], balanced_tree=False).query(samples.at[own], eps=0.5)
    rows = best(clump[samples.piece[own]], gap, count)
    rows = rows[rows >= 0]
    own, near, gap = own[rows], held[near[rows]], gap[rows]
    mine, theirs = clump[samples.piece[own]], clump[samples.piece[near]]
    large = size[mine] > 0.3 * size[theirs]
    low = bottom[lowest[mine]] < bottom[lowest[theirs]] + 0.1 * size[mine]
    apart = rigid[samples.piece[near]] | (large & (low | (gap > 0.4 * size[mine])))
    ground[lowest[mine[apart]]] = bottom[lowest[mine[apart]]]
    return ground, (own[~apart], near[~apart])


def _feet(pieces: Pieces, rigid: Array, level: Array) -> tuple[Array, Array]:
    """The box of each piece's part under `level`, but for tips that droop beside its pot."""
    touch, count = pieces.contacts, pieces.count
    under = pieces.points[:, 1] <= level[pieces.of]
    boxes = []
    on = rigid[touch.other]
    for each, sign, met in ((least, 1, touch.low), (most, -1, touch.high)):
        own = each(pieces.of[under], pieces.points[under], count)
        own = np.where(np.isfinite(own), own, pieces.centre)
        held = each(touch.piece[on], met[on] - sign * pieces.spacing, count)
        boxes.append(np.where(np.isfinite(held), sign * np.maximum(sign * own, sign * held), own))
    return np.minimum(*boxes), np.maximum(*boxes)


def _sizes(pieces: Pieces, group: Array) -> Array:
    count = pieces.count
    return length(
        np.nan_to_num(most(group, pieces.high, count) - least(group, pieces.low, count), neginf=0)
    )


def _joints(
    pieces: Pieces, rigid: Array, rooted: Array, thin: Array, strays: tuple[Array, Array]
) -> tuple[Joints, Array]:
    """The likeliest way from a root to each piece, and the root that it starts at."""
    touch, samples, (own, near) = pieces.contacts, pieces.samples, strays
    none = np.zeros(len(own))
    child, parent, at, looseness, spread, vertex, parent_vertex = map(
        np.concatenate,
        (
            (touch.piece, samples.piece[own]),
            (touch.other, samples.piece[near]),
            (touch.joint, samples.at[own]),
            (touch.looseness, none),
            (touch.spread, none),
            (touch.vertex, samples.vertex[own]),
            (touch.other_vertex, samples.vertex[near]),
        ),
    )
    # Wood carries leaves, and the large carries the small.
    cost = (
        looseness + 0.1 * pieces.spacing + (pieces.size[child] - pieces.size[parent]).clip(0) * 0.2
    )
    cost += pieces.extent * thin[parent]
    usable = np.flatnonzero(~rigid[child] & ~rigid[parent] & ~rooted[child])
    starts = np.flatnonzero(rooted)
    before, root = shortest(parent[usable], child[usable], cost[usable], starts, pieces.count)
    used = usable[before[child[usable]] == parent[usable]]

    def spread_out(values: Array) -> Array:
        found = np.zeros((pieces.count, *values.shape[1:]), values.dtype)
        found[child[used]] = values[used]
        return found

    columns = map(spread_out, (at, spread, vertex, parent_vertex))
    return Joints(before.clip(-1).astype(np.int64), *columns), root.clip(-1).astype(np.int64)


def _is_trunk(pieces: Pieces, root: Array, growing: Array, height: Array, cut_out: Array) -> Array:
    """Whether a root piece is round and stout, and has or carries a crown."""
    count, own = pieces.count, root[growing]
    wide = most(own, pieces.high[growing, ::2], count) - least(own, pieces.low[growing, ::2], count)
    rounded = (pieces.flatness < 0.62) & ~cut_out
    girth = np.where(height > _TALLEST_HERB, 0.002 * height, (0.02 * height).clip(_THINNEST_TRUNK))
    carries = np.bincount(own, minlength=count) > 1
    stout = (pieces.girth > girth) & (carries | (height > _SMALLEST_BUSH))
    return rounded & stout & (wide.max(axis=1) > 3.5 * pieces.girth)


def _merged(
    pieces: Pieces, root: Array, trunk: Array, height: Array, ground: Array, foot: Array
) -> Array:
    """A group for each root. Blades of a tuft are one plant, and so is a tree with a low bough."""
    from scipy.spatial import KDTree

    touch, count = pieces.contacts, pieces.count
    a, b = root[touch.piece], root[touch.other]
    across = (a >= 0) & (b >= 0) & (a != b)
    rooted = np.isfinite(ground)

    # A lesser root that touches a tree's crown is a bough on the ground.
    bough = across & trunk[b] & (~trunk[a] | pieces.bulky[a]) & (height[a] < height[b] * 1.001)
    bough &= ~rooted[touch.other] | pieces.bulky[a]
    bough &= ~trunk[a] | (length((foot[a] - foot[b])[:, ::2]) < pieces.reach[a] / 2)
    nearest = best(a[bough], length(foot[a] - foot[b])[bough], count)
    boughs, trees = np.flatnonzero(nearest >= 0), b[bough][nearest[nearest >= 0]]

    soft = rooted & ~trunk & (nearest < 0)
    blades = np.flatnonzero(soft)
    touching = across & soft[a] & soft[b]
    one, two = a[touching], b[touching]
    if len(blades) > 1:
        gap, near = KDTree(foot[blades]).query(foot[blades], k=min(len(blades), 5))
        close = gap < 0.25 * np.minimum(height[blades, None], height[blades[near]])
        one = np.concatenate([one, blades[close.nonzero()[0]]])
        two = np.concatenate([two, blades[near[close]]])
    tuft = joined(one, two, count)
    spans = most(tuft[blades], foot[blades], count) - least(tuft[blades], foot[blades], count)
    # The blades of a lawn touch too, but each has a gust of its own.
    compact = (spans.max(axis=1) < 1.5 * most(tuft[blades], height[blades], count))[tuft[one]]
    # Stems that meet at the ground are one shrub.
    stems = across & trunk[a] & trunk[b] & rooted[touch.piece] & rooted[touch.other]
    stems &= ~pieces.bulky[a] & (touch.low[:, 1] < ground[a] + 0.1 * height[a])
    one = np.concatenate([one[compact], boughs, a[stems]])
    return joined(one, np.concatenate([two[compact], trees, b[stems]]), count)
