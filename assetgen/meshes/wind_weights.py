"""Wind data for meshes that no recipe made."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assetgen.asset import Mesh, Sway
from assetgen.core.arrays import Array
from assetgen.core.errors import AssetgenError
from assetgen.effects.wind.effect import TIP_WEIGHT
from assetgen.meshes.surface_distance import Net

# The share of its height within which a plant is rooted, or a strand is held.
_HELD = 0.005
# Where parts hang, the standing ones stop here, which leaves weight to gain on the way down.
_CARRIER_WEIGHT = 0.6
# A hanging piece under this share of the longest is a leaf on a strand.
_SHORTEST_STRAND = 0.15


@dataclass(frozen=True, eq=False)
class Limb:
    """A mesh of the plant, in world space."""

    mesh: Mesh
    lod: int = 0
    hangs: bool = False
    painted: Array | None = None
    """Weights to keep."""


def weigh(limbs: Sequence[Limb], along_surface: bool) -> list[Sway]:
    """The finest LOD is measured, and the others take the weight of its nearest surface."""
    spots = _aligned(limbs)
    standing = _Group([limb for limb in limbs if not limb.hangs], spots)
    hanging = _Group([limb for limb in limbs if limb.hangs], spots)
    layered = bool(standing.limbs and hanging.limbs)
    ground, tip = 0.0, _CARRIER_WEIGHT if layered else TIP_WEIGHT
    # For each vertex: its weight, and the height of its anchor.
    found: dict[Limb, Array] = {}
    if standing.limbs:
        ground, top = standing.heights()
        if along_surface or layered:
            net = standing.net()
            height = net.points[:, 1] - ground
            distance = (
                net.distances(height <= _HELD * (top - ground))[0] if along_surface else height
            )
            carrying = tip * distance[:, None] / (distance.max() or 1)
        spread = standing.spread(net, carrying) if along_surface else {}
        for limb in standing.limbs:
            share = ((spots[limb][:, 1] - ground) / (top - ground)).clip(0, 1)
            weight = spread[limb][:, 0] * (share > _HELD) if along_surface else tip * share
            found[limb] = np.column_stack([weight, np.full(len(weight), ground)])
    if hanging.limbs:
        hanging.heights()
        strands = hanging.net()
        distance, source = strands.distances(_tops(strands))
        holds, hold = np.unique(source, return_inverse=True)
        start = net.nearest(carrying, strands.points[holds])[hold, 0] if layered else 0
        anchor = strands.points[source, 1]
        if not along_surface:
            distance = (anchor - strands.points[:, 1]).clip(0)
        weight = start + (TIP_WEIGHT - start) * distance / (distance.max() or 1)
        found |= hanging.spread(strands, np.column_stack([weight, anchor]))
    return [_sway(limb, spots[limb], found[limb], ground if layered else None) for limb in limbs]


def _sway(limb: Limb, positions: Array, found: Array, foot: float | None) -> Sway:
    """Stems are upright, so that they never jump between neighbours, whatever the mesh."""
    weight = found[:, 0].clip(0, TIP_WEIGHT) if limb.painted is None else limb.painted
    height, anchor, none = positions[:, 1], found[:, 1], np.zeros((len(weight), 3), np.float32)
    layers: tuple[Array, ...] = ()
    if foot is not None:
        # All that stands is trunk, so a strand's top moves with whatever it touches.
        anchor = anchor if limb.hangs else height
        layers = none, (anchor - foot).clip(0)
    stem = (height - anchor)[:, None] * (0, 1, 0)
    return Sway(weight, stem, none[:, :2], none[:, 0] + limb.hangs, *layers)


def _tops(net: Net) -> Array:
    height, pieces = net.points[:, 1], net.piece.max() + 1
    top, bottom = np.full(pieces, -np.inf), np.full(pieces, np.inf)
    np.maximum.at(top, net.piece, height)
    np.minimum.at(bottom, net.piece, height)
    length = top - bottom
    is_strand = length >= _SHORTEST_STRAND * length.max()
    return is_strand[net.piece] & (height >= (top - _HELD * length)[net.piece])


def _used(limb: Limb, positions: Array) -> Array:
    """Primitives may share one list of vertices, and files may hold stray ones."""
    return np.bincount(limb.mesh.triangles.ravel(), minlength=len(positions)) > 0


def _aligned(limbs: Sequence[Limb]) -> dict[Limb, Array]:
    """Positions, with LODs that are laid out side by side moved onto the finest."""
    spots = {limb: limb.mesh.positions for limb in limbs}
    boxes = []
    for lod in sorted({limb.lod for limb in limbs}):
        level = [limb for limb in limbs if limb.lod == lod]
        points = np.concatenate([spots[limb][_used(limb, spots[limb])] for limb in level])
        low, high = points.min(axis=0), points.max(axis=0)
        boxes.append((low, high))
        first_low, first_high = boxes[0]
        slack = 0.05 * (first_high - first_low).max()
        if any(low > first_high + slack) or any(high < first_low - slack):
            shift = (first_low + first_high - low - high) / 2
            shift[1] = first_low[1] - low[1]
            spots |= {limb: spots[limb] + shift for limb in level}
    return spots


class _Group:
    """All that stands, or all that hangs."""

    def __init__(self, limbs: list[Limb], spots: dict[Limb, Array]) -> None:
        self.limbs, self._spots = limbs, spots
        finest = min((limb.lod for limb in limbs), default=0)
        self._used = {limb: _used(limb, spots[limb]) for limb in limbs if limb.lod == finest}

    def _positions(self) -> Array:
        return np.concatenate([self._spots[limb][used] for limb, used in self._used.items()])

    def heights(self) -> tuple[float, float]:
        positions = self._positions()
        low, high = float(positions[:, 1].min()), float(positions[:, 1].max())
        if high - low <= 1e-5 * np.ptp(positions, axis=0).max():
            raise AssetgenError("The model has no height. Check which axis is up, with --up.")
        return low, high

    def net(self) -> Net:
        triangles, start = [], 0
        for limb, used in self._used.items():
            triangles.append((np.cumsum(used) - 1 + start)[limb.mesh.triangles])
            start += int(used.sum())
        return Net.of(self._positions(), np.concatenate(triangles))

    def spread(self, net: Net, values: Array) -> dict[Limb, Array]:
        """The net's values at every vertex of every LOD."""
        found, start = {}, 0
        for limb, used in self._used.items():
            found[limb] = np.zeros((len(used), values.shape[1]))
            found[limb][used] = values[net.point_of[start : (start := start + int(used.sum()))]]
        if coarse := [limb for limb in self.limbs if limb not in found]:
            spots = [self._spots[limb] for limb in coarse]
            ends = np.cumsum([*map(len, spots)])[:-1]
            found |= zip(
                coarse, np.split(net.nearest(values, np.concatenate(spots)), ends), strict=True
            )
        return found
