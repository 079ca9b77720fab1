"""The skeletons of trees about one unit tall. Segments change their detail, never their shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from assetgen.asset import Random
from assetgen.core.arrays import Array, mix, smoothstep, unit
from assetgen.nature.plants.branches import GOLDEN_ANGLE, UP, Branches, bearings, branch

_TRUNK_WEIGHT = 0.35


class Order(NamedTuple):
    """The trunk, its limbs, their branches or the twigs, at the usual detail."""

    number: int
    sides: int
    segments: int


class Habit(NamedTuple):
    """Factors on a species' usual shape."""

    spread: float = 1
    girth: float = 1
    crookedness: float = 1


class Skeleton(NamedTuple):
    orders: list[Branches]
    clumps: Array
    """(n, 3) the middle of the foliage that each branch of the last order belongs to."""
    centre: Array
    """The middle of the crown."""


@dataclass(frozen=True)
class Trunk:
    height: float
    radius: float
    taper: float
    wander: float
    lean: float
    upright: float = 0.45
    """The share of its height over which it starts to lean."""

    def grow(self, rng: Random, habit: Habit, segments: int) -> Branches:
        draw = rng.stream("trunk")
        # Rings crowd towards the ground, where the roots flare.
        t = np.linspace(0, 1, segments + 1) ** 1.7
        lean = bearings(draw.uniform(0, 360)) * self.lean * draw.uniform(0.4, 1)
        waves = draw.uniform(-1, 1, (3, 3)) * (self.wander, 0, self.wander) / [[1], [1], [2]]
        aside = np.outer(t * (2 - t), lean) + np.sin(np.pi * np.outer(t, (1, 2, 3))) @ waves
        # Upright at the foot, so that its lowest ring lies flat on the ground.
        aside = aside * habit.crookedness * smoothstep(0, self.upright, t)[:, None]
        aside[1] = 0
        radii = self.radius * habit.girth * draw.uniform(0.9, 1.1) * (1 - self.taper * t) * (t < 1)
        path = aside + np.outer(t, UP * self.height)
        return Branches(path[None], radii[None], _TRUNK_WEIGHT * t[None])

    def share(self, height: Array) -> Array:
        """How far through its points the trunk reaches this share of its height."""
        return height ** (1 / 1.7)


@dataclass(frozen=True)
class Broadleaf:
    """Limbs reach for clumps that lie on an egg, and branches and twigs fill each clump."""

    trunk: Trunk
    orders: tuple[Order, ...]
    fork: float
    """The share of the trunk that is bare."""
    middle: float
    radii: tuple[float, float]
    """Of the egg, across and up."""
    lowest: float
    """The sine of the lowest clump's elevation."""
    clump: float
    arch: float
    """0 for limbs that go out and then up, 1 for ones that go up and then out."""
    limb_thickness: float = 0.62
    narrowing: float = 0

    def grow(self, rng: Random, habit: Habit, segments: Sequence[int]) -> Skeleton:
        trunk = self.trunk.grow(rng, habit, segments[0])
        draw, count = rng.stream("limbs"), self.orders[1].number
        rank = np.linspace(0, 1, count)
        sine = mix(self.lowest, 1, rank)
        heading = draw.uniform(0, 360) + GOLDEN_ANGLE * np.arange(count) + draw.normal(0, 13, count)
        outward = bearings(heading, np.degrees(np.arcsin(sine * 0.99)))
        wide = self.radii[0] * habit.spread * draw.uniform(0.88, 1.12, 2)
        reach = outward * (wide[0], self.radii[1], wide[1]) * draw.uniform(0.8, 1.15, (count, 1))
        reach[:, ::2] *= 1 - self.narrowing * sine[:, None]
        centre = trunk.paths[0, -1] * (0.8, 0, 0.8) + UP * self.middle
        clumps = centre + reach
        size = self.clump * habit.spread**0.5 * draw.uniform(0.8, 1.2, (count, 1))
        size *= 1 - self.narrowing * rank[:, None]

        feet = trunk.sites(0, self.trunk.share(mix(self.fork, 0.86, rank**1.3)))
        span = clumps - feet.at
        out, up = mix(0.6, 0.25, self.arch), mix(0.15, 0.85, self.arch)
        crook = draw.normal(0, 0.035 * habit.crookedness, (count, 2, 3))
        crook *= np.linalg.norm(span, axis=1)[:, None, None]
        via = feet.at + span * (out, up, out)
        limbs = branch(
            feet, via, clumps, segments[1], thickness=self.limb_thickness, weight=0.55, crook=crook
        )

        orders = [trunk, limbs]
        for level, (start, scatter, weight) in enumerate(((0.4, 0.8, 0.65), (0.3, 0.5, 0.72)), 2):
            draw, count, parents = rng.stream(level), self.orders[level].number, orders[-1]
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


@dataclass(frozen=True)
class Conifer:
    """Whorls of sagging limbs, shorter towards the top."""

    trunk: Trunk
    orders: tuple[Order, ...]
    whorl: int = 7

    def grow(self, rng: Random, habit: Habit, segments: Sequence[int]) -> Skeleton:
        trunk = self.trunk.grow(rng, habit, segments[0])
        draw, count = rng.stream("limbs"), self.orders[1].number
        tiers = count // self.whorl
        tier, place = np.divmod(np.arange(count), self.whorl)
        rank = (tier / (tiers - 1)) ** 0.85
        height = mix(draw.uniform(0.2, 0.3), 0.965, rank) + draw.normal(0, 0.006, count)
        feet = trunk.sites(0, self.trunk.share(height))
        heading = place * 360 / self.whorl + tier * GOLDEN_ANGLE + draw.normal(0, 9, count)
        length = mix(draw.uniform(0.24, 0.34), 0.016, rank) * draw.uniform(0.82, 1.12, count)
        length *= habit.spread * draw.uniform(0.9, 1.1, tiers)[tier]
        sag = mix(draw.uniform(-26, -14), -25, rank) + draw.normal(0, 4, count)
        via = feet.at + bearings(heading, sag + 8) * length[:, None] * 0.5
        end = feet.at + bearings(heading, sag) * length[:, None]
        end[:, 1] = np.maximum(end[:, 1], 0.09)
        limbs = branch(feet, via, end, segments[1], thickness=0.32, weight=0.65)
        return Skeleton([trunk, limbs], feet.at - UP * length[:, None] * 0.8, UP * 0.3)


@dataclass(frozen=True)
class Palm:
    """One leaning trunk, with a bunch of nuts under its head."""

    trunk: Trunk
    orders: tuple[Order, ...]

    def grow(self, rng: Random, habit: Habit, segments: Sequence[int]) -> Skeleton:
        trunk = self.trunk.grow(rng, habit, segments[0])
        draw, count = rng.stream("nuts"), self.orders[1].number
        feet = trunk.sites(0, self.trunk.share(draw.uniform(0.95, 0.975, count)))
        away = bearings(GOLDEN_ANGLE * np.arange(count) + draw.uniform(0, 360), -35)
        t = np.linspace(0, 1, segments[1] + 1)
        paths = feet.at[:, None] + away[:, None] * (0.032 * (1 - np.cos(np.pi * t)))[:, None]
        radii = np.tile(0.021 * np.sin(np.pi * mix(0.05, 1, t)) ** 1.5 * (t < 1), (count, 1))
        nuts = Branches(paths, radii, np.outer(feet.weight, np.ones_like(t)), feet.base)
        head = trunk.paths[0, -1] - 0.12 * UP
        return Skeleton([trunk, nuts], head[None], head)
