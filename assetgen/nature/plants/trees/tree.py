"""Whole trees and bushes, within a budget of triangles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.authoring.species import Species
from assetgen.authoring.species_files import SpeciesLike, load_species
from assetgen.core.arrays import Array, mix, planar, smoothstep
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.meshes.edit import merge
from assetgen.meshes.sweep import sweep
from assetgen.nature.plants.branches import Branches
from assetgen.nature.plants.trees.crown import Occlusion, outward_normals, shade_tints
from assetgen.nature.plants.trees.foliage import BARE, grow_foliage
from assetgen.nature.plants.trees.wood import (
    Habit,
    Order,
    Skeleton,
    grow_wood,
    trunk_share,
    usual_orders,
)

_FEWEST, _MOST = 120, 200_000
# The detail below which each order of branches starts to be left out, and the range that takes.
_FADES, _FADE_RANGE = (-1, 0.1, 0.45, 0.75), 0.2
_BARE_FADES = (-1, 0, 0.2, 0.4)
# With fewer triangles of leaves than this, chance would decide a thin crown's outline.
_SPARSEST = 200
_BARK_SHADE = (0.3, 0.31, 0.33)


class TreeMeshes(NamedTuple):
    wood: Mesh
    leaves: Mesh | None

    @property
    def triangles(self) -> int:
        """The number of triangles in a GLB, which copies the leaves' back faces."""
        return len(self.wood.triangles) + (2 * len(self.leaves.triangles) if self.leaves else 0)


@dataclass(frozen=True)
class Tree(Replaceable):
    """One tree or bush, which can be meshed at any budget.

    `Tree(rng, "oak").meshes(8000)` gives its wood, for `textures.bark`, and its leaves, for
    `textures.leaves` and `Foliage(flip_back_faces=False)`.
    """

    rng: Random
    species: SpeciesLike = "oak"
    height: float | None = None
    habit: Habit = Habit()  # noqa: RUF009 (a tuple)
    leafiness: float = 1
    """The share of its leaves that it has on, unless it is evergreen."""
    shade: tuple[float, float, float] = (0.1, 0.19, 0.24)
    """Multiplies the linear colour of the most hidden leaves."""

    def __post_init__(self) -> None:
        _ = self._species
        if not all(each > 0 for each in (self.height is None or self.height, *self.habit[:2])):
            raise AssetgenError("A tree's height, spread and girth must be above 0.")
        if not 0 <= self.leafiness <= 1:
            raise AssetgenError(f"leafiness must be from 0 to 1, not {self.leafiness}.")

    @cached_property
    def _species(self) -> Species:
        return load_species(self.species)

    def meshes(self, triangles: int = 8000) -> TreeMeshes:
        """The wood and the leaves, with at most this many triangles as a GLB stores them."""
        if not _FEWEST <= triangles <= _MOST:
            raise AssetgenError(f"A tree takes {_FEWEST} to {_MOST:,} triangles, not {triangles}.")
        species, usual = self._species, usual_orders(self._species)
        kept = 1 if species.seasons.evergreen else self.leafiness
        bare = kept < BARE
        in_summer = triangles * (1 - species.plant.wood_share)
        # A bare crown needs its trunk, every limb and a branch on each before it needs cards.
        frame = 30 + 12 * usual[1].number if bare else 0
        in_leaf = max(in_summer * kept, min(in_summer, _SPARSEST, triangles - frame)) if kept else 0
        orders = _orders_within(tuple(usual), triangles - in_leaf, bare)
        skeleton = grow_wood(species, self.rng, self.habit, [order.segments for order in orders])
        wood = self._wood(skeleton, orders, bare)
        light = mix(0.7, 1, smoothstep(0, 0.07, wood.positions[:, 1])).astype(np.float32)
        leaves = None
        if kept:
            # Each triangle is stored twice, and six are kept for a conifer's spire.
            spare = (triangles - len(wood.triangles)) // 2 - 6
            full = spare if kept == 1 else int(min(spare, 0.55 * in_leaf) / kept)
            carrier = _drawn_wood(skeleton, orders) if bare else skeleton
            leaves, clumps = grow_foliage(
                species.foliage, self.rng, carrier, self.habit, full, kept
            )
            points = planar(leaves.positions)
            sky = Occlusion(points, species.foliage.shade * self.habit.spread * kept**2)
            normals = outward_normals(points, clumps, skeleton.centre)
            leaves.normals = np.column_stack([*normals.T])
            lit = sky.at(points) + 0.36 * normals[:, 1] + 0.12
            leaves.tints = np.column_stack([*self._leaf_tints(lit, len(clumps))])
            light *= mix(0.5, 1.15, sky.at(wood.positions))
        wood.tints = np.column_stack([*shade_tints(light, _BARK_SHADE)])
        scale = self._scale(skeleton)
        for mesh in filter(None, (wood, leaves)):
            _enlarge(mesh, scale)
        return TreeMeshes(wood, leaves)

    def levels(self, triangles: int, shares: Sequence[float] = (0.4, 0.15)) -> list[TreeMeshes]:
        """The finest meshes, then ones with these shares of their triangles."""
        finest = self.meshes(triangles)
        budgets = (max(_FEWEST, int(finest.triangles * share)) for share in shares)
        return [finest, *map(self.meshes, budgets)]

    def collider(self) -> Mesh:
        """A closed prism that follows the trunk."""
        segments = [order.segments for order in usual_orders(self._species)]
        skeleton = grow_wood(self._species, self.rng, self.habit, segments)
        sites = skeleton.orders[0].sites(0, trunk_share(np.linspace(0, 0.85, 5)))
        turn = np.arange(8) * (np.pi / 4)
        ring = np.stack([np.cos(turn), 0 * turn, -np.sin(turn)], axis=1)
        points = sites.at[:, None] + ring * 1.15 * sites.radius[:, None, None]
        here = np.arange(40).reshape(5, 8)
        beside = np.roll(here, -1, axis=1)
        faces = [
            (here[:-1], beside[:-1], here[1:]),
            (beside[:-1], beside[1:], here[1:]),
            (here[0, [0] * 6], here[0, 2:], here[0, 1:-1]),
            (here[-1, [0] * 6], here[-1, 1:-1], here[-1, 2:]),
        ]
        triangles = np.vstack([np.stack(each, axis=-1).reshape(-1, 3) for each in faces])
        return Mesh(points.reshape(-1, 3) * self._scale(skeleton), triangles)

    def _scale(self, skeleton: Skeleton) -> float:
        """The factor that gives the tree its height, measured at tips, which no detail moves."""
        top = max(order.paths[:, -1, 1].max() for order in skeleton.orders)
        return float(
            (self.height or self._species.plant.height) / (top + self._species.foliage.headroom)
        )

    def _wood(self, skeleton: Skeleton, orders: Sequence[Order], bare: bool) -> Mesh:
        trunk, *rest = skeleton.orders
        ridges = self._roots(trunk, orders[0].sides)
        tubes = [
            sweep(
                trunk.paths, trunk.radii, orders[0].sides, weights=trunk.weights, ridges=ridges,
                repeats=2 if trunk.radii[0, 0] > 0.04 else 1, caps=False,
            )
        ]  # fmt: skip
        for each, order in zip(rest, orders[1:], strict=True):
            if order.number and each.bases is not None:
                shown = slice(order.number)
                # Without leaves, the branches that remain stand in for the area of the rest.
                radii = each.radii[shown] * (min(len(each) / order.number, 2) if bare else 1)
                paths, weights, bases = each.paths[shown], each.weights[shown], each.bases[shown]
                tubes.append(
                    sweep(paths, radii, order.sides, weights=weights, bases=bases, caps=False)
                )
        return merge(*tubes)

    def _roots(self, trunk: Branches, sides: int) -> Array:
        """Factors on the trunk's radius: a swelling at the ground, ribbed if it has the sides."""
        ribs, buttresses = np.full(sides, 0.5), self._species.trunk.buttresses
        if sides >= 2 * buttresses > 0:
            ribs = np.full(sides, 0.2)
            strength = self.rng.stream("roots").uniform(0.7, 1.3, buttresses)
            ribs[np.arange(buttresses) * sides // buttresses] = strength
        height = trunk.paths[0, :, 1] / trunk.radii[0, 0]
        fading = 0.8 * np.exp(-height / 0.7) + 0.25 * np.exp(-height / 3)
        return 1 + self._species.trunk.flare * np.outer(fading, ribs)

    def _leaf_tints(self, light: Array, cards: int) -> Array:
        warmth, shade = self.rng.stream("tints").random((cards, 2), np.float32).T
        own = np.stack([mix(0.82, 1, warmth), mix(0.9, 1, shade), mix(1, 0.85, warmth)])
        return shade_tints(light, self.shade) * own.repeat(len(light) // cards, axis=1)


@lru_cache(256)
def _orders_within(usual: tuple[Order, ...], budget: float, bare: bool) -> Sequence[Order]:
    """The orders at the most detail that the budget allows. Bare trees keep their twigs longer."""
    detail = np.linspace(2, 0, 201)[:, None]
    number, sides, segments = np.array(usual).T
    fades = np.array((_BARE_FADES if bare else _FADES)[: len(usual)])
    shown = (number * np.clip((detail - fades) / _FADE_RANGE, 0, 1)).astype(int)
    sides = np.maximum(np.rint(sides * detail), [4, 3, 3, 3][: len(usual)]).astype(int)
    segments = np.maximum(np.rint(segments * detail), [4, 2, 1, 1][: len(usual)]).astype(int)
    fits = (shown * sides * (2 * segments - 1)).sum(axis=1) <= budget
    best = fits.argmax() if fits.any() else -1
    return [*map(Order, *(each[best].tolist() for each in (shown, sides, segments)))]


def _drawn_wood(skeleton: Skeleton, orders: Sequence[Order]) -> Skeleton:
    """The wood that is drawn and can carry cards. In a bare crown, others would float."""
    last = 2 if len(orders) > 2 and orders[2].number >= len(skeleton.orders[1]) else 1
    if orders[-1].number == len(skeleton.orders[-1]):
        return skeleton
    each, shown = skeleton.orders[last], slice(max(orders[last].number, 1))
    assert each.bases is not None
    tips = Branches(each.paths[shown], each.radii[shown], each.weights[shown], each.bases[shown])
    return skeleton._replace(orders=[*skeleton.orders[:last], tips])


def _enlarge(mesh: Mesh, scale: float) -> None:
    sway = mesh.sway
    assert sway is not None and sway.limb is not None and sway.rise is not None
    for lengths in (mesh.positions, sway.stem, sway.limb, sway.rise):
        lengths *= scale
