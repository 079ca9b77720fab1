import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from assetgen import (
    Asset,
    AssetgenError,
    Foliage,
    Instances,
    Material,
    Part,
    Scatter,
    SceneWind,
    Wind,
    geometry,
    make,
)
from assetgen.asset.bounds import chunk_bounds, chunk_rest_bounds
from assetgen.asset.instances import RECORD
from tests.bundle.samples import copies, field, strip
from tests.shader import steady, vertices


def test_matrices_scale_then_turn_then_move():
    instances, point = copies(), np.array([1.0, 2.0, 3.0])
    records = instances.records[2:9]
    turned = Rotation.from_quat(records["rotation"]).apply(point)
    expected = turned * records["scale"][:, None] + records["position"]
    assert (instances.matrices(slice(2, 9)) @ [*point, 1])[:, :3] == pytest.approx(
        expected, abs=1e-4
    )


@pytest.mark.parametrize("starts", [(), (0,), (1, 12), (0, 11), (0, 5, 5, 12), (0.0, 12.0)])
def test_chunks_must_cover_the_records(starts):
    with pytest.raises(AssetgenError, match="rise from 0 to 12"):
        Instances(copies().records, starts)


def test_the_limit_holds_for_one_scatter_and_for_all_together():
    with pytest.raises(AssetgenError, match="20,000,000 instances, not 20,000,001"):
        Instances(np.broadcast_to(np.zeros(1, RECORD), 20_000_001), [0, 20_000_001])
    scatter = Scatter([Part(strip())], Instances(np.zeros(10**6, RECORD), [0, 10**6]))
    assert len(Asset(*[scatter] * 20).scatters) == 20
    with pytest.raises(AssetgenError, match="20,000,000 instances, not 21,000,000"):
        Asset(*[scatter] * 21)


def test_an_asset_of_scatters_alone_has_their_materials():
    asset = field(ground=False)
    assert asset.moves
    assert len(asset.textures) == 1
    still = asset.with_materials(lambda _: Material())
    assert not still.moves
    assert still.scatters[0].instances is asset.scatters[0].instances


def test_a_prototype_keeps_its_parts_offsets():
    (part,) = Scatter([Part(strip(), at=(1, 2, 3))], copies()).levels[0]
    assert part.at == (0, 0, 0)
    assert part.mesh.positions == pytest.approx(strip().positions + np.array([1, 2, 3]))


def assert_inside(points, instances, bounds):
    for rows, (low, high) in zip(instances.chunks, bounds, strict=True):
        assert np.all(points[rows] >= low - 1e-4)
        assert np.all(points[rows] <= high + 1e-4)


@pytest.mark.parametrize("lean", [0, 0.1, 1])
def test_rest_bounds_hold_each_chunk(lean):
    instances = copies(range(200), lean=lean)
    points = geometry.transform(strip(), instances.matrices()).positions.reshape(199, -1, 3)
    assert_inside(points, instances, chunk_rest_bounds(Scatter([Part(strip())], instances)))


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("hanging", [False, True])
@pytest.mark.parametrize(
    ("lean", "vertical_bend"), [(0, -1), (0.1, -1), (1, -1), (0.1, 3), (1, -3)]
)
def test_chunk_bounds_hold_what_the_shader_draws(hanging, lean, vertical_bend):
    mesh = make("grass_strand").parts[0].mesh
    wind = Wind(bend_strength=4, max_bend=1, vertical_bend=vertical_bend)
    part = Part(geometry.hang(mesh) if hanging else mesh, Material(Foliage(), wind=wind))
    instances = copies(range(200), lean=lean)
    moved, _ = vertices(part, poses=instances.matrices(), wind=SceneWind(), wind_map=steady(1.0))
    scatter = Scatter([part], instances)
    assert_inside(moved, instances, chunk_bounds(scatter))
    if vertical_bend == 3:
        rest = chunk_rest_bounds(scatter)
        assert np.any((moved < rest[:, :1]) | (moved > rest[:, 1:]))
