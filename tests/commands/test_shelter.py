"""Snow and sand lie only where they can fall. cabin.py describes the model."""

import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry
from assetgen.bakes.looks import look_of
from assetgen.bakes.raster import rasterise
from assetgen.bakes.shelter import Roofs
from assetgen.bundle.models import supplied
from assetgen.core.colours import to_linear
from assetgen.meshes.refine import refined
from assetgen.renderer.framing import corners
from assetgen.renderer.layout import Layout, Placement
from tests.bundle.test_validator import assert_valid
from tests.commands.cabin import block, cabin, pieces, quad
from tests.shader import picture

YARD = pieces()["Yard"][0]
FULL = {"snow": {"snow.amount": 1}, "sand": {"sand.amount": 1}, "moss": {"moss.amount": 1}}


@pytest.fixture(autouse=True)
def small_skins(monkeypatch):
    monkeypatch.setattr(supplied, "_SKIN_SIZE", 200)


def applied(effect, mesh=None, **options):
    options = {"preview": False, "settings": FULL[effect]} | options
    return ag.apply(effect, mesh or cabin(), **options).folder


def parts(effect, **options):
    return ag.load_bundle(applied(effect, **options)).parts


def plan(part, pose=None, side=240):
    """The red of a part as a map of the yard, Z down and X across, drawn by the real shader."""
    # The stages see the world, so it is the camera that goes overhead.
    pose = geometry.poses() if pose is None else pose
    square = np.array([[-6, 0, -6], [6, 0, 6]]) + pose[0, :3, 3]
    layout = Layout([Placement(part, pose)], corners(square), 0, 89.99)
    pixels = picture(layout, size=(side, side), mode="unlit", backdrop=False)
    rows, columns = (np.flatnonzero(pixels[..., 3].max(axis=axis) > 0.5) for axis in (1, 0))
    return to_linear(pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1, 0])


def assert_sheltered(shown, white=0.3):
    """`shown` spans the yard. The room is bare up to its walls, and the porch but for its rim."""
    z, x = np.meshgrid(*((np.arange(n) + 0.5) / n * 12 - 6 for n in shown.shape), indexing="ij")
    room = (np.abs(x + 2) < 1.88) & (np.abs(z) < 1.88)
    porch = (x > 0) & (x < 2.4) & (np.abs(z) < 1.4)
    outside = ((np.abs(x + 0.5) > 3.65) | (np.abs(z) > 2.15)) & (np.maximum(abs(x), abs(z)) < 5.8)
    assert shown[room | porch].max() < 0.05
    assert shown[outside].min() > white


def opacity_from_above(skin, side=120):
    mesh, shown = skin.mesh, np.zeros(side * side)
    for each in rasterise(mesh.positions[mesh.triangles][..., ::2] / 12 + 0.5, side, side):
        if skin.texture:
            u, v = each.interpolated(mesh.uvs[mesh.triangles])
            alpha = skin.texture.alpha
            shown[each.pixel] = alpha[
                (v * len(alpha)).astype(int), (u * alpha.shape[1]).astype(int)
            ]
        else:
            shown[each.pixel] = 255 * each.interpolated(skin.vertex_colours[mesh.triangles])[3]
    return shown.reshape(side, side) / 255


@pytest.mark.parametrize("effect", ["snow", "sand"])
def test_a_floor_of_two_triangles_is_bare_under_the_roof_alone(gl, effect):
    yard = parts(effect)[0]
    assert len(yard.mesh.triangles) == 2
    assert_sheltered(plan(yard))
    assert_sheltered(opacity_from_above(*look_of(yard, 400).skins))


def test_moss_grows_in_the_shade(gl):
    yard = parts("moss")[0]
    assert [each.group for each in yard.material.layers] == ["moss"]


def test_the_edge_is_soft_under_a_porch_and_none_drifts_through_a_wall():
    roofs, inward = Roofs.of(parts("snow")[0].material), np.linspace(0.05, 0.6, 12)
    porch = roofs.exposure(np.stack([3 - inward, 0 * inward, 0 * inward], axis=1))
    assert (
        porch[0] > 0.7
        and porch[-1] == 0
        and -0.3 < np.diff(porch).min() <= np.diff(porch).max() <= 0
    )
    by_the_walls = [(x, 0, z) for x in (-3.999, -2, -0.001) for z in (-1.999, 0, 1.999)]
    assert not roofs.exposure(np.array(by_the_walls)).any()


def test_none_drifts_into_a_room_over_an_open_porch():
    model = [YARD, block((0, 2.5, 0), 3, 0.1, 3), block((0, 5, 0), 3, 0.1, 3)]
    roofs = Roofs.over([[*map(ag.Part, model)]])
    below, upstairs, top = roofs.exposure(np.array([(0.1, y, 1.5) for y in (0, 2.6, 5.1)]))
    assert below > 0.5 and upstairs == 0 and top == 1


def test_the_shelter_goes_with_a_copy_that_is_moved_and_turned(gl):
    yard = parts("snow")[0]
    pose = geometry.poses(at=(70, 9, -40))
    pose[0, :3, :3] = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]]
    assert_sheltered(np.rot90(plan(yard, pose), -1))


def test_a_copy_that_lies_upside_down_gets_snow_on_what_is_now_its_top(gl):
    model = {"Base": (block((-6, 0, -6), 12, 0.5, 12), "Earth"), "Roof": pieces()["Roof"]}
    base = parts("snow", mesh=cabin(meshes=model))[0]
    shown = plan(base, np.diag([1.0, -1, -1, 1])[None])
    assert Roofs.of(base.material) and shown[9:-9, 9:-9].min() > 0.3


def test_caps_stop_at_the_roof_and_the_table_has_none():
    heaps = [each.mesh for each in parts("snow") if isinstance(each.material.surface, ag.Snow)]
    yard, roof = sorted(heaps, key=lambda mesh: mesh.positions[:, 1].max())
    assert roof.positions[:, 1].max() == pytest.approx(2.7 + 0.18)
    height = np.zeros(240 * 240)
    for each in rasterise(yard.positions[yard.triangles][..., ::2] / 12 + 0.5, 240, 240):
        np.maximum.at(height, each.pixel, each.interpolated(yard.positions[yard.triangles])[1])
    height = height.reshape(240, 240)
    assert not height[80:160, 40:180].any()
    assert height[10:65, 10:230] == pytest.approx(0.18, abs=1e-3)
    assert len(yard.triangles) < 4000


def test_a_roof_shelters_though_on_leaves_it_out(gl):
    yard, *others = parts("snow", on="Yard")
    assert_sheltered(plan(yard))
    assert not any(Roofs.of(each.material) for each in others)


def test_the_skin_of_a_dense_model_follows_the_roof_across_large_triangles():
    yard = parts("snow")[0]
    crumbs = geometry.transform(
        quad((0, 0, 0), (1e-3, 0, 0), (0, 0, -1e-3)), geometry.poses(at=[(5.9, 0, 5.9)] * 400)
    )
    mesh = geometry.merge(YARD, crumbs)
    mesh = mesh.with_attributes(site=Roofs.of(yard.material).sites(ag.Part(mesh)))
    (skin,) = look_of(yard.replace(mesh=mesh), 256).skins
    assert skin.texture is None
    assert_sheltered(opacity_from_above(skin))


def test_cut_out_leaves_shelter_nothing_but_a_solid_part_of_their_atlas_does():
    atlas = ag.Texture(np.uint8([[[9, 99, 9, 255], [9, 99, 9, 0]]]).repeat(8, 0).repeat(8, 1))
    card, leaves = quad((0, 3, 0), (2, 0, 0), (0, 0, -2)), ag.Material(ag.Foliage(), atlas)
    assert Roofs.over([[ag.Part(YARD), ag.Part(card, leaves)]]) is None
    assert Roofs.over([[ag.Part(YARD), ag.Part(card.replace(uvs=card.uvs * 0.4), leaves)]])


def test_a_steep_roof_and_its_coarser_lod_are_open_to_the_sky():
    fine = quad((0, 2, 0), (3, 0, 0), (0, 4, -2))
    coarse = fine.replace(positions=fine.positions - (0, 0.3, 0))
    roofs = Roofs.over([[ag.Part(YARD), ag.Part(each)] for each in (fine, coarse)])
    shares = np.random.default_rng(0).dirichlet([1, 1, 1], 500)
    for mesh in (fine, coarse):
        assert roofs.exposure(shares @ mesh.positions[:3]).min() > 0.99


def test_a_house_on_a_wide_plain_keeps_its_shelter(gl):
    plain = quad((-300, -0.02, 300), (600, 0, 0), (0, 0, -600))
    yard, *_, ground = parts("sand", mesh=cabin(meshes=pieces() | {"Plain": (plain, "Earth")}))
    assert_sheltered(plan(yard))
    roofs = Roofs.of(ground.material)
    assert max(roofs.map.pixels.shape) < 200
    assert roofs.exposure(np.array([(-250, -0.02, 0), (0, -0.02, 20)])).tolist() == [1, 1]


def test_a_model_that_shelters_nothing_pays_nothing():
    lone = parts("snow", mesh=cabin(meshes={"Crate": (block((0, 0, 0), 1, 1, 1), "Earth")}))[0]
    assert lone.material.shader.name == "plain_snow" and not lone.mesh.attributes


def test_it_survives_wind_a_second_cover_and_a_recipes_compact_bundle(gl):
    windy = ag.windmap(cabin(), mode="height", settings={"wind.strength": 0}, preview=False).folder
    yard = ag.load_bundle(applied("snow", applied("sand", windy))).parts[0]
    assert [each.group for each in yard.material.effects] == [
        "plain",
        "shelter",
        "sand",
        "snow",
        "wind",
    ]
    assert_sheltered(plan(yard))

    @ag.recipe
    def shed(rng: ag.Random) -> ag.Asset:
        roof, earth = block((0, 0, 0), 7, 0.2, 4), ag.Material(ag.Plain(tint="#202020"))
        walls = ag.Part(pieces()["Walls"][0], earth, "walls")
        return ag.Asset(
            ag.Part(YARD, earth, "yard"), walls, ag.Part(roof, earth, "roof", (-4, 2.5, -2))
        )

    built = ag.build(shed, preview=False).folder
    small = ag.load_bundle(applied("snow", built, compact=True, engines="three"))
    assert_sheltered(plan(small.parts[0]))


def test_refining_leaves_no_cracks_and_keeps_the_area():
    def wanted(points, triangles):
        corners = points[triangles]
        return np.linalg.norm(corners - (1, 0, 2), axis=2).min(axis=1) < np.ptp(
            corners, axis=1
        ).max(1)

    points, triangles = refined(YARD.positions, YARD.triangles, wanted, 0.1)
    mesh = ag.Mesh(points, triangles)
    assert mesh.face_vectors()[:, 1].min() > 0 and mesh.areas().sum() == pytest.approx(144)
    assert mesh.areas().min() < 0.005 and len(triangles) < 1000
    edges = np.sort(np.stack([triangles, np.roll(triangles, 1, 1)], 2).reshape(-1, 2))
    unique, counts = np.unique(edges, axis=0, return_counts=True)
    assert (np.abs(points[unique[counts == 1]].mean(axis=1)).max(axis=1) == 6).all()


@pytest.mark.slow
def test_the_result_is_valid():
    assert_valid(applied("snow", applied("sand")))
