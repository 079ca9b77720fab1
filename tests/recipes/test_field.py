import hashlib

import numpy as np
import pytest
from PIL import Image

import assetgen as ag

FERN = """
import assetgen as ag

@ag.recipe
def fern(side: float = 1.0) -> ag.Asset:
    return {}
"""


def field(**settings):
    return ag.make("grass_field", settings=settings)


def area(part):
    return np.linalg.norm(part.mesh.face_vectors(), axis=1).sum() / 2


def test_the_default_is_ten_thousand_blades_on_ground_of_their_roots_colour():
    asset = field()
    (ground,), (blades,) = asset.parts, asset.scatters
    assert len(blades.instances) == 10_000
    assert np.ptp(ground.mesh.positions, axis=0).tolist() == [8, 0, 8]
    assert blades.levels[0][0].material.surface.root_colour == ground.material.surface.tint


@pytest.mark.parametrize("settings", [{}, {"bend": 140, "twist": 180}, {"segments": 2}])
def test_a_blades_lods_end_in_one_triangle_of_the_same_area(settings):
    blade = ag.make("grass_strand", settings=settings)
    assert len(blade.lods[-1][0].mesh.triangles) == 1
    for (lod,) in blade.lods:
        assert area(lod) == pytest.approx(area(blade.parts[0]), rel=1e-4)


def test_a_cards_lods_end_in_one_quad_a_plane():
    card = ag.make("grass_card", settings={"size": 64})
    assert [len(lod.mesh.triangles) for (lod,) in card.lods] == [8, 4]


def test_a_mix_takes_settings_weights_and_the_users_files(tmp_path):
    fern = tmp_path / "my fern (2).py"
    fern.write_text(FERN.format("ag.Asset(ag.Part(ag.geometry.box(side, 1, 1)))"))
    plants = f"grass_strand(height=2, wind.lean=0.5):6, grass_strand:3,rock:0,{fern}(side=3)"
    tall, plain, boxes = field(plants=plants, count=100).scatters
    assert [len(each.instances) for each in (tall, plain, boxes)] == [60, 30, 10]
    assert tall.name != plain.name
    assert tall.levels[0][0].mesh.positions[:, 1].max() == pytest.approx(2)
    assert tall.levels[0][0].material.wind.lean == 0.5
    assert np.ptp(boxes.levels[0][0].mesh.positions[:, 0]) == 3


def test_a_bundle_records_the_names_and_hashes_of_a_mixs_files_but_no_paths(tmp_path):
    fern, leaf = tmp_path / "fern.py", tmp_path / "leaf.png"
    fern.write_text(FERN.format("ag.Asset(ag.Part(ag.geometry.box(1, 1, 1)))"))
    Image.new("RGBA", (16, 16), "green").save(leaf)
    settings = {"plants": f"{fern}:2,grass_card(texture={leaf})", "count": 30}
    bundle = ag.build("grass_field", settings=settings, out=tmp_path / "out", preview=False)
    assert ag.check(bundle.folder).ok
    text = (bundle.folder / "manifest.json").read_text("utf-8")
    assert "fern.py:2,grass_card(texture=leaf.png)" in text and tmp_path.name not in text
    for file in (fern, leaf):
        assert hashlib.sha256(file.read_bytes()).hexdigest() in text


def test_a_terrain_is_planted_on_its_ground_where_its_mask_has_grass():
    asset = field(ground="terrain(size=128 segments=32)", max_slope=180, count=3000)
    assert [part.name for part in asset.parts] == ["ground", "skirt", "water"]
    roots = asset.scatters[0].instances.records["position"]
    # Under Y = 0 lie the lake bed and the foot of the skirt.
    assert asset.parts[0].mesh.positions[:, 1].min() < 0 < roots[:, 1].min()


def test_the_users_mesh_and_mask(tmp_path):
    (tmp_path / "deck.obj").write_text("v 0 3 0\nv 0 3 2\nv 2 3 2\nv 2 3 0\nf 1 2 3 4\n")
    Image.fromarray(np.array([[0, 255]], np.uint8)).save(tmp_path / "right.png")
    asset = field(mesh=tmp_path / "deck.obj", mask=tmp_path / "right.png", density=100)
    x, y, _ = asset.scatters[0].instances.records["position"].T
    assert len(x) == pytest.approx(200, abs=2) and x.min() >= 1 and (y == 3).all()


def test_merging_leaves_plain_parts():
    asset = field(count=50, merge=True)
    assert not asset.scatters
    assert sum(len(part.mesh.triangles) for part in asset.parts[1:]) == 50 * 13


def test_a_field_cannot_hold_itself_through_another_recipe(tmp_path):
    fern = tmp_path / "fern.py"
    fern.write_text(FERN.format("ag.load_recipe('grass_field')(plants=__file__, count=1)"))
    with pytest.raises(ag.AssetgenError, match="fern cannot be made of itself"):
        field(plants=str(fern), count=1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"plants": "grass_field"}, "itself a field"),
        ({"ground": "grass_field"}, "itself a field"),
        ({"plants": "foam_mask(size=16)"}, "only textures"),
        ({"plants": "grass_strnd"}, "grass_strand"),
        ({"plants": "grass_strand:many"}, "weight"),
        ({"plants": "grass_strand:-1"}, "weight"),
        ({"plants": " "}, "names no recipe"),
        ({"plants": "grass_strand(wind.speed=1)"}, "whole scene"),
        ({"mesh": "gone.glb"}, "no model file"),
    ],
)
def test_mistakes_are_named(settings, cause):
    with pytest.raises(ag.AssetgenError, match=cause):
        field(count=10, **settings)
