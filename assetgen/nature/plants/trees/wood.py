"""Grows the skeleton of a tree about one unit tall. Its shape is the same at any detail."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assetgen.asset import Random
from assetgen.authoring.species import Species, Trunk, Wood
from assetgen.core.arrays import Array, mix, smoothstep, unit
from assetgen.nature.plants.branches import GOLDEN_ANGLE, UP, Branches, bearings, branch

_TRUNK_WEIGHT = 0.35


class Order(NamedTuple):
    """How many tubes one level of branching has (trunk, limbs, branches, twigs), and how fine."""

    number: int
    sides: int
    segments: int


class Habit(NamedTuple):
    """Multiplies a species' usual crown width, wood thickness and crookedness for one tree."""

    spread: float = 1
    girth: float = 1
    crookedness: float = 1


class Skeleton(NamedTuple):
    orders: list[Branches]
    clumps: Array
    """(n, 3) the middle of the foliage that each branch of the last order belongs to."""
    centre: Array
    """The middle of the crown."""


def usual_orders(species: Species) -> list[Order]:
    """The species' levels of branching at the usual detail, from the trunk outward."""
    trunk, wood = Order(1, species.trunk.sides, species.trunk.segments), species.wood
    limbs = {
        "broadleaf": wood.limbs,
        "conifer": wood.whorls * wood.whorl_limbs,
        "palm": wood.fruits,
    }
    orders = [trunk, Order(limbs[wood.form], wood.sides, wood.segments)]
    if wood.form == "broadleaf":
        branches = wood.limbs * wood.branches
        orders += [Order(branches, 3, wood.branch_segments), Order(branches * wood.twigs, 3, 1)]
    return orders


def grow_wood(species: Species, rng: Random, habit: Habit, segments: Sequence[int]) -> Skeleton:
    """The centre lines of a tree's wood, with this many segments at each level of branching."""
    form = {"broadleaf": _broadleaf, "conifer": _conifer, "palm": _palm}[species.wood.form]
    return form(species.wood, rng, habit, _trunk(species.trunk, rng, habit, segments[0]), segments)


def trunk_share(height: Array) -> Array:
    """Converts shares of the trunk's height to shares of its unevenly spaced points."""
    return height ** (1 / 1.7)


def _trunk(trunk: Trunk, rng: Random, habit: Habit, segments: int) -> Branches:
    draw = rng.stream("trunk")
    # Rings crowd towards the ground, where the roots flare.
    t = np.linspace(0, 1, segments + 1) ** 1.7
    lean = bearings(draw.uniform(0, 360)) * trunk.lean * draw.uniform(0.4, 1)
    waves = draw.uniform(-1, 1, (3, 3)) * (trunk.wander, 0, trunk.wander) / [[1], [1], [2]]
    aside = np.outer(t * (2 - t), lean) + np.sin(np.pi * np.outer(t, (1, 2, 3))) @ waves
    # Upright at the foot, so that its lowest ring lies flat on the ground.
    aside = aside * habit.crookedness * smoothstep(0, trunk.upright, t)[:, None]
    aside[1] = 0
    radii = trunk.radius * habit.girth * draw.uniform(0.9, 1.1) * (1 - trunk.taper * t) * (t < 1)
    path = aside + np.outer(t, UP * trunk.height)
    return Branches(path[None], radii[None], _TRUNK_WEIGHT * t[None])


def _broadleaf(
    wood: Wood, rng: Random, habit: Habit, trunk: Branches, segments: Sequence[int]
) -> Skeleton:
    """Limbs reach for clumps that lie on an egg, and branches and twigs fill each clump."""
    draw, count = rng.stream("limbs"), wood.limbs
    rank = np.linspace(0, 1, count)
    sine = mix(wood.crown_base, 1, rank)
    heading = draw.uniform(0, 360) + GOLDEN_ANGLE * np.arange(count) + draw.normal(0, 13, count)
    outward = bearings(heading, np.degrees(np.arcsin(sine * 0.99)))
    wide = wood.crown_radius * habit.spread * draw.uniform(0.88, 1.12, 2)
    reach = outward * (wide[0], wood.crown_rise, wide[1]) * draw.uniform(0.8, 1.15, (count, 1))
    reach[:, ::2] *= 1 - wood.narrowing * sine[:, None]
    centre = trunk.paths[0, -1] * (0.8, 0, 0.8) + UP * wood.crown_centre
    clumps = centre + reach
    clumps[:, 1] = np.maximum(clumps[:, 1], 0.04)
    size = wood.clump * habit.spread**0.5 * draw.uniform(0.8, 1.2, (count, 1))
    size *= 1 - wood.narrowing * rank[:, None]

    feet = trunk.sites(0, trunk_share(mix(wood.fork, 0.86, rank**1.3)))
    span = clumps - feet.at
    out, up = mix(0.6, 0.25, wood.arch), mix(0.15, 0.85, wood.arch)
    crook = draw.normal(0, 0.035 * habit.crookedness, (count, 2, 3))
    crook *= np.linalg.norm(span, axis=1)[:, None, None]
    via = feet.at + span * (out, up, out)
    limbs = branch(
        feet, via, clumps, segments[1], thickness=wood.limb_thickness, weight=0.55, crook=crook
    )

    orders = [trunk, limbs]
    for level, (start, scatter, weight) in enumerate(((0.4, 0.8, 0.65), (0.3, 0.5, 0.72)), 2):
        draw, parents = rng.stream(level), orders[-1]
        count = len(parents) * (wood.branches if level == 2 else wood.twigs)
        # Round after round of the parents, so that the first few are spread over the crown.
        parent, limb = np.arange(count) % len(parents), np.arange(count) % len(limbs)
        share = mix(start, 0.9, (np.arange(count) + draw.uniform(0, 1, count)) / count)
        feet = parents.sites(parent, share)
        away = unit(draw.normal(0, 1, (count, 3)) + 0.5 * outward[limb] + 0.15 * UP)
        end = parents.paths[parent, -1] + away * size[limb] * scatter * (1, 0.75, 1)
        end[:, 1] = np.hypot(end[:, 1], 0.04)
        span = end - feet.at
        length = np.linalg.norm(span, axis=1, keepdims=True)
        via = feet.at + 0.45 * span + length * draw.normal((0, -0.08, 0), 0.12, (count, 3))
        orders.append(branch(feet, via, end, segments[level], thickness=0.68, weight=weight))
    return Skeleton(orders, (clumps - 0.35 * size * UP)[limb], centre - 0.08 * UP)


def _conifer(
    wood: Wood, rng: Random, habit: Habit, trunk: Branches, segments: Sequence[int]
) -> Skeleton:
    """Whorls of sagging limbs, shorter towards the top."""
    draw, count = rng.stream("limbs"), wood.whorls * wood.whorl_limbs
    tiers = wood.whorls
    tier, place = np.divmod(np.arange(count), wood.whorl_limbs)
    rank = (tier / (tiers - 1)) ** 0.85
    height = mix(wood.fork * draw.uniform(0.8, 1.2), 0.965, rank) + draw.normal(0, 0.006, count)
    feet = trunk.sites(0, trunk_share(height.clip(0.01, 0.995)))
    heading = place * 360 / wood.whorl_limbs + tier * GOLDEN_ANGLE + draw.normal(0, 9, count)
    longest = wood.crown_radius * draw.uniform(24 / 29, 34 / 29)
    length = mix(longest, 0.016, rank) * draw.uniform(0.82, 1.12, count)
    length *= habit.spread * draw.uniform(0.9, 1.1, tiers)[tier]
    sag = mix(draw.uniform(-6, 6) - wood.sag, -wood.top_sag, rank) + draw.normal(0, 4, count)
    via = feet.at + bearings(heading, sag + 8) * length[:, None] * 0.5
    end = feet.at + bearings(heading, sag) * length[:, None]
    end[:, 1] = np.maximum(end[:, 1], 0.09)
    limbs = branch(feet, via, end, segments[1], thickness=wood.limb_thickness, weight=0.65)
    return Skeleton([trunk, limbs], feet.at - UP * length[:, None] * 0.8, UP * 0.3)


def _palm(
    wood: Wood, rng: Random, habit: Habit, trunk: Branches, segments: Sequence[int]
) -> Skeleton:
    """A bare trunk, with a bunch of fruit under its head."""
    draw, count = rng.stream("nuts"), wood.fruits
    feet = trunk.sites(0, trunk_share(draw.uniform(0.95, 0.975, count)))
    away = bearings(GOLDEN_ANGLE * np.arange(count) + draw.uniform(0, 360), -35)
    t = np.linspace(0, 1, segments[1] + 1)
    length, radius = 0.032 * wood.fruit_size, 0.021 * wood.fruit_size
    paths = feet.at[:, None] + away[:, None] * (length * (1 - np.cos(np.pi * t)))[:, None]
    radii = np.tile(radius * np.sin(np.pi * mix(0.05, 1, t)) ** 1.5 * (t < 1), (count, 1))
    nuts = Branches(paths, radii, np.outer(feet.weight, np.ones_like(t)), feet.base)
    head = trunk.paths[0, -1] - 0.12 * UP
    return Skeleton([trunk, nuts], np.tile(head, (count, 1)), head)
