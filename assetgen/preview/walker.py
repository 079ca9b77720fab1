"""The capsule that walks through a field's pictures."""

from dataclasses import replace

import numpy as np

from assetgen.asset import Scatter, prototype
from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.effects.push.effect import Footprint, Interactor
from assetgen.renderer import framing
from assetgen.renderer.footing import Footing, roots
from assetgen.renderer.layout import Layout
from assetgen.renderer.view import View

LAP_SECONDS = 8.0
_TALLEST_TRODDEN = 2.5
_STEPS = 200
_CANDIDATES = 2000
# Half the lap's width and depth, in push radii, where the field has room.
_LAP_SIZE = np.array([2.0, 2.3])
# At time 0 it has just come towards the camera, so that a still looks along the trail.
_START = np.radians(-12)


def walks(layout: Layout, asked: bool | None = None) -> bool:
    """Whether a capsule walks here: if asked for, or through a bare field of low plants.

    It does not on a patch so small that it would hide it.
    """
    if asked is None:
        asked = bool(layout.shot.walk) if layout.shot else all(map(_is_trodden, layout.scatters))
    if not asked or layout.push.power == 0 or not len(plants := roots(layout)):
        return False
    return bool(np.ptp(plants[:, ::2], axis=0).min() >= 3 * layout.push.radius)


def _is_trodden(scatter: Scatter) -> bool:
    parts = scatter.levels[0]
    return any(part.material.wind for part in parts) and prototype.height(parts) < _TALLEST_TRODDEN


class Walker:
    """Walks laps of an oval, so that it and its trail are back at the start when a loop ends."""

    def __init__(self, layout: Layout) -> None:
        self._push = layout.push
        plants = roots(layout)[:, ::2]
        room = np.ptp(plants, axis=0).min() / 3
        oval = _oval(layout.azimuth) * min(layout.push.radius, room / _LAP_SIZE.max())
        chosen = layout.shot and layout.shot.walk
        places = oval + (chosen or _best_centre(oval, plants, box(layout.subject)[:, ::2]))
        heights = Footing(layout).heights(places)
        self._path = np.column_stack([places[:, 0], heights, places[:, 1]])
        self._steps = [self._at(step) for step in range(_STEPS)]

    def joining(self, view: View) -> View:
        """The view with the walker as its one interactor, and its footprints added."""
        laps = max(1, round(view.period / LAP_SECONDS))
        step_seconds = view.period / (laps * _STEPS)
        # Rounded, so that the same place in another lap gives the very same steps.
        now = round(view.time / step_seconds % _STEPS, 6)
        trail = (
            Footprint(self._steps[step % _STEPS], view.time - (now - step) * step_seconds)
            for step in range(int(now), int(now) - _STEPS, -1)
        )
        return replace(view, interactors=(self._at(now),), trail=(*view.trail, *trail))

    def _at(self, step: float) -> Interactor:
        before, after = self._path[np.array([int(step), int(step) + 1]) % _STEPS]
        x, y, z = before + (after - before) * (step % 1)
        return Interactor((x, y, z), self._push.radius, self._push.power)


def _oval(azimuth: float) -> Array:
    """Evenly spaced places in XZ, turned to face the usual view."""
    angle = _START + np.linspace(0, 2 * np.pi, 4 * _STEPS)
    curve = np.stack([np.sin(angle), np.cos(angle)], axis=1) * _LAP_SIZE
    gone = np.r_[0, np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum()]
    wanted = np.linspace(0, gone[-1], _STEPS, endpoint=False)
    axes = np.array([framing.direction(azimuth + turn, 0)[::2] for turn in (90, 0)])
    return np.stack([np.interp(wanted, gone, each) for each in curve.T], axis=1) @ axes


def _best_centre(oval: Array, plants: Array, framed: Array) -> Array:
    """Where to centre the lap: near the picture's middle, with plants all the way round."""
    low, extent = plants.min(axis=0), np.ptp(plants, axis=0)
    # About twelve plants to a cell, inside a rim of bare cells.
    cell = max(extent.max() * np.sqrt(12 / len(plants)), 1e-3)
    shape = (extent // cell).astype(int) + 3

    def cells(places: Array) -> tuple[Array, ...]:
        indices = np.clip((places - low) // cell + 1, 0, shape - 1).astype(int)
        return tuple(np.moveaxis(indices, -1, 0))

    counts = np.zeros(shape)
    np.add.at(counts, cells(plants), 1)
    grown = np.minimum(counts / (0.6 * np.median(counts[counts > 0])), 1)
    centres = np.vstack([framed.mean(axis=0), plants[:: 1 + len(plants) // _CANDIDATES]])
    # The whole width of the trail counts.
    way = np.concatenate([oval[::5] * share for share in (0.8, 1, 1.2)])
    cover = grown[cells(centres[:, None] + way)].mean(axis=1)
    off_centre = np.linalg.norm(centres - centres[0], axis=1) / max(np.ptp(framed, 0).max(), 1e-3)
    return centres[np.argmax(cover - 0.3 * off_centre)]
