"""A million evenly spread plants on a terrain, beside trimesh, and whole builds of fields."""

import sys
import tempfile
import time

import numpy as np
import trimesh
from scipy.spatial import KDTree

import assetgen
from assetgen import geometry
from benchmarks.timing import compare, note, peak_bytes

COUNT = 1_000_000
MOST_MB, MOST_SLOWDOWN = 600, 12


def spacing(points, area):
    """Distances are in units of sqrt(area / points): chance averages 0.5, a square grid 1."""
    step = (area / len(points)) ** 0.5
    tree = KDTree(points)
    nearest = tree.query(points[::10], 2)[0][:, 1] / step
    inner = points[(np.abs(points[:, ::2]) < 0.9 * points[:, 0].max()).all(axis=1)][::100]
    around = tree.query_ball_point(inner, 4 * step, return_length=True)
    return (
        f"{len(points):,} points; nearest neighbour: mean {nearest.mean():.2f}, "
        f"1st percentile {np.percentile(nearest, 1):.2f}, least {nearest.min():.2f}; "
        f"density varies by {around.std() / around.mean():.1%}"
    )


def field(count):
    return {"ground": "terrain", "width": 80, "count": count}


def build_seconds(count):
    with tempfile.TemporaryDirectory() as out:
        start = time.process_time()
        assetgen.build("grass_field", settings=field(count), out=out, preview=False)
        return time.process_time() - start


def run():
    ground = assetgen.make("terrain").parts[0].mesh
    peer = trimesh.Trimesh(ground.positions, ground.triangles, process=False)
    found = {}

    def ours(seed):
        placed = geometry.scatter(assetgen.Random(seed), ground, count=COUNT, slopes=(0, 180))
        found["ours"] = placed.records["position"]

    def theirs(seed):
        found["trimesh"] = trimesh.sample.sample_surface_even(peer, COUNT, seed=seed)[0]

    compare("1M on a terrain", ours, theirs, "trimesh", 5, rounds=3)
    for name, points in found.items():
        note(f"  {name}", spacing(points, peer.area))

    small, large = (min(map(build_seconds, [count] * 2)) for count in (COUNT, 10 * COUNT))
    verdict = "met" if large <= MOST_SLOWDOWN * small else "MISSED"
    figures = f"{small:.2f} s and {large:.2f} s of CPU, {large / small:.1f}x"
    note("whole build, 1M and 10M", f"{figures}  (target {MOST_SLOWDOWN}x at most: {verdict})")
    if sys.platform == "win32":
        note("peak memory", "not measured on Windows")
        return
    for count in (COUNT, 10 * COUNT):
        peak = peak_bytes("grass_field", *(f"{k}={v}" for k, v in field(count).items())) / 1e6
        target = f"  (target {MOST_MB} MB: {'met' if peak < MOST_MB else 'MISSED'})"
        note(f"whole build, {count // COUNT}M", f"{peak:8.0f} MB peak{target * (count == COUNT)}")
