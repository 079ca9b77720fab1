import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

from assetgen import Asset, Foliage, Material, Mesh, Part, Texture, build, check, geometry
from assetgen.bakes import looks
from assetgen.bakes.look import Look
from assetgen.formats.gltf.glb import GlbReader
from tests.bundle import samples
from tests.tools import node_package, program

pytestmark = pytest.mark.slow

ERROR, WARNING = 0, 1


def complaints(*files):
    node_package("gltf-validator")
    command = [program("node"), Path(__file__).with_name("validate.cjs"), *files]
    reports = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert len(reports) == len(files)
    messages = [message for report in reports for message in report["issues"]["messages"]]
    return [(each["severity"], each["code"]) for each in messages if each["severity"] <= WARNING]


def assert_valid(folder):
    assert check(folder).faults == []
    assert complaints(*folder.rglob("*.glb")) == []


@pytest.mark.parametrize("recipe", samples.STOCK_RECIPES)
def test_stock_recipe(recipe):
    assert_valid(build(recipe, settings=samples.small(recipe), preview=False).folder)


@pytest.mark.parametrize(
    ("recipe", "settings"),
    [
        ("grass_strand", {"segments": 1}),
        ("grass_card", {"size": 64, "normals": "true"}),
        ("grass_card", {"size": 64, "paint": "white"}),
        ("grass_card", {"size": 64, "windmap_set": 2}),
        ("grass_card", {"size": 77, "planes": 3, "trim": False}),
    ],
    ids=str,
)
def test_stock_variant(recipe, settings):
    bundle = build(recipe, settings=settings, name="prés 2", preview=False)
    assert (bundle.folder / "prés 2.glb").is_file()
    assert_valid(bundle.folder)


@pytest.mark.parametrize("windmap_set", [1, 2])
def test_several_parts_and_materials(tmp_path, windmap_set):
    assert_valid(samples.save(tmp_path, samples.mixed(), windmap_set=windmap_set))


@pytest.mark.parametrize("green", ["up", "down"])
def test_normal_maps_lods_and_collider(tmp_path, green):
    assert_valid(samples.save(tmp_path, samples.kit(green)))
    assert len(list(tmp_path.rglob("*.glb"))) == 4


@pytest.mark.parametrize("ground", [True, False])
@pytest.mark.parametrize("merged", [False, True])
def test_a_field(tmp_path, ground, merged):
    field = samples.field(ground)
    assert_valid(samples.save(tmp_path, geometry.merge_scatters(field) if merged else field))


def test_a_normal_map_on_copied_back_faces_without_uvs(tmp_path):
    bare = Mesh(samples.strip().positions, samples.strip().triangles)
    normal_map = samples.kit().materials[0].normal_map
    material = Material(Foliage(flip_back_faces=False), normal_map=normal_map)
    assert_valid(samples.save(tmp_path, Asset(Part(bare, material))))


def test_a_look_with_every_extension(tmp_path, monkeypatch):
    def look(part, size):
        return Look(
            texture=Texture(samples.pixels()),
            alpha="BLEND",
            unlit=True,
            uv_scale=(2, 3),
            vertex_colours=part.mesh.positions * 3,
        )

    monkeypatch.setattr(looks, "look_of", look)
    assert_valid(samples.save(tmp_path, samples.plant(copied=True)))


def test_16_bit_textures(tmp_path):
    textures = [Texture(samples.pixels(5, 7, channels, np.uint16)) for channels in (1, 2, 3, 4)]
    parts = [Part(samples.strip(), Material(Foliage(), texture)) for texture in textures]
    assert_valid(samples.save(tmp_path, Asset(*parts)))


@pytest.mark.parametrize(
    ("rows", "copied", "index_bytes"), [(32767, False, 2), (32768, False, 4), (16384, True, 4)]
)
def test_indices_widen_at_65535_vertices(tmp_path, rows, copied, index_bytes):
    assert_valid(samples.save(tmp_path, samples.plant(rows=rows, copied=copied)))
    glb = GlbReader.decode((tmp_path / "plant.glb").read_bytes())
    indices = glb.accessor(glb.document["meshes"][0]["primitives"][0]["indices"])
    assert indices.itemsize == index_bytes


def test_errors_and_warnings_are_seen(tmp_path):
    glb = samples.packed(samples.plant()).files["plant.glb"]
    error, warning = tmp_path / "error.glb", tmp_path / "warning.glb"
    error.write_bytes(samples.with_values(glb, "NORMAL", samples.setting(0, 2)))
    warning.write_bytes(samples.with_document(glb, lambda d: d["materials"][0].pop("alphaMode")))
    assert complaints(error, warning) == [
        (ERROR, "ACCESSOR_VECTOR3_NON_UNIT"),
        (WARNING, "MATERIAL_ALPHA_CUTOFF_INVALID_MODE"),
    ]
