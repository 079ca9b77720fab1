"""Godot draws what the preview draws, within three.js's limits. Each comparison has a control."""

from dataclasses import replace

import numpy as np
import pytest

from assetgen.effects.push.effect import MAX_INTERACTORS, Footprint, Interactor
from assetgen.renderer.view import Camera
from tests.engines.godot.marks import IN_GODOT, every_renderer, subjects, thorough
from tests.engines.godot.subjects import ledges
from tests.engines.three.pair import colour_gap, overlap
from tests.engines.three.scenes import whirlpool
from tests.engines.three.test_matches_preview import CLOSE, LARGE, retuned, unbent

pytestmark = IN_GODOT

# The two thin a field by different rules, so here both keep every blade.
WHOLE = {"size": LARGE, "camera": Camera(lod=0)}
UNTHINNED = {"lod_scale": 10}
CLOSE_WHEN_LIT = 8


def whole(both, renderer="forward_plus", **view):
    # A card is all edges, and Compatibility's MSAA does not smooth those of a cut-out.
    finer = 2 if "card" in both.scene else 1
    return both.godot(renderer, properties=UNTHINNED, supersample=finer, **WHOLE | view)


def require_wind(both, drawn):
    assert overlap(drawn, both.preview(**WHOLE)) >= 0.95
    assert overlap(drawn, both.preview(unbent(both.asset), **WHOLE)) < 0.8
    assert overlap(drawn, both.preview(time=2.6, **WHOLE)) < 0.95


@subjects("compact_card", "compact_field")
def test_a_compact_bundle_sways_and_has_its_colours(both, subject):
    drawn = whole(both)
    require_wind(both, drawn)
    assert colour_gap(drawn, both.preview(**WHOLE)) < 2 * CLOSE


@every_renderer
@subjects("card", "field", "tree", "users_model")
def test_plants_sway_and_have_their_colours(both, subject, renderer):
    drawn = whole(both, renderer)
    require_wind(both, drawn)
    # Nearly every pixel of a crown is on a leaf's edge, which the two filter differently.
    close = 2.5 * CLOSE if subject == "tree" else CLOSE
    if renderer != "forward_plus":
        # These round dark channels more coarsely.
        close += 1
    assert colour_gap(drawn, both.preview(**WHOLE)) < close
    assert colour_gap(drawn, both.preview(mode="shaded", **WHOLE)) > close


@every_renderer
@subjects("bands", thorough("bands_on_card"))
def test_a_users_effect_moves_and_has_its_colours(both, renderer):
    drawn, expected = whole(both, renderer), both.preview(**WHOLE)
    later = both.preview(time=2.6, **WHOLE)
    assert overlap(drawn, expected) >= 0.95 > overlap(drawn, later)
    assert colour_gap(drawn, expected) < CLOSE + 1
    assert colour_gap(drawn, later) > 4 * CLOSE


@subjects("card_set_2", "field_set_2", thorough("willow_set_2"))
def test_wind_from_the_third_uv_set(both):
    require_wind(both, whole(both))


@subjects("users_model")
def test_normals_turn_with_the_wind(both):
    def directions(picture, turn=None):
        normals = picture[..., :3] / 127.5 - 1
        normals /= np.linalg.norm(normals, axis=2, keepdims=True) + 1e-9
        return normals if turn is None else normals @ turn

    script = "view.debug_draw = Viewport.DEBUG_DRAW_NORMAL_BUFFER"
    drawn = directions(both.godot(script=script), np.array(both.shot().pose[:3]))

    def gap(expected):
        return np.median(np.abs(drawn - directions(expected)).max(axis=2)[expected[..., 3] > 250])

    assert gap(both.preview(mode="normals")) < 0.02
    assert gap(both.preview(unbent(both.asset), mode="normals")) > 0.1


@every_renderer
@subjects("field")
def test_interactors_part_the_grass(both, renderer):
    pushers = (
        Interactor((-0.1, 0, 0.15), 0.9, 1.2, shown=False),
        Interactor((-0.4, 0.1, -0.2), 0.7, 0.8, shown=False),
    )
    # Those that do not push take none of the places.
    idle = (Interactor((0, 0, 0), 1, 0, shown=False),) * MAX_INTERACTORS
    shot = replace(both.shot(properties=UNTHINNED, **WHOLE), interactors=idle + pushers)
    drawn = both.project.session(renderer).take(shot)[0].picture
    assert overlap(drawn, both.preview(interactors=pushers, **WHOLE)) >= 0.95
    assert overlap(drawn, both.preview(**WHOLE)) < 0.8


@subjects("field")
def test_a_trail_stays_and_then_recovers(both):
    steps = np.linspace(-0.5, 0.5, 6).tolist()
    trail = tuple(Footprint(Interactor((x, 0, 0.3 * x), 0.6, 2), 1 + x) for x in steps)
    drawn = whole(both, trail=trail)
    # The preview's trail is a map, whose texels move a thin blade. Godot's is exact.
    assert overlap(drawn, both.preview(trail=trail, **WHOLE)) > 0.8
    older = tuple(replace(each, time=each.time - 0.5) for each in trail)
    assert overlap(drawn, both.preview(trail=older, **WHOLE)) < 0.8
    assert overlap(whole(both, trail=trail, time=5.6), both.preview(time=5.6, **WHOLE)) >= 0.95


@every_renderer
@pytest.mark.parametrize(
    ("subject", "wrong"), [("grid", {"cell_size": (0.8, 0.8, 0.8)}), ("rock", {"intensity": 0.0})]
)
def test_unlit_colours(both, wrong, renderer):
    drawn = both.godot(renderer)
    assert overlap(drawn, both.preview()) >= 0.95
    assert colour_gap(drawn, both.preview()) < CLOSE
    assert colour_gap(drawn, both.preview(retuned(both.asset, **wrong))) > CLOSE


@subjects("green_down")
def test_a_green_down_normal_map_is_turned_up(both):
    mislabelled = ledges("down")
    mislabelled.parts[0].material.normal_map.green = "up"
    drawn = both.godot()
    assert colour_gap(drawn, both.preview(ledges("up"))) < CLOSE
    assert colour_gap(drawn, both.preview(mislabelled)) > CLOSE


@every_renderer
@subjects("matte_water")
def test_water(both, renderer):
    view = {"camera": Camera(zoom=2.5, elevation=15)}
    drawn, shallow = both.godot(renderer, **view), retuned(both.asset, depth_distance=0.3)
    assert colour_gap(drawn, both.preview(**view)) < CLOSE
    assert colour_gap(drawn, both.preview(time=2.6, **view)) > CLOSE
    assert colour_gap(drawn, both.preview(shallow, **view)) > CLOSE


@subjects("whirlpool")
def test_flowing_water(both):
    view = {"camera": Camera(zoom=2.5, elevation=30), "time": 1.3}
    drawn = both.godot(**view)
    assert colour_gap(drawn, both.preview(**view)) < CLOSE
    assert colour_gap(drawn, both.preview(whirlpool(-1), **view)) > CLOSE


@subjects("rock", "matte_water", "stock_terrain", "bands")
def test_solids_in_sun_and_shadow(both, subject):
    # Here Godot lights a ball's underside as much as its top.
    drawn, close = both.godot(mode="shaded"), CLOSE_WHEN_LIT + (subject == "bands")
    assert colour_gap(drawn, both.preview(mode="shaded")) < close
    assert colour_gap(drawn, both.preview()) > close


@subjects("card", "field", "tree")
def test_leaves_in_sun_and_shadow(both):
    view, close = {"mode": "shaded", "camera": Camera(lod=0)}, CLOSE_WHEN_LIT
    drawn = both.godot(properties=UNTHINNED, **view)
    assert colour_gap(drawn, both.preview(**view)) < close
    sunless = replace(both.shot(properties=UNTHINNED, **view), sun=None)
    (dark,) = both.project.session("forward_plus").take(sunless)
    assert colour_gap(dark.picture, both.preview(**view)) > close


@pytest.mark.parametrize("renderer", ["forward_plus", "mobile", "gl_compatibility"])
@subjects("stock_terrain")
def test_walls_with_flat_uvs_are_lit(both, renderer):
    def walls(picture):
        return np.where(is_wall, picture, 0)

    albedo = both.preview()
    is_wall = (albedo[..., :1] > albedo[..., 1:2] + 15) & (albedo[..., 1:2] < 120)
    drawn = walls(both.godot(renderer, mode="shaded", shadows=False))
    assert colour_gap(drawn, both.preview(mode="shaded")) < CLOSE_WHEN_LIT
    assert colour_gap(drawn, albedo) > colour_gap(drawn, both.preview(mode="shaded"))


@pytest.mark.parametrize("renderer", ["mobile", "gl_compatibility"])
@subjects("card", thorough("field"), thorough("tree"), "rock")
def test_sun_and_shadow_are_as_bright_as_in_forward_plus(both, subject, renderer):
    def lit(renderer, shadows=True):
        return both.godot(renderer, mode="shaded", shadows=shadows)

    pictures = [lit(renderer), lit("forward_plus"), lit(renderer, shadows=False)]
    # The same pixels of all, since only some renderers smooth a cut-out's edges.
    filled = np.all([each[..., 3] > 250 for each in pictures], axis=0)
    other, usual, unshadowed = (each[filled, 1] for each in pictures)
    # In Compatibility, more of a blade falls in its own shadow.
    least = 0.93 if renderer != "mobile" and subject in ("card", "field") else 0.98
    assert least < other.mean() / usual.mean() < 1.02
    assert subject == "rock" or (unshadowed - other > 8).mean() > 0.05
