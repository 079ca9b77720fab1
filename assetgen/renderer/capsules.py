"""The capsules that show where interactors are."""

from collections.abc import Iterable

import numpy as np
from OpenGL import GL

from assetgen.asset import Material, Mesh, Part
from assetgen.effects import Plain
from assetgen.effects.push.effect import Interactor
from assetgen.meshes.heightfield import heightfield
from assetgen.meshes.placement import poses
from assetgen.renderer.layout import Placement
from assetgen.renderer.primitive import Primitive

# As shares of an interactor's radius.
_GIRTH, _HEIGHT = 0.23, 1.2


class Capsules(Primitive):
    def __init__(self) -> None:
        super().__init__(
            Placement(Part(_capsule(), Material(Plain(tint="#f0703c", roughness=0.45))))
        )
        self.shown: list[Interactor] = []
        self.upload()

    def place(self, interactors: Iterable[Interactor]) -> None:
        self.shown = [each for each in interactors if each.shown]
        if self.shown:
            at, scale = zip(*((each.position, each.radius) for each in self.shown), strict=True)
            self.poses = poses(at=at, scale=scale)
            rows = np.ascontiguousarray(self.poses[:, :3], np.float32)
            GL.glBindBuffer(GL.GL_ARRAY_BUFFER, self.pose_buffer)
            GL.glBufferData(GL.GL_ARRAY_BUFFER, rows.nbytes, rows, GL.GL_STREAM_DRAW)

    def draw(self, shadows: int) -> None:
        # The shadow map is fitted to the plants, and a capsule is taller.
        if shadows:
            GL.glEnable(GL.GL_DEPTH_CLAMP)
        super().draw(shadows)
        GL.glDisable(GL.GL_DEPTH_CLAMP)


def _capsule(rings: int = 10) -> Mesh:
    """A capsule that stands on the origin: a ball cut at its equator and pulled apart."""
    sheet = heightfield(np.zeros((2 * rings, 33)), 1, 1)
    row = np.rint(sheet.uvs[:, 1] * (2 * rings - 1))
    upper = row < rings
    turn, drop = 2 * np.pi * sheet.uvs[:, 0], (row - ~upper) * np.pi / (2 * rings - 2)
    outward = np.stack(
        [-np.sin(turn) * np.sin(drop), np.cos(drop), -np.cos(turn) * np.sin(drop)], axis=1
    )
    positions = outward * _GIRTH
    positions[:, 1] += np.where(upper, _HEIGHT - _GIRTH, _GIRTH)
    return Mesh(positions, sheet.triangles, outward)
