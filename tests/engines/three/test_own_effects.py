"""A user's effect travels in its bundle, and is drawn as in the preview."""

from dataclasses import replace
from pathlib import Path

import pytest

import assetgen as ag
from assetgen.engines import three
from tests.engines.three.pair import ISOTROPIC, colour_gap, overlap, picture
from tests.engines.three.scenes import pond
from tests.engines.three.test_matches_preview import CLOSE, LARGE, plant, unbent

pytestmark = pytest.mark.slow

EFFECT, GLSL = Path("effects/bands/effect.py"), Path("effects/bands/bands.glsl")
# Dim, because the preview compresses what is brighter than white, and three.js clips it.
SWOLLEN = {"bands.swell": 0.3, "bands.colour": "#b05010"}


@pytest.fixture(autouse=True)
def bands(in_scratch_folder):
    ag.new("bands", effect=True)


def edit(file, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.parametrize(("mode", "close"), [("unlit", CLOSE), ("shaded", 8)])
def test_the_new_effect_moves_and_colours(pair, mode, close):
    both = pair("bands", SWOLLEN)
    drawn = both.three(ISOTROPIC, mode=mode)
    now, later = (both.preview(mode=mode, time=time) for time in (1.7, 2.6))
    assert overlap(drawn, now) > 0.98
    assert overlap(drawn, later) < 0.9
    assert colour_gap(drawn, now) < close < colour_gap(drawn, later)
    for name, data in three.shared_files().items():
        assert b"u_bands" not in data
        assert (both.folder / "three" / name).read_bytes() == data


def test_it_lies_over_windy_foliage(pair):
    bare = plant("card")
    layers = [ag.load_effect("bands")(spacing=0.2)]
    parts = (replace(part, material=replace(part.material, layers=layers)) for part in bare.parts)
    both = pair(ag.Asset(*parts, wind=bare.wind))
    drawn, expected = both.three(ISOTROPIC, size=LARGE), both.preview(size=LARGE)
    assert overlap(drawn, expected) >= 0.95
    assert overlap(drawn, both.preview(unbent(both.asset), size=LARGE)) < 0.8
    assert colour_gap(drawn, expected) < CLOSE < colour_gap(drawn, both.preview(bare, size=LARGE))


@pytest.mark.parametrize(
    "traits",
    [
        'lighting="unlit", reads_scene=True, cut_out=True',
        'lighting="solid", reads_scene=True, blend=True',
        'lighting="leaf", cut_out=True, two_sided=True',
        'lighting="water"',
    ],
)
def test_traits_combine(pair, traits):
    from assetgen.renderer.view import Camera

    edit(EFFECT, 'lighting="solid"', traits)
    more = "s.alpha = 0.2 + 0.8 * band;\n"
    if "reads_scene" in traits:
        more += "s.albedo *= look_behind(f, vec2(0.02, 0.0)).colour.bgr;\n"
    edit(GLSL, "s.emission +=", f"// Costs $& 5 € `x`\n{more}s.emission +=")
    (ball,) = ag.make("bands").parts
    large = replace(ball.mesh, positions=2 * ball.mesh.positions - (0, 1.5, 0))
    both = pair(ag.Asset(pond().parts[0], replace(ball, mesh=large)))
    view = {"camera": Camera(zoom=3.5, elevation=30)}
    drawn = both.three(ISOTROPIC, **view)
    assert colour_gap(drawn, both.preview(**view)) < CLOSE
    assert colour_gap(drawn, both.preview(time=2.6, **view)) > CLOSE
    # The harness fails on a lit shader or a shadow pass that does not compile.
    assert overlap(both.three(mode="shaded", **view), drawn) > 0.99


def test_two_bundles_may_each_have_an_effect_of_one_name(pair):
    first = pair("bands")
    edit(GLSL, "s.emission +=", "s.albedo = s.albedo.bgr;\ns.emission +=")
    second = pair("bands")
    script = f"""
        const before = shoot();
        scene.remove(bundle).add(await world.load({second.browser.url(second.folder)!r}));
        return [before, shoot()];
    """
    before, after = map(picture, first.run(script))
    assert colour_gap(after, second.three()) < 0.1
    assert colour_gap(after, before) > CLOSE
