from pathlib import Path

import pytest

from assetgen import AssetgenError, build, load_bundle


def strand(**options):
    return build("grass_strand", preview=False, **options)


@pytest.mark.parametrize(
    "name", ["..", ".", "", "../up", "a/b", "a\\b", "C:x", "nul", "end.", "a\n", "x" * 300]
)
def test_a_name_cannot_leave_the_folder(name):
    with pytest.raises(AssetgenError, match="cannot name a bundle"):
        strand(name=name, out="game/assets")
    assert not list(Path().iterdir())


def test_text_and_typed_settings_give_the_same_bytes():
    text = strand(seed="3", settings={"height": "0.3", "wind.lean": "0"}, out="text")
    typed = strand(seed=3, settings={"height": 0.3, "wind.lean": 0}, out="typed")
    other = strand(seed=4, settings={"height": 0.3, "wind.lean": 0}, out="other")
    assert text.manifest == typed.manifest
    assert other.manifest.files != typed.manifest.files


def test_settings_reach_the_effects_and_the_file():
    bundle = strand(settings={"wind.speed": 9, "wind.flutter": 0, "windmap_set": "2"})
    asset = load_bundle(bundle.folder)
    assert (asset.wind.speed, asset.materials[0].wind.flutter) == (9, 0)
    assert bundle.manifest.model.windmap_set == 2


def test_a_tilde_is_home_only_where_it_names_one(monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    assert strand(out="~/game").folder == tmp_path / "home/game/grass_strand"
    assert strand(out="~no such user", dry_run=True).folder.parent.name.endswith("no such user")
