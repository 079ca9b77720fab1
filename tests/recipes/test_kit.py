import numpy as np
import pytest

import assetgen as ag
from assetgen.bakes.looks import look_of
from assetgen.bundle.checks.measures import measure_asset

grid = ag.load_recipe("grid")


def volume(mesh):
    """Positive only if the faces point outwards, and the same from any point only if closed."""
    corner = mesh.positions[mesh.triangles[:, 0]] + np.array([0.3, 0.5, 0.7])
    return (corner * mesh.face_vectors()).sum() / 6


@pytest.mark.parametrize(
    ("piece", "low", "high", "size"),
    [
        ("floor", (0, -0.25, 0), (12, 0, 8), 24),
        ("wall", (0, 0, 0), (12, 3, 0.25), 9),
        ("ramp", (0, 0, 0), (2, 2, 4), 8),
        ("stairs", (0, 0, 0), (2, 2, 4), 9),
        ("cube", (0, 0, 0), (2, 2, 2), 8),
        ("cylinder", (-1, 0, -1), (1, 3, 1), 72 * np.sin(np.pi / 24)),
    ],
)
def test_a_piece_alone_is_a_solid_of_exact_size_at_its_pivot(piece, low, high, size):
    (part,) = grid(piece=piece).parts
    at = part.mesh.positions
    assert (part.name, part.at) == (piece, (0, 0, 0))
    assert (tuple(at.min(axis=0)), tuple(at.max(axis=0))) == (low, high)
    assert volume(part.mesh) == pytest.approx(size)
    assert np.array_equal(np.unique(look_of(part).mesh.uvs), np.unique(part.mesh.uvs))


@pytest.mark.parametrize("seed", range(20))
def test_any_sizes_give_sound_pieces_that_stand_apart(seed):
    rng = np.random.default_rng(seed)
    sizes = {name: rng.choice([0.1, 1.7, 100]) for name in ("height", "width", "rise", "run")}
    sizes |= {name: rng.choice([0.1, 3.3, 100]) for name in ("cube", "diameter")}
    sizes |= {name: rng.choice([0.1, 1000]) for name in ("length", "depth")}
    counts = {"steps": rng.choice([1, 200]), "sides": rng.choice([3, 256])}
    asset = grid(thickness=rng.choice([0.01, 10]), **sizes, **counts)
    assert [str(each) for each in measure_asset(asset) if not each.ok] == []
    low, high = (
        np.array([end(part.mesh.positions + part.at, axis=0) for part in asset.parts])
        for end in (np.min, np.max)
    )
    overlaps = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low) > 1e-4).all(axis=2)
    assert (overlaps == np.eye(6)).all()


def test_a_piece_without_size_is_refused():
    with pytest.raises(ag.AssetgenError, match="height must be above 0"):
        ag.geometry.ramp(1, 0, 1)
