"""One part of one level of a field, on the GPU."""

import math
from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np
from OpenGL import GL

from assetgen.asset import Instances, Material, Part
from assetgen.effects import Foliage
from assetgen.effects.impostor.effect import Impostor
from assetgen.renderer.blocks import FIELD, BlockBuffer
from assetgen.renderer.gpu import pairs_words
from assetgen.renderer.layout import Placement
from assetgen.renderer.occlusion import Candidates, Survivors
from assetgen.renderer.primitive import VERTEX_LAYOUT, Primitive

if TYPE_CHECKING:
    from assetgen.renderer.field import Field

_COPY_LOCATION, _BATCH_LOCATION = len(VERTEX_LAYOUT), len(VERTEX_LAYOUT) + 1


class FieldPrimitive(Primitive):
    def __init__(self, part: Part, field: "Field", level: int) -> None:
        self.instances: Instances = field.instances
        self.level, self._fades, self.is_heavy = level, field.plant.fades, field.is_heavy
        self._passes, self.slot = field.passes, field.first_slot + level
        self.is_small = field.is_small
        super().__init__(Placement(part))
        self.field_values: dict[int, BlockBuffer] = defaultdict(lambda: BlockBuffer(FIELD))
        """For each pass."""
        self._batch_size = field.batch_sizes[level]
        self.batch_indices = part.mesh.triangles.size * self._batch_size
        self.vertices = len(part.mesh.positions)
        self.can_be_culled = self.is_heavy and self._batch_size == 1
        self.first_sphere = 0
        self.furthest, self.whole_within = math.inf, 0.0
        """How far away the chosen copies may be, and within which distance none is fading."""
        self.chosen: range | Survivors | None = None
        """If set, only these of the picture's batches are drawn."""

    def retune(self, placement: Placement) -> None:
        super().retune(placement)
        self.is_impostor = type(placement.part.material.surface) is Impostor
        switches = {
            "IMPOSTOR": self.is_impostor,
            "FIELD": True,
            "BLADES": "across" in placement.part.mesh.attributes,
            "PAIRED_WORDS": pairs_words(self.instances.records),
            "FADES": self._fades,
        }
        self.defines += tuple(name for name, on in switches.items() if on)
        # Layers and users' effects may change the normal from one pixel to the next.
        shader, layers = self.shader, placement.part.material.layers
        is_simple = shader.is_stock and not (layers or shader.cut_out or shader.blend)
        material = placement.part.material
        is_blade = "BLADES" in self.defines or material.surface.traits.places_blades
        self._lit_by_vertex = is_blade and shader.lighting == "leaf" and is_simple
        self._is_crown = self._fades and _is_plain_tuft(material)
        is_leaf = type(material.surface) is Foliage and (self._fades or self.is_small)
        is_plain = shader.is_stock and shader.two_sided and not (layers or material.normal_map)
        self.is_far_leaf = is_plain and (is_leaf or self.is_impostor)
        """Whether `FarLeaves` can draw it."""
        self.state_order = (self.is_small, shader.name, self.defines, self.slot)
        """Sorted by this, primitives follow those with the same program and textures."""

    def templates(self, mode: str, shadows: bool) -> tuple[str, tuple[str, ...]]:
        if self._lit_by_vertex and mode == "shaded" and not shadows:
            return "blade.frag", (*self.defines, "LIT_BY_VERTEX")
        if self._is_crown and mode == "shaded":
            return "crown.frag", (*self.defines, "SHADOW_PASS" if shadows else "CROWN")
        if self._fades and mode == "shaded" and not shadows:
            is_whole = self.furthest < self.whole_within
            return "mesh.frag", (*self.defines, "ONLY_SHADED", *["WHOLE"] * is_whole)
        return super().templates(mode, shadows)

    def fill_vertex_array(self) -> None:
        self.add_mesh(self._batch_size)
        copy = np.arange(self._batch_size, dtype=np.float32).repeat(len(self.positions))
        self.add_attributes(copy, (1,), _COPY_LOCATION)
        GL.glEnableVertexAttribArray(_BATCH_LOCATION)
        GL.glVertexAttribDivisor(_BATCH_LOCATION, 1)

    def release(self) -> None:
        super().release()
        for values in self.field_values.values():
            values.delete()
        for each in self._passes.values():
            each.delete()

    def copies(self, shadows: int) -> int:
        return self._passes[shadows].copies(self.slot)

    def draw(self, shadows: int) -> None:
        """Draws all chunks in one call."""
        self.bind()
        self.field_values[shadows].bind()
        if isinstance(self.chosen, Survivors):
            self.values.bind()
            self.chosen.draw(_BATCH_LOCATION)
        else:
            batches = self.chosen or range(*self._passes[shadows].span(self.slot))
            self._passes[shadows].bind(batches.start, _BATCH_LOCATION)
            self.draw_instances(self.batch_indices, len(batches))

    def candidates(self, first: int, end: int) -> Candidates:
        return Candidates(first, end, self.batch_indices, self.first_sphere)


def _is_plain_tuft(material: Material) -> bool:
    """Whether its light is alike on both sides and smooth over a card that never shows edge-on."""
    leaf = material.surface
    if type(leaf) is not Foliage or material.layers or material.normal_map:
        return False
    is_even = not (leaf.flip_back_faces or leaf.root_blend)
    return is_even and leaf.edge_fade > 0 and material.shader.cut_out
