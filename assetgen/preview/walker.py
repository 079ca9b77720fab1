"""The capsule that walks through a field's pictures."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from assetgen.arrays import Array
from assetgen.asset.bounds import box
from assetgen.effects.push import Footprint, Interactor
from assetgen.preview import framing
from assetgen.preview.ground import Ground, roots
from assetgen.preview.stage import Stage
from assetgen.preview.view import View

LAP_SECONDS = 8.0
_STEPS = 200
# Half the lap's width and depth, in push radii, where the field has room.
_LAP_SIZE = np.array([2.5, 1.9])
# At time 0 it has just crossed the front of the picture, so that a still shows the trail.
_START = np.radians(52)

_ground = lru_cache(maxsize=1)(Ground)


def ground_height(stage: Stage, x: float, z: float) -> float:
    return float(_ground(stage).heights([(x, z)])[0])


def walks(stage: Stage) -> bool:
    return stage.push.power > 0 and len(roots(stage)) > 0


class Walker:
    """Walks laps of an oval, so that it and its trail are back at the start when a loop ends."""

    def __init__(self, stage: Stage) -> None:
        self._push = stage.push
        places = _oval(stage)
        heights = Ground(stage).heights(places)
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


def _oval(stage: Stage) -> Array:
    """Evenly spaced places in XZ, among the plants nearest the middle of the picture."""
    plants = roots(stage)[:, ::2]
    room = np.ptp(plants, axis=0).min()
    size = _LAP_SIZE * min(stage.push.radius, 0.34 * room / _LAP_SIZE[0])
    away = np.linalg.norm(plants - box(stage.subject).mean(axis=0)[::2], axis=1)
    centre = plants[away <= away.min() + 2 * size[0]].mean(axis=0)
    angle = _START + np.linspace(0, 2 * np.pi, 4 * _STEPS)
    axes = np.array([framing.direction(stage.azimuth + turn, 0)[::2] for turn in (90, 0)])
    curve = np.stack([np.sin(angle), np.cos(angle)], axis=1)
    gone = np.r_[0, np.linalg.norm(np.diff(curve * _LAP_SIZE, axis=0), axis=1).cumsum()]
    wanted = np.linspace(0, gone[-1], _STEPS, endpoint=False)
    even = np.stack([np.interp(wanted, gone, each) for each in curve.T], axis=1)
    return centre + (even * size) @ axes
