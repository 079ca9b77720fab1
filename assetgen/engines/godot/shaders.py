"""Godot's shader for any material. Stock code is included from the shared folder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from string import Template

from assetgen.asset.sky import SKY_OF_UNIFORMS, SKY_UNIFORMS
from assetgen.effects import ENGINE_LOOP_SECONDS, STOCK_EFFECTS, Effect, Wind
from assetgen.effects.effect import Source
from assetgen.effects.shader import Shader
from assetgen.effects.uniforms import Sampler, Uniform
from assetgen.engines.godot.text import as_picked
from assetgen.engines.sky import prefixed, sky_functions

SKY_SHADER = "shaders/sky.gdshader"
SKY_INCLUDES = "include/godot/colour.gdshaderinc", "include/godot/sky.gdshaderinc"
_TEMPLATES = Path(__file__).with_name("templates")
_SMOOTH_MODES = "alpha_to_coverage_and_one, depth_prepass_alpha, depth_draw_always"
_LIGHTING_MODES = {"leaf": ["specular_disabled"], "unlit": ["unshaded"]}


@dataclass(frozen=True)
class Variant:
    """All that Godot fixes when it compiles a shader."""

    shader: Shader
    """It is two-sided only if its back faces are not culled."""
    clamps: bool
    """The material's texture does not tile."""

    @property
    def states(self) -> list[str]:
        states = [each for each in ("blend", "cut_out", "two_sided") if getattr(self.shader, each)]
        return states + ["clamped"] * self.clamps

    @property
    def file(self) -> str:
        # No effect's name has a hyphen or a dot, so no two variants have one file.
        effects = "-".join(effect.group for effect in self.shader.effects)
        return ".".join([effects, *self.states, "gdshader"])


def shared_shaders() -> dict[str, bytes]:
    """By their paths in the shared folder, with their includes."""
    files = {path: source.text for source, path in _includes().items()}
    files |= {f"shaders/{each.file}": shader_code(each, "..") for each in stock_variants()}
    files[SKY_SHADER] = (_TEMPLATES / "sky.gdshader").read_text("utf-8")
    return {path: text.encode() for path, text in files.items()}


def shader_code(variant: Variant, shared_path: str) -> str:
    """`shared_path` leads from the shader's own folder to the shared one."""
    shader, includes = variant.shader, _includes()
    modes = ["skip_vertex_transform", *_LIGHTING_MODES.get(shader.lighting, [])]
    modes += ["cull_disabled"] * shader.two_sided
    modes += ["depth_draw_always"] * (shader.reads_scene and not shader.blend)
    lines = ["shader_type spatial;", f"render_mode {', '.join(modes)};", ""]
    if shader.cut_out and not (shader.blend or shader.reads_scene):
        # views.gd defines this while MSAA is on.
        lines += ["#ifdef SMOOTH_EDGES", f"render_mode {_SMOOTH_MODES};", "#endif"]
    switches = {"BLEND": shader.blend, "CUT_OUT": shader.cut_out, "READS_SCENE": shader.reads_scene}
    lines += [f"#define {name}" for name, is_on in switches.items() if is_on]
    lines.append(f"const float LOOP_SECONDS = {ENGINE_LOOP_SECONDS};")
    lines += [
        _declared(each, repeats=not (variant.clamps and each.name == "u_texture"))
        for each in shader.uniforms
        if each.scene_wide or not each.group
    ]
    lines += [
        f'#include "{shared_path}/{includes[source]}"' if source in includes else source.text
        for source in _sources(shader)
    ]
    return "\n".join([*lines, ""])


def includes_of(shader: Shader) -> list[str]:
    """By their paths in the shared folder."""
    return [_includes()[source] for source in _sources(shader) if source in _includes()]


@cache
def stock_variants() -> tuple[Variant, ...]:
    """Each stock surface alone, with and without wind, in every state that it can have."""
    surfaces = (effect for effect in STOCK_EFFECTS.values() if effect is not Wind)
    return tuple(
        Variant(replace(shader, effects=(surface, *wind)), clamps)
        for surface in surfaces
        for shader, wind, clamps in product(_states(surface), [(), (Wind,)], [False, True])
    )


def _states(surface: type[Effect]) -> list[Shader]:
    """From each setting of the controls that its traits name."""
    traits = surface.traits
    switches = (traits.blend, traits.cut_out, traits.two_sided, traits.flips_back_normals)
    controls = sorted({each.removeprefix("not ") for each in switches if isinstance(each, str)})
    found = []
    for has_alpha, *values in product([False, True], repeat=1 + len(controls)):
        effect = surface(**dict(zip(controls, values, strict=True)))
        shader = Shader.of((effect,), has_alpha)
        # Otherwise the mesh has copies of its back faces.
        flips = effect.trait("flips_back_normals")
        found.append(replace(shader, two_sided=shader.two_sided and flips))
    return [*dict.fromkeys(found)]


@cache
def _includes() -> dict[Source, str]:
    """The path of each source that is the same in every stock shader that has it."""
    named: dict[str, set[Source]] = {}
    for shader in dict.fromkeys(each.shader for each in stock_variants()):
        for source in _sources(shader):
            named.setdefault(source.name.removesuffix(".glsl"), set()).add(source)
    return {
        sources.pop(): f"include/{name}.gdshaderinc"
        for name, sources in named.items()
        if len(sources) == 1
    }


def _sources(shader: Shader) -> Iterator[Source]:
    own = [each for each in shader.uniforms if not each.scene_wide]
    for group in (effect.group for effect in shader.effects):
        declared = "".join(f"{_declared(each)}\n" for each in own if each.group == group)
        yield Source(f"uniforms/{group}", declared)
    yield from map(_template, ("colour", "screen"))
    yield from shader.before_hooks()
    yield from map(_template, ["push"] * (shader.has_wind or shader.reads_scene))
    yield from map(_template, ["behind"] * shader.reads_scene)
    for source in shader.after_hooks():
        yield Source(source.name, _reading_linear(source.text, shader.uniforms))
    yield from (_template("vertex"), _sky(), _template("lights"))
    lighting, surface = _template(shader.lighting), _template("fragment").text
    surface += _template("own_light").text
    yield Source(lighting.name, Template(lighting.text).substitute(surface=surface))


@cache
def _sky() -> Source:
    """views.gd defines OWN_LIGHT while a level has our environment."""
    uniforms = "".join(f"uniform {kind} {name};\n" for name, kind in SKY_UNIFORMS.items())
    code = f"{uniforms}#define SKY {prefixed(SKY_OF_UNIFORMS)}\n{sky_functions()}"
    return Source("godot/sky", f"#ifdef OWN_LIGHT\n{code}#endif\n")


@cache
def _template(name: str) -> Source:
    return Source(f"godot/{name}", (_TEMPLATES / f"{name}.gdshaderinc").read_text("utf-8"))


def _reading_linear(source: str, uniforms: tuple[Uniform | Sampler, ...]) -> str:
    """With `from_godot` round each read of a colour or a colour texture."""
    for each in uniforms:
        if each.name not in source:
            continue
        if isinstance(each, Uniform) and each.is_colour:
            source = re.sub(rf"\b{each.name}\b", r"from_godot(\g<0>)", source)
        elif isinstance(each, Sampler) and each.srgb:
            call = rf"\b(texture|textureGrad|textureLod|texelFetch)\s*\(\s*{each.name}\b"
            for read in reversed([*re.finditer(call, source)]):
                start, end = read.start(), _end_of_call(source, read.end())
                source = f"{source[:start]}from_godot({source[start:end]}){source[end:]}"
    return source


def _end_of_call(source: str, inside: int) -> int:
    depth = 1
    for bracket in re.finditer(r"[()]", source[inside:]):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return inside + bracket.end()
    return inside


def _declared(each: Uniform | Sampler, repeats: bool = True) -> str:
    if isinstance(each, Sampler):
        hints = ["source_color"] * each.srgb + ["filter_linear_mipmap"]
        hints.append("repeat_enable" if repeats else "repeat_disable")
        return f"uniform sampler2D {each.name} : {', '.join(hints)};"
    hint, default = "", str(each.default).lower()
    if each.type.startswith("vec"):
        numbers = as_picked(each.default) if each.is_colour else each.default
        default = f"{each.type}{tuple(map(float, numbers))}"
        hint = " : source_color" * each.is_colour
    elif each.low is not None and each.high is not None:
        number = type(each.default)
        hint = f" : hint_range({number(each.low)}, {number(each.high)})"
    # The inspector shows this comment, which a user's help must not end.
    tooltip = " ".join(each.help.split()).replace("*/", "* /")
    return f"/** {tooltip} */\nuniform {each.type} {each.name}{hint} = {default};"
