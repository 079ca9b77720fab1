"""The shared GLSL compiles in the other languages that engines use."""

import re
import subprocess

import pytest

import assetgen
from assetgen.effects import STOCK_EFFECTS, STOCK_FOLDER, Foliage, Wind
from assetgen.effects.shader import Shader, code_of, joined
from assetgen.effects.uniforms import glsl_declarations
from tests.tools import program

FILES = sorted(STOCK_FOLDER.glob("*/maths.glsl"))
LANGUAGES = ["330 core", "300 es", "hlsl"]
PRELUDE = (STOCK_FOLDER / "prelude.hlsl").read_text()
SIGNATURE = re.compile(r"^(\w+) (\w+)\(([^)]*)\)\s*\{", re.MULTILINE)
STRUCT = re.compile(r"struct (\w+) \{([^}]*)\}")
SAMPLES = {"bool": "true", "int": "1", "uint": "1u", "float": "x"} | {
    f"vec{n}": f"vec{n}({', '.join('x' * n)})" for n in (2, 3, 4)
}
SCREEN = "struct Screen { vec2 uv; };\n"
HOOKS = """
bool push_reaches(vec3 root) { return true; }
int interactor_count() { return 2; }
vec4 interactor_sphere(int i) { return vec4(0.0, 0.0, 0.0, float(i)); }
float interactor_power(int i) { return 1.0; }
vec4 trail_stamp(vec3 root) { return vec4(root, 1.0); }
Behind look_behind(Fragment f, vec2 shift) {
    Behind seen;
    seen.colour = f.tint;
    seen.gap = shift.x;
    seen.position = f.position;
    seen.solid = 1.0;
    return seen;
}
vec4 screen_point(Fragment f, vec3 position) { return vec4(position, 1.0); }
"""


def calls(source):
    """A call of every function, so that the compiler cannot skip one as unused."""
    code, samples = re.sub(r"//.*", "", source), dict(SAMPLES)
    for name, members in STRUCT.findall(code):
        samples[name] = f"a{name}"
        yield f"{name} a{name};"
        for kind, member in re.findall(r"(\w+) (\w+);", members):
            yield f"a{name}.{member} = {samples[kind]};"
    for _, name, parameters in SIGNATURE.findall(code):
        kinds = (each.split()[-2] for each in parameters.split(",") if each.strip())
        yield f"{name}({', '.join(samples[kind] for kind in kinds)});"


def errors_in(source, language, folder, stage="vertex", uniforms=()):
    body, declared = "\n".join(calls(source)), glsl_declarations(uniforms)
    name, flags = f"shader.{stage[:4]}", []
    if language == "hlsl":
        pair = r"Texture2D \1; SamplerState sampler\1;"
        head = "#define ASSETGEN_V_UP\n" + PRELUDE
        head += re.sub(r"uniform sampler2D (\w+);", pair, declared)
        output = "SV_Position" if stage == "vertex" else "SV_Target"
        main = f"float4 main(float x : X) : {output} {{\n{body}\nreturn float4(x, x, x, x); }}"
        flags = ["-D", "-V", "-e", "main", "-o", "out.spv", "--auto-map-bindings"]
    else:
        head = f"#version {language}\nprecision highp float;\n{declared}"
        main = f"in float y; void main() {{ float x = y;\n{body}\n}}"
    (folder / name).write_text(head + source + main)
    command = [program("glslangValidator"), *flags, name]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return done.stdout if done.returncode or "WARNING" in done.stdout else ""


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_the_maths_compiles_alone(file, language, tmp_path):
    assert list(calls(file.read_text()))
    assert errors_in(file.read_text(), language, tmp_path) == ""


@pytest.mark.parametrize(
    ("language", "body"), [("300 es", "return a * 2;"), ("hlsl", "return mod(a, 2.0);")]
)
def test_the_compiler_catches_code_outside_the_subset(language, body, tmp_path):
    assert errors_in(f"float f(float a) {{ {body} }}\n", language, tmp_path)


@pytest.fixture(params=[*sorted(STOCK_EFFECTS.keys() - {"wind"}), "new"])
def shader(request):
    if request.param == "new":
        assetgen.new("bands", effect=True)
        return Shader((Foliage, assetgen.load_effect("bands"), Wind), cut_out=True)
    return Shader((STOCK_EFFECTS[request.param], Wind), cut_out=request.param == "foliage")


@pytest.mark.parametrize(
    ("language", "stage"),
    [("330 core", "vertex"), ("300 es", "vertex"), ("300 es", "fragment"), ("hlsl", "both")],
)
def test_a_shader_compiles_with_only_what_it_declares(shader, language, stage, tmp_path):
    source = SCREEN + joined(shader.before_hooks(stage)) + HOOKS + joined(shader.after_hooks(stage))
    compiled_as = "vertex" if stage == "vertex" else "fragment"
    assert errors_in(source, language, tmp_path, compiled_as, shader.uniforms) == ""


def test_a_shader_keeps_to_what_godot_allows(shader):
    code = "\n".join(map(code_of, [*shader.before_hooks(), *shader.after_hooks()]))
    assert not re.findall(r"[#\[]|\b(?:mat[234]|PI|TAU|E|mod|uniform|sampler2D)\b", code)
    assert not re.findall(r"\bvec[234]\([\w.-]+\)", code), "HLSL has no one-argument constructors"
    functions = [name for _, name, _ in SIGNATURE.findall(code)]
    assert len(set(functions)) == len(functions), "no overloads"
    variables = set(re.findall(r"\b(?:bool|int|float|vec[234]) (\w+)\s*[=,;)]", code))
    assert not variables & {*functions, *(each.name for each in shader.uniforms)}
