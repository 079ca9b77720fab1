"""log, wheat, clover, water_lily, mushroom and cliff, and the blocks that they share."""

import numpy as np
import pytest

import assetgen as ag
from assetgen import geometry, textures
from tests import shader


def counts(asset):
    return [sum(len(p.mesh.triangles) for p in level) for level in (asset.parts, *asset.lods)]


def open_edges(mesh):
    """Edges that no other triangle runs along the other way, with equal places as one vertex."""
    _, place = np.unique(mesh.positions.round(4) + 0.0, axis=0, return_inverse=True)
    corners = place.ravel()[mesh.triangles]
    edges = set(zip(corners.ravel(), np.roll(corners, 1, axis=1).ravel(), strict=True))
    return [edge for edge in edges if edge[::-1] not in edges]


def volume(mesh):
    return np.linalg.det(mesh.positions[mesh.triangles].astype(float)).sum() / 6


def test_a_lathe_closes_at_its_seam_and_poles_and_faces_out():
    t = np.linspace(0, np.pi, 33)
    ball = geometry.lathe(np.c_[np.sin(t).round(9), -np.cos(t), t / np.pi], 64)
    assert open_edges(ball) == [] and not ball.slivers().any()
    assert volume(ball) == pytest.approx(4 / 3 * np.pi, rel=0.01)
    assert np.abs(ball.normals - ball.positions).max() < 0.05


def test_aimed_points_y_along_any_axis_without_mirroring():
    axes = np.vstack([np.random.default_rng(0).normal(size=(20, 3)), (0, 2, 0), (0, -1, 0)])
    turns = geometry.aimed((0, 0, 0), axes, turn=np.arange(22) * 40)[:, :3, :3]
    assert np.allclose(turns[:, :, 1], axes / np.linalg.norm(axes, axis=1, keepdims=True))
    assert np.allclose(np.linalg.det(turns), 1)


def test_a_mesh_on_a_skin_shows_its_own_cell():
    colours = {"a": "#ff0000", "b": "#00ff00", "c": "#0000ff"}
    cells = {k: lambda u, v, c=c: textures.colour_ramp(v, c) for k, c in colours.items()}
    skin = textures.Skin(33, **cells)
    for name, colour in colours.items():
        x, y = (skin.on(name, geometry.crossed_cards()).uvs * len(skin.texture.pixels)).T
        shown = skin.texture.pixels[y.astype(int), x.astype(int)]
        assert {bytes(each).hex() for each in shown} == {colour[1:]}


@pytest.mark.parametrize(
    "recipe", ["fern", "flower", "reeds", "vine", "wheat", "clover", "water_lily", "mushroom"]
)
@pytest.mark.parametrize("style", ["stylised", "lowpoly"])
def test_small_plants_lods_reach_40_and_15_percent(recipe, style):
    small = {} if recipe == "reeds" else {"size": 32}
    finest, middle, last = counts(ag.make(recipe, settings=small | {"style": style}))
    assert middle <= 0.4 * finest and last <= 0.15 * finest


@pytest.mark.parametrize("broken", [False, True])
def test_a_fallen_log_is_closed_at_both_ends(broken):
    asset = ag.make("log", settings={"size": 64, "length": 1.2, "width": 1, "broken": broken})
    for level in (asset.parts, *asset.lods):
        whole = geometry.merge(*(part.mesh for part in level))
        assert open_edges(whole) == [] and 0.5 < volume(whole) < 1.3


@pytest.mark.parametrize(
    ("piece", "at", "turn"),
    [
        ("straight", (8, 0, 0), 0),
        ("outer_corner", (8, 0, -8), 90),
        ("inner_corner", (8, 0, 8), -90),
    ],
)
def test_pieces_of_cliff_from_any_seeds_meet_on_every_bed(piece, at, turn):
    first = geometry.cliff(ag.Random(1), ag.Random(5), piece, beds=5)[-1]
    second = geometry.cliff(ag.Random(2), ag.Random(5), beds=5)[-1]
    first = geometry.transform(first, np.linalg.inv(geometry.poses(at=at, turn=turn)))

    def joint(mesh, way):
        """The back corners of the faces that look along the cliff, at X near 0."""
        x, _, z = mesh.positions.T
        ends = mesh.positions[(mesh.normals[:, 0] * way > 0.999) & (abs(x) < 0.3) & (z < -3.99)]
        return np.unique(ends.round(3) + 0.0, axis=0)

    assert len(joint(second, -1)) == 10
    assert np.allclose(joint(first, 1), joint(second, -1), atol=2e-3)
    assert len(np.unique(joint(second, -1)[:, 0])) == 5


@pytest.mark.slow
@pytest.mark.parametrize("style", ["stylised", "lowpoly"])
def test_a_lily_moves_exactly_as_the_water_under_it(gl, style):
    (lily,) = ag.make("water_lily", settings={"size": 32, "style": style}).parts
    rough = ag.Water(wave_amplitude=0.3, wave_speed=2, wave_directions=(10, 80, 200, 300))
    for water, layers in ((ag.Water(), lily.material.layers), (rough, [ag.Floating.on(rough)])):
        floating = lily.replace(material=lily.material.replace(layers=layers))
        under = ag.Part(ag.Mesh(lily.mesh.positions, lily.mesh.triangles), ag.Material(water))
        moved, wanted = (shader.vertices(part, time=1.3)[0][0] for part in (floating, under))
        assert np.abs(moved - wanted).max() < 1e-4
        assert np.abs(moved - lily.mesh.positions).max() > 0.02
