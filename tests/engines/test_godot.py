"""The scenes, materials, scripts and import settings for Godot 4."""

import base64
import re
from itertools import pairwise

import numpy as np
import pytest

import assetgen
from assetgen import Push, SceneWind
from assetgen.bundle.manifest import read_manifest
from assetgen.engines import godot

SMALL = {
    "grass_card": {"size": 64, "windmap_set": 2},
    "grass_field": {},
    "rock": {"size": 256, "coverage.bake_size": 32},
    "water": {"size": 256},
    "grid": {},
}
NAME = "pré vert.2"


def build(recipe, out, **settings):
    settings = SMALL[recipe] | settings
    assetgen.build(recipe, settings=settings, name=NAME, out=out, engines=["godot"], preview=False)
    return out / NAME


@pytest.fixture(scope="module")
def bundles(tmp_path_factory):
    return {recipe: build(recipe, tmp_path_factory.mktemp(recipe)) for recipe in SMALL}


def root_property(folder, name):
    """Godot writes these values as Python would, given its constructors."""
    (text,) = re.findall(rf"^{name} = (.*)", (folder / f"{NAME}.tscn").read_text("utf-8"), re.M)
    kinds = dict.fromkeys(["AABB", "ExtResource", "PackedVector3Array"], lambda *parts: parts)
    return eval(text, {"true": True, "false": False} | kinds)


def with_includes(file):
    text = file.read_text("utf-8")
    included = re.findall(r'#include "(.*)"', text)
    return text + "".join(with_includes(file.parent / name) for name in included)


@pytest.mark.parametrize("name", [name for name in godot.shared_files() if name.endswith(".gd")])
def test_scripts_parse(name):
    from gdtoolkit.parser import parser

    text = godot.shared_files()[name].decode()
    assert parser.parse(text).children
    # Two bundles in one project would declare it twice.
    assert not re.search("^class_name", text, re.M)


def test_the_nodes_have_our_defaults():
    text = b"".join(godot.shared_files()[name] for name in ("wind.gd", "interactor.gd")).decode()
    found = dict(re.findall(r"@export_range.* var (\w+) := (.*)", text))
    ours = {
        key: getattr(each, key) for each in (SceneWind(), Push()) for key in each.__struct_fields__
    }
    assert {key: float(value) for key, value in found.items()} == ours


@pytest.mark.parametrize("recipe", SMALL)
def test_every_path_is_relative_and_every_parameter_declared(bundles, recipe):
    folder = bundles[recipe]
    assert list(folder.glob("materials/*.tres"))
    for file in [*folder.rglob("*.tscn"), *folder.rglob("*.tres")]:
        text = file.read_text("utf-8")
        paths = {
            number: file.parent / path
            for path, number in re.findall(r'\[ext_resource .* path="(.*)" id="(.*)"', text)
        }
        assert set(re.findall(r'ExtResource\("(\d+)"\)', text)) == paths.keys()
        for path in paths.values():
            assert path.is_file()
            assert path.with_name(f"{path.name}.import").exists() == (
                path.suffix in (".png", ".glb")
            )
            if path.suffix == ".gdshader":
                declared = re.findall(r"uniform \w+ (\w+)", with_includes(path))
                assert set(re.findall(r"shader_parameter/(\w+)", text)) <= set(declared)


def test_cards_cull_their_copied_back_faces_and_name_their_uv_set(bundles):
    (file,) = bundles["grass_card"].glob("materials/*.tres")
    assert '/foliage.gdshader"' in file.read_text()
    assert "u_windmap_set = 2" in file.read_text()


def test_bounds_hold_the_sway(bundles):
    low, size = np.reshape(root_property(bundles["grass_card"], "levels")[0][0]["box"], (2, 3))
    model = read_manifest(bundles["grass_card"]).model
    assert (low <= np.add(model.bounds[0], 1e-4)).all()
    assert (low + size >= np.subtract(model.bounds[1], 1e-4)).all()


def test_one_lod_shows_at_any_distance(bundles):
    levels = [entry for (entry,) in root_property(bundles["rock"], "levels")]
    assert len({entry["box"] for entry in levels}) == 1
    (field,) = root_property(bundles["grass_field"], "fields")
    for ranges in (levels, field["bands"]):
        assert len(ranges) > 2
        assert ranges[0]["begin"] == ranges[-1]["end"] == 0
        assert all(near["begin"] < near["end"] == far["begin"] for near, far in pairwise(ranges))


def test_the_collider_is_wound_clockwise(bundles):
    a, b, c = np.reshape(root_property(bundles["rock"], "data"), (-1, 3, 3)).swapaxes(0, 1)
    assert len(a) == read_manifest(bundles["rock"]).collider.triangles
    assert (a * np.cross(b, c)).sum() < 0


def test_a_field_carries_its_transforms_and_its_blades_exactly(bundles):
    folder = bundles["grass_field"]
    (scatter,) = read_manifest(folder).scatters
    (encoded,) = re.findall(r'Array\("(.*)"', (folder / f"{scatter.file}.tres").read_text())
    assert base64.b64decode(encoded) == (folder / scatter.file).read_bytes()
    (blade,) = root_property(folder, "fields")[0]["levels"][0]["blades"]
    assert np.float32(blade["points"]).tobytes() in (folder / scatter.levels[0].file).read_bytes()


def test_a_rebuild_leaves_import_settings_to_godot_and_its_user(tmp_path):
    folder = build("grass_card", tmp_path)
    edited, lost = folder / f"{NAME}.glb.import", folder / "textures/wind_map.png.import"
    first = lost.read_text()
    edited.write_text('[remap]\nuid="uid://abc"\n[params]\nmeshes/light_baking=2\n')
    lost.unlink()
    build("grass_card", tmp_path, height=0.9)
    assert "light_baking=2" in edited.read_text()
    assert lost.read_text() == first
    assert assetgen.check(folder).ok
