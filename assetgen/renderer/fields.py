"""What all of a scene's fields draw in a frame.

Passes are numbered: 0 is the picture, and the shadow cascades follow.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

import numpy as np

from assetgen.asset import Scatter
from assetgen.asset.detail import (
    Detail,
    lod_end,
)
from assetgen.core.arrays import Array
from assetgen.renderer.batch_list import BatchList
from assetgen.renderer.chunks import Choice, Chunks, Runs, Volume
from assetgen.renderer.field import Field
from assetgen.renderer.layout import Placement
from assetgen.renderer.sight import Cascade, Sight

_FIRST_BAND, _LAST_BAND, _KINDS_A_DOUBLING = 12.0, 1500.0, 14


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
        self.has_far_leaves = False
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
        return self.bounds[self._chunks.within(sight.shaded, sight.eye, ends, sight.floor)]

    def plan(self, sight: Sight, cascades: Sequence[Cascade], far_leaves: bool) -> None:
        """Tells each primitive what to draw in the picture and in each cascade.

        With `far_leaves`, a scene with foliage has three bands. `FarLeaves` draws the small plants
        of the last two, and the trees' leaves of the last.
        """
        self.has_far_leaves = far_leaves and bool(self._leafy) and sight.camera.lod < 0
        self.picture.band_ends = self._band_ends
        if self.has_far_leaves:
            ends = [_FIRST_BAND, 0.0]
            for field in self._leafy:
                band = 0 if field.is_small else 1
                ends[band] = max(ends[band], field.far_leaf_distance(sight))
            self.picture.band_ends = np.maximum.accumulate(ends)
        seen, shaded = sight.seen, sight.shaded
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
        self._leafy = [
            field
            for field in self._fields
            if any(each.is_far_leaf and not each.level for each in field.primitives)
        ]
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
