"""Wind data for a scene of a user's model, from its plants."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from assetgen.asset import Mesh, Sway
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array, length, smoothstep
from assetgen.core.errors import AssetgenError
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.formats.models.anatomy.clues import Clues
from assetgen.formats.models.anatomy.groups import best, has, joined, most
from assetgen.formats.models.anatomy.hanging import hang
from assetgen.formats.models.anatomy.layers import find_layers
from assetgen.formats.models.anatomy.pieces import Pieces
from assetgen.formats.models.anatomy.plants import FOOT, Plants, find_plants
from assetgen.formats.models.anatomy.rigid import rigid_pieces
from assetgen.meshes.surface_distance import Net

# Where parts hang, the standing ones stop here, which leaves weight to gain on the way down.
_CARRIER_WEIGHT = 0.6
_UP = np.array([0.0, 1.0, 0.0])


@dataclass(frozen=True, eq=False)
class Primitive:
    mesh: Mesh
    """In world space."""
    clues: Clues
    lod: int = 0
    hangs: bool = False
    still: bool = False


@dataclass(frozen=True)
class Found:
    """A row for each vertex of a primitive."""

    plant: Array
    """-1 where it belongs to none."""
    strand: Sway
    """Each plant bends as one strand from its foot."""
    layers: Sway


class Anatomy:
    """The finest LOD is studied. The others belong to the plant of its nearest surface."""

    def __init__(self, primitives: Sequence[Primitive], by_height: bool, all_grows: bool) -> None:
        """With `all_grows`, only what is marked as still is rigid."""
        self._spots, self._by_height = _aligned(primitives), by_height
        self._hanging = [each for each in primitives if each.hangs and not each.still]
        self._standing = [each for each in primitives if each not in self._hanging]
        self.plants: Plants | None = None
        self.rigid_count = self.limb_count = self.leaf_count = 0
        self.found: dict[Primitive, Found] = {}
        if self._standing:
            self._stand(all_grows)
        if self._hanging:
            self._hang()

    def _stand(self, all_grows: bool) -> None:
        fine = _Joined(self._standing, self._spots)
        still = np.concatenate(
            [np.full(used.sum(), each.still) for each, used in fine.used.items()]
        )
        clues = Clues(
            *map(np.concatenate, zip(*(vars(e.clues).values() for e in fine.used), strict=True))
        )
        # Colour parts a plant from a pot or a tile that it is welded to.
        green = has(fine.triangles[clues.green & ~clues.cut_out].ravel(), len(still))
        self._pieces = pieces = Pieces(fine.points, fine.triangles, 2 * still + green)
        rigid, cut_out = has(pieces.of[still], pieces.count), pieces.share(clues.cut_out) > 0.5
        if not all_grows:
            rigid = rigid_pieces(pieces, clues, rigid)
        touch = pieces.contacts
        together = rigid[touch.piece] & rigid[touch.other]
        heaps = joined(touch.piece[together], touch.other[together], pieces.count)
        self.rigid_count = len(np.unique(heaps[rigid]))
        points = base = anchor = pieces.points
        plant = np.full(len(points), -1)
        if not rigid.all():
            self.plants = plants = find_plants(pieces, rigid, cut_out)
            plant = plants.of[pieces.of]
            if plants.woody.any() and not self._hanging:
                layers = find_layers(pieces, plants, cut_out)
                base, anchor = layers.base, layers.anchor
                self.limb_count, self.leaf_count = layers.limbs, layers.leaves
            # Vertices in one place follow one of them: what is rigid, or else the largest piece.
            rank = np.where(plant < 0, -np.inf, -pieces.size[pieces.of])
            twin = best(pieces.weld, rank, pieces.weld.max() + 1)[pieces.weld]
            points, plant, base, anchor = points[twin], plant[twin], base[twin], anchor[twin]
            grows = plant >= 0
            distances = self._distances(points[grows], plant[grows])
            self._longest = most(plant[grows], distances, len(plants.height)).clip(1e-12)
        whole = self._found(points, plant, base, anchor)
        for primitive, rows in fine.rows.items():
            self.found[primitive] = Found(plant[rows], *(_rows(each, rows) for each in whole))
        for primitive in (each for each in self._standing if each not in fine.rows):
            at = self._spots[primitive].astype(float)
            plant = np.full(len(at), -1) if primitive.still else self._nearest_plant(at)
            self.found[primitive] = Found(plant, *self._found(at, plant, at, at))

    def _nearest_plant(self, at: Array) -> Array:
        from scipy.spatial import KDTree

        if not self.plants:
            return np.full(len(at), -1)
        samples = self._pieces.samples
        nearest = KDTree(samples.at, balanced_tree=False).query(at, eps=0.2)[1]
        return self.plants.of[samples.piece[nearest]]

    def _distances(self, at: Array, plant: Array) -> Array:
        """From the plant's foot, in a straight line, so that what is close together agrees."""
        assert self.plants
        above = (at[:, 1] - self.plants.ground[plant]).clip(0)
        if self._by_height:
            return above
        aside = at - at.clip(self.plants.foot_low[plant], self.plants.foot_high[plant])
        # What lies on the ground stays there.
        limit = np.where(self.plants.trails[plant], np.inf, 4 * above)
        return np.minimum(np.hypot(above, length(aside[:, ::2])), limit)

    def _found(self, at: Array, plant: Array, base: Array, anchor: Array) -> tuple[Sway, Sway]:
        zeros = np.zeros((len(at), 3), np.float32)
        rest = zeros[:, :2], zeros[:, 0]
        if not (plants := self.plants):
            return Sway(rest[1], zeros, *rest), Sway(rest[1], zeros, *rest, zeros, rest[1])
        grows, tip = plant >= 0, _CARRIER_WEIGHT if self._hanging else TIP_WEIGHT
        weight = tip * (self._distances(at, plant) / self._longest[plant]).clip(0, 1) * grows
        from_foot = (at - plants.foot[plant]) * grows[:, None]
        woody = (plants.woody[plant] | bool(self._hanging)) & grows
        # Beside a tree, a soft plant is one leaf that grows from the ground.
        lifted = smoothstep(FOOT, 3 * FOOT, from_foot[:, 1] / plants.height[plant])
        stem = np.where(woody[:, None], at - anchor, from_foot * lifted[:, None])
        rise = (base[:, 1] - plants.ground[plant]).clip(0) * woody
        return Sway(weight, from_foot, *rest), Sway(weight, stem, *rest, anchor - base, rise)

    def _hang(self) -> None:
        """Stems are upright, so that they never jump between neighbours in a curtain."""
        fine = _Joined(self._hanging, self._spots)
        net = Net.of(fine.points, fine.triangles)
        down, holds = hang(net, not self._by_height)
        start = rise = np.zeros(len(holds))
        if self.plants:
            spots, hold = np.unique(holds, axis=0, return_inverse=True)
            carrier = self._found(spots, self._nearest_plant(spots), spots, spots)[1]
            assert carrier.rise is not None
            start, rise = carrier.weight[hold.ravel()], carrier.rise[hold.ravel()]
        table = np.column_stack([start + (TIP_WEIGHT - start) * down, holds[:, 1], rise])
        for each in self._hanging:
            at, rows = self._spots[each], fine.rows.get(each)
            own = net.nearest(table, at) if rows is None else table[net.point_of[rows]]
            zeros = np.zeros((len(at), 3))
            stem = (at[:, 1] - own[:, 1])[:, None] * _UP
            shared = own[:, 0], stem, zeros[:, :2], 1 + zeros[:, 0]
            self.found[each] = Found(
                np.full(len(at), -1), Sway(*shared), Sway(*shared, zeros, own[:, 2])
            )


class _Joined:
    """The finest LOD of some primitives as one mesh, without stray vertices."""

    def __init__(self, primitives: list[Primitive], spots: dict[Primitive, Array]) -> None:
        finest = min(each.lod for each in primitives)
        self.used = {each: _used(each) for each in primitives if each.lod == finest}
        starts = accumulate((int(used.sum()) for used in self.used.values()), initial=0)
        self.rows = {
            each: (np.cumsum(used) - 1).clip(0) + start
            for (each, used), start in zip(self.used.items(), starts, strict=False)
        }
        """Where each one's vertices are."""
        self.points = np.concatenate([spots[e][used] for e, used in self.used.items()], dtype=float)
        self.triangles = np.concatenate([rows[e.mesh.triangles] for e, rows in self.rows.items()])
        sides = np.diff(box(self.points), axis=0)[0]
        if sides[1] <= 1e-5 * sides.max() and not all(each.still for each in primitives):
            raise AssetgenError("The model has no height. Check which axis is up, with --up.")


def _rows(sway: Sway, rows: Array) -> Sway:
    columns: dict[str, Any] = {
        k: np.take(v, rows, 0) for k, v in vars(sway).items() if v is not None
    }
    return Sway(**columns)


def _used(primitive: Primitive) -> Array:
    """Primitives may share one list of vertices, and files may hold stray ones."""
    return has(primitive.mesh.triangles.ravel(), len(primitive.mesh.positions))


def _aligned(primitives: Sequence[Primitive]) -> dict[Primitive, Array]:
    """Positions, with LODs that are laid out side by side moved onto the finest."""
    spots = {each: each.mesh.positions for each in primitives}
    boxes, lods = [], sorted({each.lod for each in primitives})
    for lod in lods if len(lods) > 1 else ():
        level = [each for each in primitives if each.lod == lod]
        points = np.concatenate([spots[each][_used(each)] for each in level])
        low, high = box(points)
        boxes.append((low, high))
        first_low, first_high = boxes[0]
        slack = 0.05 * (first_high - first_low).max()
        if any(low > first_high + slack) or any(high < first_low - slack):
            shift = (first_low + first_high - low - high) / 2
            shift[1] = first_low[1] - low[1]
            spots |= {each: spots[each] + shift for each in level}
    return spots
