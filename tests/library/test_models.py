"""Users' models as a library's entries, and as plants."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen.bakes.lods import with_lods
from assetgen.cli import program
from assetgen.commands.target import subject
from assetgen.library.job import origin_of, produce
from assetgen.library.plan.file import read_library
from assetgen.library.plan.jobs import Plan
from tests.bundle.supplied.models import model, ribbon
from tests.commands.test_apply import house


def library(*entries, **options):
    return ag.build_library({"assets": [*entries]}, "out", preview=False, jobs=1, **options)


@pytest.mark.slow
def test_a_folder_of_models_is_rebuilt_one_by_one():
    Path("my [pack]").mkdir()
    for name in ("a", "b"):
        house(f"my [pack]/{name}.glb")
    Path("my [pack]/a.obj").write_text("The same model in a worse format, which is passed over.")
    windy = {"models": "my [pack]", "windmap": {"mode": "height"}}
    snowy = {"models": "**/*.glb", "name": "cold", "apply": {"effect": "snow", "on": "Roof"}}
    assert library(windy, snowy).built == 4
    assert library(windy, snowy).unchanged == 4
    with Path("my [pack]/b.glb").open("r+b") as file:
        data = file.read().replace(b"Yard", b"Lawn")
        file.seek(0)
        file.write(data)
    assert set(library(windy, snowy, dry_run=True).pending) == {"b", "cold_b"}
    snowy["apply"]["on"] = "House"
    assert set(library(windy, snowy, dry_run=True).pending) == {"b", "cold_a", "cold_b"}

    assets = {
        each["name"]: each for each in json.loads(Path("out/index.json").read_text())["assets"]
    }
    before = Path("out/cold_a/cold_a.glb").read_bytes()
    Path("out/cold_a/cold_a.glb").unlink()
    program.run(shlex.split(assets["cold_a"]["command"]))
    assert Path("out/cold_a/cold_a.glb").read_bytes() == before


@pytest.mark.parametrize(
    ("entry", "named"),
    [
        ({"models": "."}, "either windmap"),
        ({"models": "nowhere", "windmap": True}, "No model file"),
        ({"models": ".", "apply": "snwo"}, "snow"),
        ({"models": ".", "dress": "forrest"}, "forest"),
        ({"models": ".", "dress": "forest", "set": {"fern.density": 1}}, "ferns.density"),
        ({"models": ".", "windmap": {"stil": "Pot"}}, "still"),
        ({"models": ".", "windmap": True, "count": 2}, "count"),
    ],
)
def test_mistakes_are_named(entry, named):
    house()
    with pytest.raises(ag.AssetgenError, match=named):
        library(entry, dry_run=True)


def test_a_file_and_a_bundle_are_plants(tmp_path):
    bundle = ag.apply("moss", house(), name="old", preview=False).folder
    plants = f'"{tmp_path / "house.glb"}"(scale=0.1 sway=false), "{bundle.resolve()}":2'
    built = ag.build("grass_field", settings={"plants": plants, "count": 30}, preview=False)
    small, old = ag.load_bundle(built.folder).scatters
    assert (small.name, old.name) == ("house", "old")
    assert np.ptp(small.levels[0][0].mesh.positions[:, 0]) == pytest.approx(0.3)
    assert isinstance(old.levels[0][0].material.layers[0], ag.Moss)
    assert str(tmp_path) not in (built.folder / "manifest.json").read_text()
    with pytest.raises(ag.AssetgenError, match="no model file or bundle"):
        ag.mix_of("missing.glb")


def test_a_crown_may_be_carried_by_its_stem():
    ribbons = model(stem=ribbon((0, 0), (0, 0.3)), head=ribbon((0, 0.3), (0.2, 0.5)))
    Path("daisy.glb").write_bytes(ribbons.encode())
    built = ag.build("grass_field", settings={"plants": "daisy.glb", "count": 9}, preview=False)
    (daisies,) = ag.load_bundle(built.folder).scatters
    stem, head = (part.mesh.sway.weight.min() for part in daisies.levels[0])
    assert stem == 0 < head
    assert ag.check(built.folder).faults == []


@pytest.mark.slow
def test_a_plant_without_lods_gets_them_and_an_impostor():
    tree = ag.make("tree", settings={"size": 128})
    made = with_lods(tree.replace(lods=()))
    counts = [sum(len(p.mesh.triangles) for p in level) for level in (made.parts, *made.lods)]
    assert len(counts) == 4 and counts[3] < 200 and counts[2] < 0.4 * counts[0]
    leaves = [level[0].mesh.areas().sum() for level in (made.parts, *made.lods[:2])]
    assert leaves == pytest.approx([leaves[0]] * 3, rel=0.25)
    assert all(part.material.wind for part in made.all_parts)
    assert with_lods(tree) is tree


def _lawn():
    Path("art").mkdir()
    Path("art/lawn.obj").write_text("v -5 0 -5\nv -5 0 5\nv 5 1 5\nv 5 1 -5\nf 1 2 3 4\n")
    rules = Path("art/rules.toml")
    rules.write_text('[[layer]]\nname = "grass"\nplants = "grass_strand"\ndensity = 2\n')
    return rules, {"models": "art/lawn.obj", "dress": {"rules": "art/rules.toml", "seed": 4}}


@pytest.mark.slow
def test_levels_are_dressed_again_when_they_or_their_rules_change():
    rules, entry = _lawn()
    entry["set"] = {"grass": {"density": 3}, "season": "autumn"}
    assert library(entry).built == 1 and library(entry).unchanged == 1
    shown = subject(Path("out/lawn"), None, None)[0]
    assert shown.parts and len(shown.scatters[0].instances) == pytest.approx(300, abs=15)

    before = Path("out/lawn/manifest.json").read_bytes()
    program.run(shlex.split(json.loads(Path("out/index.json").read_text())["assets"][0]["command"]))
    assert Path("out/lawn/manifest.json").read_bytes() == before
    for file in (rules, Path("art/lawn.obj")):
        file.write_text(file.read_text() + "# Edited\n")
        assert library(entry).built == 1


def test_an_origin_is_known_without_converting(monkeypatch):
    entries = [_lawn()[1], {"models": "art", "name": "a", "apply": "moss"}]
    entries.append({"models": "art", "name": "w", "windmap": {"mode": "height"}})
    jobs = [each.job for each in Plan(read_library({"assets": entries}), "none", False)]
    built = [produce(job).manifest.origin for job in jobs]
    monkeypatch.setattr("assetgen.formats.models.model.open_model", None)
    assert [*map(origin_of, jobs)] == built
