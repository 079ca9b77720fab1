import numpy as np
import pytest
from PIL import Image

from assetgen import AssetgenError, build, check, engines, load_bundle, render
from assetgen.cli import program
from assetgen.commands.words import own_model_words
from assetgen.viewer.session import Session
from tests.bundle.supplied.models import (
    HALF,
    attributes,
    built,
    glb_of,
    meshes_of,
    model,
    ribbon,
    rich,
    saved,
)

ARCH = (0, 0), (0, 2), (1, 2), (1, 1)


def willow():
    return model(wood=ribbon((0, 0), (0, 3), (2, 3)), vine=ribbon((2, 3), (2, 1)))


def test_weight_grows_with_the_distance_from_the_foot():
    (mesh,) = meshes_of(model(arch=ribbon(*ARCH)))
    away = np.linalg.norm(mesh.positions[:, :2], axis=1)
    np.testing.assert_allclose(mesh.sway.weight, 0.9 * away / away.max(), atol=1e-3)


def test_by_height():
    (mesh,) = meshes_of(model(arch=ribbon(*ARCH)), mode="height")
    np.testing.assert_allclose(mesh.sway.weight, 0.45 * mesh.positions[:, 1], atol=1e-6)


def test_a_loose_leaf_inherits_from_the_middle_of_a_long_edge():
    loose = model(
        trunk=ribbon((0, 0), (0, 4), steps=1),
        leaf=ribbon((1.01, 1), (1.1, 1)),
        branch=ribbon((0.01, 1), (1, 1)),
    )
    _, leaf, branch = meshes_of(loose)
    assert branch.sway.weight[0] == pytest.approx(0.9 / 4, abs=0.02)
    assert leaf.sway.weight[0] == pytest.approx(branch.sway.weight[-1], abs=0.01)


def test_all_of_it_can_hang():
    (mesh,) = meshes_of(model(vine=ribbon((0, 3), (0, 1))), mode="hanging")
    np.testing.assert_allclose(mesh.sway.weight, 0.45 * (3 - mesh.positions[:, 1]), atol=1e-4)
    np.testing.assert_allclose((mesh.positions - mesh.sway.stem)[:, 1], 3)
    assert mesh.sway.hanging.all()


@pytest.mark.parametrize("name", ["vine", "VINE_paint"])
def test_a_vine_goes_on_from_its_branch(name):
    wood, vine = (mesh.sway for mesh in meshes_of(willow(), hanging=name))
    assert vine.hanging.all() and not wood.hanging.any()
    np.testing.assert_allclose(
        vine.packed()[0, [0, 2, 3, 4, 11]], wood.packed()[-1, [0, 2, 3, 4, 11]], atol=1e-4
    )
    assert (np.diff(vine.weight[::2]) > 0).all()
    assert vine.weight[-1] == pytest.approx(0.9)


def test_a_material_wins_over_a_node_of_its_name():
    glb = willow()
    glb.document["nodes"][0]["name"] = "vine_paint"
    assert [mesh.sway.hanging.any() for mesh in meshes_of(glb, hanging="vine_paint")] == [0, 1]


def test_a_vine_and_its_branch_get_one_origin():
    glb = model(wood=ribbon((0, 0), (0, 3), (2, 3)), vine=ribbon((0, 0), (0, -2)))
    glb.document["nodes"][1]["translation"] = [2, 3, 0]
    bundle = built(glb, hanging="vine")
    assert glb_of(bundle).document["nodes"][1] == {"name": "vine", "mesh": 1}
    assert load_bundle(bundle.folder).parts[1].mesh.positions[0, :2].tolist() == [2, 3]


def test_an_unknown_name_suggests_one():
    with pytest.raises(AssetgenError, match="Did you mean 'vine'"):
        built(willow(), hanging="vines")


def test_a_painted_windmap_is_converted():
    glb, painted = model(blade=ribbon((0, 0), (0, 1))), np.linspace(0.1, 1, 18, dtype=np.float32)
    with pytest.raises(AssetgenError, match="no windmap"):
        built(glb, mode="keep")
    attributes(glb)["TEXCOORD_1"] = glb.accessor(np.column_stack([0 * painted, 1 - painted]))
    bundle = built(glb, mode="keep")
    result = glb_of(bundle)
    stored = result.accessor(attributes(result)["TEXCOORD_1"])
    np.testing.assert_allclose(stored.T, [painted, 1 - painted], atol=1e-6)
    assert check(bundle.folder).ok


@pytest.mark.parametrize("mode", ["surface", "height"])
@pytest.mark.parametrize("layout", ["together", "side by side", "MSFT_lod"])
def test_lods_agree(mode, layout):
    glb = model(Tree_LOD0=ribbon(*ARCH), Tree_LOD1=ribbon(*ARCH[:3], steps=1))
    if layout == "side by side":
        glb.document["nodes"][1]["translation"] = [5, 0, 0]
    if layout == "MSFT_lod":
        glb.document["nodes"] = [{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1]}}}, {"mesh": 1}]
        glb.document["scenes"][0]["nodes"] = [0]
    asset = load_bundle(built(glb, mode=mode).folder)
    (fine,), ((coarse,),) = asset.parts, asset.lods
    np.testing.assert_allclose(
        coarse.mesh.sway.weight[::2], fine.mesh.sway.weight[:33:16], atol=1e-4
    )


def test_nodes_share_a_mesh_only_while_their_weights_agree():
    glb = model(post=ribbon((0, 0), (0, 1)))
    glb.add("nodes", {"mesh": 0, "translation": [3, 0, 0]})
    glb.add(
        "nodes",
        {"mesh": 0, "translation": [6, 2, 0], "rotation": [0, 0, 1, 0], "scale": [-1, 2, 1]},
    )
    glb.document["scenes"][0]["nodes"] = [0, 1, 2]
    bundle = built(glb)
    assert [node["mesh"] for node in glb_of(bundle).document["nodes"]] == [0, 0, 1]
    for mesh in (part.mesh for part in load_bundle(bundle.folder).parts):
        height = mesh.positions[:, 1]
        np.testing.assert_allclose(mesh.sway.weight, 0.9 * height / height.max(), atol=0.01)
        np.testing.assert_allclose(mesh.sway.stem[:, 1], height, atol=1e-5)


def test_z_up_gives_what_y_up_does():
    glb, upright = willow(), meshes_of(willow(), hanging="vine")
    for node in glb.document["nodes"]:
        node["rotation"] = [HALF, 0, 0, HALF]
    for turned, mesh in zip(meshes_of(glb, up="Z", hanging="vine"), upright, strict=True):
        np.testing.assert_allclose(turned.positions, mesh.positions, atol=1e-5)
        np.testing.assert_allclose(turned.sway.packed(), mesh.sway.packed(), atol=1e-4)


@pytest.mark.parametrize("name", ["plant", "other"])
def test_the_input_is_never_changed(tmp_path, name):
    path = saved(rich(), f"{name}/plant.glb")
    before = path.read_bytes()
    assert check(built(path, out=name, force=True).folder).ok
    with pytest.raises(AssetgenError, match="its own input"):
        built(path, out=tmp_path, name=name, force=True)
    assert path.read_bytes() == before


def test_the_command_and_the_words_that_repeat_it(capsys):
    saved(willow(), "my tree (1).glb")
    words = ["windmap", "my tree (1).glb", "--hanging", "vine", "--set", "wind.lean=0.5"]
    program.run(["assetgen", *words, "--no-preview"], exit=False)
    assert "my tree _1_" in capsys.readouterr().out
    first = load_bundle("outputs/my tree _1_")
    assert {material.wind.lean for material in first.materials} == {0.5}
    bundle = built("my tree (1).glb", hanging="vine", settings={"wind.lean": 0.5})
    words = own_model_words(bundle.folder, bundle.manifest.origin, 1, {}, "again")
    program.run(["assetgen", *words, "--no-preview"], exit=False)
    assert check("again/my tree _1_").ok
    assert (
        glb_of(bundle).buffer
        == glb_of(
            type(bundle)(bundle.folder.parents[1] / "again/my tree _1_", bundle.manifest)
        ).buffer
    )


@pytest.mark.parametrize("engine", engines.names())
def test_engines(engine):
    glb = rich()
    glb.add("materials", {"name": "trunk_paint"})
    bundle = built(glb, engines=engine)
    assert check(bundle.folder).ok
    assert any(name.startswith(engine) for name in bundle.manifest.files)


def test_the_viewer_opens_it_and_exports_with_windmap():
    session = Session(built(willow(), hanging="vine").folder, None, {})
    assert session.build_words("out")[:2] == ["windmap", "plant.glb"]


def test_it_is_drawn_textured_and_moves(gl):
    glb = rich()
    glb.document["nodes"][0] |= {"scale": [0.001, 0.001, 0.02], "rotation": [0, HALF, 0, HALF]}
    glb.document["materials"][0]["doubleSided"] = True
    folder = built(glb).folder
    a, b = (
        np.asarray(Image.open(render(folder, "a.png", size="96x96", time=time, mode="unlit")), int)[
            ..., :3
        ]
        for time in (0, 1)
    )
    green = [np.abs(each - (40, 160, 60)).max(axis=2) < 25 for each in (a, b)]
    assert green[0].sum() > 50
    assert (green[0] != green[1]).any()


@pytest.mark.parametrize("name", ["Vines", "vines_lod0", "Vines_LOD1"])
def test_a_name_hangs_in_every_lod(name):
    shapes = {"Trunk": ribbon((0, 0), (0, 3), (2, 3)), "Vines": ribbon((2, 3), (2, 1))}
    glb = model(**{f"{key}_LOD{lod}": mesh for lod in (0, 1) for key, mesh in shapes.items()})
    assert [mesh.sway.hanging.mean() for mesh in meshes_of(glb, hanging=name)] == [0, 1, 0, 1]


@pytest.mark.parametrize("windmap_set", [1, 2])
def test_our_own_wind_data_is_kept_whole_or_said_to_be_replaced(windmap_set):
    settings = {"size": 128, "triangles": 1500, "windmap_set": windmap_set, "wind.lean": 0.3}
    ours = build("willow", settings=settings, preview=False).folder
    kept = built(ours / "willow.glb", mode="keep", name="kept")
    assert not any("replaced" in note for note in kept.notes)
    assert kept.manifest.model.windmap_set == windmap_set
    for before, after in zip(load_bundle(ours).parts, load_bundle(kept.folder).parts, strict=True):
        wanted = before.mesh.sway.packed()
        np.testing.assert_allclose(after.mesh.sway.packed()[: len(wanted)], wanted, atol=1e-6)
        assert after.material.wind == before.material.wind
    assert any("replaced" in note for note in built(ours / "willow.glb", name="anew").notes)
