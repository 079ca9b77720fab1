"""What a frame leaves out, and the passes that compute shaders take over."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from assetgen import (
    Asset,
    Foliage,
    Light,
    Material,
    Part,
    Plain,
    Random,
    Scatter,
    Shot,
    geometry,
    make,
)
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View

pytestmark = [pytest.mark.usefixtures("gl"), pytest.mark.slow]


@pytest.fixture
def renderer():
    from assetgen.renderer.context import context

    return context().current_renderer()


@pytest.fixture
def computing(renderer):
    if not renderer.culls_hidden:
        pytest.skip("This GL has no compute shaders")
    return renderer


def scene_of(asset, size=(200, 130), **view):
    from assetgen.renderer.scene import Scene

    return Scene(layout_for(asset), View(size, supersample=False, **view))


def spire(height, surface):
    slope = 1 - np.abs(np.linspace(-1, 1, 11))
    mesh = geometry.heightfield(height * np.minimum.outer(slope, slope), height / 2, height / 2)
    return ((Part(mesh, Material(surface)),),)


def ridge():
    """It runs along X, 12 m high in the middle."""
    z, x = np.mgrid[-80:80:33j, -80:80:33j]
    return geometry.heightfield(12 * np.exp(-((z / 12) ** 2) - (x / 40) ** 2), 160, 160)


@cache
def hill():
    kinds = spire(5, Plain(tint="#ff0000")), spire(1.5, Plain(tint="#0000ff"))
    places = (geometry.scatter(Random(n), ridge(), count=1700) for n in range(2))
    return Part(ridge(), Material(Plain()), "ground"), *map(Scatter, kinds, places, "ab")


def frame_and_triangles(renderer, scene):
    """The picture, and the triangles that the GPU was given for it, with its shadows at hand."""
    from OpenGL import GL

    renderer.frame(scene)
    (query,) = GL.glGenQueries(1)
    GL.glBeginQuery(GL.GL_PRIMITIVES_GENERATED, query)
    picture = renderer.frame(scene)
    GL.glEndQuery(GL.GL_PRIMITIVES_GENERATED)
    return picture, GL.glGetQueryObjectuiv(query, GL.GL_QUERY_RESULT)


@pytest.mark.parametrize(
    ("shot", "most"),
    [
        (Shot((0, 2, 45), (0, 4, 20)), 0.7),
        (Shot((60, 7, 70), (30, 3, 30), field_of_view=90), 0.9),
        (Shot((0, 60, 90), (0, 0, 0)), 1.01),
    ],
)
def test_hidden_copies_are_left_out_and_no_pixel_changes(computing, monkeypatch, shot, most):
    scene = scene_of(Asset(*hill(), shot=shot))
    culled, sent = frame_and_triangles(computing, scene)
    monkeypatch.setattr(computing, "culls_hidden", False)
    whole, sent_in_all = frame_and_triangles(computing, scene)
    assert sent < most * sent_in_all
    assert np.array_equal(culled, whole)
    assert (whole[..., 0] > 2.0 * whole[..., 1]).mean() > 0.05


def pool_at_dusk():
    water = make("water", settings={"size": 32}).parts[0]
    ground, tall, _ = hill()
    pool = replace(water, at=(0, 1, 32))
    shot = Shot((0, 6, 45), (0, 4, 20))
    return Asset(ground, pool, tall, shot=shot, light=Light.preset("dusk", sun_azimuth=180))


def half_buried():
    """A pillar, and water that shows the endless ground through it."""
    pillar, water = spire(2, Plain())[0][0], make("water", settings={"size": 32}).parts[0]
    return Asset(replace(pillar, at=(0, -0.5, 0)), replace(water, at=(0, 0.2, 0)))


@pytest.mark.parametrize("made", [pool_at_dusk, half_buried])
def test_passes_give_the_same_picture_as_compute_shaders(computing, monkeypatch, made):
    from assetgen.renderer.scene import Scene

    layout = replace(layout_for(made()), floor=0.0 if made is half_buried else -0.5)
    pictures = []
    for computes in (False, True):
        monkeypatch.setattr(computing.screen, "computes", computes)
        pictures.append(computing.frame(Scene(layout, View((75, 51)))).astype(int))
    assert pictures[0].std() > 20
    assert np.abs(pictures[0] - pictures[1]).mean() < 0.1


def test_tiles_out_of_sight_are_left_out_but_still_cast_shadows(renderer):
    flat, earth = geometry.heightfield(np.zeros((2, 2)), 60, 60), Material(Plain())
    tower = Part(spire(20, Plain())[0][0].mesh, earth, "tower", (0, 0, 20))
    shot = Shot((0, 3, 8), (0, 0, 0), sun=(0, 25))
    scene = scene_of(Asset(Part(flat, earth, "ground"), tower, shot=shot))
    shaded = renderer.frame(scene)
    assert renderer.triangles_drawn == len(flat.triangles)
    lit = renderer.frame(scene_of(Asset(Part(flat, earth, "ground"), shot=shot)))
    assert shaded[65, 100, 0] < 0.85 * lit[65, 100, 0]


def test_a_hill_named_ground_shades_its_far_side_under_a_low_sun(renderer):
    def behind_the_hill(elevation, mesh):
        shot = Shot((0, 12, 62), (0, 0, 40), sun=(180, elevation))
        scene = scene_of(Asset(Part(mesh, Material(Plain()), "ground"), shot=shot))
        return renderer.frame(scene)[65, 100, 0], bool(scene.casters)

    plain = geometry.heightfield(np.zeros((2, 2)), 160, 160)
    (shaded, casts), (lit, plain_casts) = (behind_the_hill(12, each) for each in (ridge(), plain))
    assert casts and not plain_casts and shaded < 0.9 * lit
    assert not behind_the_hill(70, ridge())[1]


@pytest.mark.parametrize(("count", "wanes"), [(60, True), (1500, False)])
def test_sparse_small_plants_shrink_away_and_dense_ones_stay(renderer, count, wanes):
    from assetgen.renderer import framing

    places = geometry.scatter(Random(), geometry.heightfield(np.zeros((2, 2)), 20, 20), count=count)
    plants = Scatter(spire(1, Foliage()), places)
    scene = scene_of(Asset(plants, shot=Shot((0, 60, 80), (0, 0, 0))), (320, 200), backdrop=False)
    backward, areas = np.array([0, 0.6, 0.8]), []
    for away in np.geomspace(80, 420, 18 if wanes else 3):
        scene.pose = framing.looking(backward, away * backward)
        areas.append(renderer.frame(scene)[..., 3].sum() * away**2)
    shares = np.array(areas) / areas[0]
    assert np.abs(np.diff(shares)).max() < 0.25
    assert (shares[-1] == 0 and not renderer.triangles_drawn) if wanes else shares[-1] > 0.8


def test_a_frame_keeps_nothing_of_the_last_though_its_colour_is_not_cleared(renderer):
    ground, tall, _ = hill()
    scenes = [
        scene_of(Asset(ground, tall, shot=Shot((0, 20, 70), (0, aim, 0))), (64, 48))
        for aim in (30, -20, 90)
    ]
    after_one, after_another = (
        [renderer.frame(each) for each in (other, scenes[0])][1] for other in scenes[1:]
    )
    assert np.array_equal(after_one, after_another) and after_one[..., 3].min() == 255
