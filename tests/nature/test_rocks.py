from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageDraw
from scipy.ndimage import label
from scipy.spatial import ConvexHull

from assetgen import AssetgenError, Material, Random, Texture
from assetgen.bundle.checks.measures import measure_mesh
from assetgen.geometry import RockKind, carve_rock, paint_rock, rock
from assetgen.nature.rocks.solid import beyond

KINDS = get_args(RockKind)

rocks = st.builds(
    carve_rock,
    st.builds(Random, st.integers(0, 10_000)),
    st.sampled_from(KINDS),
    width=st.floats(0.01, 100),
    tallness=st.floats(0.4, 3),
    depth=st.floats(0.4, 1),
    blocks=st.integers(0, 6),
    chips=st.floats(0, 1),
    wear=st.floats(0.25, 2),
)


def is_watertight(mesh):
    """Each edge is run along once in each direction."""
    welded = np.unique(mesh.positions, axis=0, return_inverse=True)[1].ravel()[mesh.triangles]
    edges = list(zip(welded.ravel(), np.roll(welded, -1, axis=1).ravel(), strict=True))
    return len(set(edges)) == len(edges) and set(edges) == {edge[::-1] for edge in edges}


def filled(points, triangles, side):
    image = Image.new("1", (side, side))
    draw = ImageDraw.Draw(image)
    for corners in (points * side)[triangles]:
        draw.polygon(corners.ravel().tolist(), 1)
    return np.asarray(image)


def uv_areas(mesh):
    a, b, c = mesh.uvs.astype(float)[mesh.triangles.T]
    return ((c - a)[:, 0] * (b - a)[:, 1] - (c - a)[:, 1] * (b - a)[:, 0]) / 2


def texels(texture, uvs):
    x, y = (uvs * len(texture.pixels)).astype(int).T
    return texture.pixels[y, x].astype(float)


@settings(max_examples=30)
@given(rocks)
def test_every_mesh_is_closed_and_sound_and_stands_on_the_origin(carved):
    for mesh in (*carved.meshes, carved.collider):
        assert is_watertight(mesh)
        assert all(finding.ok for finding in measure_mesh("rock", mesh, Material(), None))
        assert (mesh.face_vectors() * mesh.positions[mesh.triangles[:, 0]]).sum() > 0
        assert mesh.positions[:, 1].min() == 0
    across = carved.meshes[0].positions[:, ::2]
    assert np.allclose(across.min(axis=0), -across.max(axis=0), rtol=0.01)


@settings(max_examples=15)
@given(rocks)
def test_charts_never_fold_overlap_or_touch_in_any_lod(carved):
    boxes = np.concatenate([charts.boxes for _, charts in carved.blocks])
    low, high = boxes[:, 0] + 1e-9, boxes[:, 1] - 1e-9
    assert low.min() >= 0 and high.max() <= 1
    assert ((low[:, None] < high) & (high[:, None] > low)).all(axis=2).sum() == len(boxes)
    for mesh in carved.meshes:
        assert uv_areas(mesh).min() > -1e-7
        corners = mesh.uvs[mesh.triangles][:, :, None]
        within = (corners > low + 0.0038) & (corners < high - 0.0038)
        assert within.all(axis=(1, 3)).any(axis=1).all()


@pytest.mark.parametrize("kind", KINDS)
def test_the_atlas_is_well_used_and_covers_each_texel_once(kind):
    mesh = rock(Random(1), kind)
    covered = filled(mesh.uvs, mesh.triangles, 1024)
    assert 0.3 < uv_areas(mesh).sum() <= covered.mean()
    assert label(covered)[1] > 15


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_lods_are_lighter_and_keep_the_silhouette(kind, seed):
    meshes = carve_rock(Random(seed), kind).meshes
    counts = [len(mesh.triangles) for mesh in meshes]
    assert counts[1] < 0.65 * counts[0] and counts[2] < 0.75 * counts[1]
    for axes in ([0, 1], [2, 1], [0, 2]):
        fine, *others = (filled(m.positions[:, axes] * 0.6 + 0.4, m.triangles, 256) for m in meshes)
        for other, least in zip(others, (0.93, 0.88), strict=True):
            assert (fine & other).sum() / (fine | other).sum() > least


@pytest.mark.parametrize("kind", KINDS)
def test_the_collider_is_convex_light_and_close(kind):
    carved = carve_rock(Random(2), kind)
    collider = carved.collider
    assert len(collider.positions) <= 32
    offsets = collider.positions[:, None] - collider.positions[collider.triangles[:, 0]]
    assert (offsets * collider.face_vectors()).sum(axis=2).max() < 1e-6
    assert (
        ConvexHull(collider.positions).volume > 0.8 * ConvexHull(carved.meshes[0].positions).volume
    )


def test_the_size_is_as_asked_and_seeds_differ():
    first, again, other = (rock(Random(seed), width=3, depth=0.5) for seed in (0, 0, 1))
    assert np.ptp(first.positions, axis=0)[::2] == pytest.approx((3, 1.5), rel=1e-3)
    assert np.array_equal(first.positions, again.positions)
    assert not np.array_equal(first.positions, other.positions)


def test_large_faces_shade_flat():
    mesh = rock(Random(0))
    faces = mesh.face_vectors()
    areas = np.linalg.norm(faces, axis=1)
    cosines = np.einsum("tci,ti->t", mesh.normals[mesh.triangles], faces) / (3 * areas)
    assert np.average(cosines, weights=areas) > 0.97


def buried_by(carved, points):
    """How deep each point lies inside any block."""
    return np.max([-beyond(block.planes, points).max(axis=0) for block, _ in carved.blocks], axis=0)


@pytest.mark.parametrize("kind", KINDS)
def test_every_texel_that_shows_is_painted_on_each_level(kind):
    carved = carve_rock(Random(5), kind, wear=2)
    tipped = Texture(np.full((4, 4, 3), (0.75, 0.75, 0.85)), "normal")
    painted = paint_rock(Random(0), carved, Texture(np.ones((4, 4))), tipped, 512).normal
    for mesh in carved.meshes:
        shares = np.vstack([np.eye(3), np.random.default_rng(0).dirichlet((1, 1, 1), 20)])
        uvs, points = (shares @ each[mesh.triangles] for each in (mesh.uvs, mesh.positions))
        shown = buried_by(carved, points.reshape(-1, 3)) < 1e-4
        flat = (texels(painted, uvs.reshape(-1, 2)) == (128, 128, 255)).all(axis=1)
        # A rough corner stands out past the chip that is painted for it.
        assert flat[shown].mean() < (0.01 if mesh is carved.meshes[2] else 1e-3)


def test_edges_are_painted_lighter_and_crevices_darker():
    grey = Texture(np.full((4, 4, 3), 0.5))
    carved = carve_rock(Random(0), blocks=1)
    colour, mesh = paint_rock(Random(0), carved, grey, size=512).colour, carved.meshes[1]
    areas = np.linalg.norm(mesh.face_vectors(), axis=1)
    high = mesh.positions[mesh.triangles, 1].min(axis=1) > 0.2
    uvs = mesh.uvs[mesh.triangles[high & (areas > np.median(areas))]]
    assert texels(colour, uvs[:, 0]).mean() > texels(colour, uvs.mean(axis=1)).mean() + 8

    carved = carve_rock(Random(0), blocks=3)
    colour, mesh = paint_rock(Random(0), carved, grey, size=512).colour, carved.meshes[1]
    points = mesh.positions[mesh.triangles].mean(axis=1)
    buried = (buried_by(carved, points) > 0.005) & (points[:, 1] > 0.17)
    assert texels(colour, mesh.uvs[mesh.triangles[buried]].mean(axis=1)).mean() < 90


def test_a_projected_normal_map_tips_the_same_way_on_every_chart():
    carved = carve_rock(Random(3))
    upward = Texture(np.full((4, 4, 3), (0.5, 0.75, 0.93)), "normal")
    painted = paint_rock(Random(0), carved, Texture(np.ones((4, 4))), upward, 512).normal
    mesh = carved.meshes[1]
    faces = mesh.face_vectors()
    areas = np.linalg.norm(faces, axis=1)
    shown = buried_by(carved, mesh.positions[mesh.triangles].mean(axis=1)) < 0.02
    walls = mesh.triangles[(areas > 0.01) & (np.abs(faces[:, 1]) < 0.3 * areas) & shown]
    assert len(walls) > 10
    uvs, points = mesh.uvs[walls], mesh.positions[walls]
    along = np.linalg.solve(uvs[:, 1:] - uvs[:, :1], points[:, 1:] - points[:, :1])
    along /= np.linalg.norm(along, axis=2, keepdims=True)
    right, up, _ = (texels(painted, uvs.mean(axis=1)) / 127.5 - 1).T
    assert (right * along[:, 0, 1] - up * along[:, 1, 1]).min() > 0.15
    assert np.hypot(right, up).max() == pytest.approx(0.45, abs=0.05)


@pytest.mark.parametrize(
    ("wrong", "named"),
    [({"kind": "bolder"}, "boulder"), ({"width": 0}, "width"), ({"wear": float("nan")}, "wear")],
)
def test_mistakes_are_named(wrong, named):
    with pytest.raises(AssetgenError, match=named):
        rock(Random(), **wrong)
