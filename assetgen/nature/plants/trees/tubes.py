"""A tree's wood as tubes: how many triangles each order gets, and the foot with its roots."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.authoring.species import Species, Trunk
from assetgen.core.arrays import Array
from assetgen.meshes.edit import merge
from assetgen.meshes.grid import repeat_triangles
from assetgen.meshes.sweep import sweep
from assetgen.nature.plants.branches import UP, Branches, bearings
from assetgen.nature.plants.trees.skeleton import Skeleton

# The detail below which each order of branches starts to be left out, and the range that takes.
_FADES, _FADE_RANGE = (-0.1, 0.1, 0.35, 0.55, 0.75), 0.2
_BARE_FADES = (-0.2, 0, 0.2, 0.4, 0.6)
_FEWEST_SIDES, _FEWEST_SEGMENTS = (4, 3, 3, 3, 3), (3, 2, 1, 1, 1)
# A trunk with fewer sides than this has no separate roots.
_ROOTED_SIDES, _ROOT_SIDES = 10, 5
# In radii of the trunk: each point of a root's distance from the middle, height and radius.
_ROOT = np.array(
    [[0.45, 1.15, 1.9, 2.7, 3.5], [0.95, 0.3, 0.02, -0.1, -0.7], [0.4, 0.46, 0.3, 0.2, 0]]
)
_ROOT_TRIANGLES = 7 * _ROOT_SIDES
# How far a trunk goes under the ground, in its radii and at most in the tree's heights.
_DEPTH, _DEEPEST = 1.2, 0.06


class Order(NamedTuple):
    """How many tubes of one tier are drawn, and how finely."""

    number: int
    sides: int
    segments: int


def orders_within(species: Species, grown: Skeleton, budget: float, bare: bool) -> Sequence[Order]:
    """The orders at the most detail that the budget allows. Bare trees keep their twigs longer."""
    trunk, wood = species.trunk, species.wood
    forked = wood.form == "broadleaf"
    fineness = [
        (trunk.sides, trunk.segments),
        (wood.sides, wood.segments),
        (max(3, wood.sides - 3), wood.branch_segments) if forked else (3, 1),
        (2, 1),
        (2, 1),
    ]
    usual = (Order(len(tier), *fine) for tier, fine in zip(grown.tiers, fineness, strict=False))
    return _orders_within(tuple(usual), _roots(trunk), budget, bare)


def _roots(trunk: Trunk) -> int:
    return trunk.buttresses if trunk.stems == 1 and trunk.flare > 0.3 else 0


@lru_cache(256)
def _orders_within(usual: tuple[Order, ...], roots: int, budget: float, bare: bool) -> list[Order]:
    detail, count = np.linspace(2, -0.2, 221)[:, None], len(usual)
    number, sides, segments = np.array(usual).T
    fades = np.array((_BARE_FADES if bare else _FADES)[:count])
    shown = (number * np.clip((detail - fades) / _FADE_RANGE, 0, 1) + 1e-6).astype(int)
    shown[:, 0] = np.maximum(shown[:, 0], 1)
    sides = np.maximum(np.rint(sides * detail), _FEWEST_SIDES[:count]).astype(int)
    segments = np.maximum(np.rint(segments * detail), _FEWEST_SEGMENTS[:count]).astype(int)
    tubes = (shown * sides * (2 * segments - 1)).sum(axis=1)
    feet = 3 * shown[:, 0] * sides[:, 0] + roots * _ROOT_TRIANGLES * (sides[:, 0] >= _ROOTED_SIDES)
    fits = tubes + feet <= budget
    best = fits.argmax() if fits.any() else -1
    return [*map(Order, *(each[best].tolist() for each in (shown, sides, segments)))]


def wood_mesh(
    species: Species, rng: Random, skeleton: Skeleton, orders: Sequence[Order], bare: bool
) -> Mesh:
    ribs = species.bark.columns if species.bark.form == "ribbed" else 0
    tubes = _trunks(species.trunk, rng, skeleton.tiers[0].branches, orders[0], ribs)
    # Tiers of one fineness are swept together, which is much faster than apart.
    alike: dict[tuple[int, int], list[list[Array]]] = {}
    for tier, order in zip(skeleton.tiers[1:], orders[1:], strict=True):
        lines = tier.branches
        if order.number and lines.bases is not None:
            # Without leaves, the branches that remain stand in for the area of the rest.
            radii = lines.radii * (min(len(lines) / order.number, 2) if bare else 1)
            drawn = [
                each[: order.number] for each in (lines.paths, radii, lines.weights, lines.bases)
            ]
            alike.setdefault(order[1:], []).append(drawn)
    for (usual_sides, _), tiers in alike.items():
        paths, radii, weights, bases = map(np.concatenate, zip(*tiers, strict=True))
        sides, flutes = _fluted(usual_sides, ribs)
        ridges = flutes[None] if ribs else None
        tubes.append(
            sweep(paths, radii, sides, weights=weights, bases=bases, ridges=ridges, caps=False)
        )
    return merge(*tubes)


def _fluted(sides: int, ribs: int) -> tuple[int, Array]:
    """Sides, and factors on the radius for each, that give the bark's ribs depth if they can."""
    if not ribs or sides < 2 * ribs:
        return sides, np.ones(sides)
    return 2 * ribs, np.tile([1.06, 0.88], ribs)


def _trunks(trunk: Trunk, rng: Random, lines: Branches, order: Order, ribs: int) -> list[Mesh]:
    """Trunks that end, closed, under the ground, so that a slope shows no gap, and their roots."""
    shown, radius, draw = slice(order.number), lines.radii[0, 0], rng.stream("roots")
    sides, flutes = _fluted(order.sides, ribs)
    headings = 360 * (np.arange(trunk.buttresses) + draw.uniform(-0.25, 0.25, trunk.buttresses))
    headings = headings / max(trunk.buttresses, 1) + draw.uniform(0, 360)
    height = lines.paths[0, :, 1:2] / radius
    turn = np.arange(sides) * (2 * np.pi / sides)
    ridges = flutes * (1 + trunk.flare * (0.3 * np.exp(-height / 0.8) + 0.13 * np.exp(-height / 3)))
    if trunk.gnarl and sides >= 8:
        folds = np.sin(3 * turn + 0.9 * height) + 0.7 * np.sin(5 * turn + 0.6 * height + 2)
        ridges *= 1 + 0.6 * trunk.gnarl * folds
    paths, radii, weights = (
        np.concatenate([each[shown, :1], each[shown]], axis=1)
        for each in (lines.paths, lines.radii, lines.weights)
    )
    paths[:, 0, 1] -= np.minimum(_DEPTH * radii[:, 0], _DEEPEST)
    repeats = 2 if radius > 0.04 and not ribs else 1
    ridges = np.vstack([ridges[0], ridges])
    tubes = sweep(paths, radii, sides, weights=weights, ridges=ridges, repeats=repeats, caps=False)
    # Soles are buried, so they need no vertices or normals of their own.
    fan = np.arange(1, sides - 1)[:, None] * (0, 1, 1) + (0, 1, 0)
    soles = repeat_triangles(fan, len(tubes.positions) // len(paths), len(paths))
    tubes.triangles = np.vstack([tubes.triangles, soles.astype(tubes.triangles.dtype)])
    meshes = [tubes]
    if (count := _roots(trunk)) and order.sides >= _ROOTED_SIDES:
        size = radius * draw.uniform(0.8, 1.15, (count, 1)) * min(trunk.flare, 1.3) ** 0.5
        bend = draw.uniform(-9, 9, (count, 1)) * np.arange(5)
        out = (
            bearings(headings[:, None] + bend) * (radius * 0.4 + size * _ROOT[0] * 0.75)[..., None]
        )
        courses = out + UP * (size * _ROOT[1])[..., None]
        weights = np.interp(courses[..., 1], lines.paths[0, :, 1], lines.weights[0])
        meshes.append(sweep(courses, size * _ROOT[2], _ROOT_SIDES, weights=weights, caps=False))
    return meshes
