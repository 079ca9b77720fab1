"""What holds of a bundle's Godot files before Godot sees them."""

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
