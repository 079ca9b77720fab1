"""A placed part on the GPU: its vertex array, its material's values and its shader's switches."""

import ctypes
from functools import cache

import numpy as np
from OpenGL import GL

from assetgen.asset import Texture
from assetgen.core.arrays import Array
from assetgen.effects.attributes import CHANNELS
from assetgen.effects.uniforms import uniforms_of
from assetgen.images.filters.alpha_gain import alpha_gain
from assetgen.renderer import unchecked
from assetgen.renderer.adapter import BasePrimitive
from assetgen.renderer.blocks import BlockBuffer, material_block
from assetgen.renderer.layout import Placement
from assetgen.renderer.sources import samplers_of

# Floats in each attribute, in the order of their locations in mesh.vert.
VERTEX_LAYOUT, _POSE_LAYOUT = (3, 3, 2, 4, 4, 4), (4, 4, 4)
_TINT_LOCATION = 9
EVERY_PASS = -1


@cache
def _solid(*rgb: float) -> Texture:
    return Texture(np.array([[rgb]]), "mask", tiles=True, bits=16)


class Primitive(BasePrimitive):
    def __init__(self, placement: Placement) -> None:
        super().__init__(placement.part.mesh.positions, poses=placement.poses)
        self.values = BlockBuffer(material_block(placement.part.material.shader))
        self.shown_in = EVERY_PASS
        """A bit for each pass that draws it. The lowest is the picture's."""
        self.retune(placement)

    def retune(self, placement: Placement) -> None:
        """Takes the controls of a placement with the same mesh, poses and effects."""
        self.placement, mesh, material = placement, placement.part.mesh, placement.part.material
        self.shader = shader = material.shader
        self.triangles = len(mesh.triangles)
        self._probes = {
            mode: (f"PROBE {index}",)
            for effect in shader.effects
            for index, mode in enumerate(effect.traits.modes)
        }
        # The centre of an edge pixel may lie outside a card, and so in the atlas's next picture.
        # Moving the UV inside spoils its derivatives, which normal maps and other effects take.
        is_card = shader.cut_out or shader.lighting == "leaf" or shader.is_standard
        switches = {
            f"LIGHTING_{shader.lighting.upper()}": True,
            "WIND": shader.has_wind,
            "READS_SCENE": shader.reads_scene,
            "CUT_OUT": shader.cut_out,
            "BLEND": shader.blend,
            "LAYERED": mesh.layered,
            "TINTED": mesh.tints is not None,
            "NORMAL_MAP": material.normal_map,
            "UV_INSIDE": is_card and not material.normal_map,
        }
        self.defines = tuple(name for name, on in switches.items() if on)
        self.casts_shadows = placement.casts_shadows and material.casts_shadows
        self.reads_scene = shader.reads_scene
        self.moves = shader.has_wind or shader.is_animated
        reshaped = shader.moves_vertices or shader.cut_out
        self.shadow_moves = self.moves and reshaped
        is_opaque = shader.is_stock and not (shader.cut_out or shader.blend or shader.reads_scene)
        self.is_fixed_solid = is_opaque and not self.moves
        """Whether its bare triangles give its depth."""
        given = material.samplers
        self.maps = {
            each.name: given.get(each.name) or _solid(*each.empty) for each in samplers_of(shader)
        }
        for effect in material.effects:
            self.values.set(uniforms_of(effect))
        if shader.cut_out:
            self.values.set({"u_alpha_gain": alpha_gain(material.texture, material.alpha_clip)})

    def templates(self, mode: str, shadows: bool) -> tuple[str, tuple[str, ...]]:
        """The fragment shader for a mode or the shadow map, and the defines of both stages."""
        if shadows:
            return "mesh.frag", (*self.defines, "SHADOW_PASS")
        return "mesh.frag", self.defines + self._probes.get(mode, ())

    def fill_vertex_array(self) -> None:
        self.add_mesh(copies=1)
        rows = np.ascontiguousarray(self.poses[:, :3], np.float32)
        self.pose_buffer = self.add_attributes(rows, _POSE_LAYOUT, len(VERTEX_LAYOUT), divisor=1)

    def add_mesh(self, copies: int) -> None:
        """Uploads the vertices and triangles, so many times over."""
        mesh = self.placement.part.mesh
        channels = mesh.channels()
        lacking = np.zeros((len(channels), CHANNELS - channels.shape[1]))
        columns = [mesh.positions, mesh.normals, mesh.uvs, channels, lacking]
        one = np.hstack(columns, dtype=np.float32)
        vertices = self.add_attributes(np.tile(one, (copies, 1)), VERTEX_LAYOUT, first=0)
        offsets = np.arange(copies, dtype=np.uint32)[:, None, None] * len(one)
        corners = self.new_buffer(GL.GL_ELEMENT_ARRAY_BUFFER, mesh.triangles + offsets)
        self.mesh_buffers = [vertices, corners]
        if mesh.tints is not None:
            tints = np.tile(mesh.tints, (copies, 1))
            self.mesh_buffers.append(self.add_attributes(tints, (3,), _TINT_LOCATION))

    def add_attributes(
        self, data: Array, widths: tuple[int, ...], first: int, divisor: int = 0
    ) -> int:
        buffer = self.new_buffer(GL.GL_ARRAY_BUFFER, data)
        for index, width in enumerate(widths):
            offset = ctypes.c_void_p(4 * sum(widths[:index]))
            GL.glEnableVertexAttribArray(first + index)
            GL.glVertexAttribPointer(
                first + index, width, GL.GL_FLOAT, False, 4 * sum(widths), offset
            )
            GL.glVertexAttribDivisor(first + index, divisor)
        return buffer

    def release(self) -> None:
        self.values.delete()

    def copies(self, shadows: int) -> int:
        """How many this frame draws, in the shadow map or in the picture."""
        return self.shown_in >> shadows & 1 and len(self.poses)

    def draw(self, shadows: int) -> None:
        self.bind()
        self.draw_instances(3 * self.triangles, len(self.poses))

    def draw_instances(self, indices: int, instances: int) -> None:
        self.values.bind()
        unchecked.draw_instanced(GL.GL_TRIANGLES, indices, GL.GL_UNSIGNED_INT, 0, instances)
