import shlex
import sys
from pathlib import Path

import numpy as np
import pytest
import trimesh
from hypothesis import given, strategies as st
from PIL import Image
from trimesh.visual.material import PBRMaterial

import assetgen
from assetgen.bundle.load import load_bundle
from assetgen.bundle.manifest import read_manifest
from assetgen.commands.words import options, quoted
from assetgen.viewer import export
from assetgen.viewer.orbit import Orbit
from assetgen.viewer.player import Player
from assetgen.viewer.session import Session
from tests.bundle.supplied import models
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


def saved(session, file, text):
    """Saves a file, and waits for the rebuild that this must start."""
    Path(file).write_bytes(text if isinstance(text, bytes) else text.encode())
    until(lambda: session.look_at_files() or session.busy, f"a reload for {file}", 5)
    settle(session)


def test_a_scenes_list_is_short_and_each_row_names_just_its_materials(glade):
    session = Session(glade, None, {})
    rows = session.outline.rows
    assert [(row.title, len(row.rows)) for row in rows] == [
        ("ground", 64),
        ("blues", 2),
        ("reds", 0),
    ]
    assert rows[1].copies + rows[2].copies == sum(len(s.instances) for s in session.asset.scatters)
    assert "foliage" not in session.groups
    session.selected = rows[0].rows[9].name
    session.set(control(session, "ground_1_1.plain.tint"), "#ff0000")
    red = [part.name for part in session.asset.parts if part.material.surface.tint == "#ff0000"]
    assert red == ["ground_1_1"]
    session.toggle(rows[0].rows[9])
    assert session.hidden_parts == {9}


def test_a_drag_is_one_step_to_undo_and_a_new_edit_ends_redo(tuft):
    session = Session(tuft, None, {})
    for height in (0.3, 0.4, 0.5):
        session.set(control(session, "height"), height)
        session.update(held=True)
    session.update()
    session.step_seed(1)
    session.step_history(-1)
    assert (session.seed, session.settings) == (0, {"height": 0.5})
    session.step_history(-1)
    settle(session)
    wanted = assetgen.make(tuft).parts[0].mesh.positions
    assert (session.asset.parts[0].mesh.positions == wanted).all()
    session.light("dusk")
    session.update()
    assert not session.history.can_step(1)
    assert session.value(control(session, "light.sun_elevation")) == 10


def test_any_file_that_a_build_read_reloads_it_even_if_the_build_failed(tuft):
    Path("art").mkdir()
    Image.new("RGB", (16, 16), "red").save("art/leaf.png")
    loading = 'ag.load_image("art/leaf.png"), wind='
    tuft.write_text(tuft.read_text("utf-8").replace("wind=", loading), "utf-8")
    session = Session(tuft, None, {"wind.lean": 0.5})
    Image.new("RGB", (16, 16), "blue").save("blue.png")
    saved(session, "art/leaf.png", Path("blue.png").read_bytes())
    (material,) = {part.material for part in session.asset.parts}
    assert material.texture.pixels[0, 0].argmax() == 2 and material.wind.lean == 0.5
    saved(session, tuft, tuft.read_text("utf-8").replace("0.1,", 'float(open("width").read()),'))
    assert "width" in session.mistake
    saved(session, "width", "0.2")
    assert not session.mistake
    Path("unread.py").touch()
    for _ in range(3):
        session.look_at_files()
    assert not session.busy


def test_the_palette_is_shown_and_exported():
    settings = {"palette.grass": "#ff0000"}
    session = Session("grass_strand", None, settings)
    wanted = assetgen.make("grass_strand", settings=settings)
    assert (session.asset.textures[0].pixels == wanted.textures[0].pixels).all()
    assert "palette.grass=#ff0000" in session.build_words(Path("o"))


RULES = '[[layer]]\nname = "tall grass"\nplants = "grass_strand"\ndensity = {}\n'


def lawn(width):
    return trimesh.Scene({"Lawn": trimesh.creation.box((width, 0.1, width))}).export(
        file_type="glb"
    )


def copies(session):
    return sum(len(each.instances) for each in session.asset.scatters)


@pytest.mark.slow
@pytest.mark.parametrize("from_bundle", [False, True])
def test_a_planting_follows_its_rules_level_and_keys_and_exports_as_shown(from_bundle):
    Path("lawn.glb").write_bytes(lawn(6))
    Path("few.toml").write_text(RULES.format(2))
    if from_bundle:
        session = Session(assetgen.dress("lawn.glb", "few.toml", preview=False).folder, None, {})
        assert not session.built.layers
        session.replant()
        settle(session)
    else:
        session = Session("lawn.glb", None, {}, "few.toml")
    first = copies(session)
    saved(session, "few.toml", RULES.format(8))
    assert copies(session) == pytest.approx(4 * first, rel=0.3)
    saved(session, "lawn.glb", lawn(12))
    assert copies(session) == pytest.approx(16 * first, rel=0.3)
    session.selected = "Lawn"
    assert not session.groups
    session.selected = "tall_grass"
    session.set(control(session, "tall grass.density"), 0.5)
    session.set(control(session, "tall_grass.foliage.tint"), "#ff0000")
    settle(session)
    assert copies(session) == pytest.approx(first, rel=0.3)
    export.run([*session.build_words(Path("again")), "--no-preview"])
    (planted,) = load_bundle("again/lawn_planting").scatters
    assert (planted.instances.records == session.asset.scatters[0].instances.records).all()
    assert planted.all_parts[0].material.surface.tint == "#ff0000"


@pytest.mark.slow
def test_a_bundle_and_a_model_export_what_they_show(glade):
    def tints(asset):
        return [part.material.surface.tint for part in asset.all_parts]

    Path("recipes").mkdir()
    for file in (glade, "colours.py"):
        Path(file).rename(Path("recipes", file))
    built = {"reds.foliage.tint": "#00ff00", "light.mist": 2}
    session = Session(assetgen.build("glade", settings=built, preview=False).folder, None, {})
    session.set(session.built.controls["foliage.tint"], "#101010")
    session.light("night")
    export.run([*session.build_words(Path("again")), "--no-preview"])
    again = load_bundle("again/glade")
    assert tints(again) == tints(session.asset) and {"#00ff00", "#101010"} < {*tints(again)}
    assert again.light == session.asset.light

    stems = {name: trimesh.creation.box((0.1, 1, 0.1)) for name in ("Left stem", "Right")}
    for name, stem in stems.items():
        stem.visual = trimesh.visual.TextureVisuals(material=PBRMaterial(name=f"{name}.001"))
    trimesh.Scene(stems).export("pair.glb")
    session = Session("pair.glb", None, {})
    session.selected = session.outline.rows[0].name
    tint = next(e for group in session.groups.values() for e in group if e.name.endswith(".tint"))
    session.set(tint, "#ff0000")
    export.run([*session.build_words(Path("again")), "--no-preview"])
    assert tints(load_bundle("again/pair")) == tints(session.asset)
    assert len({*tints(session.asset)}) == 2
    again = Session(Path("again/pair"), None, {})
    assert again.outline.by_name.keys() == session.outline.by_name.keys()


@pytest.mark.slow
def test_impostors_are_painted_again_in_the_background():
    session = Session("bush", None, {"size": 128})
    session.set(control(session, "foliage.tint"), "#ff0000")
    assert session.busy
    settle(session)
    wanted = assetgen.make("bush", settings={"size": 128, "foliage.tint": "#ff0000"})
    shown, made = (each.lods[-1][0].material.texture for each in (session.asset, wanted))
    assert (shown.pixels == made.pixels).all()


@pytest.mark.parametrize(("lake", "feet"), [(None, 3), (3.5, 3), (9, 7.8)])
def test_a_walker_has_its_eyes_above_ground_and_water_and_pushes_plants_unseen(glade, lake, feet):
    if lake:
        water = f"ag.Part(tile, ag.Material(ag.Water()), 'lake', (0, {lake}, 3))"
        text = Path(glade).read_text("utf-8")
        Path(glade).write_text(text.replace("*scatters,", f"*scatters, {water},"), "utf-8")
    built, player = Session(glade, None, {}).built, Player()
    player.start_walking(built, Orbit(np.array([0, 3, 0]), 0, 0, 5))
    player.walk(built, 90, 0, 1, 1.0, runs=False)
    assert player.pose[:3, 3] == pytest.approx((0, feet + 1.7, 3.4))
    (pusher,) = player.interactors(built.asset.push)
    assert pusher.position == pytest.approx((0, feet, 3.4)) and not pusher.shown


@pytest.mark.slow
def test_a_model_that_wears_an_effect_exports_through_apply():
    Path("lawn.glb").write_bytes(lawn(2))
    session = Session(assetgen.apply("moss", "lawn.glb", on="Lawn", preview=False).folder, None, {})
    session.set(session.built.controls["plain.tint"], "#ff0000")
    export.run([*session.build_words(Path("again")), "--no-preview"])
    shown, saved = (each.materials[0] for each in (session.asset, load_bundle("again/lawn_moss")))
    assert saved.effects == shown.effects and saved.surface.tint == "#ff0000"


def test_an_effect_on_a_bundle_exports_from_that_bundle_and_not_the_bare_model():
    windy = models.built(models.model(Reed=models.ribbon((0, 0), (0, 1)))).folder
    session = Session(assetgen.apply("grid", windy, preview=False).folder, None, {})
    assert session.build_words(Path("again"))[:3] == ["apply", "grid", str(windy)]


def test_a_models_rows_go_by_its_nodes_and_frame_them():
    glb = models.model(Reed=models.ribbon((0, 0), (0, 1)), Post=models.ribbon((5, 0), (5, 2)))
    glb.document["materials"][1]["pbrMetallicRoughness"] = {"baseColorFactor": [1, 0, 0, 1]}
    outline = Session(models.saved(glb), None, {}).outline
    assert [row.title for row in outline.rows] == ["Reed", "Post"]
    assert outline.bounds(outline.rows[1], np.zeros(3))[:, :2].tolist() == [[5, 0], [5, 2]]


def test_a_search_from_the_whole_scene_finds_the_controls_of_its_rows(glade):
    def found(sought):
        session.sought = sought
        return {title: [each.name for each in group] for title, group in session.groups.items()}

    session = Session(glade, None, {})
    assert found("Foliage.tint") == {
        "blues: foliage": ["blues.foliage.tint"],
        "reds: foliage": ["reds.foliage.tint"],
    }
    assert found("wind.speed") == {"wind": ["wind.speed"]}
    session.selected = "reds"
    assert found("foliage.tint") == {"foliage": ["reds.foliage.tint"]}
    assert found("reds") == {}
