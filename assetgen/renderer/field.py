"""A scatter as primitives, one for each part of each level, and what each draws in a frame."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from OpenGL import GL

from assetgen.asset import Part, Scatter, prototype
from assetgen.core.arrays import Array
from assetgen.renderer.chunks import ALL_KEPT, FEWEST_KEPT, Chunks, Detail, batches
from assetgen.renderer.gpu import pairs_words
from assetgen.renderer.layout import Placement
from assetgen.renderer.primitive import VERTEX_LAYOUT, Primitive
from assetgen.renderer.view import Camera

_BATCH_VERTICES = 192
_SHADOW_TEXELS_WIDE = 1.5


@dataclass(frozen=True)
class Sight:
    """How one frame looks at the fields."""

    eye: Array
    view_projection: Array
    lens: float
    """The picture's height one metre from the eye."""
    rows: int
    """Its height in pixels."""
    to_sun: Array
    camera: Camera


class FieldPrimitive(Primitive):
    def __init__(self, part: Part, scatter: Scatter) -> None:
        self.across = prototype.across(part)
        self.instances = scatter.instances
        super().__init__(Placement(part))
        self.passes: dict[bool, tuple[Array, dict[str, Any]]] = {}
        """The spans and uniforms for this frame, by whether they are for the shadow map."""
        self._copies = max(1, _BATCH_VERTICES // len(self.across))

    def retune(self, placement: Placement) -> None:
        super().retune(placement)
        self.defines += ("FIELD", "BLADES") if self.across.any() else ("FIELD",)
        if pairs_words(self.instances.records):
            self.defines += ("PAIRED_WORDS",)

    def _add_to_context(self) -> None:
        part, copies = self.placement.part, self._copies
        self._vaid = GL.glGenVertexArrays(1)
        GL.glBindVertexArray(self._vaid)
        one = np.hstack([self._vertices(), self.across])
        copy = np.arange(copies, dtype=np.uint32)
        vertices = np.column_stack([np.tile(one, (copies, 1)), copy.repeat(len(one))])
        self._attributes(vertices.astype(np.float32), (*VERTEX_LAYOUT, 4), first=0, divisor=0)
        self._optional_attributes(copies)
        triangles = part.mesh.triangles + copy[:, None, None] * len(one)
        self._upload(GL.GL_ELEMENT_ARRAY_BUFFER, triangles)
        self._upload(GL.GL_ARRAY_BUFFER, np.zeros(4, np.int32))
        location = len(VERTEX_LAYOUT) + 1
        GL.glEnableVertexAttribArray(location)
        GL.glVertexAttribIPointer(location, 4, GL.GL_INT, 0, None)
        GL.glVertexAttribDivisor(location, 1)
        GL.glBindVertexArray(0)

    @property
    def triangles(self) -> int:
        if False not in self.passes:
            return 0
        first, end = self.passes[False][0][:, :2].sum(axis=0)
        return len(self.placement.part.mesh.triangles) * int(end - first)

    def draw(self, shadows: bool) -> None:
        """All chunks in one call."""
        rows = batches(self.passes[shadows][0], self._copies)
        self._bind()
        GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self._buffers[-1])
        GL.glBufferData(GL.GL_ARRAY_BUFFER, rows.nbytes, rows, GL.GL_STREAM_DRAW)
        count = self.placement.part.mesh.triangles.size * self._copies
        GL.glDrawElementsInstanced(GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, None, len(rows))


class Field:
    def __init__(self, scatter: Scatter) -> None:
        self.levels = [[FieldPrimitive(p, scatter) for p in level] for level in scatter.levels]
        self.primitives = [each for level in self.levels for each in level]
        self.chunks = Chunks(scatter)
        self._plant = prototype.measures_of(scatter)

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
        self._plan_pass(sight, self.chunks.in_view(sight.view_projection), detail, shadows=False)
        resolved = self._plant.width / (_SHADOW_TEXELS_WIDE * shadow_texel)
        most = float(np.clip(resolved, detail.least_kept, ALL_KEPT))
        coarser = replace(detail, detail_distance=detail.detail_distance / 2, most_kept=most)
        self._plan_pass(sight, casters, coarser, shadows=True)

    def _detail(self, sight: Sight) -> Detail:
        # A copy keeps its finest level down to so many pixels tall, and blades thin out below so
        # many pixels wide.
        pixels_tall, pixels_wide = min(0.3 * sight.rows, 200), min(max(sight.rows / 216, 1.5), 5)
        return Detail(
            detail_distance=self._plant.size * sight.rows / (pixels_tall * sight.lens),
            fine_distance=self._plant.width * sight.rows / (pixels_wide * sight.lens),
            shadow_distance=sight.camera.shadow_distance * max(1.0, self._plant.size),
            least_kept=FEWEST_KEPT if self._plant.thins and sight.camera.lod < 0 else ALL_KEPT,
        )

    def _plan_pass(self, sight: Sight, chosen: Array, detail: Detail, shadows: bool) -> None:
        last = len(self.levels) - 1
        used = range(last + 1) if sight.camera.lod < 0 else [min(sight.camera.lod, last)]
        spans = self.chunks.spans(chosen, sight.eye, detail, len(used), shadows)
        distances = (detail.detail_distance, detail.fine_distance, detail.shadow_distance)
        for each in self.primitives:
            each.passes.pop(shadows, None)
        for place, level in enumerate(used):
            for each in self.levels[level] if len(spans[place]) else ():
                each.passes[shadows] = (
                    spans[place],
                    {
                        "u_field_levels": (place, len(used) - 1),
                        "u_field_distances": distances,
                        "u_field_kept": (detail.least_kept, detail.most_kept),
                        "u_field_plant": (
                            self._plant.leaf_area * each.casts_shadows,
                            self._plant.height,
                        ),
                        "u_field_fullness": self._plant.fullness[level],
                    },
                )
