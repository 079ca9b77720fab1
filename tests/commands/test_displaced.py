"""Under default names, no command loses what another has made."""

from pathlib import Path

import pytest

import assetgen as ag
from tests.bundle.supplied.models import model, ribbon, saved

REED = "grass_strand"


@pytest.fixture
def reed():
    return saved(model(Reed=ribbon((0, 0), (0, 1))), f"{REED}.glb")


def copies():
    return [each.parent for each in Path("outputs").glob(".*/*/*/manifest.json")]


def test_each_command_and_effect_has_a_folder_of_its_own(reed):
    bundles = [ag.windmap(reed, preview=False)]
    bundles += [ag.apply(effect, reed, preview=False) for effect in ("grid", "moss")]
    assert [each.folder.name for each in bundles] == [REED, f"{REED}_grid", f"{REED}_moss"]
    assert not copies()


def test_a_model_with_a_recipes_name_leaves_a_whole_copy_of_its_bundle(reed):
    built = ag.build(REED, preview=False, engines="three")
    assert "would be kept" in ag.windmap(reed, dry_run=True).notes[-1]
    assert not copies()
    note = ag.windmap(reed, preview=False).notes[-1]
    (copy,) = copies()
    assert f"`{REED}`" in note and str(copy) in note
    assert ag.check(copy).ok
    assert (copy / "manifest.json").read_bytes() == built.manifest.encode()
    assert f"`windmap {REED}.glb`" in ag.build(REED, preview=False).notes[-1]


def test_an_effect_on_a_file_keeps_the_same_on_its_windy_bundle(reed):
    ag.apply("grid", ag.windmap(reed, preview=False).folder, preview=False)
    ag.apply("grid", reed, preview=False)
    assert [ag.load_bundle(copy).feels_wind for copy in copies()] == [True]


def test_other_settings_and_an_edited_model_are_only_a_rebuild(reed):
    ag.windmap(reed, preview=False)
    saved(model(Reed=ribbon((0, 0), (0, 2))), reed)
    ag.windmap(reed, mode="height", preview=False)
    assert not copies()


def test_a_refused_build_copies_nothing(reed):
    (ag.build(REED, preview=False).folder / reed).write_bytes(b"mine")
    with pytest.raises(ag.AssetgenError, match="edited"):
        ag.windmap(reed, preview=False)
    assert not copies()
