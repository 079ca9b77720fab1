"""What holds of a bundle's Godot files before Godot sees them."""

import re

import assetgen


def build(out, **settings):
    settings = {"size": 64} | settings
    return assetgen.build("grass_card", settings=settings, out=out, engines="godot", preview=False)


def test_a_rebuild_leaves_import_settings_to_godot_and_its_user(tmp_path):
    folder = build(tmp_path).folder
    edited, lost = (
        folder / "textures/grass_card.png.import",
        folder / "textures/wind_map.png.import",
    )
    first = lost.read_text()
    edited.write_text('[remap]\nuid="uid://abc"\n[params]\ncompress/mode=1\n')
    lost.unlink()
    build(tmp_path, height=0.9)
    assert "compress/mode=1" in edited.read_text()
    assert lost.read_text() == first
    assert assetgen.check(folder).ok


def uids(folder):
    files = [*folder.rglob("*.tscn"), *folder.rglob("*.tres")]
    return {file: re.search(r'uid="(.*?)"', file.read_text())[1] for file in files}


def test_uids_differ_between_like_bundles_and_outlast_a_rebuild(tmp_path):
    (tmp_path / "project.godot").touch()
    first, twin = (uids(build(tmp_path / name).folder) for name in "ab")
    assert len({*first.values(), *twin.values()}) == 2 * len(first) > 0
    assert uids(build(tmp_path / "a", height=0.9).folder) == first


def test_what_the_editor_rewrites_in_a_moved_file_is_no_edit(tmp_path):
    (tmp_path / "project.godot").touch()
    folder = build(tmp_path).folder
    scene = folder / "grass_card.tscn"
    text = scene.read_text().replace("[gd_scene", "[gd_scene load_steps=0")
    text = text.replace(' path="godot/', ' uid="uid://b2" path="./godot/')
    scene.write_text(re.sub(r'(id="\d+"]\n)\n(?=\[ext)', r"\1", text))
    assert assetgen.check(folder).ok
    scene.write_text(scene.read_text().replace("godot/asset.gd", "mine.gd"))
    assert not assetgen.check(folder).ok
