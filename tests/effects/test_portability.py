"""The shared maths compiles in the other languages that engines use."""

import re
import subprocess

import pytest

from assetgen import effects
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
