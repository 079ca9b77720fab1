"""A placement as a pyrender primitive, with attributes at fixed locations and room for wind data."""

import ctypes
from functools import cache
from typing import Any

import numpy as np
import pyrender
from OpenGL import GL

from assetgen.asset import Sway, Texture
from assetgen.core.arrays import Array
from assetgen.effects import Foliage, Water
from assetgen.effects.uniforms import uniforms_of
from assetgen.images.filters.alpha_gain import alpha_gain
from assetgen.renderer.layout import Placement

# Floats in each attribute, in the order of their locations in mesh.vert.
VERTEX_LAYOUT, _INSTANCE_LAYOUT = (3, 3, 2, 4, 4), (4, 4, 4)
_TINT_LOCATION, _LAYERS_LOCATION = 8, 9


@cache
def _solid(*rgb: float) -> Texture:
    return Texture(np.array([[rgb]]), "mask", tiles=True, bits=16)


class Primitive(pyrender.Primitive):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement.part.mesh.positions, poses=placement.poses)
        self.retune(placement)

    def retune(self, placement: Placement) -> None:
        """Takes the material of a placement with the same mesh and poses."""
        self.placement, material = placement, placement.part.material
        surface, sway = material.surface, placement.part.mesh.sway
        self.shader = f"{surface.group}.frag"
        wanted = {
            "WIND": material.wind,
            "LAYERED": material.wind and sway and sway.layered,
            "WATER": placement.is_water,
            "TINTED": placement.part.mesh.tints is not None,
            "NORMAL_MAP": material.normal_map,
            "CUT_OUT": material.texture and material.texture.alpha is not None,
        }
        self.defines = tuple(name for name, on in wanted.items() if on)
        lines_only = getattr(surface, "transparent", False)
        self.two_sided = isinstance(surface, Foliage | Water) or lines_only
        self.casts_shadows = placement.casts_shadows and material.casts_shadows
        self.maps = {
            "u_texture": material.texture or _solid(1.0, 1.0, 1.0),
            "u_normal_map": material.normal_map or _solid(0.5, 0.5, 1.0),
        } | {
            f"u_{surface.group}_{slot}": material.maps.get(slot) or _solid(*each.empty)
            for slot, each in surface.slots.items()
        }
        self.uniforms: dict[str, Any] = {}
        for effect in material.effects:
            self.uniforms |= uniforms_of(effect)
        if isinstance(surface, Foliage):
            self.uniforms["u_alpha_gain"] = alpha_gain(material.texture, surface.alpha_clip)

    def _vertices(self) -> Array:
        mesh = self.placement.part.mesh
        sway = mesh.sway.packed() if mesh.sway else np.zeros((len(mesh.uvs), 2 * Sway.UV_SETS))
        columns = [mesh.positions, mesh.normals, mesh.uvs, sway[:, : 2 * Sway.UV_SETS]]
        return np.hstack(columns, dtype=np.float32)

    def _optional_attributes(self, copies: int = 1) -> None:
        mesh = self.placement.part.mesh
        if mesh.tints is not None:
            self._attributes(np.tile(mesh.tints, (copies, 1)), (3,), _TINT_LOCATION, divisor=0)
        if mesh.sway and mesh.sway.layered:
            layers = np.tile(mesh.sway.packed()[:, 2 * Sway.UV_SETS :], (copies, 1))
            self._attributes(np.ascontiguousarray(layers), (4,), _LAYERS_LOCATION, divisor=0)

    def _add_to_context(self) -> None:
        self._vaid = GL.glGenVertexArrays(1)
        GL.glBindVertexArray(self._vaid)
        self._attributes(self._vertices(), VERTEX_LAYOUT, first=0, divisor=0)
        rows = np.ascontiguousarray(self.poses[:, :3])
        self._attributes(rows, _INSTANCE_LAYOUT, first=len(VERTEX_LAYOUT), divisor=1)
        self._optional_attributes()
        self._upload(GL.GL_ELEMENT_ARRAY_BUFFER, self.placement.part.mesh.triangles)
        GL.glBindVertexArray(0)

    def _upload(self, target: int, data: Array) -> None:
        self._buffers.append(GL.glGenBuffers(1))
        GL.glBindBuffer(target, self._buffers[-1])
        GL.glBufferData(target, data.nbytes, data, GL.GL_STATIC_DRAW)

    def _attributes(self, data: Array, layout: tuple[int, ...], first: int, divisor: int) -> None:
        self._upload(GL.GL_ARRAY_BUFFER, data)
        for index, width in enumerate(layout):
            offset = ctypes.c_void_p(4 * sum(layout[:index]))
            GL.glEnableVertexAttribArray(first + index)
            GL.glVertexAttribPointer(
                first + index, width, GL.GL_FLOAT, False, 4 * sum(layout), offset
            )
            GL.glVertexAttribDivisor(first + index, divisor)

    @property
    def triangles(self) -> int:
        return len(self.placement.part.mesh.triangles) * len(self.poses)

    def draw(self, shadows: bool) -> None:
        self._bind()
        count = self.placement.part.mesh.triangles.size
        GL.glDrawElementsInstanced(
            GL.GL_TRIANGLES, count, GL.GL_UNSIGNED_INT, None, len(self.poses)
        )
