"""Named attributes survive every mesh operation, a bundle and a user's model."""

import numpy as np
import pytest

import assetgen as ag
from assetgen import Asset, AssetgenError, Foliage, Material, Mesh, Part, Plain, Wind, geometry
from assetgen.asset.attributes import shape_of, transformed
from assetgen.effects import Traits
from assetgen.effects.attributes import ATTRIBUTES, CHANNELS, MESH_ATTRIBUTES, Attribute
from assetgen.formats.gltf.glb import GlbReader
from tests.bundle import samples
from tests.effects.layered_plant import plant

COMBINATIONS = [
    ("custom",),
    ("site",),
    ("flow", "custom", "tint"),
    ("weight", "stem", "hanging", "curl", "custom"),
    ("weight", "stem", "hanging", "curl", "across"),
    ("weight", "stem", "hanging", "limb", "rise", "custom"),
]


def having(*names):
    rng, strip = np.random.default_rng(len(names)), samples.strip()
    values = {name: rng.uniform(0, 1, shape_of(name, 6)) for name in names}
    return Mesh(strip.positions, strip.triangles, uvs=strip.uvs, attributes=values)


def assert_same(found, wanted):
    assert found.keys() == wanted.keys()
    for name in wanted:
        np.testing.assert_allclose(found[name], wanted[name], atol=1e-5, err_msg=name)


def test_the_combinations_cover_the_table_whose_channels_exist():
    assert set().union(*COMBINATIONS) == MESH_ATTRIBUTES.keys()
    used = {channel for each in ATTRIBUTES.values() for channel in each.channels}
    assert used <= set(range(CHANNELS)) - {1}


@pytest.mark.parametrize("names", COMBINATIONS)
@pytest.mark.parametrize("windmap_set", [1, 2])
@pytest.mark.parametrize("surface", [Plain(), Foliage(flip_back_faces=False)])
def test_a_bundle_keeps_them_and_its_glb_lists_them(tmp_path, names, windmap_set, surface):
    mesh = having(*names)
    samples.save(tmp_path, Asset(Part(mesh, Material(surface))), windmap_set=windmap_set)
    assert_same(ag.load_bundle(tmp_path).parts[0].mesh.attributes, mesh.attributes)
    assert ag.check(tmp_path).faults == []

    glb = GlbReader.decode((tmp_path / "plant.glb").read_bytes())
    listed = glb.document["materials"][0]["extras"]["assetgen"]["attributes"]
    columns = glb.document["meshes"][0]["primitives"][0]["attributes"]
    assert listed.keys() == set(names) and listed.pop("tint", []) == []
    for name, channels in listed.items():
        for wanted, at in zip(mesh.attributes[name].reshape(6, -1).T, channels, strict=True):
            stored = glb.accessor(columns[f"TEXCOORD_{windmap_set + at // 2}"])
            np.testing.assert_array_equal(stored[:6, at % 2], wanted)


def test_a_new_line_in_the_table_is_all_that_a_mesh_and_a_bundle_need(tmp_path, monkeypatch):
    for table in (ATTRIBUTES, MESH_ATTRIBUTES):
        monkeypatch.setitem(table, "wetness", Attribute("", (9,), default=0.5))
    mesh = geometry.merge(having("wetness"), geometry.transform(having(), np.eye(4)))
    (part,) = ag.load_bundle(samples.save(tmp_path, Asset(Part(mesh)))).parts
    assert part.mesh.attributes["wetness"].tolist() == [
        *having("wetness").attributes["wetness"],
        *[0.5] * 6,
    ]


def test_each_rule_of_a_transform():
    mesh = having().with_attributes(custom=[(1, 2)] * 6, flow=[(1, 0)] * 6)
    pose = geometry.poses(at=(5, 6, 7), turn=90, scale=2)
    moved = geometry.transform(mesh, pose).attributes
    assert_same(moved, {"custom": [(1, 2)] * 6, "flow": [(0, -1)] * 6})
    blade = geometry.transform(having().with_attributes(across=[(1, 0, 0)] * 6), pose)
    assert_same(blade.attributes, {"across": [(0, 0, -2)] * 6})


@pytest.mark.parametrize("names", COMBINATIONS)
def test_a_transform_can_be_undone(names):
    attributes, pose = having(*names).attributes, geometry.poses(turn=35, scale=3)
    assert_same(transformed(transformed(attributes, pose), pose, inverse=True), attributes)


def test_split_vertices_keep_theirs():
    corners = np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)], float)
    triangles = [(0, 2, 1), (0, 1, 3), (0, 3, 2)]
    split = geometry.box_uvs(Mesh(corners, triangles, attributes={"custom": corners[:, :2]}))
    assert len(split.positions) > 4
    assert_same(split.attributes, {"custom": split.positions[:, :2]})


def test_a_merge_fills_in_defaults_but_only_blades_make_blades():
    merged = geometry.merge(having("flow"), having("tint"))
    assert not merged.attributes["flow"][6:].any() and (merged.tints[:6] == 1).all()
    blade = having("across")
    assert "across" in geometry.merge(blade, blade).attributes
    assert "across" not in geometry.merge(blade, having()).attributes


def test_blades_know_their_width_and_can_become_layered_leaves():
    strands = geometry.strands()
    blades = geometry.blades(strands)
    spine = (blades.positions - blades.attributes["across"]).reshape(len(strands), -1, 3)
    np.testing.assert_allclose(spine[:, ::2], strands.spine, atol=1e-6)
    assert "across" not in geometry.merge(blades, plant()).attributes


def test_sway_and_tints_are_views():
    mesh = samples.strip().with_attributes(custom=np.ones((6, 2)))
    mesh.tints = np.full((6, 3), 0.5)
    assert mesh.sway.stem is mesh.attributes["stem"] and mesh.tints is mesh.attributes["tint"]
    mesh.sway = None
    assert [*mesh.attributes] == ["custom", "tint"] and mesh.sway is None


def test_a_part_gets_defaults_for_what_its_effects_read(monkeypatch):
    monkeypatch.setattr(Plain, "traits", Traits(attributes=("flow", "across")))
    assert_same(Part(having()).mesh.attributes, {"flow": np.zeros((6, 2))})
    with pytest.raises(AssetgenError, match="both 'stem' and 'flow'"):
        Part(samples.strip())


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"flo": np.zeros((6, 2))}, "Did you mean 'flow'"),
        ({"custom": np.zeros(6)}, r"custom must have shape \(6, 2\)"),
        ({"flow": np.zeros((6, 2))}, "both 'stem' and 'flow', which share a UV channel"),
        ({"rise": np.zeros(6)}, "both limb and rise"),
    ],
)
def test_bad_attributes_are_named(given, words):
    with pytest.raises(AssetgenError, match=words):
        samples.strip().with_attributes(**given)


def test_an_unknown_attribute_in_a_glb_is_named(tmp_path):
    def rename(document):
        document["materials"][0]["extras"]["assetgen"]["attributes"] = {"glow": [2]}

    folder = samples.save(tmp_path, Asset(Part(having("flow"))))
    glb = samples.with_document((folder / "plant.glb").read_bytes(), rename)
    samples.rewrite(folder, "plant.glb", glb)
    with pytest.raises(AssetgenError, match="glow"):
        ag.load_bundle(folder)


@pytest.mark.parametrize("mode", ["keep", "height"])
def test_windmap_carries_what_is_not_wind(tmp_path, mode):
    mesh = samples.strip().with_attributes(**having("custom").attributes)
    folder = samples.save(tmp_path / "in", Asset(Part(mesh, Material(wind=Wind()))))
    bundle = ag.windmap(folder / "plant.glb", mode=mode, preview=False)
    found = ag.load_bundle(bundle.folder).parts[0].mesh.attributes
    names = mesh.attributes if mode == "keep" else ["custom"]
    assert_same({n: found[n] for n in names}, {n: mesh.attributes[n] for n in names})
