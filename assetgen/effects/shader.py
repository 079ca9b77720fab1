"""A material's effects as GLSL, up to lighting. The preview and every engine start from this.

A target writes, in this order: its declarations of `Shader.uniforms`, `struct Screen`,
`Shader.before_hooks`, its hooks, `Shader.after_hooks`, and entry points that call `start_vertex`,
`move_vertex` and `shade_surface` and light the result. The hooks are those of `wind/plant.glsl` if
the shader has wind, and those with `look_behind` and `screen_point` if it reads the scene.
"""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from string import Template
from typing import Literal, Self, TypeAlias

from assetgen.effects import Wind
from assetgen.effects.attributes import ATTRIBUTES
from assetgen.effects.effect import (
    MATHS_FILE,
    STOCK_FOLDER,
    Effect,
    Lighting,
    Source,
    stock_sources,
)
from assetgen.effects.shelter.effect import Shelter
from assetgen.effects.uniforms import SHARED_UNIFORMS, Sampler, Uniform, uniforms_declared

Stage: TypeAlias = Literal["vertex", "fragment", "both"]

_MATHS_FOLDERS = sorted(file.parent.name for file in STOCK_FOLDER.glob(f"*/{MATHS_FILE}"))
_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_DEFINITION = re.compile(r"^\s*\w+\s+(\w+)\s*\([^()]*\)\s*\{", re.MULTILINE)


@dataclass(frozen=True)
class Shader:
    """What decides a material's code and render state. Controls' values are not part of it."""

    effects: tuple[type[Effect], ...]
    """The surface, its layers, and then the wind."""
    blend: bool = False
    cut_out: bool = False
    two_sided: bool = False

    @classmethod
    def of(cls, effects: tuple[Effect, ...], texture_has_alpha: bool) -> Self:
        def wanted(trait: str) -> bool:
            return any(effect.trait(trait) for effect in effects)

        cut_out = wanted("cut_out") or (texture_has_alpha and wanted("texture_cuts_out"))
        return cls(tuple(map(type, effects)), wanted("blend"), cut_out, wanted("two_sided"))

    @property
    def name(self) -> str:
        """Such as `foliage_wind`. Only ASCII letters, digits and underscores."""
        return "_".join(effect.group for effect in self.effects)

    @property
    def lighting(self) -> Lighting:
        return self.effects[0].traits.lighting

    @property
    def reads_scene(self) -> bool:
        return any(effect.traits.reads_scene for effect in self.effects)

    @property
    def has_wind(self) -> bool:
        return Wind in self.effects

    @property
    def is_stock(self) -> bool:
        return all(effect.own_sources is None for effect in self.effects)

    @property
    def is_standard(self) -> bool:
        """Whether an engine's own glTF material can do the surface stage."""
        usual = self.lighting == "solid" and not (self.blend or self.cut_out)
        return usual and all(effect.traits.standard for effect in self._with_stage("surface"))

    @property
    def moves_vertices(self) -> bool:
        return bool(self._with_stage("vertex"))

    @property
    def is_animated(self) -> bool:
        """Whether an effect other than the wind reads the clock."""
        own = (each for effect in self.effects if effect is not Wind for each in effect.sources())
        return any(re.search(r"\.seconds\b", code_of(source)) for source in own)

    @property
    def uniforms(self) -> tuple[Uniform | Sampler, ...]:
        """Those that its code reads: its effects' own, and then the shared and scene-wide ones."""
        return _uniforms_read(self)

    def before_hooks(self, stage: Stage = "both") -> list[Source]:
        """The pure maths that the stages call, and the interface."""
        hooks = [common("push_hooks")] * self.reads_scene
        called = set().union(*map(_called_in, (*hooks, *self.after_hooks(stage))))
        maths = [stock_sources(folder)[0] for folder in _MATHS_FOLDERS]
        return [*(each for each in maths if called & functions_in(each)), interface()]

    def after_hooks(self, stage: Stage = "both") -> list[Source]:
        """The stages, and the functions that call them in order. `both` is for one-file shaders."""
        sources, calls = [], []
        if stage == "vertex":
            sources += [common("vertex_only"), common("bump")]
        else:
            sources += [common("bump"), common("surface")] + [common("cut_out")] * self.cut_out
            if self.lighting in ("leaf", "water"):
                sources.append(common(f"{self.lighting}_lighting"))
        moving = self._with_stage("vertex") if stage != "fragment" else []
        shading = self._with_stage("surface") if stage != "vertex" else []
        if stage != "fragment":
            sources += stock_sources("field")[1:]
            # The wind works from the shape at rest, so only what makes that shape goes before it.
            moving.sort(key=lambda effect: (not effect.traits.before_wind, effect is not Wind))
            # The shelter gives `local` to the surface stage in another space than the others read.
            moving.sort(key=lambda effect: effect is Shelter)
            steps = "".join(f"    if (!v.culled) {each.group}_vertex(v);\n" for each in moving)
            calls.append(f"void move_vertex(inout Vertex v) {{\n{steps}}}\n")
        if stage != "vertex":
            steps = "".join(f"    {effect.group}_surface(f, s);\n" for effect in shading)
            start = "Surface shade_surface(Fragment f) {\n    Surface s = start_surface(f);\n"
            calls.append(f"{start}{steps}    return s;\n}}\n")
        for effect in dict.fromkeys([*moving, *shading]):
            sources += (each for each in effect.sources() if each.name != f"{effect.group}.glsl")
        return [*sources, Source("stages/calls.glsl", "\n".join(calls))]

    def _with_stage(self, stage: str) -> list[type[Effect]]:
        return [effect for effect in self.effects if has_stage(effect, stage)]


@lru_cache(256)
def _uniforms_read(shader: Shader) -> tuple[Uniform | Sampler, ...]:
    read = set(re.findall(r"\bu_\w+", "".join(map(code_of, shader.after_hooks()))))
    own = (each for effect in shader.effects for each in uniforms_declared(effect))
    return tuple(each for each in (*own, *SHARED_UNIFORMS) if each.name in read)


@lru_cache(256)
def _called_in(source: Source) -> set[str]:
    return set(re.findall(r"\b\w+(?=\s*\()", code_of(source)))


def has_stage(effect: type[Effect], stage: str) -> bool:
    """Whether its GLSL defines NAME_vertex, or NAME_surface."""
    return any(f"{effect.group}_{stage}" in functions_in(each) for each in effect.sources())


@lru_cache(256)
def code_of(source: Source) -> str:
    """Without comments, and with every line where it was."""

    def gap(comment: re.Match[str]) -> str:
        # Like a space, a block comment parts the words on either side.
        return "\n" * comment[0].count("\n") or " " * comment[0].startswith("/*")

    return _COMMENT.sub(gap, source.text)


@lru_cache(256)
def functions_in(source: Source) -> set[str]:
    return set(_DEFINITION.findall(code_of(source)))


def joined(sources: list[Source]) -> str:
    return "\n".join(source.text for source in sources)


def common(name: str) -> Source:
    return next(each for each in stock_sources("common") if each.name == f"stages/{name}.glsl")


@cache
def interface() -> Source:
    """The structs that stages work on, with a member for each attribute."""
    channels = [f"{vector}.{part}" for vector in ("near", "middle", "far") for part in "xyzw"]
    members, reads = [], []
    for name, attribute in ATTRIBUTES.items():
        members.append(f"    {attribute.glsl_type} {name};  // {attribute.help}")
        parts = ", ".join(channels[channel] for channel in attribute.channels)
        reads.append(f"    v.{name} = {attribute.glsl_type}({parts});")
    source = common("interface")
    text = Template(source.text).substitute(members="\n".join(members), reads="\n".join(reads))
    return Source(source.name, text)
