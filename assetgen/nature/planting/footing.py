"""Keeps plants out of each other's way, and their feet in the ground."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from assetgen.asset import Asset, Instances, Material
from assetgen.core import colours
from assetgen.core.arrays import Array, bands
from assetgen.effects import Foliage, Ground
from assetgen.nature.land.layers import bedded
from assetgen.nature.planting.roots import Roots, chances

if TYPE_CHECKING:
    from scipy.spatial import KDTree

# Few, since each round lets a change reach one neighbour further.
_ROUNDS = 2
_PRIORITY_CHANCE = 9
# Metres, and the share of a low model's height.
_FOOT, _FOOT_SHARE = 0.35, 0.25
_LOWEST_BEDDED = 0.35


class Footprints:
    """The discs that plants have claimed."""

    def __init__(self) -> None:
        self._claimed: list[tuple[KDTree, float]] = []

    def spaced(self, roots: Roots, radius: float) -> Roots:
        """Those roots whose discs overlap no earlier one, nor each other. They are then claimed."""
        from scipy.spatial import KDTree

        for tree, other in self._claimed:
            apart = tree.query(roots.points.T, distance_upper_bound=radius + other)[0]
            roots = roots.only(np.isinf(apart))
        pairs = KDTree(roots.points.T).query_pairs(2 * radius, output_type="ndarray")
        priority = chances(roots.keys, _PRIORITY_CHANCE)
        winner, loser = np.where(
            priority[pairs[:, 0]] > priority[pairs[:, 1]], pairs.T, pairs.T[::-1]
        )
        kept, waiting = np.zeros(len(priority), bool), np.ones(len(priority), bool)
        for _ in range(_ROUNDS):
            best = waiting.copy()
            best[loser[waiting[winner]]] = False
            kept |= best
            waiting &= ~best
            waiting[loser[best[winner]]] = waiting[winner[best[loser]]] = False
        roots = roots.only(kept)
        self.claim(roots.points.T, radius)
        return roots

    def claim(self, points: Array, radius: float) -> None:
        from scipy.spatial import KDTree

        self._claimed.append((KDTree(points), radius))


def bed_of(material: Material, tint: Array) -> Material | None:
    """What creeps up the feet of things on a material, if it wears the ground effect.

    `tint` is the ground's usual vertex colour.
    """
    ground = next((each for each in material.effects if isinstance(each, Ground)), None)
    if ground is None:
        return None
    # A foot shows no cliff, and the other layers only by a splat map that is laid in the world.
    shown = Ground.slots.keys() - {"cliff"} if ground.splat_box[2] else {"base", "shore"}
    maps = {slot: each for slot, each in material.maps.items() if slot in shown}
    tinted = colours.hex_of_linear(colours.linear(ground.tint)[:3] * tint)
    return Material(ground.replace(tint=tinted), maps=maps)


def in_bed(model: Asset, bed: Material, sink: float) -> Asset:
    """The model with that ground on its foot, unless it is small or has ground of its own."""
    height = max(float(part.mesh.positions[:, 1].max()) + part.at[1] for part in model.parts)
    if height < _LOWEST_BEDDED or any(isinstance(each, Ground) for each in model.effects):
        return model
    return bedded(model, bed, sink + min(_FOOT, _FOOT_SHARE * height))


def sunk(
    instances: Instances, model: Asset, normals: Callable[[], Array], further: float = 0.0
) -> Instances:
    """Lowers each copy until no side of its foot is above the ground, which has these normals."""
    radius = _foot_radius(model)
    if not radius and not further:
        return instances
    records, ground = instances.records.copy(), normals()
    for rows in bands(len(records), 16):
        scales, normal = records["scale"][rows], ground[rows]
        up = instances.matrices(rows)[:, :3, 1] / scales[:, None]
        gap = radius * np.linalg.norm(np.cross(up, normal), axis=1)
        # Straight down, which keeps rows and distances. On a wall, that would be no way in.
        drop = np.where(normal[:, 1] > 0.3, gap / normal[:, 1].clip(0.3), 0)
        records["position"][rows, 1] -= scales * (drop + further)
    return Instances(records, instances.chunk_starts)


def _foot_radius(model: Asset) -> float:
    """How far the lowest of its solid parts reach. Leaves need no support."""
    solid = [part for part in model.parts if not isinstance(part.material.surface, Foliage)]
    if not solid:
        return 0.0
    x, y, z = np.concatenate([part.mesh.positions + part.at for part in solid]).T
    return float(np.hypot(x, z)[y <= min(0.1 * y.max(), 0.15)].max(initial=0))
