"""The water's promises, read back from the real shaders."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies as st
from msgspec.structs import replace as changed

from assetgen import Material, Mesh, Part, Plain, Random, Texture, Water, geometry, textures
from assetgen.asset.bounds import swaying_bounds
from assetgen.core import colours
from assetgen.core.arrays import smoothstep
from assetgen.core.parameters import parameters_of
from assetgen.effects.push.effect import Interactor
from assetgen.renderer.framing import corners
from assetgen.renderer.layout import Layout, Placement
from assetgen.renderer.view import View
from tests.shader import picture, vertices

pytestmark = pytest.mark.usefixtures("gl")

SIDE = 128
FLAT = Water(wave_amplitude=0)
CLEAR = changed(FLAT, shallow_colour="#00000000", deep_colour="#00000000", foam_amount=0)
NOISE = Texture(textures.noise(Random(), 64), "foam", tiles=True)
RIPPLES = textures.water_maps(Random(), 64)[0]


def tile(water, side=40, segments=1, normal_map=None, **maps):
    mesh = geometry.heightfield(np.zeros((segments + 1,) * 2), side, side)
    return Part(mesh, Material(water, normal_map=normal_map, maps=maps))


def bed(level, slope=0.0, tint="#ffffff", texture=None, side=40):
    """The plane y = level + slope * x."""
    heights = level + slope * np.array([[-side, side]] * 2) / 2
    return Part(geometry.heightfield(heights, side, side), Material(Plain(tint=tint), texture))


def even(*channels, use="foam"):
    return Texture(np.full((4, 4, len(channels)), channels, float), use, tiles=True, bits=16)


def layout(*parts, elevation=60):
    placements = [each if isinstance(each, Placement) else Placement(each) for each in parts]
    return Layout(placements, corners(np.array([[-2, 0, -2], [2, 0, 2]])), 0, elevation)


def shot(*parts, mode="unlit", elevation=60, **view):
    shown = layout(*parts, elevation=elevation)
    return picture(shown, size=(SIDE, SIDE), mode=mode, backdrop=False, **view)


def rays(elevation=60):
    """The eye, and each pixel's ray, scaled to one metre of eye depth."""
    from assetgen.renderer.scene import Scene

    camera = Scene(layout(bed(0), elevation=elevation), View(size=(SIDE, SIDE))).uniforms()
    across = (np.arange(SIDE) + 0.5) / SIDE * 2 - 1
    x, y = np.meshgrid(across * camera["u_lens"][0], -across * camera["u_lens"][1])
    pose = camera["u_camera_pose"]
    return pose[:3, 3], np.stack([x, y, -np.ones_like(x)], -1) @ pose[:3, :3].T


def gap_over(level, slope, elevation=60):
    """Eye depth from level water to `bed(level, slope)`."""
    eye, ray = rays(elevation)
    normal = np.array([-slope, 1, 0])
    return (level - eye @ normal) / (ray @ normal) + eye[1] / ray[..., 1]


def linear(pixels):
    return colours.to_linear(pixels[..., :3])


@pytest.mark.parametrize(("distance", "elevation"), [(1, 89), (2.5, 60), (6, 40)])
def test_the_fade_matches_the_formula_on_a_ramp(distance, elevation):
    water = tile(changed(FLAT, depth_distance=distance))
    shown = shot(water, bed(-1, 0.3), mode="depth_fade", elevation=elevation)[..., 0]
    gap = gap_over(-1, 0.3, elevation)
    wanted = np.clip(gap / distance, 0, 1)
    assert np.ptp(wanted) > 0.5
    assert np.abs(shown - wanted)[gap > 0.1].max() < 0.025


def test_the_colour_matches_the_formula():
    shallow, deep, foam_colour, sand = "#20c0a040", "#1030a0e0", "#fff0e0c0", "#c0a060"
    water = changed(FLAT, shallow_colour=shallow, deep_colour=deep, foam_colour=foam_colour)
    water = changed(water, depth_distance=2, foam_amount=1, foam_cutoff=0.8)
    shown = linear(shot(tile(water, foam=even(0.6)), bed(-1, 0.3, sand)))
    gap = gap_over(-1, 0.3)[..., None]
    shallow, deep, foam_colour, sand = map(colours.linear, (shallow, deep, foam_colour, sand))
    body = shallow + (deep - shallow) * np.clip(gap / 2, 0, 1)
    foam = smoothstep(0, 0.8, 0.6 * smoothstep(-0.25, 0.15, 0) - 0.6 * gap * 0.8)
    body += (foam_colour - body) * foam * smoothstep(1, 0.6, gap) * foam_colour[3]
    wanted = (sand + (body - sand) * body[..., 3:])[..., :3]
    assert foam[gap > 0.1].max() > 0.3
    assert np.abs(shown - wanted)[gap[..., 0] > 0.1].max() < 0.015


@pytest.mark.parametrize("cutoff", [0, 0.5, 2])
def test_foam_stays_near_the_shore(cutoff):
    water = changed(FLAT, foam_amount=0.8, foam_cutoff=cutoff, foam_colour="#ffffff")
    foam = shot(tile(water, foam=NOISE), bed(-0.7, 0.3), mode="foam")[..., 0]
    gap = gap_over(-0.7, 0.3)
    assert foam[gap > 0.81].max() == 0 and foam[(gap > 0.08) & (gap < 0.2)].max() > 0.6


def test_foam_is_soft_and_broken():
    lace = Texture(textures.foam(Random(), 256), "foam", tiles=True)
    water = tile(changed(FLAT, foam_colour="#ffffff"), foam=lace)
    foam = shot(water, bed(-0.1, 0.3), mode="foam")[..., 0]
    gap = gap_over(-0.1, 0.3)
    band = foam[(gap > 0.06) & (gap < 0.3)]
    assert band.max() > 0.7 and (band < 0.05).mean() > 0.3 and (band > 0.9).mean() < 0.1
    assert ((band > 0.1) & (band < 0.7)).mean() > 0.2


def hovering(height, tint="#ff0000"):
    """A square above the water, turned so that its edges cut through pixels."""
    return Placement(bed(height, tint=tint, side=1.7), geometry.poses(turn=27))


@pytest.mark.parametrize("supersample", [False, True])
def test_an_antialiased_silhouette_gets_no_foam(supersample):
    water = tile(FLAT, foam=even(1.0))
    foam = shot(water, bed(-3), hovering(0.3), mode="foam", supersample=supersample)[..., 0]
    square = foam[SIDE // 2, SIDE // 2]
    assert ((foam > 0) & (foam < square - 0.01)).sum() > 50, "the edge is antialiased"
    assert foam.max() == square < 0.3


@pytest.mark.parametrize("height", [0.05, 1.0])
def test_nothing_in_front_leaks_into_the_refraction(height):
    water = changed(CLEAR, refraction_strength=2, depth_distance=0.5, normal_strength=3)
    under = bed(-2, tint="#00ff00")
    dry = shot(under, hovering(height))
    wet = shot(tile(water, normal_map=RIPPLES), under, hovering(height))
    assert dry[..., 0].max() == 1 and np.abs(wet - dry).max() <= 1 / 255
    sunk = shot(under, hovering(-1)), shot(tile(water, normal_map=RIPPLES), under, hovering(-1))
    assert (np.abs(sunk[0] - sunk[1])[..., 0] > 0.5).mean() > 0.03, "what is under it does move"


@pytest.mark.parametrize(("strength", "fade"), [(0.5, 1), (1, 1), (1, 0.5)])
def test_refraction_shifts_the_bed_by_the_formula(strength, fade):
    # Stripes along U, so wide that the two samples at the origin read one each.
    stripes = np.full((1, 64, 3), (0.45, 0.5, 1.0))
    stripes[:, :32, 0] = 0.55
    water = changed(CLEAR, refraction_strength=strength, depth_distance=1 / fade, normal_strength=1)
    water = changed(water, refraction_scale=500, refraction_speed=0, wave_directions=(0, 0, 0, 0))
    far = geometry.poses(at=(-100, 0, 0))
    normal_map = Texture(stripes, "water_normal", tiles=True, bits=16)
    parts = tile(water, normal_map=normal_map), bed(-1, side=1), bed(-1.01, tint="#000000")
    placements = [Placement(each, far) for each in parts]
    above = layout(*placements, elevation=89.9)
    columns = []
    for shown in (placements, placements[1:]):
        moved = replace(above, placements=shown, subject=above.subject + far[0, :3, 3])
        red = picture(moved, size=(SIDE, SIDE), mode="unlit", backdrop=False)[SIDE // 2]
        columns.append(np.flatnonzero(red[:, 0] > 0.5).mean())
    assert columns[1] - columns[0] == pytest.approx(0.2 * fade * strength * 0.2 * SIDE, abs=0.8)


def test_ripples_flatten_towards_the_shore():
    water = tile(changed(FLAT, depth_distance=1.5), normal_map=RIPPLES)
    tilt = np.abs(shot(water, bed(-0.8, 0.35), mode="normals")[..., 0] - 0.5)
    gap = gap_over(-0.8, 0.35)
    assert tilt[(gap > 0.03) & (gap < 0.15)].mean() < 0.2 * tilt[gap > 1.5].mean()


def test_one_sine_matches_the_formula():
    water = Water(wave_count=1, wave_steepness=0, wave_directions=(0, 0, 0, 0))
    part = tile(changed(water, wave_amplitude=0.3, wave_frequency=0.4, wave_speed=2), 8, 32)
    (moved,), _ = vertices(part, time=1.3)
    wanted = part.mesh.positions.copy()
    wanted[:, 1] = 0.3 * np.sin(2 * np.pi * 0.4 * wanted[:, 0] + 2 * 1.3)
    assert moved == pytest.approx(wanted, abs=1e-3)


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_normals_match_the_displaced_surface(count):
    from scipy.interpolate import NearestNDInterpolator

    part = tile(
        Water(wave_count=count, wave_amplitude=0.16, wave_frequency=0.22, wave_steepness=0.7),
        8,
        200,
    )
    (moved,), _ = vertices(part, time=0.7)
    true = Mesh(moved, part.mesh.triangles).normals
    shown = shot(part, bed(-3), mode="normals", elevation=89.9, time=0.7)[..., :3] * 2 - 1
    eye, ray = rays(89.9)
    towards = moved - eye
    nearest = NearestNDInterpolator(towards[:, ::2] / towards[:, 1:2], true)
    wanted = nearest(ray[..., ::2] / ray[..., 1:2])
    assert np.abs(wanted[..., 0]).max() > 0.12 and np.abs(shown - wanted).max() < 0.05


waves = st.builds(
    Water,
    wave_count=st.integers(1, 4),
    wave_amplitude=st.floats(0, 5),
    wave_frequency=st.floats(0.005, 5),
    wave_steepness=st.floats(0, 4),
    wave_falloff=st.floats(0.2, 1),
    wave_directions=st.tuples(*[st.floats(-360, 360)] * 4),
)


@given(waves, st.floats(0, 3600))
def test_any_waves_stay_in_the_bounds_and_meet_the_next_tile(water, time):
    part = tile(water, 8, 16)
    (here, there), _ = vertices(part, poses=geometry.poses(at=[(0, 0, 0), (8, 0, 0)]), time=time)
    low, high = swaying_bounds([part])
    assert (here >= low - 1e-4).all() and (here <= high + 1e-4).all()
    assert np.array_equal(here[16::17], there[::17])


def test_the_steepest_waves_do_not_fold_over():
    part = tile(Water(wave_amplitude=2, wave_steepness=4), 16, 200)
    (moved,), _ = vertices(part)
    assert Mesh(moved, part.mesh.triangles).face_vectors()[:, 1].min() > 0


def test_tiles_side_by_side_look_like_one():
    maps = {"normal_map": RIPPLES, "foam": NOISE, "caustics": NOISE}
    water = Water(wave_amplitude=0.1)
    places = geometry.poses(at=[(x, 0, z) for x in (-4, 4) for z in (-4, 4)], turn=[0, 180, 0, 180])
    whole, tiled = (
        shot(each, bed(-1, 0.1, "#ff0000"), mode="shaded", time=2)
        for each in (tile(water, 16, 32, **maps), Placement(tile(water, 8, 16, **maps), places))
    )
    assert whole.std() > 0.1 and np.abs(whole - tiled).max() < 0.03


def test_caustics_light_only_the_bed_under_water():
    dull, bright = (
        linear(shot(tile(CLEAR, caustics=even(level)), bed(-0.3, 0.3, "#606060")))[..., 0]
        for level in (0.0, 0.3)
    )
    gap = gap_over(-0.3, 0.3)
    assert np.array_equal(dull[gap < -0.05], bright[gap < -0.05])
    assert (bright > 1.5 * dull)[gap > 0.4].all()


def test_smooth_water_mirrors_more_sky_at_a_slant():
    def blue(smoothness, elevation):
        water = changed(CLEAR, smoothness=smoothness)
        shown = shot(tile(water), bed(-1, tint="#000000"), mode="shaded", elevation=elevation)
        return linear(shown)[SIDE // 2, 10, 2]

    assert blue(1, 12) > blue(0.5, 12) + 0.05 and blue(1, 12) > blue(1, 70) + 0.1
    assert blue(0, 12) < 0.02


def lively(water, **view):
    part = tile(water, 16, 32, RIPPLES, foam=NOISE, caustics=NOISE)
    wading = (Interactor((0, -0.3, 1), shown=False),)
    scene = part, bed(-0.8, 0.3, "#806040"), Part(geometry.box(1, 3, 1), at=(-1, 0, -1))
    return shot(*scene, mode="shaded", elevation=35, interactors=wading, **view)


@pytest.mark.parametrize("period", [3.1, 3600])
def test_all_motion_loops(period):
    first, last, later = (lively(Water(), time=t, period=period) for t in (0, period - 1e-3, 0.5))
    assert np.abs(first - last).mean() < 0.05 * np.abs(first - later).mean()


def test_speeds_of_zero_stand_still():
    speeds = {name: 0 for name in parameters_of(Water) if name.endswith("_speed")}
    still = Water(**speeds, wake_strength=0)
    assert np.array_equal(lively(still), lively(still, time=1.7))


@pytest.mark.parametrize("name", parameters_of(Water))
def test_every_control_changes_the_picture(name):
    usual = getattr(Water(), name)
    other = (
        "#ff00ff80"
        if isinstance(usual, str)
        else np.multiply(usual, 0.5).astype(np.array(usual).dtype)
    )
    assert np.abs(lively(Water(**{name: other}), time=3) - lively(Water(), time=3)).max() > 0.04
