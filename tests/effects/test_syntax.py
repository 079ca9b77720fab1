import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen.effects.effect import STOCK_FOLDER, Source, read_source
from assetgen.effects.mistakes import ShaderError
from assetgen.effects.syntax import require_syntax
from tests.tools import program

VALID = """\
precision highp float ;
struct Pair { float a , b [ 2 ] ; } ;
const float HALF = .5e0 , ONE = 1. ;
float twice ( const in float x ) ;
float twice ( const in float x ) { return x > 0.0 ^^ x < ONE ? 2.0f * x : - x ; }
void main ( ) {
    float [ 2 ] both = float [ 2 ] ( HALF , twice ( 1.0 ) ) ;
    uint auto = 0x1Fu << 2 ;
    for ( int i = 0 ; i < both . length ( ) ; i ++ ) { both [ i ] += ( ONE ) - 1.0 ; }
    do { -- auto ; } while ( auto > 3u ) ;
    switch ( 1 ) { case 1 : break ; default : discard ; }
    if ( ! true ) return ; else both [ 0 ] = Pair ( 1.0 , both ) . b [ 1 ] ;
}
"""


def refusal(text):
    try:
        require_syntax(Source("own.glsl", text))
    except ShaderError as error:
        return str(error)
    return ""


def test_valid_glsl_passes():
    assert not refusal(VALID)
    assert not refusal(VALID.replace(" ", "/* gap */"))
    assert not refusal("#define END ;\nfloat x END")
    for line in ("a[i + j] = 1.0;", "a[p.x] *= 2.0;", "a[b[i]].x = y;", "float[N + 1] sums;"):
        assert not refusal(f"void main() {{ {line} }}")
    for file in STOCK_FOLDER.glob("*/*.glsl"):
        if file.name != "interface.glsl":
            require_syntax(read_source(file.name, file))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("float x = 1.0", "line 2: Syntax error: expected ';', but found 's'"),
        ("s.albedo = vec3(1.0, 2.0;", "line 2: Syntax error: expected ')'"),
        ("s.albedo *= ;", "line 2: Syntax error: expected a value"),
        ("if (true) {", "line 4: Syntax error: expected '}', but found the end of the file"),
        ("s.alpha = 2 \N{MULTIPLICATION SIGN} 3;", "line 2: Syntax error"),
    ],
)
def test_a_build_without_a_preview_names_the_line_and_writes_nothing(line, said):
    Path("effects/soot").mkdir(parents=True)
    Path("effects/soot/effect.py").write_text("import assetgen as ag\nclass Soot(ag.Effect): ...\n")
    code = f"void soot_surface(Fragment f, inout Surface s) {{\n{line}\ns.alpha = 1.0;\n}}\n"
    Path("effects/soot/soot.glsl").write_text(code, "utf-8")
    Path("tile.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    with pytest.raises(ag.AssetgenError, match=re.escape(f"soot.glsl, {said}")):
        ag.apply("soot", "tile.obj", preview=False, engines="godot")
    assert not Path("outputs/tile").exists()


@pytest.mark.slow
def test_it_refuses_nothing_that_compiles_and_finds_most_slips():
    words = VALID.split(" ")
    slips = {}
    for lost in np.random.default_rng(0).choice(len(words), 60, replace=False):
        slips[f"{lost}.frag"] = " ".join(np.delete(words, lost))
    slips["whole.frag"] = VALID
    for name, text in slips.items():
        Path(name).write_text(f"#version 330\n{text}")
    said = subprocess.run([program("glslangValidator"), *slips], capture_output=True, text=True)
    _, *pieces = re.split(r"(?m)^(\w+\.frag)$", said.stdout)
    reports = dict(zip(pieces[::2], pieces[1::2], strict=True))
    failed = {name for name, report in reports.items() if "ERROR" in report}
    unparsed = {name for name, report in reports.items() if "syntax error" in report}
    refused = {name for name, text in slips.items() if refusal(text)}
    assert "whole.frag" not in failed and refused <= failed
    assert len(refused & unparsed) > 0.85 * len(unparsed) > 20
