"""Godot has nothing to say about what we ship. Any shot fails if Godot prints a line."""

import pytest

import assetgen
from tests.engines.godot.marks import IN_GODOT, subjects, thorough
from tests.engines.godot.session import Shot
from tests.engines.godot.subjects import MODELS, STOCK
from tests.engines.three.pair import colour_gap, overlap

pytestmark = IN_GODOT
COSTLY = [f"stock_{each}" for each in ("bush", "meadow", "river", "valley", "willow")]


@subjects(*STOCK, "every_file", "library")
def test_the_editor_imports_it_in_silence_and_changes_none_of_it(project, import_log, subject):
    assert import_log == []
    bundles = [each.parent for each in (project.folder / subject).glob("*/manifest.json")]
    assert bundles
    for bundle in bundles:
        assert assetgen.check(bundle).ok
        for file in bundle.glob("textures/*.png"):
            assert "dest_files" in file.with_name(f"{file.name}.import").read_text("utf-8")


# In one renderer, since other tests draw each lighting model in all three.
@subjects(*(thorough(each) if each in COSTLY else each for each in MODELS), "library")
def test_it_draws(both):
    # Roughly: LODs, thinning and the edges of cut-outs all differ at this size.
    view = {"size": (240, 180)}
    drawn, expected = both.godot("gl_compatibility", **view), both.preview(**view)
    assert overlap(drawn, expected) > 0.75
    assert colour_gap(drawn, expected) < 20


@pytest.mark.parametrize("script", ["var = 1", 'push_warning("odd")', 'load("res://gone.tres")'])
@pytest.mark.usefixtures("import_log")
def test_a_shot_fails_when_godot_complains(project, script):
    session = project.session("gl_compatibility")
    with pytest.raises(AssertionError, match="Godot printed"):
        session.take(Shot(script=script))
    assert session.take(Shot(script="return 7"))[0].value == 7
