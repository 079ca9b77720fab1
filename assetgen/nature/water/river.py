"""A river on a heightfield: its course, its level, its bed and how fast it runs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from assetgen.asset import Random, Shot
from assetgen.core.arrays import Array, mix, smoothstep, unit
from assetgen.core.errors import AssetgenError
from assetgen.nature.land.drainage import Drainage, drainage, grid_of, sampled
from assetgen.nature.land.nearby import LineSearch
from assetgen.nature.land.paths import Footpath, plan_of

# Lengths are in breadths of the river.
_DEPTH, _FREEBOARD, _FALL, _MOUTH = 0.14, 0.07, 0.4, 2.0
_FEWEST_CELLS = 3
# Metres of gravel beside the water, however broad it is.
_WIDEST_STRAND = 1.0
# Metres a second that a sheer drop adds.
_FALLING_SPEED = 2.7
# A fall's rush counts so many times over in a lake, which has no current to carry its foam.
_PLUNGE = 2.2


class _Reach(NamedTuple):
    """The cells of a grid that lie near a river."""

    cells: Array
    away: Array
    """Metres from the middle of the river."""
    at: Array
    """The nearest sample of its line, with a fraction."""


class River:
    """A river about `breadth` metres across, on a heightfield `width` metres along X.

    It curves through `points`, each an X and a Z, from the higher end. From one point it follows
    the drainage, and with none it is the main stream, into the lake if there is one.
    It cuts through whatever rises in its way, and comes to rest at Y = 0. `speed` is in metres a
    second, where it is level and of its full breadth. Steep ground becomes falls about `fall`
    metres high, or 0.4 of its breadth. Its bed goes no deeper than `lowest`.
    """

    def __init__(
        self,
        rng: Random,
        heights: ArrayLike,
        width: float,
        points: ArrayLike = (),
        *,
        breadth: float = 3.0,
        speed: float = 0.8,
        fall: float | None = None,
        lowest: float = -np.inf,
    ) -> None:
        from scipy.ndimage import gaussian_filter1d

        ground = grid_of(heights, width)
        cell = width / (ground.shape[1] - 1)
        if not (0 < speed < np.inf and 0 < breadth <= width / 4):
            raise AssetgenError(
                f"A river needs a speed above 0, and may be up to {width / 4:g} m across here."
            )
        if fall is not None and not 0.01 * breadth <= fall < np.inf:
            raise AssetgenError(f"A river's falls must be at least {0.01 * breadth:g} m high.")
        if breadth < _FEWEST_CELLS * cell:
            raise AssetgenError(
                f"A river {breadth:g} m across is too narrow for ground with a vertex every "
                f"{cell:.3g} m. Make it {_FEWEST_CELLS * cell * 1.01:.3g} m, or add segments."
            )

        def under(xz: Array) -> Array:
            row, column = (xz[:, ::-1] / cell + (np.array(ground.shape) - 1) / 2).T
            return sampled(ground, row, column)

        plan = _plan(rng, ground, width, np.asarray(points, float), breadth)
        if np.size(points) > 2 and under(plan)[-1] > under(plan)[0]:
            plan = plan[::-1]
        if under(plan).max() < 0:
            raise AssetgenError("The river lies wholly in the lake. Start it on dry ground.")
        along = _lengths(plan)
        spacing = along[1]

        def smoothed(values: Array, metres: float) -> Array:
            return np.asarray(gaussian_filter1d(values, metres / spacing, mode="nearest"))

        def steepness(level: Array) -> Array:
            return np.abs(np.gradient(level, spacing))

        self._heading = unit(np.gradient(plan, axis=0))
        aside = self._heading[:, ::-1] * (0.6 * breadth, -0.6 * breadth)
        banks = np.min([under(plan + side * aside) for side in (-1, 0, 1)], axis=0)
        floor = 0 if lowest < 0 else lowest + _DEPTH * breadth / 2
        graded = np.minimum.accumulate(banks - _FREEBOARD * breadth).clip(floor)
        steep = smoothstep(0.06, 0.2, smoothed(steepness(graded), breadth))
        level = mix(graded, _pools(rng, graded, fall or _FALL * breadth), steep)
        level = np.minimum.accumulate(smoothed(np.minimum.accumulate(level), 0.6 * cell))

        swell = smoothed(rng.stream("breadth").normal(size=len(plan)), 0.6 * breadth)
        share = mix(0.55, 1, smoothstep(0, 4 * breadth, along)) * (1 - 0.15 * steep)
        share *= 1 + 0.2 * np.tanh(4 * swell)
        breadths = np.maximum(breadth * share, _FEWEST_CELLS * cell)
        slope = steepness(level)
        # Water keeps the speed of a fall for a while, which whitens the pool below it.
        kept = along / (0.7 * breadth)
        rush = np.exp(np.maximum.accumulate(np.log(np.tanh(slope) ** 1.3 + 1e-9) + kept) - kept)
        self._afloat = smoothed(1.0 * ((under(plan) < 0) & (graded <= 0)), 0.4 * breadth)
        speeds = speed * breadth / breadths * smoothstep(0.98, 0.2, self._afloat)
        # A lake stills the current, but not the plunge of a fall, which ends only with the line.
        plunge = mix(1, _PLUNGE * smoothstep(0, breadth, along[-1] - along), self._afloat)
        speeds += _FALLING_SPEED * np.minimum(smoothed(rush, 0.5 * cell) * plunge, 1)

        self.line: Array = np.c_[plan[:, 0], level, plan[:, 1]]
        """(n, 3) points down the middle of the surface. Y never rises."""
        self.breadths: Array = breadths
        """Metres from bank to bank at each point."""
        self.speeds: Array = speeds
        """Metres a second along the surface at each point."""
        self._level_speeds = speeds / np.hypot(1, slope)
        self._valley = smoothed(graded, 0.5 * breadth)
        self._breadth, self._lowest, self._spacing = breadth, lowest, spacing
        self._furthest = 2.5 * breadth + 2 * float((under(plan) - level).clip(0).max())
        self._search = LineSearch(plan)
        self._lips = smoothed(rng.stream("lips").uniform(-60, 60, len(plan)), 1.5 * breadth)

    @staticmethod
    def parse(text: str) -> list[tuple[float, float]]:
        """The points in `-26,-24 -20,0`, or none for `auto`."""
        if text.strip().lower() == "auto":
            return []
        try:
            return [(float(x), float(z)) for x, z in (point.split(",") for point in text.split())]
        except ValueError as error:
            raise AssetgenError(
                f"{text!r} is not a river. Write auto, or X,Z points with spaces between."
            ) from error

    def shot(self) -> Shot:
        """From eye height over the water, looking upstream at the finest fall."""
        line, span = self.line, max(round(self._breadth / self._spacing), 1)
        places, last = np.arange(len(line)), len(line) - 1
        drops = line[(places - span).clip(0), 1] - line[:, 1]
        # It is tall, has level water below it to stand by, and river beyond it to see.
        below = line[:, 1] - line[(places + 3 * span).clip(max=last), 1]
        merit = (drops - 0.5 * below).clip(0) * np.linspace(1, 2, len(line))
        foot = int(np.argmax(merit + 1e-3 * np.hanning(len(line))))
        wanted = max(2.2 * self._breadth, 2.5 * drops[foot]) / self._spacing

        def hidden(end: int) -> float:
            """How far the river strays from the line of sight."""
            chord = np.linspace(line[foot], line[end], end - foot + 1)
            return float(np.abs(line[foot : end + 1] - chord).max() / (end - foot + 1))

        ends = (foot + wanted * np.linspace(0.85, 1.3, 10)).astype(int).clip(max=last)
        eye = line[min(ends, key=hidden)] + (0, 1.6, 0)
        x, _, z = line[max(foot - span // 2, 0)]
        return Shot(tuple(eye), (x, max(line[foot, 1] + 0.4 * drops[foot], eye[1] - 0.1), z), 50)

    def carved(self, heights: ArrayLike, width: float) -> Array:
        """A heightfield of the same ground, at any resolution, with the bed and its banks."""
        from scipy.ndimage import uniform_filter

        ground = grid_of(heights, width).copy()
        cells, away, at = self._near(ground.shape, width, self._furthest)
        before, level = ground.take(cells), _read(self.line[:, 1], at)
        half = _read(self.breadths, at) / 2
        out = (away - half) / self._breadth
        bed = level - 2 * _DEPTH * half * (1 - (away / half) ** 2)
        foot = mix(level, np.maximum(_read(self._valley, at), level), smoothstep(0, 0.8, out))
        shape = np.where(out < 0, bed, foot + self._breadth * out * (0.45 + 0.06 * out))
        cut = mix(before, np.minimum(before, shape), smoothstep(1, 0.6, away / self._furthest))
        # Where the ground falls away beside the river, a low bank holds the water in.
        crest = level + self._breadth * (1.5 * _FREEBOARD - 0.6 * (out - 0.4).clip(0))
        held = smoothstep(0, 0.02 * self._breadth, level) * smoothstep(1.4, 0.7, out)
        raised = mix(cut, np.maximum(cut, np.minimum(shape, crest)), held)
        # Inside a bend the nearest point of the river jumps, which would leave a jagged step.
        change = np.zeros_like(ground)
        change.put(cells, raised - before)
        span = 2 * round(0.3 * self._breadth * (ground.shape[1] - 1) / width) + 1
        eased = before + uniform_filter(uniform_filter(change, span), span).take(cells)
        ground.put(cells, mix(raised, eased, smoothstep(0.3, 0.8, out)).clip(self._lowest))
        return ground

    def mask(self, shape: tuple[int, ...], width: float) -> Array:
        """A grid that is 1 on the bed, and fades to 0 a little way up the banks."""
        cells, away, at = self._near(shape, width, 2 * self._breadth)
        out = (away - _read(self.breadths, at) / 2) / self._breadth
        mask = np.zeros(shape, np.float32)
        strand = min(0.3, _WIDEST_STRAND / self._breadth)
        mask.put(cells, smoothstep(strand, 0.07 * strand, out) * (1 - _read(self._afloat, at)))
        return mask

    def water(self, shape: tuple[int, ...], width: float) -> tuple[Array, Array, Array]:
        """Grids of where the channel is, and of the water's level and XZ velocity in and by it."""
        cells, away, at = self._near(shape, width, 1.3 * self._breadth)
        out = 2 * away / _read(self.breadths, at)
        channel, level, flow = np.zeros(shape, bool), np.zeros(shape), np.zeros((*shape, 2))
        channel.put(cells, out < 1)
        level.put(cells, _read(self.line[:, 1], at))
        speed = _read(self._level_speeds, at) * smoothstep(1.9, 0.2, out)
        heading = np.stack([_read(each, at) for each in self._heading.T], axis=1)
        flow.reshape(-1, 2)[cells] = heading * speed[:, None]
        return channel, level, flow

    def _near(self, shape: tuple[int, ...], width: float, reach: float) -> _Reach:
        x, z = plan_of(shape, width)
        cells, away, nearest = self._search.within(x, z, reach)
        places = np.c_[x.take(cells % shape[1]), z.take(cells // shape[1])]
        offset, heading = places - self.line[nearest, ::2], self._heading[nearest]
        at = nearest + ((offset * heading).sum(axis=1) / self._spacing).clip(-0.5, 0.5)
        # The lip of a fall curves, or it would look like a weir.
        across = (offset[:, 0] * heading[:, 1] - offset[:, 1] * heading[:, 0]) / self._breadth
        bow = np.sin(5 * across.clip(-0.6, 0.6) + _read(self._lips, at) / 4)
        return _Reach(cells, away, at + bow * (0.11 * self._breadth / self._spacing))


def _plan(rng: Random, ground: Array, width: float, points: Array, breadth: float) -> Array:
    """Evenly spaced XZ points along a smooth course."""
    from scipy.ndimage import gaussian_filter1d

    if points.size and (points.shape[1:] != (2,) or not np.isfinite(points).all()):
        raise AssetgenError("A river's points must each be an X and a Z.")
    corner = np.array([each.max() for each in plan_of(ground.shape, width)])
    for x, z in points.reshape(-1, 2):
        if (np.abs((x, z)) > corner + breadth).any():
            raise AssetgenError(
                f"The river's point {x:g},{z:g} is off the ground, which reaches "
                f"{corner[0]:g} m along X and {corner[1]:g} m along Z from the middle."
            )
    if len(points) > 1:
        if not np.ptp(points, axis=0).any():
            raise AssetgenError("The river's points are all the same. Give one, or different ones.")
        return _evenly(Footpath(points, breadth).line, breadth / 16)
    start = (float(points[0, 0]), float(points[0, 1])) if len(points) else None
    streams = drainage(ground, width, 0)
    main = streams.course(start)
    course = main[:, ::2]
    if start is None and main[-1, 1] >= 0 and ground.min() < 0:
        feeder = streams.course(_source_of_lake(streams, width))
        if feeder[-1, 1] < 0 and _lengths(feeder)[-1] > 3 * breadth:
            course = feeder[:, ::2]
    if _lengths(course)[-1] < breadth:
        raise AssetgenError(
            "The river would reach the lake or the rim at once. "
            "Start it higher up, make it narrower, or give it points to follow."
        )
    course = _evenly(course, breadth / 16)
    # It runs on into the lake or over the rim, so that its bed is open at the end.
    mouth = course[-1] + unit(course[-1] - course[-16]) * (_MOUTH * breadth)
    course = _evenly(np.vstack([course, mouth]), breadth / 16)
    # Drainage keeps to the grid's eight directions, which a little wandering hides.
    wander = gaussian_filter1d(rng.stream("wander").normal(size=course.shape), 11, axis=0)
    course += 0.45 * breadth * np.tanh(6 * wander)
    return _evenly(gaussian_filter1d(course, 9, axis=0, mode="nearest"), breadth / 16)


def _source_of_lake(streams: Drainage, width: float) -> tuple[float, float]:
    """The X and Z from which the most water travels furthest to the ground below Y = 0."""
    shape = streams.heights.shape
    flowing = (streams.receivers != np.arange(streams.heights.size)).reshape(shape).astype("f4")
    feeds = streams.downstream((streams.heights < 0).astype("f4"), flowing)
    carried = streams.downstream(np.sqrt(streams.catchment) * flowing, flowing)
    # A stream starts where some water has gathered, and not on the very ridge.
    gathered = streams.catchment >= 1e-3 * streams.heights.size * streams.step**2
    row, column = np.unravel_index(np.argmax(carried * feeds * gathered), shape)
    x, z = plan_of(shape, width)
    return float(x[0, column]), float(z[row, 0])


def _pools(rng: Random, level: Array, fall: float) -> Array:
    """The level lowered to uneven steps, each about `fall` high."""
    count = int(np.ptp(level) / fall * 2) + 1
    steps = level[-1] + np.r_[0, (fall * rng.stream("falls").uniform(0.5, 1.6, count)).cumsum()]
    return steps.take(np.searchsorted(steps, level, side="right") - 1)


def _lengths(line: Array) -> Array:
    return np.append(0, np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum())


def _evenly(line: Array, spacing: float) -> Array:
    along = _lengths(line)
    at = np.linspace(0, along[-1], int(along[-1] / spacing) + 2)
    return np.stack([np.interp(at, along, each) for each in line.T], axis=1)


def _read(values: Array, at: Array) -> Array:
    return np.asarray(np.interp(at, np.arange(len(values)), values))
