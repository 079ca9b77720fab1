"""Grows the skeleton of a healthy tree about one unit tall, in one of the forms of wood."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from assetgen.asset import Random
from assetgen.authoring.species import Species, Trunk, Wood
from assetgen.core.arrays import Array, cross, mix, smoothstep, unit
from assetgen.nature.plants.branches import GOLDEN_ANGLE, UP, Branches, bearings, branch
from assetgen.nature.plants.trees.skeleton import Skeleton, Tier, share_at

_TRUNK_WEIGHT = 0.35
# A trunk's rings crowd towards the ground, where the roots flare.
_RINGS = np.linspace(0, 1, 49) ** 1.7
_WAVES = np.sin(np.pi * np.outer(_RINGS, (1, 2, 3)))
# The cosine of the angle at which a branch leaves its limb.
_FORK_COSINE = 0.74


class Habit(NamedTuple):
    """Multiplies a species' usual crown width, wood thickness and crookedness for one tree."""

    spread: float = 1
    girth: float = 1
    crookedness: float = 1


def grow_wood(species: Species, rng: Random, habit: Habit) -> Skeleton:
    """The centre lines of a tree's wood, with enough points for any level of detail."""
    form = {"broadleaf": _broadleaf, "conifer": _conifer, "palm": _palm, "arms": _arms}
    return form[species.wood.form](species.wood, rng, habit, _trunks(species.trunk, rng, habit))


def _trunks(trunk: Trunk, rng: Random, habit: Habit) -> Tier:
    """The first is the tallest. Any others stand round it, and lean away."""
    draw, count, t = rng.stream("trunk"), trunk.stems, _RINGS
    rank = np.arange(count)
    away = bearings(draw.uniform(0, 360) + GOLDEN_ANGLE * rank)
    lean = away * trunk.lean * draw.uniform(0.4, 1, (count, 1))
    waves = draw.uniform(-1, 1, (count, 3, 3)) * (trunk.wander, 0, trunk.wander) / [[1], [1], [2]]
    # One trunk curves back towards the light, and several bow apart.
    bow = t * (2 - t) if count == 1 else t**1.6
    aside = bow[:, None] * lean[:, None] + _WAVES @ waves
    # Upright at the foot, so that its lowest ring lies flat on the ground.
    aside *= habit.crookedness * smoothstep(0, trunk.upright, t)[:, None]
    aside += (away * trunk.spacing * np.sqrt(rank / count)[:, None])[:, None]
    stature = mix(1, 0.62, draw.random(count) * (rank > 0))
    aside[..., 1] = np.outer(stature, t * trunk.height)
    profile = (1 - trunk.taper * t) * (1 + trunk.belly * np.sin(np.pi * t**0.8)) * (t < 1)
    radii = np.outer(trunk.radius * habit.girth * draw.uniform(0.9, 1.1) * stature, profile)
    lines = Branches(aside, radii, np.outer(stature, _TRUNK_WEIGHT * t))
    return Tier(lines, rank, np.zeros(count), aside[:, -1] - 0.12 * UP)


def _on_egg(wood: Wood, draw: np.random.Generator, count: int, axes: Array) -> Array:
    """Evenly spread points from the crown's centre to its surface, lowest first."""
    rank = np.arange(count)
    sine = mix(wood.crown_base, 0.99, rank / (count - 1))
    heading = draw.uniform(0, 360) + GOLDEN_ANGLE * rank + draw.normal(0, 13, count)
    reach = bearings(heading, np.degrees(np.arcsin(sine))) * axes
    reach[:, ::2] *= 1 - wood.narrowing * sine[:, None]
    return reach


def _lengths(vectors: Array) -> Array:
    return np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]


def _zigzags(draw: np.random.Generator, spans: Array, sizes: Array) -> Array:
    """The `crook` of branches. It lies across them, so that none doubles back."""
    ways = draw.uniform(-1.3, 1.3, (len(spans), len(sizes), 3)) * sizes[:, None]
    return cross(ways, spans[:, None])


def _broadleaf(wood: Wood, rng: Random, habit: Habit, trunks: Tier) -> Skeleton:
    """Limbs reach for an egg's surface, and fork towards the rest of it and then into twigs."""
    draw, count, stems = rng.stream("limbs"), wood.limbs, trunks.branches
    wide = wood.crown_radius * habit.spread * draw.uniform(0.9, 1.1, 2)
    axes = np.array([wide[0], wood.crown_rise, wide[1]])
    centre = stems.paths[:, -1].mean(axis=0) * (0.8, 0, 0.8) + UP * wood.crown_centre
    crook = 0.035 * habit.crookedness * wood.crook

    ends = centre + _on_egg(wood, draw, count, axes) * draw.uniform(0.85, 1, (count, 1))
    ends[:, 1] = np.maximum(ends[:, 1], 0.06)
    stem = ((ends - centre) @ unit(stems.paths[:, -1] * (1, 0, 1)).T).argmax(axis=1)
    share = share_at(stems, mix(wood.fork, 0.86, (np.arange(count) / (count - 1)) ** 1.3))
    feet = stems.sites(stem, share)
    span = ends - feet.at
    out, up = mix(0.6, 0.25, wood.arch), mix(0.15, 0.85, wood.arch)
    bends = _zigzags(draw, span, crook * np.array([1, 0.6, 0.3]))
    lines = branch(
        feet, feet.at + span * (out, up, out), ends, 12,
        thickness=wood.limb_thickness, taper=0.82, weight=0.55, crook=bends,
    )  # fmt: skip
    tiers = [trunks, Tier(lines, stem, share, ends)]

    # Each limb's tip gets one branch, and the others go wherever the crown has room.
    others = count * (wood.branches - 1)
    goals = ends + unit(span + draw.normal(0, 0.1, (count, 3))) * wood.clump * 0.5
    if others:
        depth = mix(1.08, 0.62, draw.random((others, 1)) ** 1.8)
        spots = centre + _on_egg(wood, draw, others, axes) * depth
        goals = np.vstack([goals, draw.permutation(spots)])
    goals[:, 1] = np.maximum(goals[:, 1], 0.06)
    tiers.append(_reaching(tiers[-1], goals, draw, crook, wood.clump))

    size = wood.clump * habit.spread**0.5
    drift = 0.5 * unit(goals - centre) + wood.lift * UP
    flat = wood.flatness
    tiers.append(_forks(tiers[-1], draw, wood.twigs, size, drift, flat, 0.68))
    if wood.twiglets:
        drift = drift[tiers[-1].parent]
        tiers.append(_forks(tiers[-1], draw, wood.twiglets, 0.55 * size, drift, flat, 0.74))
    return Skeleton(tiers, centre - 0.08 * UP)


def _reaching(
    limbs: Tier, goals: Array, draw: np.random.Generator, crook: float, clump: float
) -> Tier:
    """A branch to each goal from the nearest limb, which it leaves at a sharp angle."""
    lines, count = limbs.branches, len(goals)
    steps = np.arange(3, 11)
    places = lines.paths[:, steps].reshape(-1, 3)
    squares = _lengths(goals) ** 2 + _lengths(places).T ** 2 - 2 * goals @ places.T
    gaps = np.sqrt(np.abs(squares)).reshape(count, len(lines), -1)
    parent = gaps.min(axis=2).argmin(axis=1)
    parent[: len(lines)] = np.arange(len(lines))
    run = _lengths(lines.paths[:, -1] - lines.paths[:, 0])[parent] * steps / 12
    best = (gaps[np.arange(count), parent] + _FORK_COSINE * run).argmin(axis=1)
    share = (steps[best] + draw.uniform(-0.6, 0.3, count)) / 12
    feet = lines.sites(parent, share)
    span = goals - feet.at
    length = _lengths(span)
    via = feet.at + 0.35 * span + 0.16 * length * feet.along
    bends = _zigzags(draw, span, crook * np.array([1.2, 0.8]))
    thickness = np.clip(0.45 + length[:, 0], 0, 0.8)
    grown = branch(feet, via, goals, 6, thickness=thickness, taper=0.7, weight=0.62, crook=bends)
    return Tier(grown, parent, share, goals - 0.2 * span - 0.35 * clump * UP)


def _forks(
    parents: Tier,
    draw: np.random.Generator,
    each: int,
    size: float | Array,
    drift: Array,
    flatness: float,
    weight: float,
) -> Tier:
    """Shoots on all sides along each parent, which bend towards its `drift`."""
    count = len(parents) * each
    # Round after round of the parents, from their tips back.
    turn, parent = np.divmod(np.arange(count), len(parents))
    chance = draw.random((5, count))
    share = mix(0.92, 0.28 + 0.5 * flatness**2, (turn + 0.7 * chance[0]) / each)
    feet = parents.branches.sites(parent, share)
    side = unit(cross(feet.along, UP + 1e-3))
    roll = turn * 2.6 + 1.2 * chance[1] + parent * np.pi
    aside = side * np.cos(roll)[:, None] + cross(side, feet.along) * np.sin(roll)[:, None]
    away = unit(0.7 * feet.along + aside + drift[parent]) * (1, 1 - 0.9 * flatness, 1)
    length = (size * mix(0.65, 1.2, chance[2]))[:, None]
    end = feet.at + away * length
    end[:, 1] = np.hypot(end[:, 1], 0.03)
    via = mix(feet.at, end, 0.45) + length * (0.25 * chance[3:4].T * feet.along - 0.08 * UP)
    lines = branch(feet, via, end, 2, thickness=0.7, taper=0.5, weight=weight)
    # Thick parents would otherwise carry thorns.
    slim = np.minimum(1, 0.045 * length / lines.radii[:, :1])
    return Tier(lines.replace(radii=lines.radii * slim), parent, share, parents.clumps[parent])


def _conifer(wood: Wood, rng: Random, habit: Habit, trunks: Tier) -> Skeleton:
    """Whorls of limbs, shorter towards the top. With several trunks, each takes some."""
    draw, count = rng.stream("limbs"), wood.whorls * wood.whorl_limbs
    stems, ragged = trunks.branches, wood.raggedness
    place, whorl = np.divmod(np.arange(count), wood.whorls)
    # A trunk with a limb or two to a whorl looks better with them staggered.
    stagger = draw.uniform(0, 1, count) * (len(stems) > 1) * (whorl > 0)
    rank = ((whorl - stagger) / (wood.whorls - 1)) ** 0.85
    height = mix(wood.fork * draw.uniform(0.85, 1.15), 0.965, rank)
    height += draw.normal(0, 0.006 * ragged, count)
    stem, share = place % len(stems), share_at(stems, height.clip(0.01, 0.995))
    feet = stems.sites(stem, share)
    heading = place * GOLDEN_ANGLE if len(stems) > 1 else place * 360 / wood.whorl_limbs
    heading = heading + whorl * GOLDEN_ANGLE + draw.normal(0, 9 * ragged, count)
    profile = mix(1 - rank, np.sqrt(1 - (1.4 * rank - 0.41) ** 2), wood.roundness)
    length = mix(0.016, wood.crown_radius * draw.uniform(0.88, 1.12), profile) * habit.spread
    uneven = draw.uniform(-0.18, 0.12, count) + draw.uniform(-0.1, 0.1, wood.whorls)[whorl]
    length = (length * np.exp(ragged * uneven))[:, None]
    sag = mix(draw.uniform(-6, 6) - wood.sag, -wood.top_sag, rank) + draw.normal(0, 4, count)
    via = feet.at + bearings(heading, sag - wood.upturn) * length * 0.5
    end = feet.at + bearings(heading, sag) * length
    end[:, 1] = np.maximum(end[:, 1], 0.09)
    lines = branch(feet, via, end, 6, thickness=wood.limb_thickness, weight=0.65)
    pads = mix(feet.at, end, 0.7 * wood.roundness) - UP * length * mix(0.8, 0.3, wood.roundness)
    tiers = [trunks, Tier(lines, stem, share, pads)]
    if wood.side_shoots:
        size = 0.36 * np.tile(length[:, 0], wood.side_shoots)
        drift = 0.3 * unit(end - feet.at)
        tiers.append(
            _forks(tiers[-1], rng.stream("twigs"), wood.side_shoots, size, drift, 0.5, 0.7)
        )
    return Skeleton(tiers, UP * mix(0.3, wood.fork + 0.15, wood.roundness))


def _palm(wood: Wood, rng: Random, habit: Habit, trunks: Tier) -> Skeleton:
    """Bare trunks, with a bunch of fruit under their heads."""
    draw, count, stems = rng.stream("nuts"), wood.fruits, trunks.branches
    stem, share = np.arange(count) % len(stems), share_at(stems, draw.uniform(0.94, 0.965, count))
    feet = stems.sites(stem, share)
    away = bearings(GOLDEN_ANGLE * np.arange(count) + draw.uniform(0, 360), -35)
    t = np.linspace(0, 1, 13)
    length, radius = 0.032 * wood.fruit_size, 0.021 * wood.fruit_size
    paths = feet.at[:, None] + away[:, None] * (length * (1 - np.cos(np.pi * t)))[:, None]
    radii = np.tile(radius * np.sin(np.pi * mix(0.05, 1, t)) ** 1.5 * (t < 1), (count, 1))
    nuts = Branches(paths, radii, np.outer(feet.weight, np.ones_like(t)), feet.base)
    return Skeleton([trunks, Tier(nuts, stem, share, trunks.clumps[stem])], trunks.clumps[0])


def _arms(wood: Wood, rng: Random, habit: Habit, trunks: Tier) -> Skeleton:
    """Columns with round tops, and arms that go out and turn straight up."""
    draw, count, stems = rng.stream("limbs"), wood.arms, trunks.branches
    # The last third of the points make the dome.
    t = np.linspace(0, 1, 25)
    shaft, dome = np.minimum(1.5 * t, 1), np.maximum(3 * t - 2, 0) * np.pi / 2
    rounding = np.cos(dome) * (t < 1)
    rows = np.arange(len(stems)).repeat(len(t))
    along = stems.sites(rows, np.tile(share_at(stems, 0.96 * shaft), len(stems)))
    radii = along.radius.reshape(-1, len(t))
    paths = along.at.reshape(-1, len(t), 3) + UP * (1.2 * radii * np.sin(dome))[..., None]
    stems = Branches(paths, radii * rounding, along.weight.reshape(radii.shape))

    stem, rank = np.arange(count) % len(stems), np.arange(count) / max(count, 1)
    height = mix(wood.fork, min(wood.fork + 0.3, 0.85), rank) + draw.uniform(-0.02, 0.02, count)
    share = share_at(stems, height)
    feet = stems.sites(stem, share)
    away = bearings(draw.uniform(-25, 25) + 166 * np.arange(count) + draw.normal(0, 12, count))
    reach = wood.crown_radius * habit.spread * draw.uniform(0.8, 1.1, (count, 1))
    rise = (paths[stem, -1, 1] - feet.at[:, 1])[:, None] * draw.uniform(0.3, 0.7, (count, 1))
    elbow, radius = np.minimum(t / 0.5, 1) * np.pi / 2, feet.radius[:, None] * wood.limb_thickness
    up = 0.8 * reach * (1 - np.cos(elbow)) ** 1.4 + 1.2 * radius * np.sin(dome)
    up = up + np.maximum(rise - 0.8 * reach, 0.02) * np.clip(6 * t - 3, 0, 1)
    paths = feet.at[:, None] + away[:, None] * (reach * np.sin(elbow))[..., None]
    paths += UP * up[..., None]
    radii = radius * mix(0.72, 1, smoothstep(0, 0.4, t)) * rounding
    arms = Branches(paths, radii, feet.weight[:, None] + 0.1 * t, feet.base)
    tiers = [replace(trunks, branches=stems), Tier(arms, stem, share, paths[:, -1] - 0.05 * UP)]
    return Skeleton(tiers if count else tiers[:1], 0.5 * UP)
