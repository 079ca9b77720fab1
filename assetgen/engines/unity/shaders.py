"""A `Shader` as ShaderLab, and the package's HLSL that is generated from the effects' GLSL."""

from functools import cache
from pathlib import Path, PurePosixPath
from string import Template
from textwrap import indent

import numpy as np

from assetgen.core import colours
from assetgen.effects import ENGINE_LOOP_SECONDS, STOCK_EFFECTS, Effect, Wind
from assetgen.effects.effect import MATHS_FILE, STOCK_FOLDER, Source, stock_sources
from assetgen.effects.mistakes import require_hlsl
from assetgen.effects.shader import Shader, interface, joined
from assetgen.effects.uniforms import SHARED_UNIFORMS, Sampler, Uniform, uniforms_declared

INSTALLED = "Packages/com.assetgen.urp/Shaders"
BUILT_IN_TEXTURES: dict[tuple[float, ...], str] = {
    (1, 1, 1): "white",
    (0, 0, 0): "black",
    (0.5, 0.5, 0.5): "linearGrey",
    (0.5, 0.5, 1): "bump",
}

_OWN_FOLDER = "unity_shaders"
_SWITCHES = (
    Uniform("_Sways", "", "bool", False, "The wind moves it"),
    Uniform("_WindmapSet", "", "int", 1, "The UV set of the windmap", 1, 2),
    Uniform("_DataSets", "", "int", 0, "UV sets from the windmap's on; 0 for the wind's", 0, 6),
    Uniform("_Layered", "", "bool", False, "The mesh has layered wind"),
    Uniform("_Blades", "", "bool", False, "A field may widen the mesh"),
    Uniform("_VertexTint", "", "bool", False, "Vertex colours are a tint"),
)
_CUT_OUT = Uniform("_CutOut", "", "bool", True, "Pixels below the alpha clip are not drawn")
_VARIANTS = """\
#pragma target 3.5
#pragma target 4.5 ASSETGEN_FIELD
#pragma multi_compile_local_vertex _ ASSETGEN_FIELD
#pragma multi_compile_instancing"""


def package_files() -> dict[str, str]:
    """By their paths in the package's `Shaders` folder."""
    maths = sorted(file.parent.name for file in STOCK_FOLDER.glob(f"*/{MATHS_FILE}"))
    scene = "".join(
        _declaration(each) + _typed(each) for each in SHARED_UNIFORMS if each.scene_wide
    )
    files = {
        "Prelude.hlsl": (STOCK_FOLDER / "prelude.hlsl").read_text("utf-8"),
        "Maths.hlsl": joined([stock_sources(folder)[0] for folder in maths]),
        "Scene.hlsl": f"{scene}static const float AssetgenPeriod = {ENGINE_LOOP_SECONDS};\n",
        "GraphControls.hlsl": "".join(
            f"static float {each.name} = {each.default:f};\n"
            for each in uniforms_declared(Wind)
            if isinstance(each, Uniform)
        ),
    }
    files |= {path: source.text for source, path in _package_sources().items()}
    return files | {f"{_title(each)}.shader": _shader_lab(each) for each in _package_shaders()}


def shader_for(shader: Shader) -> tuple[str, dict[str, str]]:
    """The name of a shader in the package, or else a path and the files to put in the bundle."""
    shader = _switchable(shader)
    if shader in _package_shaders():
        return f"assetgen/{_title(shader)}", {}
    path = f"{_OWN_FOLDER}/{_title(shader)}.shader"
    own = _own_sources(shader).items()
    for source, _ in own:
        require_hlsl(source)
    files = {f"{_OWN_FOLDER}/{name}": source.text for source, name in own}
    return path, files | {path: _shader_lab(shader)}


def _switchable(shader: Shader) -> Shader:
    """The shader that draws every material with these effects, in any wind and render state."""
    effects: tuple[type[Effect], ...] = (
        *(each for each in shader.effects if each is not Wind),
        Wind,
    )
    cuts = any(each.traits.cut_out or each.traits.texture_cuts_out for each in effects)
    return Shader(effects, cut_out=cuts)


@cache
def _package_shaders() -> list[Shader]:
    return [_switchable(Shader((each,))) for each in STOCK_EFFECTS.values() if each is not Wind]


@cache
def _package_sources() -> dict[Source, str]:
    stages = (source for each in _package_shaders() for source in each.after_hooks()[:-1])
    return {
        source: f"Stages/{PurePosixPath(source.name).stem}.hlsl"
        for source in (interface(), *stages)
    }


def _own_sources(shader: Shader) -> dict[Source, str]:
    """Users' files stay files, so that errors name their lines and no text can end a block."""
    return {
        source: f"{effect.group}/{PurePosixPath(source.name).stem}.hlsl"
        for effect in shader.effects
        for source in effect.own_sources or ()
    }


def _title(shader: Shader) -> str:
    # A name has no double underscore, so two lists of effects never share a title.
    return "__".join(each.group for each in shader.effects if each is not Wind).capitalize()


def _shader_lab(shader: Shader) -> str:
    # Controls that only a bake or a trait reads are left out.
    uniforms = [each for each in shader.uniforms if not each.scene_wide]
    uniforms.sort(key=lambda each: (isinstance(each, Uniform), each.group == Wind.group))
    uniforms += [*_SWITCHES, *[_CUT_OUT] * shader.cut_out]
    passes = ["shadow_pass"] * all(each.traits.casts_shadows for each in shader.effects)
    # What reads the depth texture must stay out of it.
    passes += ["depth_passes"] * (not shader.reads_scene)
    variants = indent(_VARIANTS, " " * 12)
    queue = "AlphaTest" if shader.cut_out else "Geometry"
    return _template("surface").substitute(
        name=f"assetgen/{'' if shader in _package_shaders() else 'Bundles/'}{_title(shader)}",
        properties=indent("\n".join(map(_property, uniforms)), " " * 8),
        queue="Transparent-100" if shader.reads_scene else queue,
        code=indent(_code(shader, uniforms), " " * 8),
        variants=variants,
        passes="".join(_template(each).substitute(variants=variants) for each in passes).rstrip(),
    )


def _code(shader: Shader, uniforms: list[Uniform | Sampler]) -> str:
    def included(*paths: str) -> list[str]:
        return [f'#include "{INSTALLED}/{path}"\n' for path in paths]

    package, own = _package_sources(), _own_sources(shader)
    *stages, calls = shader.after_hooks()
    lines = [*included("Plant.hlsl"), "CBUFFER_START(UnityPerMaterial)\n", "float _ZWrite;\n"]
    lines += [
        *(_declaration(each) for each in uniforms if isinstance(each, Uniform)),
        "CBUFFER_END\n",
    ]
    lines += (_declaration(each) for each in uniforms if isinstance(each, Sampler))
    lines += [*map(_typed, uniforms), "#define ASSETGEN_CUT_OUT\n" * shader.cut_out]
    lines += included(package[interface()], *["Behind.hlsl"] * shader.reads_scene)
    for source in stages:
        lines += [f'#include "{own[source]}"\n'] if source in own else included(package[source])
    lines += [*included("WindSwitch.hlsl"), calls.text]
    lighting = f"Lighting/{shader.lighting.title()}.hlsl"
    lines += included("Vertex.hlsl", "LightingInput.hlsl", lighting, "Fragment.hlsl")
    return "".join(lines).rstrip()


def _template(name: str) -> Template:
    return Template(Path(__file__).with_name(f"{name}.shader").read_text("utf-8"))


def _declaration(each: Uniform | Sampler) -> str:
    if isinstance(each, Sampler):
        return f"Texture2D {each.name}; SamplerState sampler{each.name};\n"
    return f"float{each.type[3:] if each.type.startswith('vec') else ''} {each.name};\n"


def _typed(each: Uniform | Sampler) -> str:
    """A material stores every number as a float, but GLSL that divides an int expects an int."""
    if isinstance(each, Sampler) or each.type not in ("int", "bool"):
        return ""
    return f"#define {each.name} (({each.type}){each.name})\n"


def _property(each: Uniform | Sampler) -> str:
    start = f'{each.name} ("{each.name.removeprefix("u_").replace("_", " ").strip()}"'
    if isinstance(each, Sampler):
        return f'[NoScaleOffset] {start}, 2D) = "{BUILT_IN_TEXTURES.get(each.empty, "white")}" {{}}'
    if each.type.startswith("vec"):
        value = np.pad(np.array(each.default, float), (0, 4 - len(each.default)))
        if each.is_colour:
            value[:3] = colours.to_srgb(value[:3])
        numbers = ", ".join(f"{number:.4f}" for number in value)
        return f"{start}, {'Color' if each.is_colour else 'Vector'}) = ({numbers})"
    ranged = each.low is not None and each.high is not None
    kind = f"Range({each.low:f}, {each.high:f})" if ranged else "Float"
    drawer = {"bool": "[ToggleUI] ", "int": "[IntRange] " * ranged}.get(each.type, "")
    return f"{drawer}{start}, {kind}) = {each.default:f}"
