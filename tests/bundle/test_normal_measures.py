"""`check` on normal maps, tangents, LODs and colliders."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

from assetgen import Random, Texture, check, textures
from assetgen.bundle.checks.measures import measure_texture
from assetgen.bundle.checks.normal_maps import green_up_score
from assetgen.formats.png import encode_png
from tests.bundle import samples
from tests.bundle.samples import bumps, edit_manifest, rewrite, setting

NORMAL = "textures/plant_normal.png"


@pytest.fixture
def bundle(tmp_path):
    folder = samples.save(tmp_path, samples.kit())
    assert check(folder).ok
    return folder


def faults(bundle):
    return [(fault.check, fault.subject) for fault in check(bundle).faults]


def test_flipped_green_fails(bundle):
    rewrite(bundle, NORMAL, encode_png(textures.normal_map(bumps(), green="down").pixels))
    assert faults(bundle) == [("normal map green", NORMAL)]


def test_a_wrong_label_fails(bundle):
    edit_manifest(bundle, lambda found: found["textures"]["plant_normal"].update(green="down"))
    assert faults(bundle) == [("normal map green", NORMAL)]


def test_short_normals_fail(bundle):
    pixels = textures.normal_map(bumps()).pixels
    pixels[20:24, 20:24, 2] -= 10
    rewrite(bundle, NORMAL, encode_png(pixels))
    assert faults(bundle) == [("normal map length", NORMAL)]


@given(st.integers(0, 99), st.sampled_from([32, 300]), st.floats(0.05, 1), st.sampled_from([8, 16]))
def test_green_is_read_from_the_pixels(seed, size, relief, bits):
    height = textures.noise(Random(seed), size) * relief
    assert green_up_score(textures.normal_map(height, bits=bits)) > 0.5
    assert green_up_score(textures.normal_map(height, bits=bits, green="down")) < -0.5


@pytest.mark.parametrize("green", ["up", "down"])
@pytest.mark.parametrize("scatter", [0, 0.3])
def test_a_map_that_does_not_tell_is_no_fault(green, scatter):
    normals = np.random.default_rng(0).normal((0, 0, 1), (scatter, scatter, 0), (64, 64, 3))
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    findings = list(measure_texture("map", Texture(normals / 2 + 0.5, "normal", green=green)))
    assert all(finding.ok for finding in findings)
    assert "unclear" in findings[-1].measured


@pytest.mark.parametrize(
    ("file", "attribute", "value", "name"),
    [
        ("lods/plant_LOD1.glb", "TANGENT", (2, 0, 0, 1), "tangents"),
        ("lods/plant_LOD1.glb", "TANGENT", (0, 1, 0, 1), "tangents"),
        ("lods/plant_LOD2.glb", "POSITION", np.nan, "finite values"),
        ("collider.glb", "indices", 1, "degenerate triangles"),
    ],
)
def test_spoiled_lod_or_collider(bundle, file, attribute, value, name):
    glb = (bundle / file).read_bytes()
    rewrite(bundle, file, samples.with_values(glb, attribute, setting(0, value)))
    assert faults(bundle) == [(name, file)]


def test_missing_tangents_fail(bundle):
    def drop(document):
        del document["meshes"][1]["primitives"][0]["attributes"]["TANGENT"]

    rewrite(bundle, "plant.glb", samples.with_document((bundle / "plant.glb").read_bytes(), drop))
    assert faults(bundle) == [("tangents", "plant.glb, shelf é")]


def test_counts_of_lods_and_collider(bundle):
    edit_manifest(bundle, lambda manifest: manifest["lods"][0].update(triangles=1))
    edit_manifest(bundle, lambda manifest: manifest["collider"].update(triangles=1))
    assert faults(bundle) == [
        ("triangle count", "lods/plant_LOD1.glb"),
        ("triangle count", "collider.glb"),
    ]
