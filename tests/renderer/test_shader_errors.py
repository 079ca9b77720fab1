"""A mistake in a user's GLSL names their file and line, whichever driver finds it."""

from pathlib import Path

import pytest

import assetgen as ag
from assetgen.effects.effect import Source

pytestmark = pytest.mark.usefixtures("gl")

GLSL = """/* Zoë's effect,
   in two lines. */
void bands_vertex(inout Vertex v) {
    v.position.y += 0.0;
}

void bands_surface(Fragment f, inout Surface s) {
    s.albedo *= 1.0;
}
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("+= 0.0;", "+= lift;", 4, "lift"),
        ("*= 1.0;", "= vec2(1.0);", 8, "assign"),
        ("*= 1.0;", "*= u_bands_glwo;", 8, "Did you mean 'u_bands_glow'?"),
        ("*= 1.0;", "*= u_time;", 8, "Unknown uniform 'u_time'"),
        ("}\n\nvoid", "}\nuniform float mine;\nvoid", 6, "effect.py"),
        ("1.0;\n}", "1.0;", 8, "expected '}'"),
    ],
)
def test_a_mistake_is_quoted_with_its_file_and_line(old, new, line, said, in_scratch_folder):
    ag.new("bands", effect=True)
    text = GLSL.replace(old, new)
    Path("effects/bands/bands.glsl").write_text(text, "utf-8-sig", newline="\r\n")
    with pytest.raises(ag.AssetgenError) as caught:
        part = ag.Part(ag.geometry.crossed_cards(), ag.Material(ag.load_effect("bands")()))
        ag.render(ag.Asset(part), "picture.png", size="16x16")
    first, quoted = str(caught.value).splitlines()
    assert f"bands.glsl, line {line}: " in first and said in first
    assert quoted.strip() == text.splitlines()[line - 1].strip()


@pytest.mark.parametrize(
    "log",
    [
        "0:2(1): warning: unused\n0:5(12): error: no such name\n0:9(1): error: more",
        "0(2) : warning C7050: unused\n0(5) : error C1503: no such name",
        "Fragment shader failed to compile:\nERROR: 0:5: error(#143) no such name",
        "WARNING: 0:2: unused\r\nERROR: 0:5: no such name\r\n",
    ],
    ids=["Mesa", "NVIDIA", "AMD", "Apple"],
)
def test_each_drivers_log_is_understood(log):
    from assetgen.renderer.shader_errors import compile_error

    own = Source("effects/wet/wet.glsl", "one\ntwo\nthree", "my/wet.glsl")
    error = compile_error(log, [(Source("generated code", "a\nb\n"), 1), (own, 1)])
    assert str(error) == "my/wet.glsl, line 2: no such name\n    two"
