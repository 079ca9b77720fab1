"""`dress`, and its rules files."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

import assetgen as ag
from assetgen import AssetgenError
from assetgen.authoring.project import RULES
from assetgen.commands.target import subject

GRASS = '[[layer]]\nname = "grass"\nplants = "grass_strand(segments=1)"\ndensity = 5\n'


@pytest.fixture(autouse=True)
def level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scene = trimesh.Scene()
    scene.graph.update("Village")
    boxes = {"Lawn": [(-8, -1, -8), (8, 0, 8)], "Barn": [(2, 0, 2), (6, 3, 6)]}
    for name, bounds in boxes.items():
        box = trimesh.creation.box(bounds=bounds)
        box.visual.vertex_colors = (200, 30, 30, 255)
        parent = "Village" if name == "Barn" else None
        scene.add_geometry(box, node_name=name, geom_name=name, parent_node_name=parent)
    scene.export("farm.glb")
    Path("lawn.toml").write_text(GRASS)


def dressed(level="farm.glb", rules="lawn.toml", **options):
    return ag.dress(level, rules, preview=False, **options)


def roots(bundle):
    return ag.load_bundle(bundle.folder).scatters[0].instances.records["position"].T


def test_the_bundle_holds_only_plants_and_is_shown_on_its_level():
    bundle = dressed()
    assert bundle.folder == Path("outputs/farm_planting") and "Planted on Lawn." in bundle.notes[0]
    assert not ag.load_bundle(bundle.folder).parts and ag.check(bundle.folder).ok
    assert roots(bundle).shape[1] == pytest.approx(5 * 240, rel=0.02)
    assert str(Path.cwd()) not in (bundle.folder / "manifest.json").read_text()
    assert {part.name for part in subject(bundle.folder, None, None)[0].parts} == {"Lawn", "Barn"}
    Path("farm.glb").write_text("damaged")
    assert not subject(bundle.folder, None, None)[0].parts
    Path("farm.glb").unlink()
    assert not subject(bundle.folder, None, None)[0].parts


def test_a_levels_planting_and_its_own_bundle_do_not_replace_each_other():
    planting = dressed()
    level = ag.apply("grid", "farm.glb", preview=False)
    assert ag.load_bundle(planting.folder).scatters and ag.load_bundle(level.folder).parts


@pytest.mark.parametrize("snowy", ["Village", ()])
def test_a_level_under_snow_is_planted_as_the_bare_level_is(snowy):
    level = ag.apply("snow", "farm.glb", on=snowy, preview=False).folder
    for options in {}, {"on": "village"}:
        bare, bundle = roots(dressed(**options)), dressed(level, **options)
        assert np.array_equal(roots(bundle), bare)
        assert ("Planted on Lawn." in " ".join(bundle.notes)) == (not options)
    shown = subject(bundle.folder, None, None)[0].parts
    assert any(isinstance(part.material.surface, ag.Snow) for part in shown)


def test_the_names_of_a_files_materials_tell_ground_from_road_and_water():
    Path("strips.mtl").write_text("newmtl Grass\nnewmtl Asphalt\nnewmtl Water\n")
    Path("strips.obj").write_text(
        "mtllib strips.mtl\no Plane\n"
        + "".join(
            f"v {x} 0 0\nv {x} 0 9\nv {x + 3} 0 9\nv {x + 3} 0 0\nusemtl {name}\nf -4 -3 -2 -1\n"
            for x, name in ((0, "Asphalt"), (3, "Grass"), (6, "Water"))
        )
    )
    x, _, _ = roots(dressed("strips.obj"))
    assert 3 <= x.min() < 3.2 and 5.8 < x.max() <= 6


def test_a_name_means_all_under_a_node_and_settings_reach_layers():
    _, y, _ = roots(dressed(on="village", settings={"grass.density": "50"}))
    assert (y == 3).all() and len(y) == pytest.approx(50 * 16, rel=0.03)


@pytest.mark.slow
def test_a_recipe_and_its_bundle_are_the_same_level():
    small = {"size": 64, "segments": 16, "width": 20, "height": 3}
    terrain = ag.build("terrain", seed=3, settings=small, preview=False)
    of_bundle = dressed(terrain.folder, seed=3)
    first = roots(of_bundle)
    of_recipe = dressed("terrain(size=64 segments=16 width=20 height=3)", seed=3)
    assert of_recipe.folder == of_bundle.folder == Path("outputs/terrain_planting")
    np.testing.assert_allclose(roots(of_recipe), first, atol=1e-4)
    assert subject(of_recipe.folder, None, None)[0].parts[0].name == "ground"
    with pytest.raises(AssetgenError):
        dressed(terrain.folder, name="terrain", force=True)
    assert ag.load_bundle(terrain.folder).parts


def test_showing_a_bundle_runs_no_python_that_it_names():
    Path("mine.py").write_text(
        "import pathlib, assetgen as ag\npathlib.Path('ran').touch()\n@ag.recipe\n"
        "def mine() -> ag.Asset:\n    return ag.Asset(ag.Part(ag.geometry.box(4, 1, 4)))\n"
    )
    bundle = dressed("mine.py")
    Path("ran").unlink()
    assert subject(bundle.folder, None, None)[0].scatters and not Path("ran").exists()


def test_the_viewers_command_builds_the_same_bundle():
    from assetgen.cli import program
    from assetgen.viewer.session import Session

    bundle = dressed(avoid="Barn", seed=2, settings={"grass.density": 2, "wind.speed": 1})
    program.run(
        ["assetgen", *Session(bundle.folder, None, {}).build_words(Path("again")), "--no-preview"]
    )
    np.testing.assert_array_equal(
        roots(ag.Bundle(Path("again/farm_planting"), None)), roots(bundle)
    )


def test_avoid_can_be_repeated():
    from assetgen.cli import program

    words = "assetgen dress farm.glb --rules lawn.toml --avoid Barn --avoid Village --no-preview"
    program.run(words.split())
    made = json.loads(Path("outputs/farm_planting/manifest.json").read_text())["origin"]
    assert made["parameters"]["avoid"] == ["Barn", "Village"]


@pytest.mark.slow
def test_the_preview_shows_the_level(gl):
    picture = ag.render(dressed().folder, "farm.png", size=(160, 90))
    red, green, _ = np.asarray(Image.open(picture).convert("RGB"), int).T
    assert (red > green + 60).mean() > 0.03


@pytest.mark.parametrize("name", RULES.within(RULES.stock))
def test_new_copies_stock_rules_that_are_then_found_by_name(name):
    assert ag.new("Mine", rules=name) == Path("rules/Mine.toml")
    assert ag.load_rules("mine") == ag.load_rules(name)
    with pytest.raises(AssetgenError, match="already"):
        ag.new("mine", rules=name)


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES.within(RULES.stock))
def test_stock_rules_plant_dry_and_flooded_ground(name):
    Path("bank.obj").write_text("v -15 -2 -15\nv -15 -2 15\nv 25 4 15\nv 25 4 -15\nf 1 2 3 4\n")
    rules = ag.load_rules(name)
    rules = rules.replace(layers=[each.replace(variants=1) for each in rules.layers], water_level=0)
    bundle = dressed("bank.obj", rules, dry_run=True)
    grown = [each.name for each in bundle.manifest.scatters]
    assert [
        each.name for each in rules.layers if not any(n.startswith(each.name) for n in grown)
    ] == []


def test_paths_start_from_the_rules_file_however_it_was_saved():
    folder = Path("my art (é)")
    folder.mkdir()
    Image.fromarray(np.array([[0, 255]], np.uint8)).save(folder / "east.png")
    shutil.copy(ag.load_recipe("grass_strand").file, folder / "blade.py")
    text = GRASS.replace("grass_strand", "blade.py") + 'mask = "east.png"\n'
    (folder / "a.TOML").write_text(text, "utf-8-sig", newline="\r\n")
    assert roots(dressed(rules=str(folder / "a.TOML")))[0].min() >= 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "need layers"),
        (GRASS + "x", "not valid TOML"),
        (GRASS.replace("[[layer]]", "[layer]"), "double brackets"),
        (GRASS.replace("[[layer]]", ""), "under a"),
        (GRASS + "water_level = 1", "above the first"),
        (GRASS + "margn = 1", "lawn.toml: Layer grass: Unknown key 'margn'. Did you mean 'margin'"),
        (GRASS + "margin = -1", "margin cannot be -1"),
        (GRASS + 'near = "Barn"\ndistance = [0, 1e39]', "distance cannot be"),
        pytest.param(GRASS + "most = " + "9" * 5000, "not valid TOML", id="endless number"),
        pytest.param(GRASS.replace("grass_strand", "x" * 300 + ".glb"), "no model", id="long"),
        (GRASS + "count = 5", "either a density or a count"),
        (GRASS + "distance = [0, 9]", "nothing without near"),
        (GRASS + 'near = "trees"', "'trees'.*Or name one of: water"),
        (GRASS + 'mask = "gone.png"', "gone.png"),
        (GRASS + GRASS, "Two layers"),
        (GRASS.replace("grass_strand", "gras_strand"), "Did you mean 'grass_strand'"),
        (GRASS.replace('"grass"', '"../up"'), "cannot name a layer"),
        (GRASS.replace("5", "1e5"), "20,000,000 instances"),
    ],
)
def test_a_mistake_in_the_rules_is_named(text, cause):
    Path("lawn.toml").write_text(text)
    with pytest.raises(AssetgenError, match=cause):
        dressed()
    assert not Path("outputs").exists()


@pytest.mark.filterwarnings("error")
def test_only_the_ratio_of_weights_counts():
    Path("lawn.toml").write_text(GRASS.replace('1)"', '1):1.5e308, grass_strand:5e307"'))
    many, few = (len(each.instances) for each in ag.load_bundle(dressed().folder).scatters)
    assert many / few == pytest.approx(3, rel=0.2)


def test_a_field_on_a_level_keeps_its_look_and_its_roof_bare():
    field = ag.make("grass_field", settings={"mesh": "farm.glb", "count": 500})
    assert all(part.mesh.tints[:, 0].min() > part.mesh.tints[:, 1].max() for part in field.parts)
    assert (field.scatters[0].instances.records["position"][:, 1] == 0).all()
    roof = ag.make("grass_field", settings={"mesh": "farm.glb", "count": 50, "on": "barn"})
    assert (roof.scatters[0].instances.records["position"][:, 1] == 3).all()


def test_previews_start_in_the_open_and_show_a_level_without_normals_flat():
    shown = subject(dressed().folder, None, None)[0]
    x, y, z = shown.shot.eye
    assert max(abs(x), abs(z)) < 8 and not (2 < x < 6 and 2 < z < 6) and 1.5 < y < 2.5
    ahead = np.subtract(shown.shot.target, shown.shot.eye)
    assert ahead[0] * x + ahead[2] * z < 0
    assert all((abs(part.mesh.normals).max(axis=1) > 0.999).all() for part in shown.parts)


@pytest.mark.parametrize(
    ("side", "colour", "note"),
    [(1, "0 1 0", "give --scale"), (9, "0 0 0", "masks"), (9, "", "no colour")],
)
def test_a_level_that_will_not_look_as_meant_gets_a_note(side, colour, note):
    corners = (0, 0), (0, side), (side, side), (side, 0)
    Path("plot.obj").write_text(
        "".join(f"v {x} 0 {z} {colour}\n" for x, z in corners) + "f 1 2 3 4\n"
    )
    assert note in " ".join(dressed("plot.obj").notes)
    assert note not in " ".join(dressed().notes)


@pytest.mark.parametrize("name", ["meadow", "forest", "marsh"])
def test_every_stock_plant_takes_a_style_and_follows_the_season(name):
    for layer in ag.load_rules(name).layers:
        for each in layer.mix:
            assert "style" in each.recipe.settings and "season" not in each.settings
            assert "season" in each.recipe.settings or layer.seasons


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES.within(RULES.stock))
def test_stock_rules_come_in_low_poly(name):
    Path("bank.obj").write_text("v -9 -1 -9\nv -9 -1 9\nv 15 2 9\nv 15 2 -9\nf 1 2 3 4\n")
    settings = {"style": "lowpoly", "season": "winter", "water_level": 0}
    planting = ag.load_bundle(dressed("bank.obj", name, settings=settings).folder)
    assert not any(material.shader.cut_out for material in planting.materials)
