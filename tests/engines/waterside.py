"""Water for the engines' tests, and what each engine must show of it."""

from functools import cache

import numpy as np

from assetgen import Asset, Material, Part, Plain, Random, Shot, Water, geometry, make
from assetgen.effects.push.effect import Interactor
from tests.engines.three.scenes import pond

_LIT = {"mode": "shaded", "size": (320, 240)}


def matte_pond():
    """It mirrors nothing, so it looks the same under any sky or none."""
    basin, water, rock = pond().parts
    matte = water.material.replace(surface=water.material.surface.replace(smoothness=0))
    return Asset(basin, water.replace(material=matte), rock)


@cache
def mirror():
    """Black water, and beyond it a field of red cut-outs. Nothing else is red."""
    black = Water(shallow_colour="#000000", deep_colour="#000000", smoothness=1, wave_amplitude=0)
    sheet = geometry.heightfield(np.zeros((2, 2)), 20, 20)
    water = Part(sheet, Material(black.replace(foam_amount=0)), "water")
    bed = Part(sheet, Material(Plain(tint="#000000")), "bed", at=(0, -2, 0))
    red = "grass_card(size=256 height=1 root_colour=#ff0000 tip_colour=#ff0000)"
    field = make("grass_field", settings={"plants": red, "count": 40, "width": 2, "ground": "flat"})
    return Asset(water, bed, *field.scatters, shot=Shot((0, 1, 6), (0, 0, 0), 35))


@cache
def misty():
    """Spray seen against black water, whose middle is the nearer, so that it would sort last."""
    black = Water(shallow_colour="#000000", deep_colour="#000000", smoothness=0, foam_amount=0)
    land = geometry.Terrain(Random(), np.repeat([4.5, -1], 16)[:, None] * np.ones(32), 20, size=32)
    land.add_river([(0, -9), (0, 9)], breadth=4, fall=4)
    land.add_spray(lowest=3)
    spray = land.model(water=Material(black)).parts[-1]
    sheet = geometry.heightfield(np.zeros((2, 2)), 60, 60)
    water = Part(sheet, Material(black), "water", at=(0, 0, 4))
    bed = Part(sheet, Material(Plain(tint="#000000")), "bed", at=(0, -2, 4))
    return Asset(water, bed, spray, shot=Shot((0, 7, 10), (0, 1, 0), 35))


def require_spray(drawn, previewed):
    shown, later, wanted = (
        each(size=(160, 120), time=time)[..., :3].min(axis=2)
        for each, time in ((drawn, 0), (drawn, 0.4), (previewed, 0))
    )
    # The preview dithers the thin rim, so only the core is the same pixel for pixel.
    core = wanted > 160
    assert core.sum() > 100 and (shown[core] > 50).mean() > 0.9
    assert (shown > 60).sum() < 2 * (wanted > 60).sum()
    assert (np.abs(later - shown) > 20).sum() > 50


def require_reflections(drawn, previewed):
    """Each takes a view, and returns its picture."""

    def red_below(picture):
        below = picture[145:].astype(float)
        return below[..., 0] > 1.3 * below[..., 2] + 15

    shown, wanted = red_below(drawn(**_LIT)), red_below(previewed(**_LIT))
    # The preview reads each pixel's farthest sample, which thins the blades' tips.
    assert wanted.sum() > 1000 and shown[wanted].mean() > 0.9 and shown.sum() < 1.8 * wanted.sum()


def require_rings(drawn, previewed):
    wading = {"interactors": (Interactor((0, -0.2, 1.6), 0.8, shown=False),)}
    shown, wanted = (
        (each(**_LIT | wading) - each(**_LIT))[135:165, 130:190, 0].ravel()
        for each in (drawn, previewed)
    )
    assert np.abs(shown).max() > 30 and np.corrcoef(shown, wanted)[0, 1] > 0.6
