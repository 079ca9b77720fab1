import shlex
import sys
from pathlib import Path

import pytest
from hypothesis import given, strategies as st

import assetgen
from assetgen.bundle.manifest import read_manifest
from assetgen.commands.words import options, quoted
from assetgen.viewer import export
from assetgen.viewer.session import Session
from tests.viewer.screen import until


def settle(session):
    until(lambda: session.update() or not session.busy, "the rebuild")


def control(session, name):
    return next(each for group in session.groups.values() for each in group if each.name == name)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display")
def test_without_a_display_it_points_to_render(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(assetgen.AssetgenError, match=r"no display.*assetgen render rock --out"):
        assetgen.view("rock")


def test_without_imgui_it_names_the_extra(monkeypatch):
    monkeypatch.setenv("DISPLAY", "never opened")
    monkeypatch.setitem(sys.modules, "imgui_bundle", None)
    with pytest.raises(assetgen.AssetgenError, match=r"\[viewer\]"):
        assetgen.view("rock")


def test_the_newest_of_many_changes_wins(tuft):
    session = Session(tuft, None, {})
    for height in (0.3, 1.9, 1.0):
        session.set(control(session, "height"), height)
        session.update()
    settle(session)
    wanted = assetgen.make(tuft, settings={"height": 1.0})
    assert (session.asset.parts[0].mesh.positions == wanted.parts[0].mesh.positions).all()


def test_settings_that_an_edit_takes_away_are_not_exported(tuft):
    session = Session(tuft, None, {"label": "x", "wind.lean": 0.5, "twin": True})
    source = tuft.read_text("utf-8").replace("label", "title")
    tuft.write_text(source.replace(", wind=ag.Wind(lean=0.2)", ""), "utf-8")
    until(lambda: session.look_at_files() or session.busy, "the edit")
    settle(session)
    assert not session.mistake
    assert session.build_words(Path("o"))[2:] == ["--seed", "0", "--set", "twin=true", "--out", "o"]


def test_a_bundle_exports_through_its_recipe():
    settings = {"segments": 3, "wind.lean": 0.4, "windmap_set": 2}
    saved = assetgen.build("grass_strand", seed=5, settings=settings, name="mine", preview=False)
    session = Session(saved.folder, None, {})
    session.set(control(session, "wind.speed"), 7)
    export.run([*session.build_words(Path("again")), "--no-preview"])
    wanted = assetgen.build(
        "grass_strand", seed=5, settings=settings | {"wind.speed": 7}, name="mine", preview=False
    )
    assert Path("again/mine/mine.glb").read_bytes() == (wanted.folder / "mine.glb").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX quoting")
@given(st.text())
def test_any_text_survives_quoting(text):
    assert shlex.split(quoted(options(None, {"a": text}))) == ["--set", f"a={text}"]


@pytest.mark.slow
def test_an_export_keeps_engines_and_takes_more():
    saved = assetgen.build("grass_strand", engines="godot", preview=False).folder

    def exported(target, out, *engines):
        export.run([*Session(target, None, {}).build_words(Path(out), engines), "--no-preview"])
        return read_manifest(Path(out, "grass_strand")).engines

    assert exported("grass_strand", "outputs") == ["godot"]
    assert exported(saved, "elsewhere", "three") == ["godot", "three"]
    assert exported(saved, "elsewhere", "none") == []
