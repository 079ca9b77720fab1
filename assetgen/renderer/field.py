"""A scatter as primitives, one for each part of each level, and how their detail falls."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from assetgen.asset import Scatter, prototype
from assetgen.asset.detail import (
    POLICY,
    WANING,
    Detail,
    detail_distance,
    fine_distance,
    least_shadow_distance,
    shadow_distance,
)
from assetgen.renderer.batch_list import BatchList
from assetgen.renderer.field_primitive import FieldPrimitive
from assetgen.renderer.sight import Sight
from assetgen.renderer.view import Camera

_BATCH_VERTICES = 192
# Nearby impostors are chosen one by one, and each then leaves the rest of a batch empty.
_IMPOSTOR_BATCH_VERTICES = 48
_CULLED_VERTICES = 32
_SHADOW_TEXELS_WIDE = 1.5
# A tree that spans fewer texels of a map goes down its LODs that much sooner there.
_FINE_SHADOW_TEXELS = 1600
# With this many vertices in a field, and a batch for each copy, choosing copies one by one saves
# the GPU more than it costs NumPy.
_HEAVY_FIELD = 200_000
_HEAVY_CHUNK, _MOST_HEAVY_CHUNKS = 96, 4096
# In sizes of a copy. A wider chunk spans many levels, and most of it casts no shadow.
_WIDEST_CHUNK = 64
# Grass that is not stored has a prototype as large as the level, and shadows as fine as this.
_PLACED_BLADE = 0.06
_FAR_CARD_PIXELS = 220
# In metres, and in leaf area for each area of ground. A denser plant colours the land from afar.
_SMALL_PLANT, _SPARSE_PLANT = 3.0, 0.25


class Field:
    """One kind of plant."""

    def __init__(self, scatter: Scatter, passes: dict[int, BatchList], first_slot: int) -> None:
        self.passes, self.first_slot = passes, first_slot
        self.plant, self.instances = prototype.measures_of(scatter), scatter.instances
        vertices = [max(len(part.mesh.positions) for part in level) for level in scatter.levels]
        room = _IMPOSTOR_BATCH_VERTICES if self.plant.fades else _BATCH_VERTICES
        self.batch_sizes = [max(1, room // each) for each in vertices]
        finest = sum(len(part.mesh.positions) for part in scatter.levels[0])
        self._places_blades = scatter.levels[0][0].material.surface.traits.places_blades
        is_large = finest * len(self.instances) >= _HEAVY_FIELD and not self._places_blades
        is_costly = is_large or self.plant.fades
        self.is_heavy = is_costly and self.batch_sizes[0] == 1 and not self.plant.thins
        if self.is_heavy:
            # Only a copy that has a batch to itself can be culled.
            self.batch_sizes = [
                1 if count >= _CULLED_VERTICES else size
                for count, size in zip(vertices, self.batch_sizes, strict=True)
            ]
        self.is_small = self.plant.size < _SMALL_PLANT and not self.plant.fades
        is_thinned = self.plant.thins or self._places_blades
        self._wanes = self.is_small and 0 < self.plant.leaf_area < _SPARSE_PLANT and not is_thinned
        width = np.median(np.ptp(self.instances.spread.boxes, axis=1).max(axis=1))
        if is_large and (self.is_heavy or width > _WIDEST_CHUNK * self.plant.size):
            most = max(_HEAVY_CHUNK, len(self.instances) / _MOST_HEAVY_CHUNKS)
            self.instances = self.instances.cut(most)
        self.primitives = [
            FieldPrimitive(part, self, level)
            for level, parts in enumerate(scatter.levels)
            for part in parts
        ]

    def detail(self, sight: Sight) -> Detail:
        plant, camera = self.plant, sight.camera
        reach = camera.shadow_distance / POLICY.shadow_distance
        detail = Detail(
            detail_distance(plant.size, sight.lens, sight.rows),
            fine_distance(plant.width, sight.lens, sight.rows),
            shadow_distance(plant.size, least_shadow_distance(plant.thins) * reach),
            least_kept=POLICY.fewest_kept if plant.thins and camera.lod < 0 else POLICY.all_kept,
            pace=plant.pace,
            fade=POLICY.fade * plant.fades,
        )
        if self._wanes and camera.lod < 0:
            return replace(detail, wane_distance=WANING[1] * detail.detail_distance)
        return detail

    def shadow_detail(self, sight: Sight, texel: float) -> Detail:
        detail, texels = self.detail(sight), self.plant.size / texel
        resolved = self.plant.width / (_SHADOW_TEXELS_WIDE * texel)
        nearer = detail.detail_distance * POLICY.shadow_detail
        if self.plant.fades:
            nearer *= min(texels / _FINE_SHADOW_TEXELS, 1)
        # A map that shows a plant no larger than this needs only its impostor, however near.
        is_coarse = self.plant.fades and texels < POLICY.detail_pixels
        return replace(
            detail,
            detail_distance=1e-4 if is_coarse else nearer,
            most_kept=min(max(resolved, detail.least_kept), POLICY.all_kept),
        )

    def far_leaf_distance(self, sight: Sight) -> float:
        """Beyond this its triangles are small in the picture, and the eye is outside each copy."""
        card, reach = self._card_and_reach
        return max(card * sight.rows / (sight.lens * _FAR_CARD_PIXELS), reach + 2 * card)

    @cached_property
    def _card_and_reach(self) -> tuple[float, float]:
        """The usual length of a triangle, and how far the largest copy reaches from its root."""
        mesh = next(each for each in self.primitives if each.is_far_leaf).placement.part.mesh
        corners, scales = mesh.positions[mesh.triangles], self.instances.records["scale"]
        edges = np.linalg.norm(corners - corners[:, [1, 2, 0]], axis=2).max(axis=1)
        reach = np.linalg.norm(mesh.positions, axis=1).max() * scales.max()
        return float(np.median(edges) * np.median(scales)), float(reach)

    def casts(self, texel: float = 0) -> bool:
        """Whether it has a shadow that texels of this size can show."""
        size = _PLACED_BLADE if self._places_blades else self.plant.size
        shows = size > _SHADOW_TEXELS_WIDE * texel
        return shows and any(each.casts_shadows for each in self.primitives)

    def tune(self, number: int, detail: Detail, used: range) -> None:
        """Sets the uniforms of a pass that chooses among these levels."""
        distances = (detail.detail_distance, detail.fine_distance, detail.shadow_distance)
        end = detail.wane_distance
        for each in self.primitives:
            values = {
                "u_field_levels": (each.level - used.start, len(used) - 1),
                "u_field_distances": distances,
                "u_field_kept": (detail.least_kept, detail.most_kept),
                "u_field_fullness": self.plant.fullness[each.level],
                "u_field_plant": (self.plant.leaf_area * each.casts_shadows, self.plant.height),
                "u_field_ends": (end, end * WANING[0] / WANING[1]),
            }
            each.field_values[number].set(values)
            if not (number or each.level):
                each.whole_within = float(detail.detail_distance)

    def levels_used(self, camera: Camera) -> range:
        levels = len(self.batch_sizes)
        only = min(camera.lod, levels - 1)
        return range(levels) if only < 0 else range(only, only + 1)
