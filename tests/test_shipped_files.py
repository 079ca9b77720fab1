"""No file that we ship has a syntax error. A new kind of file needs a check here."""

import json
import re
import subprocess
from pathlib import Path

import pytest

import assetgen
from assetgen import engines
from tests.tools import program

PACKAGE = Path(assetgen.__file__).parent
# These are compiled or loaded whole, by the tests of the preview, three.js, Godot and Unity.
RUN_ELSEWHERE = {".py", ".pyi", ".pyc", ".typed", ".png", ".css", ".comp"}
RUN_ELSEWHERE |= {".glsl", ".vert", ".frag", ".hlsl", ".gd", ".gdshader", ".gdshaderinc", ".tscn"}


def complaint_of(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stdout + done.stderr if done.returncode else ""


def javascript(text):
    Path("checked.mjs").write_text(text, "utf-8")
    return complaint_of(program("node"), "--check", "checked.mjs")


def c_sharp(text):
    Path("Checked.cs").write_text(text, "utf-8")
    return complaint_of(program("mcs"), "--parse", "Checked.cs")


def data(text):
    try:
        json.loads(text)
    except ValueError as error:
        return str(error)
    return ""


def page(text):
    checks = {"": javascript, "module": javascript, "importmap": data}
    scripts = re.findall(r'<script(?: type="(\w+)")?>(.*?)</script>', text, re.S)
    return "".join(checks[kind](code) for kind, code in scripts)


def shader_lab(text):
    """What is left without the HLSL is nested blocks of known commands, all inside one Shader."""
    outline = re.sub(r"HLSL(PROGRAM|INCLUDE).*?ENDHLSL", "", text, flags=re.S)
    value = r'-?[\d.]+|\([-\d., ]+\)|"\w+" \{\}'
    lines = [
        r'Shader "[^"]+"|Properties|SubShader|Pass|[{}]|Name "\w+"|Tags \{( "\w+" = "[\w+-]+")+ \}',
        r"(Cull|ZWrite|ColorMask|Blend|AlphaToMask) [\w\[\], ]+",
        rf'(\[[\w.()]+\] )*\w+ \("[^"]*", (2D|Float|Color|Vector|Range\([-\d., ]+\))\) = ({value})',
    ]
    depth, ended = 0, False
    for line in filter(None, map(str.strip, outline.splitlines())):
        if ended or not re.fullmatch("|".join(lines), line):
            return f"Unexpected {line}"
        depth += (line == "{") - (line == "}")
        ended = line == "}" and not depth
    return "" if ended else "A block is not closed"


CHECKS = {
    ".js": javascript,
    ".html": page,
    ".cs": c_sharp,
    ".json": data,
    ".asmdef": data,
    ".shader": shader_lab,
}
FILES = {
    # The engines' templates are checked as they are written out.
    file.relative_to(PACKAGE).as_posix(): file.read_bytes()
    for file in PACKAGE.rglob("*")
    if file.is_file() and not file.is_relative_to(PACKAGE / "engines")
} | engines.shared_files(engines.names())
FILES["three.html"] = (PACKAGE / "engines/three/example.html").read_bytes()
CHECKED = {name: check for name in FILES if (check := CHECKS.get(Path(name).suffix))}


def test_every_kind_of_file_is_checked():
    assert {Path(name).suffix for name in FILES} - {""} <= CHECKS.keys() | RUN_ELSEWHERE


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(CHECKED))
def test_it_parses(name):
    assert CHECKED[name](FILES[name].decode()) == ""


@pytest.mark.slow
@pytest.mark.parametrize("suffix", CHECKS)
def test_garbage_does_not(suffix):
    name = min(name for name in CHECKED if name.endswith(suffix))
    garbage = "<script>} garbage {</script>" if suffix == ".html" else "\n} garbage {\n"
    assert CHECKS[suffix](FILES[name].decode() + garbage)
