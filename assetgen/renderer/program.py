"""A linked shader program, and the GL state that draws have in common."""

from collections.abc import Mapping

from OpenGL import GL

from assetgen.effects import Ground
from assetgen.effects.shader import Shader
from assetgen.renderer import shader_errors, unchecked
from assetgen.renderer.blocks import BINDINGS
from assetgen.renderer.gpu import GpuTexture
from assetgen.renderer.sources import assembled

# These keep their texture units from one program to the next. Unit 0 is for making textures.
_FIXED_UNITS = (
    *("u_shadow_map", "u_wind_map", "u_trail_map", "u_records", "u_texture", "u_normal_map"),
    *(f"u_ground_{slot}" for slot in Ground.slots),
)
_COMPUTE_EXTENSIONS = {
    b"GL_ARB_base_instance",
    b"GL_ARB_compute_shader",
    b"GL_ARB_multi_draw_indirect",
    b"GL_ARB_shader_image_load_store",
    b"GL_ARB_shader_storage_buffer_object",
}


def can_compute() -> bool:
    """Whether the current context has compute shaders, which those of macOS lack.

    Its version does not tell: NVIDIA's driver gives the one that was asked for.
    """
    count = GL.glGetIntegerv(GL.GL_NUM_EXTENSIONS)
    return {GL.glGetStringi(GL.GL_EXTENSIONS, n) for n in range(count)} >= _COMPUTE_EXTENSIONS


class Program:
    def __init__(
        self,
        vertex: str | None,
        fragment: str,
        defines: tuple[str, ...] = (),
        shader: Shader | None = None,
    ) -> None:
        """From two templates in `shaders`, and the effects that they include.

        Without the first, the second is compiled as a compute shader.
        """
        self.shader = shader
        self.id = GL.glCreateProgram()
        try:
            if vertex:
                self._compile(GL.GL_VERTEX_SHADER, vertex, defines)
                self._compile(GL.GL_FRAGMENT_SHADER, fragment, defines)
            else:
                self._compile(GL.GL_COMPUTE_SHADER, fragment, (*defines, "COMPUTE"))
            self.link()
        except BaseException:
            self.delete()
            raise

    def _compile(self, kind: int, template: str, defines: tuple[str, ...]) -> None:
        pieces = assembled(template, defines, self.shader)
        stage = GL.glCreateShader(kind)
        GL.glAttachShader(self.id, stage)
        # It now lives as long as the program does.
        GL.glDeleteShader(stage)
        text = shader_errors.numbered(pieces, 430 if kind == GL.GL_COMPUTE_SHADER else 410)
        GL.glShaderSource(stage, text.encode("ascii", "replace"))
        GL.glCompileShader(stage)
        if not GL.glGetShaderiv(stage, GL.GL_COMPILE_STATUS):
            log = GL.glGetShaderInfoLog(stage).decode(errors="replace")
            raise shader_errors.compile_error(log, pieces)

    def link(self) -> None:
        GL.glLinkProgram(self.id)
        if not GL.glGetProgramiv(self.id, GL.GL_LINK_STATUS):
            log = GL.glGetProgramInfoLog(self.id).decode(errors="replace")
            raise shader_errors.link_error(log, self.shader)
        for binding, name in enumerate(BINDINGS):
            if (index := GL.glGetUniformBlockIndex(self.id, name)) != GL.GL_INVALID_INDEX:
                GL.glUniformBlockBinding(self.id, index, binding)
        self.units: dict[str, int] = {}
        """The texture unit of each sampler that it reads."""
        order = list(_FIXED_UNITS)
        for index in range(GL.glGetProgramiv(self.id, GL.GL_ACTIVE_UNIFORMS)):
            name = bytes(GL.glGetActiveUniform(self.id, index)[0]).decode().rstrip("\0")
            # Members of blocks have no location, and all else but these is a sampler.
            if (
                name not in ("u_target", "u_batch")
                and (location := GL.glGetUniformLocation(self.id, name)) >= 0
            ):
                order += [name] * (name not in order)
                self.units[name] = 1 + order.index(name)
                GL.glProgramUniform1i(self.id, location, self.units[name])

    def delete(self) -> None:
        GL.glDeleteProgram(self.id)


class Programs:
    """Each program is compiled when it is first asked for."""

    def __init__(self) -> None:
        self.compiled: dict[tuple[object, ...], Program] = {}

    def get(
        self,
        vertex: str | None,
        fragment: str,
        defines: tuple[str, ...],
        shader: Shader | None = None,
    ) -> Program:
        key = (vertex, fragment, defines, shader)
        if not (program := self.compiled.get(key)):
            program = self.compiled[key] = Program(*key)
        return program

    def drop_unworn(self, worn: set[Shader]) -> None:
        """Each reload of a user's effect makes another shader."""
        for key, program in list(self.compiled.items()):
            if program.shader and not program.shader.is_stock and program.shader not in worn:
                self.compiled.pop(key).delete()

    def delete(self) -> None:
        while self.compiled:
            self.compiled.popitem()[1].delete()


class DrawState:
    """What is bound during one frame. Each call through PyOpenGL costs microseconds."""

    def __init__(self, textures: dict[str, GpuTexture]) -> None:
        self.textures = textures
        """Those that any program may read, by the names of their samplers."""
        self._program: Program | None = None
        self._own_textures: Mapping[str, GpuTexture] = {}
        self._bound: dict[int, GpuTexture] = {}
        self._culls: bool | None = None

    def use(self, program: Program, own_textures: Mapping[str, GpuTexture]) -> None:
        if program is not self._program:
            self._program = program
            unchecked.use_program(program.id)
        elif own_textures is self._own_textures:
            return
        self._own_textures, bound = own_textures, self._bound
        for name, unit in program.units.items():
            texture = own_textures.get(name) or self.textures[name]
            if bound.get(unit) is not texture:
                bound[unit] = texture
                texture.bind(unit)

    def cull_back_faces(self, culls: bool) -> None:
        if culls is not self._culls:
            self._culls = culls
            (GL.glEnable if culls else GL.glDisable)(GL.GL_CULL_FACE)
