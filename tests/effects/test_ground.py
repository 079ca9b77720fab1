"""The ground effect, through the real shader."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import assetgen as ag
from assetgen import Asset, Ground, Part, Random, Shot, Texture, geometry, textures
from assetgen.bakes.looks import look_of
from assetgen.effects.ground import pattern
from assetgen.effects.shader import Shader
from assetgen.effects.uniforms import Sampler
from tests.shader import vertices

pytestmark = pytest.mark.slow

FLAT = {"base": (0, 1, 0), "cliff": (1, 0, 0), "shore": (1, 1, 0), "red": (0, 0, 1)}
PLAIN = {"variation": 0, "break_up": 0}


def flat(colour, height=0.5):
    return Texture(
        np.dstack([np.full((16, 16, 3), colour, float), np.full((16, 16), height)]), tiles=True
    )


def material(ground, **given):
    layers = {name: flat(colour) for name, colour in FLAT.items()} | given
    return textures.ground_material(Random(), ground, size=16, **layers)


def seen(asset, eye, target=(0, 0, 0), size=128):
    ag.render(asset.replace(shot=Shot(eye, target, 10)), "a.png", size=(size, size), mode="unlit")
    return np.asarray(Image.open("a.png"), float)[..., :3] / 255


def from_above(worn, side, heights=((0, 0), (0, 0)), size=128):
    """A picture of a square of that side, with -Z at its top."""
    away = side / 2 / np.tan(np.radians(5))
    sheet = Part(geometry.heightfield(heights, 1.1 * side, 1.1 * side), worn)
    return seen(Asset(sheet), (0, away, away / 1000), size=size)


def nearest_layer(colours):
    gaps = np.abs(colours[..., None, :] - np.array([*FLAT.values()])).sum(axis=-1)
    return np.array([*FLAT])[gaps.argmin(axis=-1)]


def test_layers_lie_by_height_slope_and_mask_and_the_bake_agrees():
    profile = np.interp(np.arange(45), (0, 10, 20, 26, 44), (-1, -1, 1, 6, 6))
    splat = np.zeros((4, 4, 3))
    splat[2:, :, 0] = 1
    worn = material(Ground(shore_height=-0.5, **PLAIN), splat=Texture(splat))
    picture = nearest_layer(from_above(worn, 20, np.tile(profile, (45, 1))))
    assert picture[20, [10, 45, 68, 110]].tolist() == ["shore", "base", "cliff", "base"]
    assert set(picture[110]) == {"red"}
    part = Part(geometry.heightfield(np.tile(profile, (45, 1)), 22, 22), worn)
    baked = nearest_layer(look_of(part).vertex_colours.reshape(45, 45, 3))
    assert baked[8, [5, 16, 23, 38]].tolist() == ["shore", "base", "cliff", "base"]


def test_the_higher_layer_wins_where_two_meet():
    half = Texture(np.full((2, 2, 3), (0.5, 0, 0)))
    for height, winner in ((0.8, "base"), (0.2, "red")):
        worn = material(Ground(**PLAIN), base=flat(FLAT["base"], height), splat=half)
        assert set(nearest_layer(from_above(worn, 1, size=32)).ravel()) == {winner}


def test_a_tile_does_not_repeat():
    blotches = textures.noise(Random(), 64, frequency=3, octaves=1)
    worn = material(Ground(base_size=2, **PLAIN), base=Texture(np.dstack([blotches] * 3)))
    picture = from_above(worn, 64, size=256)[..., 1]
    picture -= picture.mean()
    likeness = np.fft.irfft2(np.abs(np.fft.rfft2(picture)) ** 2) / (picture**2).sum()
    assert picture.std() > 0.05 and likeness[8:-8].max() < 0.3


def test_a_wall_is_not_streaked():
    grain = Texture(np.dstack([textures.noise(Random(), 64, frequency=8, octaves=1)] * 3))
    wall = Part(geometry.heightfield([[9, 9], [-9, -9]], 18, 0.01), material(Ground(), cliff=grain))
    picture = seen(Asset(wall), (0, 5, 20), (0, 5, 0))[..., 1]
    down, across = (np.abs(np.diff(picture, axis=axis)).mean() for axis in (0, 1))
    assert down > 0.005 and down == pytest.approx(across, rel=0.3)


def test_it_creeps_up_only_the_foot_of_a_model():
    post = geometry.heightfield([[2, 2], [0, 0]], 4, 0.01)
    model = Asset(Part(post, ag.Material(ag.Plain(tint="#0000ff"))))
    picture = seen(geometry.bedded(model, material(Ground(**PLAIN)), 1), (0, 1, 11), (0, 1, 0))
    assert nearest_layer(picture[[10, 64, 118], 64]).tolist() == ["red", "red", "base"]


def test_it_leaves_webgl_samplers_for_the_engine_even_on_a_covered_rock():
    shader = Shader((ag.Coverage, Ground))
    assert sum(isinstance(each, Sampler) for each in shader.uniforms) <= 12


def test_apply_lays_the_users_images_over_a_mesh_without_uvs(tmp_path):
    (tmp_path / "yard.obj").write_text("v -2 0 -2\nv -2 0 2\nv 2 0 2\nv 2 0 -2\nf 1 2 3 4\n")
    Image.new("RGB", (8, 8), "#0000ff").save("tiles.jpg")
    Image.fromarray(np.array([[[255, 0, 0, 0]] * 2 + [[255, 0, 0, 255]] * 2], "u1")).save("s.png")
    settings = {"ground.red": "tiles.jpg", "ground.splat": "s.png"}
    folder = ag.apply("ground", tmp_path / "yard.obj", settings=settings, preview=False).folder
    picture = seen(ag.load_bundle(folder), (0, 20, 0.02))
    left, right = picture[:, :30].mean(axis=(0, 1)), picture[:, -30:].mean(axis=(0, 1))
    assert left.argmax() == 1 and right[2] > 0.9 > 0.1 > right[1]
    assert ag.check(folder).ok


def test_its_hash_is_exactly_the_one_that_a_meadow_bakes_its_soil_with(gl):
    Path("effects/probe").mkdir(parents=True)
    Path("effects/probe/effect.py").write_text("import assetgen as ag\nclass P(ag.Effect): ...\n")
    Path("effects/probe/probe.glsl").write_text(
        "void probe_vertex(inout Vertex v) { v.position.xz = ground_hash(v.local.xz); }"
    )
    x, z = np.mgrid[-125:126, -125:126].reshape(2, -1)
    cells = ag.Mesh(np.c_[x, 0 * x, z], [(0, 1, 300)])
    (found,), _ = vertices(Part(cells, ag.Material(ag.load_effect("probe")())))
    assert np.abs(found[:, ::2] - pattern.hashed(x, z).T).max() < 1e-6
