"""The chosen ground of a level, with what stands on it, hangs over it and floods it."""

from functools import cached_property

import numpy as np

from assetgen.core.arrays import Array
from assetgen.nature.planting.level import Level
from assetgen.nature.planting.overhead import Columns
from assetgen.nature.planting.plan_grid import PlanGrid, widened

# Surfaces closer than this, in metres, are at one height.
_FLUSH = 0.005
# The underside of something this far up, such as a sky dome, shelters nothing.
_OPEN_SKY = 30.0
# The rise over the run of ground that counts as an edge: about 63 degrees.
_CLIFF = 2.0
_MAP_SIDE, _COARSE_SIDE = 1536, 256


class Site:
    """`ground` says which of the level's faces are planted. All other solid ones are obstacles."""

    def __init__(self, level: Level, ground: Array, water_level: float | None = None) -> None:
        self.level, self.ground, self._water_level = level, ground, water_level
        self._obstacles = ~ground & ~level.water
        points = level.corners[ground].reshape(-1, 3)
        self.low, self.high = points.min(axis=0), points.max(axis=0)
        self.grid = PlanGrid.over(self.low, self.high, _MAP_SIDE)
        self._tops = ground & (level.plan_areas > 0)
        self.area = float(level.plan_areas[self._tops].sum())
        """Square metres, seen from above."""
        self.has_water = water_level is not None or bool(level.water.any())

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
        others &= level.corners[..., 1].max(axis=1) > tops[..., 1].min(initial=np.inf) - _FLUSH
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

    def shore_distances(self) -> Array:
        """A map of metres to the water's edge, negative in the water."""
        return self.grid.distances(self._water > self.heights)

    def distances_to(self, faces: Array) -> Array:
        """A map of metres to where these faces are not buried, negative over them."""
        return self.grid.distances(self._showing(faces))

    @cached_property
    def margins(self) -> Array:
        """A map of metres to the nearest obstacle, cliff or end of the ground."""
        blocked = self._showing(self._obstacles) | np.isinf(self.heights)
        heights, step = np.where(blocked, np.nan, self.heights), _CLIFF * self.grid.cell
        blocked[1:] |= np.abs(np.diff(heights, axis=0)) > step
        blocked[:, 1:] |= np.abs(np.diff(heights, axis=1)) > step
        return self.grid.distances(blocked)

    def _showing(self, faces: Array) -> Array:
        corners = self.level.corners[faces]
        corners = corners[corners[..., 1].min(axis=1) < self.high[1] + _OPEN_SKY]
        tops = np.maximum(self.grid.highest(corners)[0], self.grid.highest_edges(corners))
        return tops > self.heights - _FLUSH
