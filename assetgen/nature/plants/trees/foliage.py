"""Puts leaf cards on a skeleton. Fewer triangles give larger cards, so the crown stays full."""

from typing import NamedTuple

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.authoring.species import Cards
from assetgen.core.arrays import Array, cross, mix, planar, smoothstep, unit
from assetgen.meshes.edit import merge
from assetgen.nature.plants.branches import GOLDEN_ANGLE, UP, Sites, arcs, bearings
from assetgen.nature.plants.leaf_cards import sprays
from assetgen.nature.plants.trees.skeleton import Skeleton, Tier, share_at
from assetgen.nature.plants.trees.wood import Habit

# With less than this share of its leaves, a crown shows its wood.
BARE = 0.4
_LEVEL = np.array([1.0, 0.0, 1.0])


class Leaves(NamedTuple):
    mesh: Mesh
    clumps: Array
    """(cards, 3) what each card's normals point away from."""


def _draws(rng: Random, count: int, columns: int) -> Array:
    """Rows of numbers in 0..1 for each card. A card keeps its own whatever the count."""
    return rng.stream("leaves").random((count, columns), np.float32).T.copy()


def _cells(draws: Array) -> Array:
    return (draws * 4).astype(np.intp)


def bearers(foliage: Cards, wood: Skeleton) -> Tier:
    """The tier that carries the cards."""
    own = {"fronds": 0, "rosettes": 0, "boughs": 1}.get(foliage.form, len(wood.tiers))
    return wood.tiers[min(own, len(wood.tiers) - 1)]


def grow_foliage(
    foliage: Cards, rng: Random, wood: Skeleton, habit: Habit, triangles: int, kept: float
) -> Leaves:
    """The share `kept` of the cards of a crown that has `triangles` when it is in full leaf."""
    forms = {
        "tufts": _tufts,
        "boughs": _boughs,
        "fronds": _fronds,
        "curtains": _curtains,
        "rosettes": _rosettes,
    }
    return forms[foliage.form](foliage, rng, wood, habit, max(triangles, 8), kept)


def _tufts(
    foliage: Cards, rng: Random, wood: Skeleton, habit: Habit, triangles: int, kept: float
) -> Leaves:
    """Cards that carry on from the twigs, and face away from their clump."""
    # More cards than this would be too small to see.
    twigs, full = bearers(foliage, wood).living(), min(triangles // 2, 20 * foliage.cards)
    count = max(1, int(full * kept))
    draws = _draws(rng, count, 9)
    twig = np.arange(count) % len(twigs)
    sites = twigs.branches.sites(twig, mix(0.55 if kept < BARE else 0.15, 1, draws[0]))
    at, clumps = planar(sites.at), planar(twigs.clumps).T.take(twig, axis=1).T
    outward = unit(1.25 * at - clumps - 0.25 * planar(wood.centre))
    facing = unit(outward + 1.7 * (draws[1:4].T - 0.5))
    aim = planar(sites.along) + 1.8 * (draws[4:7].T - 0.5) - planar(1.5 * foliage.droop * UP)
    side = unit(cross(aim, facing))
    ahead = unit(cross(facing, side) + 0.3 * facing)
    # In a full crown cards hide each other, so those that remain need to grow less.
    growth = (foliage.cards / full) ** (0.47 if kept < BARE else mix(0.46, 0.34, kept))
    size = foliage.length * habit.spread**0.5 * growth * mix(0.8, 1.2, draws[7])
    tips = at + ahead * size[:, None]
    tips[:, 1] = np.maximum(tips[:, 1], 0.3 * size)
    # Cards near the ground roll level, so that no corner goes under it.
    room = np.minimum(at[:, 1], tips[:, 1]) * 2 / size
    side[:, 1] = side[:, 1].clip(-room, room)
    paths = np.array([at.T, tips.T]).transpose(2, 0, 1)
    mesh = sprays(sites, paths, side * size[:, None] / 2, _cells(draws[8]))
    return Leaves(mesh, clumps)


def _boughs(
    foliage: Cards, rng: Random, wood: Skeleton, habit: Habit, triangles: int, kept: float
) -> Leaves:
    """Sprays of needles that lie along each limb like a roof."""
    tier, full = bearers(foliage, wood).living(), triangles // 2
    limbs = tier.branches
    count = max(1, int(full * kept))
    draws = _draws(rng, count, 6)
    lengths = np.linalg.norm(limbs.paths[:, -1] - limbs.paths[:, 0], axis=1)
    shares = np.cumsum(lengths + 0.035)
    # Long limbs get more, and any number of cards is spread evenly over them all.
    limb = np.searchsorted(shares, np.arange(count) * GOLDEN_ANGLE / 360 % 1 * shares[-1])
    sites = limbs.sites(limb, mix(0.08, 0.9, draws[0] ** 0.7))
    side = unit(cross(sites.along, UP + 1e-3))
    swing = 2 * draws[1, :, None] - 1
    ahead = unit(
        sites.along
        + side * swing * 0.95
        + UP * (mix(-0.65, 0.15, draws[2, :, None]) - foliage.droop)
    )
    roll = swing * 0.5 + 1.1 * (draws[3, :, None] - 0.5)
    side = unit(cross(ahead, UP + side * roll))
    size = foliage.length * (1000 / full) ** 0.23 * mix(0.8, 1.2, draws[4, :, None])
    size *= habit.spread**0.5 * mix(0.55, 1, lengths[limb, None] / lengths.max())
    paths = np.stack([sites.at, sites.at + ahead * size], axis=1)
    boughs = sprays(sites, paths, side * size / 2, _cells(draws[5]))

    if not len(trunks := wood.tiers[0].living()):
        return Leaves(boughs, tier.clumps[limb])
    top = trunks.branches.sites(0, share_at(trunks.branches, np.array([0.94, 0.96, 0.975])))
    across = bearings(60 * np.arange(3)) * foliage.length * 0.3
    spire = sprays(top, np.stack([top.at, top.at + UP * foliage.length * 0.8], axis=1), across, 0)
    return Leaves(merge(boughs, spire), np.vstack([tier.clumps[limb], top.at - 0.1 * UP]))


def _fronds(
    foliage: Cards, rng: Random, wood: Skeleton, habit: Habit, triangles: int, kept: float
) -> Leaves:
    """Folded ribbons that arch from the head of the trunk, the oldest hanging lowest."""
    trunks = bearers(foliage, wood).living()
    fold = -0.45 if triangles >= 16 * foliage.fronds else 0
    per_segment = 4 if fold else 2
    full = min(foliage.fronds, triangles // (2 * per_segment))
    count = max(1, int(full * kept))
    segments = min(16, max(1, int(triangles * kept) // (count * per_segment)))
    draws = _draws(rng, count, 5)
    age = np.linspace(0, 1, count)
    stem = np.arange(count) % len(trunks)
    sites = trunks.branches.sites(stem, mix(0.998, 0.985, age))
    heading = GOLDEN_ANGLE * np.arange(count) + 20 * draws[0] + 360 * draws[0, 0]
    rise = mix(85, 0, age**1.1) + 12 * (draws[1] - 0.5)
    length = (
        foliage.length * habit.spread * mix(0.85, 1.1, draws[2]) * (1 - 0.9 * (age - 0.55) ** 2)
    )
    via = sites.at + bearings(heading, rise) * length[:, None] * 0.55
    end = via + bearings(heading, rise - mix(65, 95, draws[3])) * length[:, None] * 0.55
    across = bearings(heading - 90, 40 * (draws[4] - 0.5)) * length[:, None] * 0.24
    paths = arcs(sites.at, via, end, segments)
    mesh = sprays(sites, paths, across, np.arange(count) % 4, fold=fold)
    return Leaves(mesh, trunks.clumps[stem])


def _curtains(
    foliage: Cards, rng: Random, wood: Skeleton, habit: Habit, triangles: int, kept: float
) -> Leaves:
    """Strands that spill over each clump and hang towards the ground."""
    twigs = bearers(foliage, wood).living()
    segments = 4 if triangles > 1800 else 3 if triangles > 700 else 2
    full = triangles // (2 * segments)
    count = max(1, int(full * kept))
    draws = _draws(rng, count, 7)
    twig = np.arange(count) % len(twigs)
    sites = twigs.branches.sites(twig, mix(0.35, 1, draws[0]))
    outward = sites.at - twigs.clumps[twig] + 0.3 * (sites.at - wood.centre)
    outward = unit(unit(outward * _LEVEL) + 1.4 * (draws[1:4].T - 0.5) * _LEVEL)
    hem = mix(0.05, 0.3, draws[4] ** 1.5)
    drop = np.minimum(foliage.length * mix(0.5, 1.1, draws[5]), sites.at[:, 1] - hem)
    # Those over the trunk are short, which leaves a room under the crown.
    far = np.linalg.norm((sites.at - wood.centre) * _LEVEL, axis=1)
    drop *= mix(0.45, 1, smoothstep(0.3, 0.7, far / max(far.max(), 1e-6)))
    drop = np.maximum(drop, 0.4 * sites.at[:, 1] * foliage.length)[:, None, None]
    t = np.linspace(0, 1, segments + 1)[:, None]
    spill = outward[:, None] * (1 - (1 - t) ** 4) * 0.075 * habit.spread
    paths = sites.at[:, None] + spill + UP * (0.03 * t * (1 - t) ** 2 - drop * t**1.58)
    across = cross(outward, UP) * foliage.width * (350 / full) ** mix(0.75, 0.5, kept) / 2
    mesh = sprays(sites, paths, across, _cells(draws[6]), hanging=True)
    return Leaves(mesh, twigs.clumps[twig] - UP * drop[:, 0] * 0.6)


def _rosettes(
    foliage: Cards, rng: Random, wood: Skeleton, habit: Habit, triangles: int, kept: float
) -> Leaves:
    """A ring of small cards on the tip of each trunk and limb."""
    tiers = [living for tier in wood.tiers[:2] if len(living := tier.living())]
    ends = [tier.branches.sites(np.arange(len(tier)), 0.93) for tier in tiers]
    tips = Sites(*map(np.concatenate, zip(*(vars(each).values() for each in ends), strict=True)))
    count = max(1, int(min(triangles // 2, 9 * len(tips)) * kept))
    turn, tip = np.divmod(np.arange(count), len(tips))
    draws, sites, heading = _draws(rng, count, 2), tips[tip], GOLDEN_ANGLE * turn
    ahead = bearings(heading, mix(15, 70, draws[0])) * foliage.length
    paths = np.stack([sites.at, sites.at + ahead], axis=1)
    mesh = sprays(sites, paths, bearings(heading - 90) * foliage.length / 2, _cells(draws[1]))
    return Leaves(mesh, sites.at - UP * foliage.length)
