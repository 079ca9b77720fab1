"""What the vertex shader needs for push: the interactors, and a map of where they have trodden."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from OpenGL import GL

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.effects.push.effect import MAX_INTERACTORS, Interactor
from assetgen.renderer.gpu import FLOAT_DEPTH, Target
from assetgen.renderer.program import Program
from assetgen.renderer.view import View

_SIDE = 512
# What the array in trail.vert holds.
_BATCH = 64
# No plant stands in this box.
_NOWHERE = np.full((2, 3), 1e30)


class TrailMap:
    """Drawn afresh from the footprints for each frame, so that time may jump."""

    def __init__(self) -> None:
        self._target = Target((_SIDE, _SIDE), GL.GL_RGBA32F, FLOAT_DEPTH)
        self._target.colour.bind(0)
        # Blending across the parting would leave a ridge of upright blades.
        for which in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
            self._target.colour.set(which, GL.GL_NEAREST)
        self._program = Program("trail.vert", "trail.frag", ())
        self._no_attributes = GL.glGenVertexArrays(1)
        self._blank = False
        self._must_wait = b"llvmpipe" in GL.glGetString(GL.GL_RENDERER)

    def uniforms(self, view: View, recovery: float) -> dict[str, Any]:
        """Brings the map up to date, and returns all that plant.glsl reads."""
        live, prints = _rows(view.interactors), _fresh_prints(view, recovery)
        square = _square(prints)
        if len(prints) or not self._blank:
            self._draw(prints, square)
        spheres = np.concatenate([live[:, :4], prints[:, :4]])
        padded = np.pad(live, ((0, MAX_INTERACTORS - len(live)), (0, 0)))
        return {
            "u_interactors": padded[:, :4].copy(),
            "u_interactor_powers": padded[:, 4].copy(),
            "u_interactor_count": len(live),
            "u_pushed_box": _reach(spheres) if len(spheres) else _NOWHERE,
            "u_trail_map": self._target.colour,
            "u_trail_square": square,
        }

    def delete(self) -> None:
        self._target.delete()
        self._program.delete()
        GL.glDeleteVertexArrays(1, [self._no_attributes])

    def _draw(self, prints: Array, square: tuple[float, float, float]) -> None:
        self._target.bind()
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LESS)
        GL.glDisable(GL.GL_CULL_FACE)
        GL.glClearColor(0, 0, 0, 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glBindVertexArray(self._no_attributes)
        padded = np.pad(prints, ((0, _BATCH), (0, 1)))
        for first in range(0, len(prints), _BATCH):
            batch = padded[first : first + _BATCH]
            self._program.use({"u_footprints": batch, "u_trail_square": square})
            GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, min(len(prints) - first, _BATCH))
        GL.glDepthFunc(GL.GL_LEQUAL)
        self._blank = not len(prints)
        if self._must_wait:
            # Its vertex stage would read the map while other threads are still drawing it.
            GL.glFinish()


def _rows(interactors: Iterable[Interactor]) -> Array:
    """(n, 5): centre, radius, power."""
    return np.reshape([(*each.position, each.radius, each.power) for each in interactors], (-1, 5))


def _fresh_prints(view: View, recovery: float) -> Array:
    """(n, 7): centre, radius, power, how far risen, clearance."""
    fresh = [
        each
        for each in view.trail
        if 0 <= view.time - each.time < recovery and each.interactor.power
    ]
    states = [((view.time - each.time) / recovery, each.clearance) for each in fresh]
    return np.hstack([_rows(each.interactor for each in fresh), np.reshape(states, (-1, 2))])


def _reach(spheres: Array) -> Array:
    centres, radii = spheres[:, :3], spheres[:, 3:4]
    return box(np.concatenate([centres - radii, centres + radii]))


def _square(prints: Array) -> tuple[float, float, float]:
    """Corner and side. Texels stay put as the trail moves on, and the rim stays blank."""
    if not len(prints):
        return 0.0, 0.0, 1.0
    low, high = _reach(prints)[:, ::2]
    texel = 2 ** np.ceil(np.log2((high - low).max() / (_SIDE - 4)))
    x, z = (np.floor(low / texel) - 1) * texel
    return x, z, texel * _SIDE
