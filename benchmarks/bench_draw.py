"""Frames of a field with wind, push and shadows, beside stock pyrender with shadows alone.

`python -m benchmarks.bench_draw PICTURE.jpg` also saves the LOD and no-LOD frames side by side.
"""

import sys
from dataclasses import replace

import numpy as np
from PIL import Image

import assetgen
from assetgen import (
    Asset,
    Foliage,
    Material,
    Part,
    Plain,
    Random,
    Scatter,
    Wind,
    geometry,
    textures,
)
from assetgen.core.arrays import unit
from assetgen.effects.push.effect import Footprint, Interactor
from assetgen.preview.layouts import layout_for
from assetgen.renderer import framing
from assetgen.renderer.view import Camera, View
from benchmarks.timing import compare, medians, note

EYE = np.array([0.0, 4.0, 9.0])
MOST_MS, MOST_COVERAGE_CHANGE = 8, 0.03


def field(count):
    """Seven-vertex blades on 40 x 40 m."""
    rng = Random()
    material = Material(Foliage(), textures.blade_texture(rng, textures.BladeColours()), Wind())
    strands = (geometry.strands(height=0.5, width=0.02, bend=45, segments=n) for n in (3, 2, 1))
    levels = tuple((Part(geometry.blades(strand), material),) for strand in strands)
    ground = geometry.heightfield(np.zeros((2, 2)), 40, 40)
    blades = Scatter(levels, geometry.scatter(rng, ground, count=count))
    return Asset(Part(ground, Material(Plain(tint="#45522a"))), blades)


def scene_of(layout, size, lod, **options):
    from assetgen.renderer.scene import Scene

    camera = Camera(lod=lod, shadow_distance=16)
    scene = Scene(layout, View(size, camera=camera, supersample=False, **options), repeats=True)
    lens = scene.camera
    lens.yfov, lens.znear, lens.zfar = np.radians(46), 0.1, 500
    scene.pose = framing.looking(unit(EYE), EYE)
    return scene


def frame(scene, number):
    """A player crosses the picture, with two seconds of trail behind them."""
    from assetgen.renderer.context import context

    times = number / 60 - np.arange(20)[::-1] / 10
    trail = tuple(Footprint(Interactor((1.4 * time, 0.0, 3.0)), time) for time in times.tolist())
    scene.view = replace(
        scene.view, time=number / 60, interactors=(trail[-1].interactor,), trail=trail
    )
    return context().current_renderer().frame(scene)


def coverage(layout, size, lod):
    """The share of the picture that grass covers."""
    scene = scene_of(replace(layout, placements=[]), size, lod, backdrop=False)
    return frame(scene, 0)[..., 3].mean() / 255


def verdict(met):
    return "met" if met else "MISSED"


def run(picture=None):
    device = assetgen.doctor()
    from benchmarks.stock_field import StockField

    count, size, rounds = 1_000_000, (1920, 1080), 41
    if device.software:
        count, size, rounds = 100_000, (1280, 720), 5
    note("device", f"{device.renderer}, {count:,} blades at {size[0]}x{size[1]}")
    layout = layout_for(field(count))
    simplified, full = scene_of(layout, size, -1), scene_of(layout, size, 0)
    stock = StockField(full)
    targets = (5, None) if device.software else (None, 2)
    for job, scene, target in zip(("LOD", "LOD off"), (simplified, full), targets, strict=True):
        ours = lambda n, scene=scene: frame(scene, n)  # noqa: E731
        compare(job, ours, lambda n: stock.frame(), "stock", target, rounds)
    if not device.software:
        ms = 1000 * medians(lambda n: frame(simplified, n), rounds=200)[0]
        note(
            "LOD, frame after frame", f"{ms:8.1f} ms  (target {MOST_MS}: {verdict(ms <= MOST_MS)})"
        )
    thinned, whole = (coverage(layout, size, lod) for lod in (-1, 0))
    met = verdict(abs(thinned / whole - 1) <= MOST_COVERAGE_CHANGE)
    note("screen coverage", f"{thinned:.2%} with LOD, {whole:.2%} without  (within 3%: {met})")
    if picture:
        both = Image.fromarray(np.hstack([frame(each, 0)[..., :3] for each in (simplified, full)]))
        both.resize(np.array(both.size) // 2, Image.Resampling.BOX).save(picture, quality=85)


if __name__ == "__main__":
    run(*sys.argv[1:])
