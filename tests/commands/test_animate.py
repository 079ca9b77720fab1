import numpy as np
import pytest

from assetgen import AssetgenError, build, check, load_bundle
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
