import random
import time

import msgspec.inspect as types
import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry, textures
from assetgen.authoring.project import SPECIES
from assetgen.authoring.species import KEYS, values_of
from assetgen.cli import program
from assetgen.commands.make import order
from assetgen.viewer.session import Session

SMALL = {"size": 128, "triangles": 1500}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "species").mkdir()
    return tmp_path


def save(project, text, name="elm"):
    (project / "species" / f"{name}.toml").write_text(text, "utf-8")


def top(asset):
    return max(part.mesh.positions[:, 1].max() for part in asset.parts)


@pytest.mark.parametrize("original", SPECIES.within(SPECIES.stock))
def test_a_new_species_equals_its_original(original):
    path = ag.new("forêt", species=original)
    assert ag.load_species("forêt") == ag.load_species(original).replace(name="forêt")
    assert "# Usual height: a number from 0.1 to 100 m." in path.read_text("utf-8")


def test_new_writes_over_nothing_and_stays_in_its_folder(project):
    program.run(["assetgen", "new", "elm", "--species", "birch"], exit=False)
    before = (project / "species/elm.toml").read_bytes()
    for name, cause in (("Elm", "already"), ("oak", "already"), ("../x", "cannot name")):
        with pytest.raises(ag.AssetgenError, match=cause):
            ag.new(name, species="oak")
    assert [each.read_bytes() for each in project.rglob("*.toml")] == [before]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[trunk]\nlean = 9", "trunk.lean cannot be 9. Allowed: a number from 0 to 0.5"),
        ("[trunk]\nleen = 0.1", "Did you mean 'trunk.lean'"),
        ("[trunks]\nlean = 0.1", "Did you mean 'trunk'"),
        ("height = 3", "height must be inside a table"),
        ("[wood]\nwhorls = 9", "wood.whorls would do nothing, since wood.form is broadleaf"),
        ('[seasons]\nsummer = ["green"]', "seasons.summer cannot be"),
        ("[seasons]\nsummer = []", "1 to 8 values"),
        ("[plant]\nheight = nan", "plant.height cannot be"),
        ("[plant]\nheight = 1,5", "line 2"),
        ("", "no keys"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(project, text, cause):
    save(project, text)
    with pytest.raises(ag.AssetgenError, match=rf"elm\.toml: .*{cause}"):
        ag.make("tree", settings={"species": "elm"})


def test_a_python_project_called_species_holds_none(project):
    save(project, "[project]", "pyproject")
    assert "pyproject" not in SPECIES.all()


def test_a_file_from_windows_reads_alike(project):
    (project / "species/Elm.TOML").write_bytes(b"\xef\xbb\xbf[plant]\r\nheight = 3\r\n")
    assert ag.load_species("elm").plant.height == 3


@pytest.mark.slow
def test_a_file_a_setting_and_a_value_give_one_tree(project):
    save(project, "[plant]\nheight = 3")
    value = ag.load_species("elm")
    filed = ag.make("tree", settings=SMALL | {"species": "elm"})
    assert top(filed) == pytest.approx(3, rel=0.2)
    save(project, "[plant]\nheight = 5", "ash")
    for given in ({"species": value}, {"species": "ash", "species.plant.height": "3"}):
        made = ag.make("tree", settings=SMALL | given)
        assert np.array_equal(made.parts[1].mesh.positions, filed.parts[1].mesh.positions)
    recorded = order("tree", 0, {"species": value}).origin.parameters
    assert (recorded["species"], recorded["species.plant.height"]) == ("elm", 3)


def test_a_variant_has_its_base_s_parameters_but_for_those_it_fixes(project):
    (project / "recipes").mkdir()
    (project / "recipes/tree.py").write_text("raise ValueError")
    bush = ag.load_recipe("bush")
    assert list(bush.parameters)[:3] == ["height", "season", "spread"]
    values = bush.values({"species.trunk.lean": "0.1"})
    assert (values["size"], values["species.trunk.lean"]) == (512, 0.1)
    assert "species" not in values
    with pytest.raises(ag.AssetgenError, match="Unknown bush parameter 'species'"):
        bush(species="oak")


@pytest.mark.slow
def test_a_library_rebuilds_only_what_a_species_touches(project):
    save(project, "[plant]\nheight = 3")
    (project / "wood.toml").write_text(
        '[[assets]]\nrecipe = "tree"\nsweep = { species = ["oak", "elm"] }\n'
        "set = { size = 128, triangles = 1500, species.trunk.lean = 0.1 }"
    )

    def pending():
        return list(ag.build_library("wood.toml", preview=False, dry_run=True).pending)

    assert not ag.build_library("wood.toml", preview=False, jobs=1).failures
    save(project, "[plant]\nheight = 4", "ash")
    assert pending() == []
    save(project, "[plant]\nheight = 4.5")
    assert ["elm" in name for name in pending()] == [True]
    save(project, "[plant]\nheight = 4", "oak")
    assert len(pending()) == 2


@pytest.mark.slow
def test_the_viewer_tunes_and_reloads_a_species(project):
    save(project, "[plant]\nheight = 3")
    session = Session("tree", 0, SMALL | {"species": "elm"})

    def controls():
        while session.busy:
            session.update()
            time.sleep(0.01)
        assert not session.mistake
        return {each.name: each for group in session.groups.values() for each in group}

    assert controls()["species.plant.height"].default == 3
    session.set(controls()["species.wood.limbs"], 9)
    session.set(controls()["species.wood.form"], "conifer")
    assert "species.wood.whorls" in controls() and "species.wood.limbs" not in controls()
    assert "species.wood.form=conifer" in session.build_words(project)
    save(project, "[plant]\nheight = 12.5")
    for _ in range(3):
        session.look_at_files()
    assert controls()["species.plant.height"].default == 12.5
    assert top(session.asset) > 10


def any_species(draw):
    species = ag.Species("any")
    forms = (key for key in KEYS if key.endswith(".form"))
    species = species.tuned({key: draw.choice(KEYS[key].kind.values) for key in forms})
    changes = {"seasons.evergreen": draw.random() < 0.5}
    for key in values_of(species):
        if isinstance(kind := KEYS[key].kind, types.IntType | types.FloatType):
            between = draw.randint if isinstance(kind, types.IntType) else draw.uniform
            changes[key] = draw.choice([kind.ge, kind.le, between(kind.ge, kind.le)])
    return species.tuned(changes)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_any_forms_and_allowed_values_make_a_sound_plant(seed):
    draw, rng = random.Random(seed), ag.Random(seed)
    species = any_species(draw)
    for budget in (120, 700, 6000):
        for leafiness in (0, 0.25, 0.7, 1):
            meshes = geometry.Tree(rng, species, leafiness=leafiness).meshes(budget)
            assert meshes.triangles <= budget
            for mesh in filter(None, meshes):
                assert np.isfinite([mesh.positions, mesh.normals, mesh.tints]).all()
                assert not mesh.slivers().any()
    atlas = textures.leaves(rng, species, draw.choice(["spring", "winter"]), 32)
    assert atlas.pixels[..., 3].max() > 127
    assert textures.bark(rng, species, 32)[0].pixels.any()
