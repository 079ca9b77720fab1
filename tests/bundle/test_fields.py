"""Scatters in a bundle: what is written, what is read back and what `check` finds."""

import re
import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from assetgen import Asset, AssetgenError, Part, Scatter, check, load_bundle
from assetgen.asset.bounds import chunk_bounds
from assetgen.asset.instances import RECORD
from assetgen.bundle.manifest import read_manifest
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.transforms import CHUNK
from tests.bundle import samples
from tests.bundle.samples import contents, edit_manifest, field, rewrite, save

GRASS = "instances/grass é.bin"
INSTANCING = "EXT_mesh_gpu_instancing"


@pytest.fixture
def bundle(tmp_path):
    return save(tmp_path / "plant", field())


def faults(bundle):
    return {fault.check for fault in check(bundle).faults}


def test_only_the_main_file_has_instances_and_it_holds_lod_0_alone(bundle):
    documents = {
        path.stem: GlbReader.decode(path.read_bytes()).document for path in bundle.rglob("*.glb")
    }
    main = documents.pop("plant")
    assert set(documents) == {"plant_2_LOD0", *(f"grass é_LOD{level}" for level in range(3))}
    assert not any("extensionsUsed" in document for document in documents.values())
    assert main["extensionsUsed"] == [INSTANCING]
    assert "extensionsRequired" not in main
    assert [node["mesh"] for node in main["nodes"]] == [0, 1, 1, 1, 2]


def test_instance_accessors_have_the_types_that_the_extension_allows(bundle):
    """The Khronos validator does not look inside this extension."""
    document = GlbReader.decode((bundle / "plant.glb").read_bytes()).document
    for node, count in zip(document["nodes"][1:], (5, 1, 6, 3), strict=True):
        attributes = node["extensions"][INSTANCING]["attributes"]
        accessors = {key: document["accessors"][index] for key, index in attributes.items()}
        assert {each["count"] for each in accessors.values()} == {count}
        assert {
            key: (each["type"], each["componentType"], each.get("normalized"))
            for key, each in accessors.items()
        } == dict.fromkeys(["TRANSLATION", "SCALE", "_COLOR_0"], ("VEC3", 5126, None)) | {
            "ROTATION": ("VEC4", 5122, True)
        }


def test_the_manifest_lists_each_scatter(bundle):
    manifest = read_manifest(bundle)
    grass, pebbles = manifest.scatters
    assert (grass.name, grass.file, grass.instances, grass.chunks) == ("grass é", GRASS, 12, 3)
    assert [level.triangles for level in grass.levels] == [16, 8, 4]
    assert (pebbles.name, pebbles.file) == ("", "instances/plant_2.bin")
    assert manifest.model.bounds[1][0] == grass.bounds[1][0] > manifest.model.rest_bounds[1][0] > 18


def test_the_documented_reader_reads_the_transforms_file(bundle):
    page = (Path(__file__).parents[2] / "docs" / "bundle.md").read_text("utf-8")
    names = {}
    exec(re.search(r"```python\n([^`]*read_transforms[^`]*)```", page)[1], names)
    chunks, copies = names["read_transforms"](bundle / GRASS)
    grass = field().scatters[0]
    assert copies.tobytes() == grass.instances.records.tobytes()
    assert chunks[["first", "count"]].tolist() == [(0, 5), (5, 1), (6, 6)]
    assert np.stack([chunks["low"], chunks["high"]], 1) == pytest.approx(chunk_bounds(grass), 1e-6)


@pytest.mark.parametrize("ground", [True, False])
def test_a_loaded_field_saves_to_the_same_files(tmp_path, ground):
    first = save(tmp_path / "first", field(ground))
    loaded = load_bundle(first)
    assert len(loaded.parts) == ground
    for found, made in zip(loaded.scatters, field().scatters, strict=True):
        assert np.array_equal(found.instances.records, made.instances.records)
        assert (found.name, len(found.levels)) == (made.name, len(made.levels))
    assert contents(save(tmp_path / "second", loaded)) == contents(first)


def test_a_rebuild_without_scatters_removes_their_files(bundle, tmp_path):
    assert contents(save(bundle, samples.plant())) == contents(
        save(tmp_path / "b", samples.plant())
    )


@pytest.mark.parametrize(
    ("names", "words"), [(("../up", "b"), "cannot name a scatter"), (("a", "A"), "Two scatters")]
)
def test_names_that_cannot_be_files_are_refused(names, words):
    scatters = [replace(field().scatters[0], name=name) for name in names]
    with pytest.raises(AssetgenError, match=words):
        samples.packed(Asset(*scatters))


def test_saving_makes_no_copy_of_the_instances(tmp_path):
    instances = samples.copies(range(0, 400_001, 4000))
    asset = Asset(Scatter([Part(samples.strip())], instances))
    save(tmp_path / "warm", field())
    tracemalloc.start()
    try:
        save(tmp_path / "plant", asset)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < instances.records.nbytes / 3
    assert check(tmp_path / "plant").ok


def test_a_sound_field_passes_every_check(bundle):
    report = check(bundle)
    assert report.ok
    assert {finding.check for finding in report.findings} > {
        *("finite instances", "unit rotations", "instance count"),
        *("chunk bounds", "instanced nodes"),
    }


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("position", (0, np.nan, 0), {"finite instances", "instanced nodes"}),
        ("scale", np.inf, {"finite instances", "instanced nodes"}),
        ("scale", 0, {"finite instances", "instanced nodes"}),
        ("rotation", (0, 0, 0, 32000), {"unit rotations", "instanced nodes"}),
        ("position", (0, 0, 0), {"chunk bounds", "instanced nodes"}),
        ("tint", 0, {"instanced nodes"}),
        ("bounds", [(19, -2, -2), (22, 2, 2)], {"chunk bounds"}),
        ("bounds", np.nan, {"chunk bounds"}),
        ("count", 5, {"readable files"}),
        ("first", 0, {"readable files"}),
    ],
)
def test_a_spoiled_transforms_file(bundle, key, value, expected):
    data = bytearray((bundle / GRASS).read_bytes())
    table, records = np.frombuffer(data, CHUNK, 3, 16), np.frombuffer(data, RECORD, 12, 16 + 96)
    (table if key in CHUNK.names else records)[key][-1] = value
    rewrite(bundle, GRASS, bytes(data))
    assert faults(bundle) == expected


def test_a_truncated_transforms_file(bundle):
    rewrite(bundle, GRASS, (bundle / GRASS).read_bytes()[:-28])
    with pytest.raises(AssetgenError, match="damaged: its length does not fit 3 chunks"):
        load_bundle(bundle)


@pytest.mark.parametrize("key", ["instances", "chunks"])
def test_a_wrong_count_in_the_manifest(bundle, key):
    edit_manifest(bundle, lambda manifest: manifest["scatters"][0].update({key: 4}))
    assert faults(bundle) == {"instance count"}


def test_a_chunk_missing_from_the_glb(bundle):
    glb = samples.with_document((bundle / "plant.glb").read_bytes(), lambda d: d["nodes"].pop(2))
    rewrite(bundle, "plant.glb", glb)
    assert faults(bundle) == {"instanced nodes"}


def test_a_spoiled_prototype(bundle):
    name = "prototypes/grass é_LOD2.glb"
    spoil = samples.setting(0, 2)
    rewrite(bundle, name, samples.with_values((bundle / name).read_bytes(), "NORMAL", spoil))
    assert faults(bundle) == {"unit normals"}
