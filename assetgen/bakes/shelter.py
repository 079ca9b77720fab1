"""Where snow and sand can fall on a model: its map of roofs, and shelter.glsl in NumPy.

The map is the model seen from above. A texel has 12 bits for the height of the highest surface,
4 for how much drifts in under that, and 8 for the height at which it drifts. A vertex's `site` is
two whole numbers of 22 bits, which the smallest encoding of a bundle still keeps exact: 13 bits for
each of X and Z in the model's box, 14 for the depth below its top, and 4 for the normal's Y.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from assetgen.asset import Material, Part, Texture
from assetgen.bakes.raster import rasterise
from assetgen.bakes.roof_survey import (
    DRIFT_RISE,
    DRIFT_STEPS,
    HEADROOM,
    SITE_STEPS,
    TEXEL,
    Plan,
    solid_corners,
)
from assetgen.core.arrays import Array, bands, extremes, mix, smoothstep, unit
from assetgen.effects.shelter.effect import Shelter
from assetgen.meshes.refine import refined

# In metres: what is lower than this is no reason to map a place.
_LOW_ROOF = 0.2
# A LOD's surface lies within this share of the model's size of the finest one's.
_LOD_ERROR = 0.04
# Exposures further apart than this on one triangle make it partly sheltered.
_UNEVEN = 0.25
_DRIFTED = 1 << 12
# A map of the roofs alone is worth a second survey if it is under this share of the whole.
_WORTH_CROPPING = 0.85


@dataclass(frozen=True, eq=False)
class Roofs:
    """Points are rows, in the model's space."""

    effect: Shelter
    map: Texture

    @classmethod
    def over(cls, levels: Sequence[Sequence[Part]]) -> Self | None:
        """From the parts of each LOD. None if nothing that faces up is under a roof."""
        points = np.concatenate([part.mesh.positions + part.at for part in levels[0]])
        low, high, solid = points.min(axis=0), points.max(axis=0), solid_corners(levels[0])
        span = float((high - low).max())
        whole = plan = Plan.round(low, high, span)
        top, wall_foot, wall_top = whole.survey(solid)
        if whole.texel > TEXEL:
            # A level's ground may reach far past its houses, and the texels are better spent there.
            under = whole.floors_under(top, levels[0], _LOW_ROOF / whole.texel)
            if not len(under):
                return None
            z, x = np.divmod(under, whole.columns)
            ends = [(x.min() - 1, 0, z.min() - 1), (x.max() + 2, 0, z.max() + 2)]
            first, last = whole.corner + whole.texel * np.array(ends)
            first[1], last[1] = low[1], high[1]
            if np.prod((last - first)[::2]) < _WORTH_CROPPING * np.prod((high - low)[::2]):
                del top, wall_foot, wall_top, under, x, z
                plan = Plan.round(first, last, span)
                top, wall_foot, wall_top = plan.survey(solid)
        texel = plan.texel
        for level in levels[1:]:
            # Each LOD's own top must be open to the sky.
            coarse = plan.survey(solid_corners(level))[0]
            top = np.where((coarse < top) & (coarse > top - _LOD_ERROR * span / texel), coarse, top)
        if not len(plan.floors_under(top, levels[0], HEADROOM[1])):
            return None
        drift, floor = plan.drifted(top, wall_foot, wall_top)
        roof = np.rint(top.clip(0) / plan.layers * 4095).astype(np.uint16)
        channels = roof >> 4, (roof & 15) << 4 | drift, np.rint(floor / plan.layers * 255)
        pixels = np.stack(channels, axis=1).astype(np.uint8).reshape(plan.rows, plan.columns, 3)
        # The box has the map's heights, and the whole model's width and depth.
        (left, _, back), (x, bottom, z) = whole.corner.tolist(), plan.corner.tolist()
        effect = Shelter(
            corner=(left, bottom, back),
            size=(whole.columns * whole.texel, plan.layers * texel, whole.rows * whole.texel),
            mapped=(x, z, texel),
        )
        return cls(effect, Texture(pixels, "mask", name="roofs"))

    @classmethod
    def of(cls, material: Material) -> Self | None:
        """Those that a material is under already."""
        effect = next((each for each in material.layers if isinstance(each, Shelter)), None)
        found = material.maps.get("roofs")
        return cls(effect, found) if effect and found else None

    @property
    def texel(self) -> float:
        return self.effect.mapped[2]

    @property
    def _map_corner(self) -> Array:
        x, z, _ = self.effect.mapped
        return np.array([x, self.effect.corner[1], z])

    def sites(self, part: Part) -> Array:
        """The attribute for each vertex."""
        normals = unit(part.mesh.normals)
        # A wall is judged by the air beside it, and not by its own top.
        points = part.mesh.positions + part.at + normals * (1.5, 0, 1.5) * self.texel
        inside = ((points - self.effect.corner) / self.effect.size).clip(0, 1)
        x, z = np.rint(inside[:, ::2] * SITE_STEPS).T
        coarse, fine = np.divmod(np.rint((1 - inside[:, 1]) * 16383), 32)
        upright = np.rint(7 * (normals[:, 1] + 1))
        return np.stack([512 * x + coarse, 512 * z + 16 * fine + upright], axis=1)

    def points(self, sites: Array) -> Array:
        plan, rest = np.divmod(sites.astype(float), 512)
        height = 1 - (32 * rest[:, 0] + rest[:, 1] // 16) / 16383
        inside = np.stack([plan[:, 0] / SITE_STEPS, height, plan[:, 1] / SITE_STEPS], axis=1)
        return self.effect.corner + inside * self.effect.size

    def exposure(self, points: Array, drifts: bool = True) -> Array:
        """1 under the open sky, and 0 where nothing falls or drifts."""
        return self._exposures(points, np.zeros((1, 3)), drifts)[0]

    def _exposures(self, points: Array, shifts: Array, drifts: bool) -> Array:
        """(shifts, n): the exposure at the points, moved by each shift in turn."""
        found = np.empty((len(shifts), len(points)), np.float32)
        steps = (shifts / self.texel).astype(np.float32)[..., None]
        for some in bands(len(points), 4):
            at = (np.ascontiguousarray(points[some].T) - self._map_corner[:, None]) / self.texel
            at = at.astype(np.float32)
            for row, step in zip(found, steps, strict=True):
                row[some] = self._reached(at + step, drifts)
        return 1 + self.effect.strength * (found - 1)

    def _reached(self, at: Array, drifts: bool) -> Array:
        """The exposure at full strength, at (3, n) places that are measured in texels."""
        (x, height, z), (rows, columns) = at, self.map.pixels.shape[:2]
        tallest = self.effect.size[1] / self.texel
        x, z = (x - 0.5).clip(0, columns - 1.001), (z - 0.5).clip(0, rows - 1.001)
        first = (z.astype(np.int32) * columns + x.astype(np.int32)).astype(np.intp)
        # Nearly every place is above all of its four texels, or well under them all.
        limits = self._limits.take(first, mode="clip")
        lowest, highest = (
            each.astype(np.float32) * (tallest / 4095) for each in (limits & 4095, limits >> 16)
        )
        is_open, unsure = highest - height <= HEADROOM[0], lowest - height < HEADROOM[1]
        if drifts:
            unsure |= limits & _DRIFTED > 0
        found, some = is_open.astype(np.float32), np.flatnonzero(unsure & ~is_open)
        x, height, z = x.take(some), height.take(some), z.take(some)
        index = 3 * (first.take(some) + np.array([[0], [1], [columns], [columns + 1]]))
        texels = self.map.pixels.ravel()
        red, green = (texels[each:].take(index, mode="clip") for each in (0, 1))
        roof = (red * np.float32(16) + (green >> 4)) * (tallest / 4095)
        reached = 1 - smoothstep(*HEADROOM, roof - height)
        if drifts:
            floor = texels[2:].take(index, mode="clip") * np.float32(tallest / 255)
            near = 1 - smoothstep(*DRIFT_RISE, np.abs(height - floor))
            np.maximum(reached, (green & 15) * np.float32(1 / DRIFT_STEPS) * near, out=reached)
        reached += smoothstep(0, 0.06, reached) - 1
        north, south = mix(reached[::2], reached[1::2], x - np.floor(x))
        found[some] = mix(north, south, z - np.floor(z)).clip(0, 1)
        return found

    @cached_property
    def _limits(self) -> Array:
        """For each square of four texels, a word: the highest roof, any drift, and the lowest."""
        pixels = self.map.pixels
        limits = np.zeros(pixels.shape[:2], np.int32)

        def of_four(values: Array, pick: np.ufunc) -> Array:
            pairs = pick(values[1:], values[:-1])
            return pick(pairs[:, 1:], pairs[:, :-1])

        for rows in bands(len(pixels) - 1, pixels.shape[1]):
            red, green = (
                pixels[rows.start : rows.stop + 1, :, each].astype("i4") for each in (0, 1)
            )
            roof, drifted = red << 4 | green >> 4, of_four(green & 15, np.maximum) > 0
            limits[rows, :-1] = of_four(roof, np.maximum) << 16 | of_four(roof, np.minimum)
            limits[rows, :-1] |= drifted * np.int32(_DRIFTED)
        return limits

    def thinned(
        self, points: Array, triangles: Array, share: Array, thickness: float
    ) -> tuple[Array, Array, Array]:
        """A cap's surface, with its thickness sloping away to nothing before each roof.

        The cap buries what is lower than itself, such as the next tile up, so that is no roof.
        """
        finest = max(thickness, 3 * self.texel)
        lift = np.array([0, thickness + finest, 0])
        turns = np.linspace(0, 2 * np.pi, 8, endpoint=False)
        ring = finest * np.stack([np.cos(turns), 0 * turns, np.sin(turns)], axis=1)

        def open_around(at: Array) -> Array:
            return self._exposures(at, lift + ring, drifts=False) > 0.5

        def wanted(points: Array, triangles: Array) -> Array:
            least, most = extremes(open_around(points).sum(axis=0, dtype=np.uint8).take(triangles))
            level = np.flatnonzero(~(chosen := least < most))
            chosen[level] = self.straddling(points + lift, triangles[level], finest / 2, False)
            return chosen

        table, triangles = refined(np.column_stack([points, share]), triangles, wanted, finest)
        points, share = np.ascontiguousarray(table[:, :3]), table[:, 3]
        around = open_around(points).mean(axis=0)
        share = share * smoothstep(0.4, 1, around)
        # No triangle with any thickness may reach through a wall. A thin beam is no roof.
        near = triangles[extremes(((around < 1) & (share > 0)).take(triangles))[1]]
        corners = points.take(near.T, axis=0)
        for one, other in combinations_with_replacement(range(3), 2):
            probes = (corners[one] + corners[other]) / 2
            under = np.flatnonzero(self.exposure(probes + lift, drifts=False) <= 0.5)
            shut = ~open_around(probes[under])
            share[near[under[(shut & np.roll(shut, 1, axis=0)).any(axis=0)]]] = 0
        return points, triangles, share

    def straddling(
        self, points: Array, triangles: Array, spacing: float, drifts: bool = True
    ) -> Array:
        """Which triangles are partly sheltered, by samples `spacing` metres apart."""
        least, most = extremes(self.exposure(points, drifts).take(triangles))
        even = np.flatnonzero(most - least <= _UNEVEN)
        corners = points.take(triangles.take(even, axis=0), axis=0)
        size = np.array(self.map.pixels.shape[1::-1]) * self.texel
        flat = ((points - self._map_corner)[:, ::2] / size).take(triangles[even], axis=0)
        for fragments in rasterise(flat, *np.ceil(size / spacing).astype(int).tolist()):
            found = self.exposure(fragments.interpolated(corners).T, drifts)
            owner = even.take(fragments.triangle)
            np.minimum.at(least, owner, found)
            np.maximum.at(most, owner, found)
        return most - least > _UNEVEN
