"""The shared maths compiles in the other languages that engines use."""

import re
import subprocess

import pytest

from assetgen import effects
from assetgen.effects.stages import STAGES, VERTEX_STAGES, maths_source, read_by, stage_source
from assetgen.effects.uniforms import glsl_declarations
from tests.tools import program

FILES = sorted(effects.FOLDER.glob("*.glsl"))
SIGNATURE = re.compile(r"^(\w+) (\w+)\(([^)]*)\)\s*\{", re.MULTILINE)
SAMPLES = {"bool": "true", "int": "1", "float": "x"} | {
    f"vec{n}": f"vec{n}({', '.join('x' * n)})" for n in (2, 3, 4)
}


def calls(source):
    """A call of every function, so that the compiler cannot skip one as unused."""
    for returned, name, parameters in SIGNATURE.findall(source):
        arguments = ", ".join(SAMPLES[each.split()[0]] for each in parameters.split(","))
        yield f"x += {name}({arguments}){'.x' if returned.startswith('vec') else ''};"


def compile_as(language, source, folder):
    body = "\n".join(calls(source))
    if language == "hlsl":
        main = f"float4 main(float x : X) : SV_Position {{\n{body}\nreturn float4(x, x, x, x); }}"
        text = (effects.FOLDER / "prelude.hlsl").read_text() + source + main
        flags = ["-D", "-V", "-e", "main", "-o", "out.spv"]
    else:
        main = f"in float y; void main() {{ float x = y;\n{body}\ngl_Position = vec4(x); }}"
        text, flags = f"#version {language}\n{source}{main}", []
    (folder / "shader.vert").write_text(text)
    command = [program("glslangValidator"), *flags, "shader.vert"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize("language", ["330 core", "300 es", "hlsl"])
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_compiles(file, language, tmp_path):
    source = file.read_text()
    assert list(calls(source))
    result = compile_as(language, source, tmp_path)
    assert result.returncode == 0 and "WARNING" not in result.stdout, result.stdout


@pytest.mark.parametrize(
    ("language", "body"), [("300 es", "return a * 2;"), ("hlsl", "return mod(a, 2.0);")]
)
def test_the_compiler_catches_code_outside_the_subset(language, body, tmp_path):
    assert compile_as(language, f"float f(float a) {{ {body} }}\n", tmp_path).returncode != 0


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_keeps_to_what_stricter_compilers_need(file):
    code = re.sub(r"//.*", "", file.read_text())
    assert not re.findall(r"\bvec[234]\([\w.-]+\)", code), "HLSL has no one-argument constructors"
    assert not re.findall(r"\b(mat[234]|PI|TAU|mod|uniform|sampler2D)\b", code)


HOOKS = """
bool push_reaches(vec3 root) { return true; }
int interactor_count() { return 2; }
vec4 interactor_sphere(int i) { return vec4(0.0, 0.0, 0.0, float(i)); }
float interactor_power(int i) { return 1.0; }
vec4 trail_stamp(vec3 root) { return vec4(root, 1.0); }
"""
STRUCT = re.compile(r"struct (\w+) \{([^}]*)\}")


def stage_calls(source):
    """A call of every function, with an argument of each struct filled in."""
    samples = dict(SAMPLES)
    for name, members in STRUCT.findall(source):
        samples[name] = f"a{name}"
        yield f"{name} a{name};"
        for kind, member in re.findall(r"(\w+) (\w+);", members):
            yield f"a{name}.{member} = {SAMPLES[kind]};"
    for _, name, parameters in SIGNATURE.findall(source):
        yield f"{name}({', '.join(samples[each.split()[-2]] for each in parameters.split(','))});"


@pytest.mark.parametrize("language", ["330 core", "300 es", "hlsl"])
@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_compiles_with_only_what_it_declares(stage, language, tmp_path):
    source = maths_source(stage) + HOOKS + stage_source(stage)
    body = "\n".join(stage_calls(stage_source(stage)))
    declared = glsl_declarations(read_by(stage))
    name, flags = "shader.vert" if stage in VERTEX_STAGES else "shader.frag", []
    if language == "hlsl":
        pair = r"Texture2D \1; SamplerState sampler\1;"
        head = "#define ASSETGEN_V_UP\n" + (effects.FOLDER / "prelude.hlsl").read_text()
        head += re.sub(r"uniform sampler2D (\w+);", pair, declared)
        output = "SV_Position" if stage in VERTEX_STAGES else "SV_Target"
        main = f"float4 main(float x : X) : {output} {{\n{body}\nreturn float4(x, x, x, x); }}"
        flags = ["-D", "-V", "-e", "main", "-o", "out.spv", "--auto-map-bindings"]
    else:
        head = f"#version {language}\nprecision highp float;\n{declared}"
        main = f"in float y; void main() {{ float x = y;\n{body}\n}}"
    (tmp_path / name).write_text(head + source + main)
    command = [program("glslangValidator"), *flags, name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0 and "WARNING" not in result.stdout, result.stdout


@pytest.mark.parametrize("stage", STAGES)
def test_a_stage_keeps_to_what_godot_allows(stage):
    code = re.sub(r"//.*", "", maths_source(stage) + stage_source(stage))
    assert not re.findall(r"[#\[]|\b(?:mat[234]|PI|TAU|E|mod|uniform|sampler2D)\b", code)
    assert not re.findall(r"\bvec[234]\([\w.-]+\)", code)
    functions = [name for _, name, _ in SIGNATURE.findall(code)]
    assert len(set(functions)) == len(functions), "no overloads"
    variables = set(re.findall(r"\b(?:bool|int|float|vec[234]) (\w+)\s*[=,;)]", code))
    assert not variables & {*functions, *(each.name for each in read_by(stage))}
