from pathlib import Path

import numpy as np
import pytest

from assetgen import AssetgenError, build, build_library, check, load_bundle, make
from assetgen.bundle.manifest import POOL
from tests.bundle.samples import small
from tests.bundle.test_validator import complaints

CARDS = {"recipe": "grass_card", "count": 2, "set": {"size": 64, "texture_seed": 1}}
LIBRARY = {"engines": ["three", "godot"], "assets": [CARDS]}


@pytest.mark.slow
def test_the_oak_is_small_and_keeps_its_wind():
    folder = build("tree", engines="three", compact=True).folder
    # The module is the same for every bundle, and a game holds it once.
    own = [file for file in folder.rglob("*.*") if file.parent.name != "three"]
    assert sum(file.stat().st_size for file in own) <= 1_900_000
    assert check(folder).faults == []
    whole, loaded = make("tree"), load_bundle(folder)
    assert len(loaded.lods) == len(whole.lods) >= 3
    for before, after in zip(whole.all_parts, loaded.all_parts, strict=True):
        assert np.array_equal(after.mesh.triangles, before.mesh.triangles)
        assert after.mesh.positions == pytest.approx(before.mesh.positions, abs=1e-4)
        assert after.mesh.channels() == pytest.approx(before.mesh.channels(), abs=1e-4)
        if (texture := before.material.texture) and texture.alpha is not None:
            assert np.array_equal(after.material.texture.alpha, texture.alpha)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["three", "unity"])
@pytest.mark.parametrize("recipe", ["grass_card", "grass_field", "rock", "water", "wind_noise"])
def test_a_compact_bundle_is_valid(recipe, engine):
    folder = build(recipe, settings=small(recipe), engines=engine, compact=True).folder
    assert check(folder).faults == []
    assert not [*folder.glob("preview.*"), *folder.glob("textures/*baked*")]
    assert complaints(*folder.rglob("*.glb")) == []
    if engine == "unity":
        assert not [*folder.rglob("*.webp")]
        assert all(b"meshopt" not in file.read_bytes() for file in folder.rglob("*.glb"))


def test_it_needs_an_engine():
    with pytest.raises(AssetgenError, match="name one: with --engine"):
        build("grass_strand", compact=True)
    with pytest.raises(AssetgenError, match="name one: with --engine"):
        build_library({"assets": [CARDS]}, compact=True)


@pytest.mark.slow
def test_a_library_holds_each_image_once_repairs_it_and_tidies_up():
    def run(**options):
        result = build_library(LIBRARY, "out", jobs=1, **options)
        assert result.ok
        return result

    run(compact=True)
    pool = Path("out", POOL)
    images = [file for file in Path("out").rglob("*") if file.suffix in (".png", ".webp")]
    assert len(images) == 3 and {file.parent for file in images} == {pool}
    assert all(file.with_name(f"{file.name}.import").is_file() for file in images)
    assert check("out").faults == []
    assert run(compact=True).built == 0

    images[0].write_bytes(b"painted over")
    assert not check("out").ok
    assert [copy.read_bytes() for copy in run(compact=True).replaced] == [b"painted over"]
    assert check("out").faults == []

    (pool / "mine.png").write_bytes(b"mine")
    run(preview=False)
    assert [file.name for file in pool.iterdir()] == ["mine.png"]
    assert check("out").faults == []


def test_a_rebuild_stays_compact_until_it_is_told_otherwise():
    def rebuilt(**options):
        return build("grass_strand", preview=False, **options)

    assert rebuilt(engines="three", compact=True).notes == ()
    again = rebuilt(seed=1)
    assert again.manifest.compact and "--no-compact" in again.notes[0]
    assert not rebuilt(compact=False).manifest.compact
    rebuilt(compact=True)
    assert not rebuilt(engines="none").manifest.compact


def test_a_field_for_godot_alone_is_stored_once():
    settings = small("grass_field")
    folder = build("grass_field", settings=settings, engines="godot", compact=True).folder
    assert not [*folder.rglob("*.glb"), *folder.rglob("*.bin"), *folder.glob("meshes/*.tres")]
    assert check(folder).faults == []
    with pytest.raises(AssetgenError, match="--no-compact"):
        load_bundle(folder)
    next(folder.glob("instances/*.res")).write_bytes(b"damaged")
    assert not check(folder).ok


@pytest.mark.slow
def test_a_compact_collider_keeps_its_shape():
    settings = small("terrain")
    whole = make("terrain", settings=settings).collider
    folder = build("terrain", settings=settings, engines="three", compact=True).folder
    loaded = load_bundle(folder).collider
    assert np.array_equal(loaded.triangles, whole.triangles)
    assert loaded.positions == pytest.approx(whole.positions, abs=1e-4)
