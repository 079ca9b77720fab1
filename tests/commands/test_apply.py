import io
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import assetgen as ag
from assetgen import geometry
from assetgen.bakes import cover_pattern
from assetgen.bakes.looks import look_of
from assetgen.bundle.models import supplied
from assetgen.formats.gltf.glb import GlbReader
from assetgen.formats.gltf.writing import new_writer, primitive_entry
from assetgen.formats.png import encode_png
from assetgen.meshes.caps import cap
from tests.bundle.test_validator import assert_valid
from tests.sheets import facing, sheet

BRICKS = np.uint8([[[170, 60, 40], [190, 185, 170]]]).repeat(8, 0).repeat(4, 1)


@pytest.fixture(autouse=True)
def small_skins(monkeypatch):
    monkeypatch.setattr(supplied, "_SKIN_SIZE", 200)


def house(path="house.glb"):
    """Two nodes in centimetres that share one brick mesh, whose UVs repeat."""
    glb, box = new_writer(), geometry.box(300, 100, 300)
    columns = {"POSITION": box.positions, "NORMAL": box.normals, "TEXCOORD_0": box.uvs / 20}
    glb.add("images", {"mimeType": "image/png", "bufferView": glb.view(encode_png(BRICKS))})
    glb.add("textures", {"source": 0})
    base = {"baseColorTexture": {"index": 0}, "metallicFactor": 0.0}
    glb.add("materials", {"name": "Brick", "pbrMetallicRoughness": base})
    primitive = primitive_entry(glb, columns, box.triangles) | {"material": 0}
    glb.add("meshes", {"primitives": [primitive]})
    glb.add("nodes", {"name": "House", "children": [1, 2], "scale": [0.01] * 3})
    glb.add("nodes", {"name": "Roof", "mesh": 0, "translation": [0, 100, 0]})
    glb.add("nodes", {"name": "Yard", "mesh": 0, "translation": [400, 0, 0]})
    glb.add("scenes", {"nodes": [0]})
    Path(path).write_bytes(glb.encode())
    return Path(path)


def applied(effect, mesh=None, **options):
    return ag.apply(effect, mesh or house(), preview=False, **options).folder


def glb_in(folder):
    return GlbReader.decode((folder / f"{folder.name}.glb").read_bytes())


def layers(folder):
    return [[each.group for each in p.material.layers] for p in ag.load_bundle(folder).parts]


def image(glb, material):
    index = material["pbrMetallicRoughness"]["baseColorTexture"]["index"]
    entry = glb.document["images"][glb.document["textures"][index]["source"]]
    return np.asarray(Image.open(io.BytesIO(glb.view(entry["bufferView"]))))


def skins(glb):
    nodes = [each for each in glb.document["nodes"] if each["name"].endswith("-noimp")]
    return [p for node in nodes for p in glb.document["meshes"][node["mesh"]]["primitives"]]


def test_the_model_keeps_what_it_has_and_plain_viewers_get_a_skin():
    before, after = GlbReader.decode(house().read_bytes()), glb_in(applied("moss"))
    for old, new in zip(before.document["nodes"], after.document["nodes"], strict=False):
        assert {key: new[key] for key in old} == old
    (old,), new = before.document["materials"], after.document["materials"][0]
    assert {key: new[key] for key in old} == old
    assert after.document["meshes"][0] == before.document["meshes"][0]
    assert np.array_equal(image(after, new), BRICKS)
    assert len(skins(after)) == 2
    moss = image(after, after.document["materials"][skins(after)[0]["material"]])
    covered = moss[moss[..., 3] == 255].mean(axis=0)
    assert covered[1] > covered[0] > covered[2]
    assert 0.05 < (moss[..., 3] == 255).mean() < 0.7


def test_on_picks_one_of_two_nodes_that_share_everything():
    assert layers(applied("sand", on="yard")) == [[], ["sand"]]
    assert layers(applied("sand", on="YA*")) == [[], ["sand"]]
    with pytest.raises(ag.AssetgenError, match="Roof"):
        applied("sand", on="Ro[o]f")


def test_snow_goes_over_moss_and_keeps_its_controls():
    mossy = applied("moss", settings={"moss.amount": 0.7})
    both = applied("snow", mossy, on="Roof", settings={"snow.thickness": 0.25})
    assert both.name == "house_moss_snow"
    assert layers(both) == [["moss", "snow"], ["moss"], []]
    roof, _, heap = ag.load_bundle(both).parts
    assert roof.material.layers[0].amount == 0.7
    assert heap.mesh.positions[:, 1].max() == pytest.approx(roof.mesh.positions[:, 1].max() + 0.25)
    assert len(skins(glb_in(both))) == 3

    again = applied("snow", both, on="Roof", settings={"snow.amount": 0.9})
    assert layers(again) == layers(both)
    assert ag.load_bundle(again).parts[0].material.layers[1].amount == 0.9
    assert len(glb_in(again).document["images"]) == len(glb_in(both).document["images"])


def test_a_bundle_is_never_written_over_itself():
    with pytest.raises(ag.AssetgenError, match="its own input"):
        applied("snow", applied("moss"), name="house_moss", force=True)


def test_a_windmap_bundle_keeps_its_wind():
    settings = {"wind.speed": 7, "wind.lean": 0.3}
    windy = ag.windmap(house(), mode="height", settings=settings, preview=False).folder
    before, after = ag.load_bundle(windy), ag.load_bundle(applied("moss", windy))
    assert after.wind.speed == 7
    for old, new in zip(before.parts, after.parts, strict=True):
        assert new.material.wind == old.material.wind
        assert np.array_equal(new.mesh.channels(), old.mesh.channels())


def test_a_recipes_bundle_gets_it_in_every_lod():
    rock = ag.build("rock", settings={"size": 256, "cover": "none"}, preview=False).folder
    asset = ag.load_bundle(applied("snow", rock))
    assert asset.collider
    for stone, heap in (asset.parts, *asset.lods):
        assert stone.material.layers[-1].group == heap.material.surface.group == "snow"


def test_effects_with_their_own_lighting_replace_the_surface():
    roof, yard = ag.load_bundle(applied("water", on="Yard")).parts
    assert isinstance(yard.material.surface, ag.Water) and not roof.material.maps
    assert {"foam", "caustics"} <= yard.material.maps.keys()


def test_a_users_effect_works_by_name_with_its_slots():
    Path("effects/soot").mkdir(parents=True)
    Path("effects/soot/effect.py").write_text(
        "import assetgen as ag\nclass Soot(ag.Effect):\n"
        "    slots = {'stain': ag.Slot()}\n    amount: float = 0.5\n"
    )
    Path("effects/soot/soot.glsl").write_text(
        "void soot_surface(Fragment f, inout Surface s) {\n"
        "    s.albedo *= u_soot_amount * texture(u_soot_stain, f.uv).r;\n}\n"
    )
    Image.fromarray(BRICKS).save("stain.png")
    folder = applied("soot", settings={"soot.amount": 0.2, "soot.stain": "stain.png"})
    material = ag.load_bundle(folder).parts[0].material
    assert material.layers[0].amount == 0.2 and "stain" in material.maps


def test_coverage_keeps_a_texture_that_repeats():
    wall = geometry.box(4, 2, 1)
    bricks = ag.Texture(BRICKS, tiles=True)
    part = ag.Part(wall.replace(uvs=wall.uvs * 6), ag.Material(ag.Coverage(), bricks))
    look = look_of(part, 128)
    (skin,) = look.skins
    assert look.texture is bricks and look.vertex_colours is None
    assert (skin.texture.pixels == 255).all(axis=2).any()


def test_a_cap_has_no_gap_above_the_surface():
    heap = cap(geometry.box(2, 1, 2), 0.2, 0.5)
    edges = np.sort(np.stack([heap.triangles, np.roll(heap.triangles, 1, 1)], 2).reshape(-1, 2))
    unique, counts = np.unique(edges, axis=0, return_counts=True)
    assert np.allclose(heap.positions[unique[counts == 1], 1], 1)
    assert cap(sheet(1), 0.2, 0.5) is None


def test_the_pattern_does_not_repeat_along_a_roof():
    x = np.arange(0, 400, 0.05, dtype=np.float32)
    pattern = cover_pattern.patches(np.stack([x, 0 * x + 3, 0 * x]), 0)
    pattern -= pattern.mean()
    likeness = np.correlate(pattern, pattern[:4000], "valid") / (pattern[:4000] ** 2).sum()
    assert likeness[100:].max() < 0.4


@pytest.mark.parametrize("kind", [ag.Moss, ag.Snow, ag.Sand])
def test_the_shader_and_the_bake_cover_the_same_places(gl, kind):
    def drawn(amount):
        cover = kind(amount=amount, direction=(0, 0, 1), patchiness=2, softness=0.01, size=0.7)
        pixels, x = facing(sheet(4), ag.Material(ag.Plain(tint="#000000"), layers=[cover]))
        return pixels[..., :3].max(axis=2) > 0.15, x, cover

    shown, x, cover = drawn(0.4)
    across, up = (each.ravel() for each in np.meshgrid(x, -x))
    at = np.stack([across, up, 0 * up]) / cover.size + {ag.Moss: 0, ag.Snow: 31, ag.Sand: 67}[kind]
    ahead = np.array([[0], [0], [1]])
    wanted = cover_pattern.depth(cover, ahead, cover_pattern.patches(at, 0.015)) > 0
    assert 0.15 < shown.mean() < 0.85
    assert (shown.ravel() == wanted).mean() > 0.9
    assert not drawn(0)[0].any() and drawn(1)[0].all()


@pytest.mark.parametrize("recipe", ["fern", "flower", "reeds", "vine"])
def test_small_plants_get_snow_in_winter_alone(recipe):
    def snowy(season):
        materials = ag.make(recipe, settings={"season": season}).materials
        return any(isinstance(layer, ag.Snow) for each in materials for layer in each.layers)

    assert snowy("winter") and not snowy("autumn")


@pytest.mark.slow
def test_every_kind_of_result_is_valid():
    assert_valid(applied("snow", applied("moss"), on="Roof"))
    assert_valid(applied("water", applied("grid", on="Roof", name="blocked"), on="Yard"))
    assert_valid(ag.build("fern", settings={"season": "winter", "size": 64}, preview=False).folder)


def test_windmap_does_not_drop_an_applied_effect():
    Path("leaf.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    folder = ag.apply("moss", "leaf.obj", preview=False).folder
    with pytest.raises(ag.AssetgenError, match="would drop the effects"):
        ag.windmap(folder / "leaf_moss.glb", name="swaying", preview=False)
    with pytest.raises(ag.AssetgenError, match="is a folder"):
        ag.windmap(folder, name="swaying", preview=False)
