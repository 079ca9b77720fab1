"""Shader programs: includes, uniforms declared from parameters, and errors that are not hidden."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from OpenGL import GL

from assetgen import effects
from assetgen.effects.uniforms import glsl_declarations
from assetgen.renderer.gpu import GpuTexture
from assetgen.renderer.view import MODES

FOLDER = Path(__file__).with_name("shaders")

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
_VECTOR_SETTERS = {
    GL.GL_FLOAT: GL.glUniform1fv,
    GL.GL_FLOAT_VEC2: GL.glUniform2fv,
    GL.GL_FLOAT_VEC3: GL.glUniform3fv,
    GL.GL_FLOAT_VEC4: GL.glUniform4fv,
}


def _source(file: str, defines: tuple[str, ...]) -> str:
    included = set()

    def expand(name: str) -> str:
        if name in included:
            return ""
        included.add(name)
        path = effects.FOLDER.parent / name if name.startswith("effects/") else FOLDER / name
        return _INCLUDE.sub(lambda match: expand(match[1]), path.read_text("utf-8"))

    constants = [f"MODE_{mode.upper()} {index}" for index, mode in enumerate(MODES)]
    header = [f"#define {each}" for each in (*constants, *defines)]
    return "\n".join(["#version 410 core", *header, glsl_declarations(), expand(file)])


class Program:
    def __init__(self, vertex: str, fragment: str, defines: tuple[str, ...]) -> None:
        self.id = GL.glCreateProgram()
        for kind, file in ((GL.GL_VERTEX_SHADER, vertex), (GL.GL_FRAGMENT_SHADER, fragment)):
            shader = GL.glCreateShader(kind)
            GL.glShaderSource(shader, _source(file, defines))
            GL.glCompileShader(shader)
            if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
                raise RuntimeError(f"{file}: {GL.glGetShaderInfoLog(shader).decode()}")
            GL.glAttachShader(self.id, shader)
            GL.glDeleteShader(shader)
        self.link()

    def link(self) -> None:
        GL.glLinkProgram(self.id)
        if not GL.glGetProgramiv(self.id, GL.GL_LINK_STATUS):
            raise RuntimeError(GL.glGetProgramInfoLog(self.id).decode())
        self._held: dict[str, object] = {}
        self.uniforms: dict[str, tuple[int, int, int]] = {}
        for index in range(GL.glGetProgramiv(self.id, GL.GL_ACTIVE_UNIFORMS)):
            name, count, kind = GL.glGetActiveUniform(self.id, index)
            name = bytes(name).decode().rstrip("\0").removesuffix("[0]")
            self.uniforms[name] = GL.glGetUniformLocation(self.id, name), int(count), int(kind)

    def use(self, values: Mapping[str, Any]) -> None:
        """Binds it and sets every uniform that it reads. A missing value is a KeyError."""
        GL.glUseProgram(self.id)
        unit = 0
        for name, (location, count, kind) in self.uniforms.items():
            value = values[name]
            if isinstance(value, GpuTexture):
                value.bind(unit)
                value, unit = unit, unit + 1
            # Each call through PyOpenGL costs microseconds, and few values change between frames.
            held = value if type(value) in (int, float, tuple) else np.asarray(value).tobytes()
            if self._held.get(name) == held:
                continue
            self._held[name] = held
            if kind == GL.GL_FLOAT_MAT4:
                GL.glUniformMatrix4fv(location, count, True, np.asarray(value, np.float32))
            elif kind in _VECTOR_SETTERS:
                _VECTOR_SETTERS[kind](location, count, np.array(value, np.float32, ndmin=1))
            else:
                GL.glUniform1i(location, int(value))

    def delete(self) -> None:
        GL.glDeleteProgram(self.id)
