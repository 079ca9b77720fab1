"""The interactors that push plants aside, and a map of where they have trodden."""

from collections.abc import Iterable

import numpy as np
from OpenGL import GL

from assetgen.asset.bounds import box
from assetgen.core.arrays import Array
from assetgen.effects.push.effect import MAX_INTERACTORS, Interactor
from assetgen.renderer.blocks import FOOTPRINTS, FOOTPRINTS_A_DRAW, BlockBuffer
from assetgen.renderer.gpu import FLOAT_DEPTH, Target
from assetgen.renderer.program import Program
from assetgen.renderer.view import View

_SIDE = 512
# No plant stands in this box.
_NOWHERE = np.full((2, 3), 1e30)


class TrailMap:
    """A map that is redrawn from the footprints for each frame, so that time may jump."""

    def __init__(self) -> None:
        self._target = Target((_SIDE, _SIDE), GL.GL_RGBA32F, FLOAT_DEPTH)
        self._target.colour.bind(0)
        # Blending across the parting would leave a ridge of upright blades.
        for which in (GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER):
            self._target.colour.set(which, GL.GL_NEAREST)
        self._program = Program("trail.vert", "trail.frag")
        self._footprints = BlockBuffer(FOOTPRINTS)
        self.texture = self._target.colour
        self._no_attributes = GL.glGenVertexArrays(1)
        self._blank = False
        self._must_wait = b"llvmpipe" in GL.glGetString(GL.GL_RENDERER)

    def update(self, view: View, recovery: float, frame: BlockBuffer) -> None:
        """Puts the interactors in the frame's block, binds that, and redraws the map."""
        live, prints = _rows(view.interactors), _fresh_prints(view, recovery)
        spheres = np.concatenate([live[:, :4], prints[:, :4]])
        padded = np.zeros((MAX_INTERACTORS, 5))
        padded[: len(live)] = live
        frame.set(
            {
                "u_interactors": padded[:, :4],
                "u_interactor_powers": padded[:, 4],
                "u_interactor_count": len(live),
                "u_pushed_box": _reach(spheres) if len(spheres) else _NOWHERE,
                "u_trail_square": _square(prints),
            }
        )
        frame.bind()
        if len(prints) or not self._blank:
            self._draw(prints)

    def delete(self) -> None:
        self._target.delete()
        self._program.delete()
        self._footprints.delete()
        GL.glDeleteVertexArrays(1, [self._no_attributes])

    def _draw(self, prints: Array) -> None:
        self._target.bind()
        GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glDepthFunc(GL.GL_LESS)
        GL.glDisable(GL.GL_CULL_FACE)
        GL.glClearColor(0, 0, 0, 0)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glBindVertexArray(self._no_attributes)
        GL.glUseProgram(self._program.id)
        for first in range(0, len(prints), FOOTPRINTS_A_DRAW):
            some, padded = prints[first:][:FOOTPRINTS_A_DRAW], np.zeros((FOOTPRINTS_A_DRAW, 8))
            padded[: len(some), :7] = some
            self._footprints.set({"u_footprints": padded.reshape(-1, 4)})
            self._footprints.bind()
            GL.glDrawArraysInstanced(GL.GL_TRIANGLE_STRIP, 0, 4, len(some))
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
    """The map's corner and side. Texels stay put as the trail moves, and the rim stays blank."""
    if not len(prints):
        return 0.0, 0.0, 1.0
    low, high = _reach(prints)[:, ::2]
    texel = 2 ** np.ceil(np.log2((high - low).max() / (_SIDE - 4)))
    x, z = (np.floor(low / texel) - 1) * texel
    return x, z, texel * _SIDE
