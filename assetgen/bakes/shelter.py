"""Where snow and sand can fall on a model: its map of roofs, and shelter.glsl in NumPy.

The map is the model seen from above. A texel has 12 bits for the height of the highest surface,
4 for how much drifts in under that, and 8 for the height at which it drifts. A vertex's `site` is
two whole numbers of 22 bits, which the smallest encoding of a bundle still keeps exact: 13 bits for
each of X and Z in the model's box, 14 for the depth below its top, and 4 for the normal's Y.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from assetgen.asset import Material, Mesh, Part, Texture
from assetgen.bakes.raster import batches, rasterise
from assetgen.core.arrays import Array, bands, cross, extremes, mix, runs, smoothstep, unit
from assetgen.effects.shelter.effect import Shelter
from assetgen.meshes.refine import refined

# A texel is this many metres wide, as far as these counts along the model allow.
_TEXEL, _FEWEST, _MOST = 0.03, 512, 2048
# In texels: the border, the gap that makes a surface a roof, and how far a drift climbs.
_BORDER, _HEADROOM, _DRIFT_RISE = 3, (4.0, 6.0), (6.0, 8.0)
_DRIFT_METRES, _DRIFT_STEPS = 0.45, 15
# In metres: what is lower than this is no reason to map a place.
_LOW_ROOF = 0.2
_SITE_STEPS = 8191
# The Y of the normal below which a face is a wall.
_WALL = 0.3
# A LOD's surface lies within this share of the model's size of the finest one's.
_LOD_ERROR = 0.04
# Exposures further apart than this on one triangle make it partly sheltered.
_UNEVEN = 0.25
_DRIFTED = 1 << 12
# A map of the roofs alone is worth a second survey if it is under this share of the whole.
_WORTH_CROPPING = 0.85
_SAMPLES = np.vstack([np.full(3, 1 / 3), (1 + 3 * np.eye(3)) / 6, (1 + 21 * np.eye(3)) / 24])


@dataclass(frozen=True, eq=False)
class Roofs:
    """Points are rows, in the model's space."""

    effect: Shelter
    map: Texture

    @classmethod
    def over(cls, levels: Sequence[Sequence[Part]]) -> Self | None:
        """From the parts of each LOD. None if nothing that faces up is under a roof."""
        points = np.concatenate([part.mesh.positions + part.at for part in levels[0]])
        low, high, solid = points.min(axis=0), points.max(axis=0), _solid(levels[0])
        span = float((high - low).max())
        whole = plan = _Plan.round(low, high, span)
        top, wall_foot, wall_top = whole.survey(solid)
        if whole.texel > _TEXEL:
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
                plan = _Plan.round(first, last, span)
                top, wall_foot, wall_top = plan.survey(solid)
        texel = plan.texel
        for level in levels[1:]:
            # Each LOD's own top must be open to the sky.
            coarse = plan.survey(_solid(level))[0]
            top = np.where((coarse < top) & (coarse > top - _LOD_ERROR * span / texel), coarse, top)
        if not len(plan.floors_under(top, levels[0], _HEADROOM[1])):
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
        x, z = np.rint(inside[:, ::2] * _SITE_STEPS).T
        coarse, fine = np.divmod(np.rint((1 - inside[:, 1]) * 16383), 32)
        upright = np.rint(7 * (normals[:, 1] + 1))
        return np.stack([512 * x + coarse, 512 * z + 16 * fine + upright], axis=1)

    def points(self, sites: Array) -> Array:
        plan, rest = np.divmod(sites.astype(float), 512)
        height = 1 - (32 * rest[:, 0] + rest[:, 1] // 16) / 16383
        inside = np.stack([plan[:, 0] / _SITE_STEPS, height, plan[:, 1] / _SITE_STEPS], axis=1)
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
        is_open, unsure = highest - height <= _HEADROOM[0], lowest - height < _HEADROOM[1]
        if drifts:
            unsure |= limits & _DRIFTED > 0
        found, some = is_open.astype(np.float32), np.flatnonzero(unsure & ~is_open)
        x, height, z = x.take(some), height.take(some), z.take(some)
        index = 3 * (first.take(some) + np.array([[0], [1], [columns], [columns + 1]]))
        texels = self.map.pixels.ravel()
        red, green = (texels[each:].take(index, mode="clip") for each in (0, 1))
        roof = (red * np.float32(16) + (green >> 4)) * (tallest / 4095)
        reached = 1 - smoothstep(*_HEADROOM, roof - height)
        if drifts:
            floor = texels[2:].take(index, mode="clip") * np.float32(tallest / 255)
            near = 1 - smoothstep(*_DRIFT_RISE, np.abs(height - floor))
            np.maximum(reached, (green & 15) * np.float32(1 / _DRIFT_STEPS) * near, out=reached)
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


@dataclass(frozen=True, eq=False)
class _Plan:
    """A grid over the model. Its tables have a value for each texel, and heights are in texels."""

    corner: Array
    texel: float
    columns: int
    layers: int
    rows: int

    @classmethod
    def round(cls, low: Array, high: Array, span: float) -> Self:
        """For a box in a model `span` long. No texel is finer than the steps between sites."""
        longest = float((high - low).max())
        texel = max(float(np.clip(_TEXEL, longest / _MOST, longest / _FEWEST)), span / _SITE_STEPS)
        sides = np.ceil((high - low) / texel).astype(int) + 2 * _BORDER
        return cls(low - _BORDER * texel, texel, *sides.tolist())

    def survey(self, corners: Array) -> tuple[Array, Array, Array]:
        """The highest of these triangles, and the lowest and the highest of their walls."""
        top, foot, head = np.full((3, self.rows * self.columns), -np.inf, np.float32)
        foot *= -1
        corners = (corners - self.corner) / self.texel
        up = np.abs(unit(cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)))[:, 1])
        for pixel, _, height in self._under(corners[up >= _WALL]):
            np.maximum.at(top, pixel, height)
        walls, rise = corners[up < _WALL], 1 / np.maximum(up[up < _WALL], 1e-6)
        lowest, highest = extremes(walls[..., 1])
        for samples in (self._under(walls), self._along_edges(walls)):
            for pixel, wall, height in samples:
                np.maximum.at(top, pixel, height)
                ends = height - rise[wall], height + rise[wall]
                np.minimum.at(foot, pixel, np.maximum(ends[0], lowest[wall], dtype=np.float32))
                np.maximum.at(head, pixel, np.minimum(ends[1], highest[wall], dtype=np.float32))
        # What lies beyond the map reads its rim, which must be open.
        grid = top.reshape(self.rows, self.columns)
        grid[[0, -1]] = grid[:, [0, -1]] = -np.inf
        return top, foot, head

    def floors_under(self, top: Array, parts: Iterable[Part], gap: float) -> Array:
        """The texels in which something faces up, more than `gap` below the top."""
        found = np.zeros(len(top), bool)
        for part in parts:
            mesh, two_sided = part.mesh, part.material.shader.two_sided
            up = unit(mesh.face_vectors())[:, 1]
            floors = mesh.triangles[(np.abs(up) if two_sided else up) > _WALL]
            corners = (mesh.positions[floors] + part.at - self.corner) / self.texel
            for pixel, _, height in self._under(corners):
                found[pixel[top[pixel] > height + gap]] = True
        return np.flatnonzero(found)

    def drifted(self, top: Array, wall_foot: Array, wall_top: Array) -> tuple[Array, Array]:
        """How much blows in under each roof from the open surfaces beside it, and at what height.

        It keeps to its level and stops at walls, so that none gets indoors.
        """
        steps = min(int(_DRIFT_METRES / self.texel), _DRIFT_STEPS)
        drift, floor = np.zeros(len(top), np.uint8), np.zeros(len(top), np.float32)
        front = np.flatnonzero(np.isfinite(top))
        level = top[front]
        for step in range(1, steps):
            reached = []
            for offset in (1, -1, self.columns, -self.columns):
                beside = front + offset
                under = np.flatnonzero(top[beside] > level + _HEADROOM[0])
                beside, height = beside[under], level[under]
                walled = wall_foot[beside] < height + _DRIFT_RISE[1]
                walled &= wall_top[beside] > height + _HEADROOM[0]
                free = ~walled & (drift[beside] == 0)
                drift[beside[free]] = round(_DRIFT_STEPS * (1 - step / steps))
                floor[beside[free]] = height[free]
                reached.append(beside[free])
            front = np.concatenate(reached)
            level = floor[front]
        return drift, floor

    def _under(self, corners: Array) -> Iterator[tuple[Array, Array, Array]]:
        """Batches of texels, each with a triangle over its centre and that triangle's height."""
        flat = corners[..., ::2] / (self.columns, self.rows)
        for each in rasterise(flat, self.columns, self.rows) if len(corners) else ():
            yield each.pixel, each.triangle, each.interpolated(corners[..., 1:2])[0]

    def _along_edges(self, corners: Array) -> Iterator[tuple[Array, Array, Array]]:
        """The same along their edges, since an upright wall is over no centre."""
        starts = corners.reshape(-1, 3)
        spans = np.roll(corners, -1, axis=1).reshape(-1, 3) - starts
        counts = np.ceil(1.5 * np.maximum(*np.abs(spans.T[::2]))).astype(np.int64) + 1
        for some in batches(counts) if len(corners) else ():
            edge = np.arange(some.start, some.stop).repeat(counts[some])
            along = runs(np.zeros_like(counts[some]), counts[some]) / counts.take(edge)
            start, span = (each[some].T.repeat(counts[some], axis=1) for each in (starts, spans))
            x, height, z = start + span * along
            pixel = z.astype(np.intp).clip(0, self.rows - 1) * self.columns
            pixel += x.astype(np.intp).clip(0, self.columns - 1)
            yield pixel, edge // 3, height.astype(np.float32)


def _solid(parts: Iterable[Part]) -> Array:
    """(n, 3, 3) the triangles that keep the weather off. Those with holes cut in them do not."""
    found = [np.zeros((0, 3, 3))]
    for part in parts:
        triangles = part.mesh.triangles[_is_whole(part.mesh, part.material)]
        found.append(part.mesh.positions[triangles] + part.at)
    return np.concatenate(found)


def _is_whole(mesh: Mesh, material: Material) -> Array:
    whole, texture = np.ones(len(mesh.triangles), bool), material.texture
    if material.shader.cut_out and texture and (alpha := texture.alpha) is not None:
        sides, corners = np.array(alpha.shape[::-1]), mesh.uvs[mesh.triangles]
        for shares in _SAMPLES:
            x, y = (np.floor(shares @ corners * sides).astype(np.intp) % sides).T
            whole &= alpha[y, x] >= material.alpha_clip * texture.peak
    return whole
