import numpy as np
import pytest

from assetgen import AssetgenError, Random, Texture, check, make, textures
from assetgen.bundle.checks.measures import measure_texture
from assetgen.formats.png import encode_png
from tests.bundle.samples import edit_manifest, plant, rewrite, save, setting, with_values

TILE = "textures/plant_mask.png"


@pytest.fixture
def bundle(tmp_path):
    return save(tmp_path / "plant", plant())


def only_fault(bundle):
    report = check(bundle)
    assert not report.ok
    (fault,) = report.faults
    return fault


def test_a_sound_bundle_passes_every_check(bundle):
    report = check(bundle / "plant.glb")
    assert report.ok
    assert {finding.check for finding in report.findings} == {
        *("file hashes", "finite values", "unit normals", "degenerate triangles"),
        *("wind weights", "wind stretch", "wind tearing", "seams", "triangle count"),
    }


@pytest.mark.parametrize(
    ("attribute", "where", "value", "name", "words"),
    [
        ("POSITION", (1, 0), np.nan, "finite values", "1 NaN"),
        ("NORMAL", (1, 0), np.inf, "finite values", "1 NaN"),
        ("TEXCOORD_0", (1, 0), -np.inf, "finite values", "1 NaN"),
        ("TEXCOORD_4", (1, 1), np.nan, "finite values", "1 NaN"),
        ("NORMAL", 2, (0, 0, 0.99), "unit normals", "0.01"),
        ("indices", 1, 0, "degenerate triangles", "1 of 4"),
        ("POSITION", 0, (0.5, 0.25, 0), "degenerate triangles", "1 of 4"),
        ("TEXCOORD_1", 5, (1.5, -0.5), "wind weights", "outside 0 to 1"),
        ("TEXCOORD_1", 0, (-0.5, 1.5), "wind weights", "outside 0 to 1"),
        ("TEXCOORD_1", 5, (0.9, 0.9), "wind weights", "V is not 1 - U"),
        ("TEXCOORD_1", ..., (0.5, 0.5), "wind weights", "nothing is anchored"),
        ("TEXCOORD_1", ..., (0, 1), "wind weights", "nothing moves"),
        ("indices", 0, 6, "readable files", "vertices 0 to 5"),
    ],
)
def test_spoiled_mesh(bundle, attribute, where, value, name, words):
    glb = (bundle / "plant.glb").read_bytes()
    rewrite(bundle, "plant.glb", with_values(glb, attribute, setting(where, value)))
    fault = only_fault(bundle)
    assert fault.check == name
    assert words in fault.measured


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_seam(bundle, axis, dtype):
    ramp = np.indices((32, 32, 1))[axis] * (np.iinfo(dtype).max // 128)
    rewrite(bundle, TILE, encode_png(ramp.astype(dtype)))
    assert only_fault(bundle).check == "seams"


def test_chance_on_a_tiny_tile_is_no_seam():
    settings = {"size": 17, "frequency": 9, "roughness": 1, "coverage": 0.1245}
    (mask,) = make("coverage_mask", seed=323, settings=settings).textures
    assert [finding.ok for finding in measure_texture("mask", mask)] == [True]


def test_a_small_crop_of_a_tile_has_a_seam():
    field = textures.patches(Random(1), 128, frequency=2, roughness=0.3, swirl=0)
    crop = Texture(textures.with_coverage(field, 0.5, 1)[:32, :32], "coverage", tiles=True)
    assert [finding.ok for finding in measure_texture("crop", crop)] == [False]


def test_triangle_count(bundle):
    edit_manifest(bundle, lambda manifest: manifest["model"].update(triangles=5))
    assert str(only_fault(bundle)) == "triangle count: plant.glb: 4, and the manifest says 5"


def test_changed_and_missing_files(bundle):
    (bundle / "shaders/wind.glsl").write_text("// mine")
    assert str(only_fault(bundle)) == "file hashes: shaders/wind.glsl: changed"
    (bundle / "shaders/wind.glsl").unlink()
    assert str(only_fault(bundle)) == "file hashes: shaders/wind.glsl: missing"


@pytest.mark.parametrize("name", ["plant.glb", TILE])
def test_truncated_file(bundle, name):
    data = (bundle / name).read_bytes()
    rewrite(bundle, name, data[: len(data) // 2])
    fault = only_fault(bundle)
    assert fault.check == "readable files"
    assert str(bundle / name) in fault.measured


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda manifest: manifest["files"].pop("plant.glb"), "plant.glb has no hash"),
        (lambda manifest: manifest.update(model=None, textures={}), "no model and no texture"),
        (lambda manifest: manifest.update(format=99), "Upgrade"),
        (lambda manifest: manifest["wind"].update(speed=-1), "wind.speed"),
    ],
)
def test_spoiled_manifest(bundle, change, words):
    edit_manifest(bundle, change)
    with pytest.raises(AssetgenError, match=words):
        check(bundle)


def test_what_is_not_a_bundle(tmp_path):
    with pytest.raises(AssetgenError, match="no bundle at"):
        check(tmp_path / "absent")
    with pytest.raises(AssetgenError, match="no bundle at"):
        check("~no user has this name")
    with pytest.raises(AssetgenError, match="has no manifest"):
        check(tmp_path)
