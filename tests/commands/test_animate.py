import numpy as np
import pytest

from assetgen import AssetgenError, apply, build, check, load_bundle, windmap
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.gltf.morphs import shapes_and_weights
from tests.bundle.test_validator import complaints

ON = {"animate": True}


@pytest.mark.parametrize("seed", range(3))
def test_a_few_shapes_give_back_a_few_waves(seed):
    rng = np.random.default_rng(seed)
    turns = np.linspace(0, 2 * np.pi, 48, endpoint=False)[:, None]
    waves = np.sin(turns * np.arange(1, 5) + rng.uniform(0, 6, 4))
    offsets = (waves @ rng.normal(size=(4, 90)) + rng.normal(size=90)).reshape(48, 30, 3)
    shapes, weights = shapes_and_weights(offsets.astype(np.float32))
    assert len(shapes) == 5 and weights.min() >= 0 and weights.max() <= 1
    assert np.tensordot(weights, shapes, 1) == pytest.approx(offsets, abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["grass_card", "bush"])
def test_an_animated_bundle_is_valid_and_opens(gl, recipe):
    bundle = build(recipe, settings=ON | {"size": 128}, preview=False)
    assert bundle.manifest.model.animated
    assert complaints(bundle.folder / f"{recipe}.glb") == []
    assert check(bundle.folder).faults == []
    assert load_bundle(bundle.folder).moves


@pytest.mark.slow
@pytest.mark.parametrize(
    ("recipe", "settings", "options", "why"),
    [
        ("grid", {}, {}, "nothing here moves"),
        ("grass_field", {"count": 10}, {}, "not a field"),
        ("grass_strand", {}, {"engines": "unity"}, "Leave out animate"),
        ("grass_strand", {}, {"engines": "three", "compact": True}, "holds no animation"),
    ],
)
def test_it_says_when_it_cannot(gl, tmp_path, recipe, settings, options, why):
    with pytest.raises(AssetgenError, match=why):
        build(recipe, settings=ON | settings, preview=False, **options)
    assert not (tmp_path / "outputs").exists()


@pytest.mark.slow
@pytest.mark.parametrize("again", [False, True])
def test_a_model_does_not_carry_an_earlier_animation_along(gl, tmp_path, again):
    model = tmp_path / "stick.obj"
    model.write_text("v 0 0 0\nv 0.1 0 0\nv 0 1 0\nf 1 2 3\n")
    first = windmap(model, settings=ON, preview=False).folder
    options = {"settings": {"animate": again}, "preview": False}
    for bundle in (
        apply("moss", first, **options),
        windmap(first / "stick.glb", name="again", **options),
    ):
        file = bundle.folder / bundle.manifest.model.file
        document = GlbReader.decode(file.read_bytes()).document
        assert len(document.get("animations", ())) == bundle.manifest.model.animated == again
        assert ("targets" in document["meshes"][0]["primitives"][0]) == again
        assert complaints(file) == []
