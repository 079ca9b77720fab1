"""The stock trees in the real wind shader."""

from dataclasses import replace
from functools import cache

import msgspec
import numpy as np
import pytest

from assetgen import Part, SceneWind, make
from assetgen.asset.bounds import swaying_bounds
from tests.shader import steady, vertices

pytestmark = pytest.mark.usefixtures("gl")

SPECIES = ["oak", "birch", "pine", "palm", "willow", "bush"]
GALE = {"bend_strength": 2.0, "lean": 0.5}


@cache
def grown(species):
    if species in ("willow", "bush"):
        return make(species, settings={"size": 128})
    return make("tree", settings={"species": species, "size": 128})


def blown(part, response, **view):
    wind = msgspec.structs.replace(part.material.wind, **response)
    part = replace(part, material=replace(part.material, wind=wind))
    return part, vertices(part, wind=SceneWind(direction=40), **view)[0][0]


def anchors(part):
    """The wood under each vertex, which is where the shader has to keep its anchor."""
    sway = part.mesh.sway
    still = replace(sway, stem=0 * sway.stem)
    return Part(
        replace(part.mesh, positions=part.mesh.positions - sway.stem, sway=still), part.material
    )


def edges(mesh):
    return np.concatenate([mesh.triangles[:, pair] for pair in ([0, 1], [1, 2], [2, 0])]).T


@pytest.mark.parametrize("response", [{}, GALE], ids=["breeze", "gale"])
@pytest.mark.parametrize("species", SPECIES)
@pytest.mark.slow
def test_a_tree_holds_together(species, response):
    parts = grown(species).parts
    assert len({part.material.wind for part in parts}) == 1
    for time in (0.3, 1.9, 3.1):
        for rest in parts:
            mesh, (part, moved) = rest.mesh, blown(rest, response, time=time)
            low, high = swaying_bounds([part])
            assert (moved >= low - 1e-4).all() and (moved <= high + 1e-4).all()
            if mesh.sway.stem.any():
                held = blown(anchors(rest), response, time=time)[1]
                reach = np.linalg.norm(moved - held, axis=1)
                stem = np.linalg.norm(mesh.sway.stem, axis=1)
                assert (reach <= stem + 1e-3).all() and (reach >= 0.96 * stem - 1e-3).all()
                continue
            assert np.abs(moved - mesh.positions)[mesh.sway.weight == 0].max() < 1e-4
            a, b = edges(mesh)
            before = np.linalg.norm(mesh.positions[a] - mesh.positions[b], axis=1)
            after = np.linalg.norm(moved[a] - moved[b], axis=1)
            assert (np.abs(after - before) <= 0.03 * before + 1e-4).all()


def test_a_willows_tips_rise_in_a_gust():
    (vines,) = (part for part in grown("willow").parts if part.mesh.sway.hanging.any())
    mesh = vines.mesh
    tips = mesh.sway.stem[:, 1] < -2
    rise = (blown(vines, {}, wind_map=steady(1))[1] - mesh.positions)[tips, 1]
    assert rise.mean() > 0.15 and (rise > 0).mean() > 0.8


@pytest.mark.parametrize("species", SPECIES)
def test_the_weight_alone_sways_a_tree_untorn(species):
    from scipy.spatial import KDTree

    meshes = [part.mesh for part in grown(species).parts]
    height = max(mesh.positions[:, 1].max() for mesh in meshes)

    def slide(weight):
        """As a simple shader would: downwind, by a twentieth of the height at the tips."""
        return 0.05 * height * weight

    (wood,) = (mesh for mesh in meshes if not mesh.sway.stem.any())
    (crown,) = (mesh for mesh in meshes if mesh.sway.stem.any())
    assert wood.sway.weight[wood.positions[:, 1] <= 0].max() < 0.02
    assert crown.sway.weight.mean() > 0.5
    # A card's first vertex is at its foot, which has to move as the wood that carries it does.
    at = crown.positions - crown.sway.stem
    _, first = np.unique(at.round(3), axis=0, return_index=True)
    keys = [np.c_[10 * mesh.sway.rise, mesh.positions - mesh.sway.stem] for mesh in (wood, crown)]
    nearest = KDTree(keys[0]).query(keys[1][first], k=24)[1]
    gaps = np.abs(slide(wood.sway.weight[nearest]) - slide(crown.sway.weight[first, None]))
    assert np.percentile(gaps.min(axis=1), 99) < 0.01 * height
