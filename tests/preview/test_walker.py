"""The capsule in a field's pictures."""

from dataclasses import replace

import numpy as np
import pytest

from assetgen import (
    Asset,
    AssetgenError,
    Part,
    Push,
    Random,
    Scatter,
    SceneWind,
    Shot,
    build,
    geometry,
    load_bundle,
    make,
)
from assetgen.effects.push.effect import Interactor
from assetgen.preview.layouts import layout_for
from assetgen.preview.walker import Walker, walks
from assetgen.renderer.footing import Footing
from assetgen.renderer.view import View
from tests.shader import picture


def slope(x, z):
    return 3 + 0.3 * x - 0.1 * z


def hillside(with_ground=True, side=8, heights=(None, None), **scene):
    x, z = np.meshgrid(*[np.linspace(-side / 2, side / 2, 9)] * 2)
    ground = geometry.heightfield(slope(x, z), side, side)
    instances = geometry.scatter(Random(), ground, count=3000, heights=heights)
    grass = Scatter((make("grass_strand").parts,), instances)
    return layout_for(Asset(*[Part(ground)] * with_ground, grass, **scene))


def lap(layout):
    walker = Walker(layout)
    views = [walker.joining(View(time=time)) for time in np.linspace(0, 8, 50)]
    return np.array([view.interactors[0].position for view in views]).T


def orange(pixels):
    return pixels[..., 0] > 1.6 * pixels[..., 1]


@pytest.mark.parametrize(("with_ground", "error"), [(True, 1e-5), (False, 0.06)])
def test_it_follows_the_ground_or_else_the_roots(with_ground, error):
    layout = hillside(with_ground)
    x, y, z = lap(layout)
    assert np.ptp(x) > 3 and np.abs([x, z]).max() < 4
    assert y == pytest.approx(slope(x, z), abs=error)
    assert Footing(layout).heights([(1, 2)])[0] == pytest.approx(slope(1, 2), abs=error)


def test_it_keeps_to_where_plants_grow():
    assert lap(hillside(side=24, heights=(3.2, None)))[1].min() > 3.2


def test_only_scattered_plants_with_a_player_get_one():
    assert walks(hillside())
    assert not walks(hillside(push=Push(power=0)))
    assert not walks(layout_for(make("grass_strand")))


def test_a_scene_with_its_own_camera_gets_one_only_if_asked():
    shot = Shot((0, 6, 9), (0, 3, 0))
    assert not walks(hillside(shot=shot))
    assert walks(hillside(shot=shot), asked=True)
    assert not walks(hillside(), asked=False)
    layout = hillside(side=24, shot=shot.replace(walk=(5, -4)))
    assert walks(layout)
    assert lap(layout)[::2].mean(axis=1) == pytest.approx((5, -4), abs=0.1)


def test_none_walks_among_trees_or_stones():
    layout = hillside()
    (grass,) = layout.scatters
    (blade,) = grass.levels[0]
    tree = blade.replace(mesh=blade.mesh.replace(positions=blade.mesh.positions * 30))
    for other in (tree, blade.replace(material=blade.material.replace(wind=None))):
        assert not walks(replace(layout, scatters=(grass, grass.replace(levels=[other]))))


@pytest.mark.usefixtures("gl")
@pytest.mark.parametrize("scene", [{}, {"wind": SceneWind(speed=0)}, {"push": Push(recovery=30)}])
def test_the_loop_closes_exactly(scene):
    from assetgen.preview.pictures import frames, loop_seconds

    layout = hillside(**scene)
    period = loop_seconds(layout)
    view = View(size=(160, 90), period=period, supersample=False)
    first, middle, again = frames(layout, view, [0, period / 2, period])
    assert np.array_equal(first, again)
    assert orange(first).any() and orange(middle).any()
    assert not (orange(first) & orange(middle)).any()


@pytest.mark.usefixtures("gl")
def test_a_still_shows_the_trail():
    layout = hillside(wind=SceneWind(speed=0))
    trodden, risen = (picture(replace(layout, push=Push(recovery=each))) for each in (5, 0))
    assert 0.003 < (np.abs(trodden - risen).max(axis=2) > 0.05).mean() < 0.1


@pytest.mark.usefixtures("gl")
def test_a_shown_interactor_has_a_body_and_a_shadow():
    layout = layout_for(Asset(Part(geometry.heightfield(np.zeros((2, 2)), 4, 4))))
    shown, hidden = (
        picture(layout, interactors=(Interactor((0, 0, 0), shown=each),)) for each in (True, False)
    )
    assert np.array_equal(hidden, picture(layout))
    assert orange(shown).sum() > 100
    assert (shown[..., 0] < hidden[..., 0] - 0.1)[shown[..., 2] > shown[..., 0]].sum() > 30


def test_a_bundle_keeps_the_controls_and_ships_the_maths(tmp_path):
    settings = {"push.radius": 2, "push.recovery": 9}
    bundle = build("grass_strand", out=tmp_path, settings=settings, preview=False)
    assert load_bundle(bundle.folder).push == Push(radius=2, recovery=9)
    assert (bundle.folder / "shaders/push.glsl").is_file()
    with pytest.raises(AssetgenError, match="would do nothing"):
        make("grid", settings=settings)
