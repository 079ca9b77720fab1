"""The chosen ground of a level, with what stands on it, hangs over it and floods it."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

import numpy as np

from assetgen.asset import Texture
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array, extremes
from assetgen.nature.planting.level import Level
from assetgen.nature.planting.overhead import Columns
from assetgen.nature.planting.plan_grid import PlanGrid, widened
from assetgen.nature.planting.soil import Rule, Soil, Where

# Surfaces closer than this, in metres, are at one height.
_FLUSH = 0.005
# The underside of something this far up, such as a sky dome, shelters nothing.
_OPEN_SKY = 30.0
# The rise over the run of ground that counts as an edge: about 63 degrees.
_CLIFF = 2.0
_LOWEST_WALL = 2.0
_MAP_SIDE, _COARSE_SIDE = 1536, 256


class Site:
    """`ground` says which of the level's faces are planted. All other solid ones are obstacles."""

    def __init__(self, level: Level, ground: Array, water_level: float | None = None) -> None:
        self.level, self.ground, self._water_level = level, ground, water_level
        self._obstacles = ~ground & ~level.water
        self.low, self.high = box(level.corners.compress(ground, axis=0).reshape(-1, 3))
        self.grid = PlanGrid.over(self.low, self.high, _MAP_SIDE)
        self._tops = ground & (level.plan_areas > 0)
        self.area = float(level.plan_areas[self._tops].sum())
        """Square metres, seen from above."""
        self.has_water = water_level is not None or bool(level.water.any())
        self._soils: dict[object, Soil] = {}
        self._distances: dict[object, Array] = {}

    def soil(
        self,
        slopes: tuple[float, float],
        heights: tuple[float | None, float | None],
        masks: Sequence[Texture],
        where: Where | None,
        rules: Sequence[Rule],
    ) -> Soil:
        """Layers with the same limits share their faces, which are slow to choose."""
        if (key := (slopes, heights)) not in self._soils:
            self._soils[key] = Soil(self.level.mesh, (), slopes, heights, among=self.ground)
        soil = copy(self._soils[key])
        soil.masks, soil.where, soil.rules = masks, where, rules
        return soil

    def faces_under(self, x: Array, z: Array) -> Array:
        """Whether each of the level's faces is ground that lies under any of these places."""
        (listed, columns), found = self._ground_columns, np.zeros(len(self.ground), bool)
        for crossings in columns.crossings(np.array([x, np.zeros_like(x), z])):
            found[listed[crossings.triangles]] = True
        return found

    def top_at(self, x: Array, z: Array) -> tuple[Array, Array]:
        """The height and face of the highest ground at each place, or -inf where there is none."""
        listed, columns = self._ground_columns
        heights, faces = np.full(len(x), -np.inf), np.zeros(len(x), np.intp)
        for which, hit, gaps, _ in columns.crossings(np.array([x, np.zeros_like(x), z])):
            np.maximum.at(heights, which, gaps)
            on_top = gaps == heights[which]
            faces[which[on_top]] = listed[hit[on_top]]
        return heights, faces

    @cached_property
    def _ground_columns(self) -> tuple[Array, Columns]:
        listed = np.flatnonzero(self.ground & (self.level.plan_areas != 0))
        return listed, Columns(self.level.corners[listed], self.low, self.high)

    def covered(self, points: Array, faces: Array, headroom: float) -> Array:
        """Whether each of (3, n) points on these faces is under or inside something.

        Ground may lie over ground, if its underside leaves `headroom`.
        """
        covered = np.zeros(len(faces), bool)
        grid, suspect = self._suspect
        if not suspect.any():
            return covered
        facing_up = self.level.plan_areas[faces] > 0
        asked = np.flatnonzero(suspect[grid.cells(points[0], points[2])] & facing_up)
        listed, columns = self._columns
        nearest_top, nearest_underside = np.full((2, len(asked)), np.inf)
        for which, hit, gaps, on_edge in columns.crossings(points[:, asked]):
            hit = listed[hit]
            obstacle, top = self._obstacles[hit], self.level.plan_areas[hit] > 0
            # Of two grounds in one place, the first is planted.
            own = faces[asked[which]]
            flush = (obstacle | (top & (hit < own) & ~on_edge)) & (gaps > -_FLUSH)
            above = (flush | (gaps > _FLUSH)) & (hit != own)
            low = above & ~top & (gaps < np.where(obstacle, _OPEN_SKY, headroom))
            covered[asked[which[low]]] = True
            for nearest, chosen in ((nearest_top, above & top), (nearest_underside, above & ~top)):
                np.minimum.at(nearest, which[chosen], gaps[chosen])
        # A top with no underside before it is seen from within.
        covered[asked[nearest_top < nearest_underside]] = True
        return covered

    @cached_property
    def _suspect(self) -> tuple[PlanGrid, Array]:
        """A coarse map of where anything may be overhead, which spares most points the search."""
        level, grid = self.level, PlanGrid.over(self.low, self.high, _COARSE_SIDE)
        tops = level.corners[self._tops]
        layers = np.zeros(grid.size, np.int64)
        for cells, _, _ in grid.drawn(tops):
            layers += np.bincount(cells, minlength=grid.size)
        others = ~self._tops & ~level.water & (level.plan_areas != 0)
        others &= extremes(level.corners[..., 1])[1] > tops[..., 1].min(initial=np.inf) - _FLUSH
        return grid, grid.touched(level.corners[others]) | widened(layers.reshape(grid.shape) > 1)

    @cached_property
    def _columns(self) -> tuple[Array, Columns]:
        level, (grid, suspect) = self.level, self._suspect
        listed = np.flatnonzero(
            ~level.water & (level.plan_areas != 0) & grid.touching(level.corners, suspect)
        )
        return listed, Columns(level.corners[listed], self.low, self.high)

    @cached_property
    def heights(self) -> Array:
        """The top of the ground in each cell of `grid`, or -inf."""
        return self.grid.highest(self.level.corners[self._tops])[0]

    @cached_property
    def _water(self) -> Array:
        surface = self.grid.highest(self.level.corners[self.level.water])[0]
        return surface if self._water_level is None else np.maximum(surface, self._water_level)

    def depths(self, points: Array) -> Array:
        """Metres of water over each of (3, n) points, negative where it is dry."""
        return self._water[self.grid.cells(points[0], points[2])] - points[1]

    @cached_property
    def _rapids(self) -> Array:
        return np.isfinite(self.grid.highest(self.level.corners[self.level.rapids])[0])

    def in_rapids(self, points: Array) -> Array:
        """Whether each of (3, n) points is in fast water."""
        return self._rapids[self.grid.cells(points[0], points[2])]

    @cached_property
    def shore_distances(self) -> Array:
        """A map of metres to the water's edge, negative in the water."""
        return self.grid.distances(self._water > self.heights)

    def distances_to(self, faces: Array) -> Array:
        """A map of metres to where these faces are not buried, negative over them."""
        if (key := np.packbits(faces).tobytes()) not in self._distances:
            self._distances[key] = self.grid.distances(self._showing(faces))
        return self._distances[key]

    def distances_to_map(self, name: str) -> Array:
        """A map of metres to where one of the level's own maps is bright, negative there."""
        if name not in self._distances:
            self._distances[name] = self.grid.distances(self._bright(self.level.maps[name]))
        return self._distances[name]

    def _bright(self, mask: Texture) -> Array:
        x, z = self.grid.centres(*map(np.arange, self.grid.shape))
        extent = np.maximum(self.high - self.low, 1e-9)
        rows, columns = (
            ((at - self.low[axis]) * (side / extent[axis])).clip(0, side - 1).astype(np.intp)
            for at, axis, side in zip((z, x), (2, 0), mask.pixels.shape, strict=False)
        )
        return mask.pixels[..., 0][np.ix_(rows, columns)] > mask.peak / 2

    @cached_property
    def wall_distances(self) -> Array:
        """A map of metres to the nearest obstacle that is taller than a person."""
        solid = self._obstacles & (self.level.plan_areas >= 0)
        # Where there is no ground to stand on, the nearest ground tells what is tall.
        return self.grid.distances(self._tops_of(solid) > self._nearest_heights() + _LOWEST_WALL)

    def _nearest_heights(self) -> Array:
        from scipy.ndimage import distance_transform_edt

        nearest = distance_transform_edt(
            np.isinf(self.heights), return_distances=False, return_indices=True
        )
        return self.heights[tuple(nearest)]

    @cached_property
    def margins(self) -> Array:
        """A map of metres to the nearest obstacle, painted path, cliff or end of the ground."""
        blocked = self._showing(self._obstacles) | np.isinf(self.heights)
        heights, step = np.where(blocked, np.nan, self.heights), _CLIFF * self.grid.cell
        blocked[1:] |= np.abs(np.diff(heights, axis=0)) > step
        blocked[:, 1:] |= np.abs(np.diff(heights, axis=1)) > step
        if "path" in self.level.maps:
            blocked |= self._bright(self.level.maps["path"])
        return self.grid.distances(blocked)

    def _showing(self, faces: Array) -> Array:
        return self._tops_of(faces) > self.heights - _FLUSH

    def _tops_of(self, faces: Array) -> Array:
        corners = self.level.corners[faces]
        corners = corners[extremes(corners[..., 1])[0] < self.high[1] + _OPEN_SKY]
        return np.maximum(self.grid.highest(corners)[0], self.grid.highest_edges(corners))
