"""The whole valley, built once as it is shipped."""

import numpy as np
import pytest

import assetgen as ag
from assetgen.authoring.folders import STOCK

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("valley")
    return ag.build("valley", out=out, engines="three", compact=True, preview=False).folder


@pytest.fixture(scope="module")
def valley(folder):
    return ag.load_bundle(folder)


def roots(valley, *layers):
    chosen = (each for each in valley.scatters if each.name.startswith(layers))
    return np.concatenate([each.instances.records["position"] for each in chosen])


def test_the_recipe_stays_short():
    assert len((STOCK / "valley.py").read_text().splitlines()) <= 80


def test_it_is_sound_and_small_enough_to_ship(folder):
    assert ag.check(folder).faults == []
    assert sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) <= 60e6


def test_the_river_falls_into_the_lake(valley):
    (water,) = (part.mesh for part in valley.parts if part.name == "water")
    heights = water.positions[water.triangles, 1]
    into_lake = heights[heights.min(axis=1) < 3]
    assert into_lake.max() > 3
    assert heights.max() > 15
    assert water.areas()[heights.max(axis=1) < 0.01].sum() > 10_000


def test_woods_stand_on_dry_ground_and_leave_the_view_open(valley):
    trees = roots(valley, "trees", "pines", "birches")
    assert len(trees) > 10_000
    # Trunks are sunk a little into slopes.
    assert trees[:, 1].min() > -1
    assert np.linalg.norm((trees - valley.shot.eye)[:, ::2], axis=1).min() > 25
    assert len(roots(valley, "crags")) > 500
