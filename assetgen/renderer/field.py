"""A scatter as primitives, one for each part of each level, and what each draws in a frame."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from OpenGL import GL
from OpenGL.raw.GL.VERSION.GL_1_5 import glBufferData
from OpenGL.raw.GL.VERSION.GL_3_0 import glVertexAttribIPointer

from assetgen.asset import Part, Scatter, prototype
from assetgen.asset.detail import (
    POLICY,
    Detail,
    detail_distance,
    fine_distance,
    least_shadow_distance,
    lod_end,
    shadow_distance,
)
from assetgen.core.arrays import Array
from assetgen.renderer.blocks import FIELD, BlockBuffer
from assetgen.renderer.chunks import Chunks, batches
from assetgen.renderer.gpu import pairs_words
from assetgen.renderer.layout import Placement
from assetgen.renderer.primitive import VERTEX_LAYOUT, Primitive
from assetgen.renderer.view import Camera

_BATCH_VERTICES = 192
_COPY_LOCATION, _BATCH_LOCATION = len(VERTEX_LAYOUT), len(VERTEX_LAYOUT) + 1
_NO_SPANS = np.zeros((0, 4), np.int32)
_SHADOW_TEXELS_WIDE = 1.5
# With this many vertices in a copy and in the field, choosing copies one by one saves the GPU
# more than it costs NumPy.
_HEAVY_COPY, _HEAVY_FIELD = 1000, 1_000_000


@dataclass(frozen=True)
class Sight:
    """The camera and the sun, as far as they decide what a field draws."""

    eye: Array
    view_projection: Array
    lens: float
    """The picture's height one metre from the eye."""
    rows: int
    """Its height in pixels."""
    to_sun: Array
    camera: Camera
    floor: float
    """The height of the lowest ground that a shadow can fall on."""


class _Pass:
    """What a field's primitive draws in the picture, or in the shadow map."""

    def __init__(self) -> None:
        self.values = BlockBuffer(FIELD)
        self.batches = np.zeros((0, 4), np.int32)
        self.copies = 0
        self.buffer = 0
        self.is_uploaded = False


class FieldPrimitive(Primitive):
    def __init__(self, part: Part, scatter: Scatter) -> None:
        self.instances = scatter.instances
        super().__init__(Placement(part))
        self._passes = {shadows: _Pass() for shadows in (False, True)}
        self._batch_size = max(1, _BATCH_VERTICES // len(part.mesh.positions))

    def retune(self, placement: Placement) -> None:
        super().retune(placement)
        self.defines += (
            ("FIELD", "BLADES") if "across" in placement.part.mesh.attributes else ("FIELD",)
        )
        if pairs_words(self.instances.records):
            self.defines += ("PAIRED_WORDS",)
        # Layers and users' effects may change the normal from one pixel to the next.
        shader, layers = self.shader, placement.part.material.layers
        is_simple = shader.is_stock and not (layers or shader.cut_out or shader.blend)
        self._lit_by_vertex = "BLADES" in self.defines and shader.lighting == "leaf" and is_simple

    def templates(self, mode: str, shadows: bool) -> tuple[str, tuple[str, ...]]:
        if self._lit_by_vertex and mode == "shaded" and not shadows:
            return "blade.frag", (*self.defines, "LIT_BY_VERTEX")
        return super().templates(mode, shadows)

    def fill_vertex_array(self) -> None:
        self.add_mesh(self._batch_size)
        copy = np.arange(self._batch_size, dtype=np.float32).repeat(len(self.positions))
        self.add_attributes(copy, (1,), _COPY_LOCATION)
        for each in self._passes.values():
            each.buffer = self.new_buffer(GL.GL_ARRAY_BUFFER, np.zeros(4, np.int32))
            each.is_uploaded = False
        GL.glEnableVertexAttribArray(_BATCH_LOCATION)
        GL.glVertexAttribDivisor(_BATCH_LOCATION, 1)

    def release(self) -> None:
        super().release()
        for each in self._passes.values():
            each.values.delete()

    def plan(self, shadows: bool, spans: Array, values: dict[str, Any]) -> None:
        planned = self._passes[shadows]
        planned.copies = len(spans) and int(np.add.reduce(spans[:, 1] - spans[:, 0]))
        if planned.copies:
            planned.batches, planned.is_uploaded = batches(spans, self._batch_size), False
            planned.values.set(values)

    def copies(self, shadows: bool) -> int:
        return self._passes[shadows].copies

    def draw(self, shadows: bool) -> None:
        """Draws all chunks in one call."""
        planned = self._passes[shadows]
        rows = planned.batches
        self.bind()
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, planned.buffer)
        if not planned.is_uploaded:
            glBufferData(GL.GL_ARRAY_BUFFER, rows.nbytes, rows.tobytes(), GL.GL_DYNAMIC_DRAW)
            planned.is_uploaded = True
        glVertexAttribIPointer(_BATCH_LOCATION, 4, GL.GL_INT, 0, None)
        planned.values.bind()
        indices = self.placement.part.mesh.triangles.size * self._batch_size
        self.draw_instances(indices, len(rows))


class Field:
    def __init__(self, scatter: Scatter) -> None:
        self.levels = [[FieldPrimitive(p, scatter) for p in level] for level in scatter.levels]
        self.primitives = [each for level in self.levels for each in level]
        self.chunks = Chunks(scatter)
        self._plant = prototype.measures_of(scatter)
        vertices = sum(len(part.mesh.positions) for part in scatter.levels[0])
        fewest = max(_HEAVY_COPY, _HEAVY_FIELD / len(scatter.instances))
        self._is_heavy = vertices >= fewest and not self._plant.thins

    def retune(self, scatter: Scatter) -> None:
        for primitive, part in zip(self.primitives, scatter.all_parts, strict=True):
            primitive.retune(Placement(part))
        self.chunks = Chunks(scatter)

    def casters(self, sight: Sight) -> Array:
        """Whether each chunk is near enough to cast shadows, and they may fall in the picture."""
        tallest = self.chunks.bounds[:, 1, 1] - self.chunks.high[:, 1]
        sweep = tallest[:, None] * (-sight.to_sun / sight.to_sun[1])
        near = self.chunks.distances(sight.eye)[0] < self._detail(sight).shadow_distance
        casts = any(each.casts_shadows for each in self.primitives)
        return casts & near & self.chunks.in_view(sight.view_projection, sweep)

    def plan(self, sight: Sight, casters: Array, shadow_texel: float) -> None:
        """Tells each primitive what to draw."""
        detail = self._detail(sight)
        seen = self.chunks.in_view(sight.view_projection)
        if sight.camera.lod < 0:
            seen &= self.chunks.distances(sight.eye)[0] < lod_end(detail.detail_distance)
        self._plan_pass(sight, seen, detail, shadows=False)
        resolved = self._plant.width / (_SHADOW_TEXELS_WIDE * shadow_texel)
        most = float(np.clip(resolved, detail.least_kept, POLICY.all_kept))
        nearer = detail.detail_distance * POLICY.shadow_detail
        coarser = replace(detail, detail_distance=nearer, most_kept=most)
        self._plan_pass(sight, casters, coarser, shadows=True)

    def _detail(self, sight: Sight) -> Detail:
        plant, camera = self._plant, sight.camera
        reach = camera.shadow_distance / POLICY.shadow_distance
        return Detail(
            detail_distance(plant.size, sight.lens, sight.rows),
            fine_distance(plant.width, sight.lens, sight.rows),
            shadow_distance(plant.size, least_shadow_distance(plant.thins) * reach),
            least_kept=POLICY.fewest_kept if plant.thins and camera.lod < 0 else POLICY.all_kept,
        )

    def _spans(
        self, sight: Sight, chosen: Array, detail: Detail, levels: int, shadows: bool
    ) -> list[Array]:
        """Heavy copies are chosen one by one wherever they may be finer than the last LOD."""
        chunks, eye = self.chunks, sight.eye
        if not self._is_heavy:
            return chunks.spans(chosen, eye, detail, levels, shadows)
        near = chunks.distances(eye)[0] < detail.detail_distance * 2 ** (levels - 1)
        drop = chunks.bounds[:, 1, 1] - min(sight.floor, chunks.low[:, 1].min())
        thrown = np.outer(drop, -sight.to_sun / sight.to_sun[1]) if shadows else None
        singles = chunks.singles(chosen & near, eye, detail, levels, sight.view_projection, thrown)
        spans = chunks.spans(chosen & ~near, eye, detail, levels, shadows)
        return [np.concatenate(each) for each in zip(singles, spans, strict=True)]

    def _plan_pass(self, sight: Sight, chosen: Array, detail: Detail, shadows: bool) -> None:
        last = len(self.levels) - 1
        used = range(last + 1) if sight.camera.lod < 0 else [min(sight.camera.lod, last)]
        spans = self._spans(sight, chosen, detail, len(used), shadows)
        distances = (detail.detail_distance, detail.fine_distance, detail.shadow_distance)
        for level, primitives in enumerate(self.levels):
            place = used.index(level) if level in used else None
            values = {
                "u_field_levels": (place, len(used) - 1),
                "u_field_distances": distances,
                "u_field_kept": (detail.least_kept, detail.most_kept),
                "u_field_fullness": self._plant.fullness[level],
            }
            for each in primitives:
                plant = (self._plant.leaf_area * each.casts_shadows, self._plant.height)
                drawn = _NO_SPANS if place is None else spans[place]
                each.plan(shadows, drawn, values | {"u_field_plant": plant})
