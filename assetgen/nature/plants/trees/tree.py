"""Whole trees and bushes, within a budget of triangles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from assetgen.asset import Mesh, Random
from assetgen.authoring.species import Species
from assetgen.authoring.species_files import SpeciesLike, load_species
from assetgen.core.arrays import Array, mix, planar, smoothstep
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.nature.plants.branches import Branches, Sites
from assetgen.nature.plants.budget import LOD_SHARES
from assetgen.nature.plants.trees.crown import Occlusion, outward_normals, shade_tints
from assetgen.nature.plants.trees.foliage import BARE, bearers, grow_foliage
from assetgen.nature.plants.trees.fruit import grow_fruit
from assetgen.nature.plants.trees.life import MATURE, ailing, at_age, crowded
from assetgen.nature.plants.trees.skeleton import Skeleton, share_at
from assetgen.nature.plants.trees.tubes import Order, orders_within, wood_mesh
from assetgen.nature.plants.trees.wood import Habit, grow_wood

FEWEST, _MOST = 120, 200_000
# With fewer triangles of leaves than this, chance would decide a thin crown's outline.
_SPARSEST = 200
_BARK_SHADE = (0.36, 0.35, 0.35)


class Frame(NamedTuple):
    """A tree's curves and the masses of its foliage, in metres, to mesh in a way of your own."""

    orders: list[Branches]
    """Trunks, limbs and so on. The first few of each are spread over the crown."""
    clumps: Array
    """(n, 3) the middle of the foliage on each limb that has any."""
    radii: Array
    """(n, 3) of the ellipsoid that holds it."""
    carriers: Sites
    """The place on its limb that carries each."""
    centre: Array
    """The middle of the crown."""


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
    age: float = MATURE
    """A sapling at 0, the species' usual shape at 0.5, and a veteran at 1."""
    health: float = 1
    """Below 1 its branches die back, and at 0 it is dead and broken."""
    crowding: float = 0
    """0 grew in the open, and 1 in a dense wood, with a long trunk and a high crown."""

    def __post_init__(self) -> None:
        if not all(each > 0 for each in (self.height is None or self.height, *self.habit[:2])):
            raise AssetgenError("A tree's height, spread and girth must be above 0.")
        for name in ("leafiness", "age", "health", "crowding"):
            if not 0 <= getattr(self, name) <= 1:
                raise AssetgenError(f"{name} must be from 0 to 1, not {getattr(self, name)}.")
        _ = self._species

    @cached_property
    def _species(self) -> Species:
        return crowded(at_age(load_species(self.species), self.age), self.crowding)

    @cached_property
    def _whole(self) -> Skeleton:
        return grow_wood(self._species, self.rng, self.habit)

    @cached_property
    def _grown(self) -> Skeleton:
        return ailing(self._whole, self.rng, self.health)

    @cached_property
    def _living(self) -> float:
        """The share of the wood that would carry leaves that still does."""
        foliage = self._species.foliage
        return len(bearers(foliage, self._grown).living()) / len(bearers(foliage, self._whole))

    @cached_property
    def _scale(self) -> float:
        """The factor that gives the unbroken tree its height."""
        top = max(tier.branches.paths[:, -1, 1].max() for tier in self._whole.tiers)
        height = self.height or self._species.plant.height
        return float(height / (top + self._species.foliage.headroom))

    def meshes(self, triangles: int = 8000) -> TreeMeshes:
        """The wood and the leaves, with at most this many triangles as a GLB stores them."""
        if not FEWEST <= triangles <= _MOST:
            raise AssetgenError(f"A tree takes {FEWEST} to {_MOST:,} triangles, not {triangles}.")
        species, grown = self._species, self._grown
        in_season = 1 if species.seasons.evergreen else self.leafiness
        kept = min(self._living, 1) * in_season
        bare = kept < BARE and species.foliage.form != "rosettes"
        in_summer = max(triangles * (1 - species.plant.wood_share), 40)
        # A bare crown needs its trunk, every limb and a branch on each before it needs cards.
        frame = 40 + 12 * sum(map(len, grown.tiers[1:2])) if bare else 0
        in_leaf = (
            max(in_summer * kept, min(in_summer, _SPARSEST, triangles - frame), 32) if kept else 0
        )
        orders = orders_within(species, grown, triangles - in_leaf, bare)
        skeleton = grown.redrawn([order.segments for order in orders])
        wood = wood_mesh(species, self.rng, skeleton, orders, bare)
        light = mix(0.75, 1, smoothstep(0, 0.07, wood.positions[:, 1])).astype(np.float32)
        leaves = None
        carrier = _drawn_wood(skeleton, orders) if bare else skeleton
        if kept and len(bearers(species.foliage, carrier).living()):
            # Each triangle is stored twice, and six are kept for a conifer's spire.
            spare = (triangles - len(wood.triangles)) // 2 - 6
            full = spare if kept == 1 else int(min(spare, 0.55 * in_leaf) / kept)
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
        for mesh in filter(None, (wood, leaves)):
            _enlarge(mesh, self._scale)
        return TreeMeshes(wood, leaves)

    def fruit(self, season: str, triangles: int) -> Mesh | None:
        """The fruit that it bears in a season, if any, with their colours as tints."""
        species = self._species
        count = int(
            {"summer": species.fruit.summer, "autumn": species.fruit.autumn}.get(season, 0)
            * self._living
        )
        mesh = grow_fruit(species, self.rng, self._grown, count, triangles)
        if mesh:
            _enlarge(mesh, self._scale)
        return mesh

    def frame(self, segments: Sequence[int] = (5, 3, 2, 1)) -> Frame:
        """Its curves, with this many segments in each order and 1 in any further ones."""
        scale, foliage = self._scale, self._species.foliage
        tiers, centre = self._grown.redrawn([*segments, 1, 1, 1, 1, 1][: len(self._grown.tiers)])
        orders = [
            Branches(
                each.paths * scale, each.radii * scale, each.weights,
                None if each.bases is None else each.bases * scale,
            )
            for each in (tier.branches for tier in tiers)
        ]  # fmt: skip
        level = min(1, len(tiers) - 1)
        limb = np.arange(len(tiers[level]))
        for tier in tiers[2:]:
            limb = limb[tier.parent]
        leafy = np.full(len(limb), True) if tiers[-1].alive is None else tiers[-1].alive
        leafy = leafy & bool(self.leafiness or self._species.seasons.evergreen)
        limbs = np.unique(limb[leafy])
        tips = [orders[-1].paths[leafy & (limb == each), -1] for each in limbs]
        middles = np.reshape([each.mean(axis=0) for each in tips], (-1, 3))
        spreads = np.reshape([each.std(axis=0) for each in tips], (-1, 3))
        radii = 1.5 * spreads + 0.5 * min(foliage.length, 0.2) * scale
        return Frame(orders, middles, radii, orders[level].sites(limbs, 0.8), centre * scale)

    def levels(self, triangles: int, shares: Sequence[float] = LOD_SHARES) -> list[TreeMeshes]:
        """The finest meshes, then ones with these shares of their triangles."""
        finest = self.meshes(triangles)
        budgets = (max(FEWEST, int(finest.triangles * share)) for share in shares)
        return [finest, *map(self.meshes, budgets)]

    def collider(self) -> Mesh:
        """A closed prism that follows the trunk, or holds all of several."""
        trunks = self._grown.redrawn([24] * len(self._grown.tiers)).tiers[0].branches
        shares = share_at(trunks, np.linspace(0, 0.85 if len(trunks) == 1 else 0.5, 5))
        sites = trunks.sites(np.arange(len(trunks)).repeat(5), np.tile(shares, len(trunks)))
        places = sites.at.reshape(-1, 5, 3)
        middles = places.mean(axis=0)
        apart = np.linalg.norm((places - middles)[..., ::2], axis=2)
        radii = (apart + 1.15 * sites.radius.reshape(-1, 5)).max(axis=0)
        turn = np.arange(8) * (np.pi / 4)
        ring = np.stack([np.cos(turn), 0 * turn, -np.sin(turn)], axis=1)
        points = middles[:, None] + ring * radii[:, None, None]
        here = np.arange(40).reshape(5, 8)
        beside = np.roll(here, -1, axis=1)
        faces = [
            (here[:-1], beside[:-1], here[1:]),
            (beside[:-1], beside[1:], here[1:]),
            (here[0, [0] * 6], here[0, 2:], here[0, 1:-1]),
            (here[-1, [0] * 6], here[-1, 1:-1], here[-1, 2:]),
        ]
        triangles = np.vstack([np.stack(each, axis=-1).reshape(-1, 3) for each in faces])
        return Mesh(points.reshape(-1, 3) * self._scale, triangles)

    def _leaf_tints(self, light: Array, cards: int) -> Array:
        warmth, shade = self.rng.stream("tints").random((cards, 2), np.float32).T
        own = np.stack([mix(0.82, 1, warmth), mix(0.9, 1, shade), mix(1, 0.85, warmth)])
        return shade_tints(light, self.shade) * own.repeat(len(light) // cards, axis=1)


def _drawn_wood(skeleton: Skeleton, orders: Sequence[Order]) -> Skeleton:
    """The wood that is drawn and can carry cards. In a bare crown, others would float."""
    tiers = [tier[: order.number] for tier, order in zip(skeleton.tiers, orders, strict=True)]
    # Too few of an order would leave parts of the crown empty.
    while len(tiers) > 1 and (len(tiers[-1]) < len(tiers[-2]) or not len(tiers[-1].living())):
        tiers.pop()
    return skeleton._replace(tiers=tiers)


def _enlarge(mesh: Mesh, scale: float) -> None:
    sway = mesh.sway
    assert sway is not None and sway.limb is not None and sway.rise is not None
    for lengths in (mesh.positions, sway.stem, sway.limb, sway.rise):
        lengths *= scale
