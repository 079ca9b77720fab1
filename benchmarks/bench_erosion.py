"""An eroded terrain beside fastscapelib's, stepped until its valleys are as developed."""

import time
from pathlib import Path

import numpy as np
from PIL import Image

from assetgen import Random, geometry, textures
from benchmarks.timing import note, verdict

WIDTH, HEIGHT, STRENGTH = 2000, 400, 0.55
MOST_STEPS = 40
# Steps four times as long cut shallower valleys. Both laws have m = 0.5 and n = 1.
YEARS, ERODIBILITY, DIFFUSIVITY = 2e3, 1e-4, 1e-4
PICTURE = Path("outputs/erosion.png")


def start(side):
    smooth = textures.hills(Random(1), erosion=0, size=side).astype(float) * HEIGHT
    # Without some roughness, fastscapelib's streams run straight and side by side.
    return smooth, smooth + np.random.default_rng(0).random(smooth.shape) * WIDTH / side * 0.3


def development(heights):
    """The RMS relief between 15 and 125 m across, so that a slot one cell wide is no valley."""
    from scipy.ndimage import uniform_filter

    fine, broad = (uniform_filter(heights, len(heights) // n | 1) for n in (128, 16))
    margin = len(heights) // 16
    return float((fine - broad)[margin:-margin, margin:-margin].std())


def timed(job, *arguments):
    began = time.process_time()
    return job(*arguments), time.process_time() - began


def fastscape(heights):
    """The heights after each step."""
    import fastscapelib as fs

    grid = fs.RasterGrid.from_length(heights.shape, [WIDTH] * 2, fs.NodeStatus.FIXED_VALUE)
    graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), fs.MSTSinkResolver()])
    rivers = fs.SPLEroder(graph, ERODIBILITY, 0.5, 1, 1e-5)
    creep = fs.DiffusionADIEroder(grid, DIFFUSIVITY)
    while True:
        graph.update_routes(heights)
        heights = heights - rivers.erode(heights, graph.accumulate(1.0), YEARS)
        heights = heights - creep.erode(heights, YEARS)
        yield heights


def shaded(heights):
    down, across = np.gradient(heights, WIDTH / len(heights))
    light = (0.6 * across + 0.5 * down + 0.62) / np.sqrt(1 + across**2 + down**2)
    return (light.clip(0, 1) * 255).astype(np.uint8)


def run():
    beside_fastscape()
    growth()


def beside_fastscape():
    smooth, rough = start(1025)
    geometry.erode(Random(), rough[::8, ::8], WIDTH)
    ours, mine = timed(geometry.erode, Random(), smooth, WIDTH, STRENGTH)
    wanted, theirs, steps, stepper = development(ours), 0.0, 0, fastscape(rough)
    reached = 0.0
    while reached < wanted and steps < MOST_STEPS:
        peer, seconds = timed(next, stepper)
        reached, theirs, steps = development(peer), theirs + seconds, steps + 1
    note("relief", f"{wanted:.2f} m, and fastscapelib's {reached:.2f} m after {steps} steps")
    figures = f"{mine:.2f} s of CPU  fastscapelib {theirs:.2f} s  {theirs / mine:.1f}x"
    note("1025 x 1025", figures + verdict("2x", theirs >= 2 * mine))
    PICTURE.parent.mkdir(exist_ok=True)
    Image.fromarray(np.hstack([shaded(ours), shaded(peer)])).save(PICTURE)
    note("side by side, ours on the left", PICTURE)


def growth():
    for side in (1025, 2049, 4097):
        _, seconds = timed(
            geometry.erode,
            Random(),
            textures.resample(start(513)[0], (side, side)),
            WIDTH,
            STRENGTH,
        )
        note(
            f"{side} x {side}",
            f"{seconds:.2f} s of CPU  {seconds / side**2 * 1e6:.2f} s a million cells",
        )
