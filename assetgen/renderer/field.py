"""Scatters as primitives, one for each part of each level, and what each draws in a frame.

Passes are numbered: 0 is the picture, and the shadow cascades follow.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from OpenGL import GL

from assetgen.asset import Instances, Material, Part, Scatter, prototype
from assetgen.asset.detail import (
    POLICY,
    WANING,
    Detail,
    detail_distance,
    fine_distance,
    least_shadow_distance,
    lod_end,
    shadow_distance,
)
from assetgen.core.arrays import Array
from assetgen.effects import Foliage
from assetgen.renderer.batch_list import BatchList
from assetgen.renderer.blocks import FIELD, BlockBuffer
from assetgen.renderer.chunks import Choice, Chunks, Runs, Volume, frustum_planes
from assetgen.renderer.gpu import pairs_words
from assetgen.renderer.layout import Placement
from assetgen.renderer.occlusion import Candidates, Survivors
from assetgen.renderer.primitive import VERTEX_LAYOUT, Primitive
from assetgen.renderer.view import Camera

_BATCH_VERTICES = 192
# Nearby impostors are chosen one by one, and each then leaves the rest of a batch empty.
_IMPOSTOR_BATCH_VERTICES = 48
_CULLED_VERTICES = 32
_COPY_LOCATION, _BATCH_LOCATION = len(VERTEX_LAYOUT), len(VERTEX_LAYOUT) + 1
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
_FIRST_BAND, _LAST_BAND, _KINDS_A_DOUBLING = 12.0, 1500.0, 14
# In metres, and in leaf area for each area of ground. A denser plant colours the land from afar.
_SMALL_PLANT, _SPARSE_PLANT = 3.0, 0.25
_LOWEST_SUN = 0.02
# All but the near one, since what lies between a cascade and the sun casts into it too.
_CASCADE_SIDES = [0, 1, 3, 4, 5]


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


class Cascade(NamedTuple):
    """One shadow map."""

    matrix: Array
    """From the world to its clip space."""
    texel: float
    """In metres."""
    is_kept: bool = False
    """Whether it will serve other views too, and so needs shadows that this one does not see."""

    @property
    def volume(self) -> Volume:
        return Volume(frustum_planes(self.matrix)[_CASCADE_SIDES], np.zeros(len(_CASCADE_SIDES)))


class FieldPrimitive(Primitive):
    def __init__(self, part: Part, field: "Field", level: int) -> None:
        self.instances: Instances = field.instances
        self.level, self._fades, self.is_heavy = level, field.plant.fades, field.is_heavy
        super().__init__(Placement(part))
        self.field_values: dict[int, BlockBuffer] = defaultdict(lambda: BlockBuffer(FIELD))
        """For each pass."""
        self._passes, self.slot = field.passes, field.first_slot + level
        self._batch_size = field.batch_sizes[level]
        self._batch_indices = part.mesh.triangles.size * self._batch_size
        self.vertices, self.is_small = len(part.mesh.positions), field.is_small
        self.can_be_culled = self.is_heavy and self._batch_size == 1
        self.first_sphere = 0
        self.furthest, self.whole_within = math.inf, 0.0
        """How far away the chosen copies may be, and within which distance none is fading."""
        self.chosen: range | Survivors | None = None
        """If set, only these of the picture's batches are drawn."""

    def retune(self, placement: Placement) -> None:
        super().retune(placement)
        switches = {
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
            self.draw_instances(self._batch_indices, len(batches))

    def candidates(self, first: int, end: int) -> Candidates:
        return Candidates(first, end, self._batch_indices, self.first_sphere)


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
        self.is_heavy = is_large and self.batch_sizes[0] == 1 and not self.plant.thins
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
        if self.is_heavy or (is_large and width > _WIDEST_CHUNK * self.plant.size):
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


class Fields:
    """All of a scene's scatters, culled together."""

    def __init__(self, scatters: Sequence[Scatter]) -> None:
        self._passes: dict[int, BatchList] = defaultdict(
            lambda: BatchList(self._batch_sizes, self._band_ends)
        )
        firsts = np.cumsum([0, *(len(each.levels) for each in scatters)]).tolist()
        self._fields = [Field(each, self._passes, firsts[n]) for n, each in enumerate(scatters)]
        self._batch_sizes: Array = np.array(
            [n for field in self._fields for n in field.batch_sizes]
        )
        primitives = (each for field in self._fields for each in field.primitives)
        self.primitives = sorted(primitives, key=lambda each: each.level)
        """The finest first, as they are the nearest."""
        # Each band costs a draw for every kind, so more kinds get wider ones.
        kinds = sum(field.is_heavy for field in self._fields)
        step = min(max(kinds, 1) / _KINDS_A_DOUBLING, 1.25)
        doublings = np.arange(0, math.log2(_LAST_BAND / _FIRST_BAND), step)
        self._band_ends: Array = _FIRST_BAND * 2 ** doublings[: None if kinds > 1 else 0]
        if scatters:
            self._take_bounds(scatters)

    def __bool__(self) -> bool:
        return bool(self._fields)

    @property
    def bounds(self) -> Array:
        """(chunks, 2, 3)"""
        return self._chunks.bounds

    @property
    def spheres(self) -> Array:
        """(n, 4) round the copies that can be culled."""
        return self._chunks.spheres

    @property
    def picture(self) -> BatchList:
        return self._passes[0]

    def retune(self, scatters: Sequence[Scatter]) -> None:
        for field, scatter in zip(self._fields, scatters, strict=True):
            for primitive, part in zip(field.primitives, scatter.all_parts, strict=True):
                primitive.retune(Placement(part))
        if scatters:
            self._take_bounds(scatters)

    def shadow_distance(self, sight: Sight) -> float:
        """Where the last of the fields' shadows end."""
        return float(self._shadow_ends(sight).max())

    def caster_bounds(self, sight: Sight) -> Array:
        """(n, 2, 3) round the chunks whose shadows may fall in the picture."""
        ends = self._shadow_ends(sight)
        return self.bounds[self._chunks.within(_shaded(sight), sight.eye, ends, sight.floor)]

    def plan(self, sight: Sight, cascades: Sequence[Cascade]) -> None:
        """Tells each primitive what to draw in the picture and in each cascade."""
        seen, shaded = Volume(frustum_planes(sight.view_projection), np.zeros(6)), _shaded(sight)
        self._passes[0].plan(partial(self._runs, 0, sight, seen, 0))
        for number, each in enumerate(cascades, 1):
            volume, texel = each.volume, each.texel
            if not each.is_kept:
                volume = Volume(*map(np.concatenate, zip(volume, shaded, strict=True)))
            self._passes[number].plan(partial(self._runs, number, sight, volume, texel))

    def _take_bounds(self, scatters: Sequence[Scatter]) -> None:
        pairs = zip(scatters, self._fields, strict=True)
        # An impostor's quad reaches further than anything that it shows.
        cut = [
            Scatter(scatter.levels[: -1 if field.plant.fades else None], field.instances)
            for scatter, field in pairs
        ]
        self._chunks = Chunks(cut, [field.is_heavy for field in self._fields])
        counts = [len(field.instances) * field.is_heavy for field in self._fields]
        for field, first in zip(self._fields, accumulate(counts, initial=0), strict=False):
            for each in field.primitives:
                each.first_sphere = first
        self._casts = np.array([field.casts() for field in self._fields])
        self._tuned: dict[int, tuple[object, Choice, Array]] = {}

    def _shadow_ends(self, sight: Sight) -> Array:
        return np.asarray(
            Detail(*self._choice(0, sight, 0)[0].details).shadow_distance * self._casts
        )

    def _runs(self, number: int, sight: Sight, volume: Volume, texel: float) -> tuple[Runs, Array]:
        """What a pass draws, and the slot of each run."""
        choice, first_slots = self._choice(number, sight, texel)
        runs = self._chunks.runs(volume, sight.eye, choice, sight.floor, shadows=number > 0)
        return runs, first_slots[runs.fields] + runs.levels

    def _choice(self, number: int, sight: Sight, texel: float) -> tuple[Choice, Array]:
        """A pass's rules, and each field's finest slot. Neither changes as the camera moves."""
        # Rounded, so that a map which is refitted for every frame seldom changes them.
        texel = texel and 2 ** (round(8 * math.log2(texel)) / 8)
        key = (sight.lens, sight.rows, sight.camera.lod, sight.camera.shadow_distance, texel)
        if number not in self._tuned or self._tuned[number][0] != key:
            details, levels, ends, slots = [], [], [], []
            for field in self._fields:
                used = field.levels_used(sight.camera)
                detail = field.shadow_detail(sight, texel) if number else field.detail(sight)
                field.tune(number, detail, used)
                end = lod_end(detail.detail_distance) if sight.camera.lod < 0 else math.inf
                end = min(end, detail.wane_distance)
                details.append(detail)
                levels.append(len(used))
                ends.append(detail.shadow_distance * field.casts(texel) if number else end)
                slots.append(field.first_slot + used.start)
            self._tuned[number] = key, Choice.of(details, levels, ends), np.array(slots)
        return self._tuned[number][1:]


def _is_plain_tuft(material: Material) -> bool:
    """Whether its light is alike on both sides and smooth over a card that never shows edge-on."""
    leaf = material.surface
    if type(leaf) is not Foliage or material.layers or material.normal_map:
        return False
    is_even = not (leaf.flip_back_faces or leaf.root_blend)
    return is_even and leaf.edge_fade > 0 and material.shader.cut_out


def _shaded(sight: Sight) -> Volume:
    """Where a thing has to stand for its shadow to fall in the picture."""
    planes = frustum_planes(sight.view_projection)
    thrown = -sight.to_sun / max(sight.to_sun[1], _LOWEST_SUN)
    return Volume(planes, np.maximum(planes[:, :3] @ thrown, 0))
