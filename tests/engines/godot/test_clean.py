"""Godot has nothing to say about what we ship. Any shot fails if Godot prints a line."""

import json
import re

import pytest

import assetgen
from assetgen.engines import godot
from tests.engines.godot.marks import IN_GODOT, every_renderer, subjects
from tests.engines.godot.session import RENDERERS, Shot
from tests.engines.godot.subjects import MODELS, STOCK
from tests.engines.three.pair import colour_gap, overlap

pytestmark = IN_GODOT

# A shader is compiled only once something asks about it.
LOAD = """
    var loaded := 0
    for path in {paths}:
        var resource := load(path)
        if resource is Shader:
            loaded += int(resource.get_shader_uniform_list().size() > 0)
        elif resource is Script:
            loaded += int(resource.can_instantiate())
        else:
            loaded += int(resource != null)
    return loaded
"""


@subjects(*STOCK, "every_file", "library")
def test_the_editor_imports_it_in_silence_and_changes_none_of_it(project, import_log, subject):
    assert import_log == []
    bundles = [each.parent for each in (project.folder / subject).glob("*/manifest.json")]
    assert bundles
    for bundle in bundles:
        assert assetgen.check(bundle).ok
        for file in [*bundle.rglob("*.glb"), *bundle.glob("textures/*.png")]:
            assert "dest_files" in file.with_name(f"{file.name}.import").read_text("utf-8")


@pytest.mark.parametrize(
    ("subject", "renderer"),
    [
        (subject, renderer)
        for subject in (*MODELS, "library")
        # The pond is slow, and is made of the others.
        for renderer in (RENDERERS[:1] if subject == "stock_pond" else RENDERERS)
    ],
)
def test_it_draws(both, renderer):
    # Roughly: LODs, thinning and the edges of cut-outs all differ at this size.
    view = {"size": (240, 180)}
    drawn, expected = both.godot(renderer, **view), both.preview(**view)
    assert overlap(drawn, expected) > 0.75
    assert colour_gap(drawn, expected) < 20


@every_renderer
@subjects("stock_grass_strand")
def test_every_script_shader_and_scene_compiles(project, both, renderer):
    paths = [both.shared(name) for name in godot.shared_files()]
    script = LOAD.format(paths=json.dumps(paths))
    (photo,) = project.session(renderer).take(Shot(script=script))
    assert photo.value == len(paths)


def test_some_shader_compiles_every_include():
    files = godot.shared_files()
    included = re.findall(r'^#include "(?:\.\./)?(.*)"', b"\n".join(files.values()).decode(), re.M)
    assert {name for name in files if name.endswith(".gdshaderinc")} == set(included)


@pytest.mark.parametrize("script", ["var = 1", 'push_warning("odd")', 'load("res://gone.tres")'])
@pytest.mark.usefixtures("import_log")
def test_a_shot_fails_when_godot_complains(project, script):
    session = project.session("gl_compatibility")
    with pytest.raises(AssertionError, match="Godot printed"):
        session.take(Shot(script=script))
    assert session.take(Shot(script="return 7"))[0].value == 7
