"""Uniform blocks: their GLSL, their bytes in the std140 layout, and the buffers that hold them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from OpenGL import GL

from assetgen.asset.sky import SKY_UNIFORMS
from assetgen.core.arrays import Array
from assetgen.effects.push.effect import MAX_INTERACTORS
from assetgen.effects.shader import Shader
from assetgen.effects.uniforms import (
    SCENE_UNIFORMS,
    SHARED_UNIFORMS,
    WIND_TRAVEL,
    Uniform,
    uniforms_declared,
)
from assetgen.renderer import unchecked

BINDINGS = ("FrameBlock", "MaterialBlock", "FieldBlock", "FootprintBlock")
"""The blocks' names, in the order of their binding points."""
FOOTPRINTS_A_DRAW = 64
MOST_CASCADES = 3


class Member(NamedTuple):
    type: str
    name: str
    length: int = 0
    """Above 0, it is an array."""


class Block:
    def __init__(self, name: str, members: Iterable[Member]) -> None:
        self.name, self.members, self.binding = name, tuple(members), BINDINGS.index(name)

    @cached_property
    def glsl(self) -> str:
        lines = (f"    {kind} {name}{f'[{n}]' if n else ''};\n" for kind, name, n in self.members)
        return f"layout(std140, row_major) uniform {self.name} {{\n{''.join(lines)}}};\n"

    def storage(self) -> tuple[Array, dict[str, Array]]:
        """Zeroed words for the whole block, and a view into them for each member."""
        places, end = [], 0
        for kind, _, length in self.members:
            width = int(kind[-1]) if kind[-1].isdigit() else 1
            rows = 4 if kind == "mat4" else length
            alignment = 4 if rows or width > 2 else width
            start = end + -end % alignment
            end = start + (4 * rows or width)
            places.append((start, end, rows, width))
        words, views = np.zeros(end + -end % 4, np.float32), {}
        for (kind, name, _), (start, end, rows, width) in zip(self.members, places, strict=True):
            view = words[start:end].view(np.int32 if kind in ("int", "bool") else np.float32)
            if rows:
                view = view.reshape(rows, 4)[:, slice(width) if width > 1 else 0]
            views[name] = view
        return words, views


class BlockBuffer:
    """One set of a block's values. They go to the GPU when next bound, if they have changed."""

    def __init__(self, block: Block) -> None:
        self._binding = block.binding
        self._words, self._members = block.storage()
        self._id, self._uploaded, self._stale = 0, b"", True

    def set(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self._members[name][...] = value
        self._stale = self._words.tobytes() != self._uploaded

    @contextmanager
    def changed(self, values: Mapping[str, Any]) -> Iterator[None]:
        """Binds it with these values, and afterwards with those that it had."""
        before = {name: self._members[name].copy() for name in values}
        self.set(values)
        self.bind()
        yield
        self.set(before)
        self.bind()

    def bind(self) -> None:
        self._id = self._id or int(GL.glGenBuffers(1))
        unchecked.bind_buffer_base(GL.GL_UNIFORM_BUFFER, self._binding, self._id)
        if self._stale:
            self._uploaded, self._stale = self._words.tobytes(), False
            size = len(self._uploaded)
            GL.glBufferData(GL.GL_UNIFORM_BUFFER, size, self._uploaded, GL.GL_DYNAMIC_DRAW)

    def delete(self) -> None:
        """Frees the GPU's copy. Binding it again makes another."""
        if self._id:
            GL.glDeleteBuffers(1, [self._id])
        self._id, self._uploaded, self._stale = 0, b"", True


FRAME = Block(
    "FrameBlock",
    [
        Member("float", "u_time"),
        Member("float", "u_period"),
        Member("int", "u_mode"),
        Member("mat4", "u_view_projection"),
        Member("mat4", "u_camera_pose"),
        Member("vec2", "u_lens"),  # half the picture's width and height, a metre from the camera
        Member("vec2", "u_drawn_size"),  # in pixels, with any supersampling
        Member("vec2", "u_clip"),  # near and far
        Member("vec3", "u_centre"),  # of the subject
        Member("float", "u_span"),  # the subject's diagonal; the backdrop scales with it
        Member("float", "u_floor"),
        Member("vec3", "u_to_sun"),
        Member("vec3", "u_sunlight"),
        *(Member(kind, name) for name, kind in SKY_UNIFORMS.items()),
        Member("float", "u_contact"),
        Member("float", "u_shaft_strength"),
        Member("mat4", "u_shadow_matrix"),  # of the shadow map that is being drawn
        Member("mat4", "u_sun_view"),
        Member("int", "u_cascade_count"),
        Member("vec4", "u_cascade_scales", MOST_CASCADES),  # to -1..1; then a texel in metres
        Member("vec4", "u_cascade_centres", MOST_CASCADES),  # then a texel in -1..1
        Member("vec4", "u_cascade_places", MOST_CASCADES),  # in the texture: centre, half size
        Member("vec4", "u_interactors", MAX_INTERACTORS),  # centre, radius
        Member("float", "u_interactor_powers", MAX_INTERACTORS),
        Member("int", "u_interactor_count"),
        Member("vec3", "u_pushed_box", 2),  # round all that interactors and trails reach
        Member("vec3", "u_trail_square"),  # corner, side
        *(Member(each.type, each.name) for each in (*SCENE_UNIFORMS, WIND_TRAVEL)),
    ],
)
FIELD = Block(
    "FieldBlock",
    [
        Member("vec2", "u_field_levels"),  # the one being drawn, and the last; 0, 0 for no choice
        Member("vec2", "u_field_kept"),  # the least and the most
        Member("vec3", "u_field_distances"),  # detail, fine, shadow
        Member("float", "u_field_fullness"),  # makes up for the area that a coarse blade lacks
        Member("vec2", "u_field_plant"),  # leaf area, height
        Member("vec2", "u_field_ends"),  # of the copies of the first rank and the last
    ],
)
# Two for each: centre and radius; then power, how far risen, clearance and 0.
FOOTPRINTS = Block("FootprintBlock", [Member("vec4", "u_footprints", 2 * FOOTPRINTS_A_DRAW)])


def material_block(shader: Shader) -> Block:
    """A block of all the effects' controls, read or not, so that editing GLSL moves none."""
    own = (each for effect in shader.effects for each in uniforms_declared(effect))
    values = (each for each in (*own, *SHARED_UNIFORMS) if isinstance(each, Uniform))
    members = (Member(each.type, each.name) for each in values if not each.scene_wide)
    return Block("MaterialBlock", members)
