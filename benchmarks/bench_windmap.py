"""A whole `windmap` of a trunk with loose leaves, beside trimesh loading and saving the file."""

import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh

import assetgen
from benchmarks.timing import note, verdict

SIZES = (10_000, 100_000, 1_000_000)
MOST_GROWTH = 2


def tree(vertices, seed=0):
    """Half the vertices are one tube, and half are separate triangles round it."""
    side = int((vertices / 2) ** 0.5)
    y, angle = np.meshgrid(np.linspace(0, 8, side), np.linspace(0, 2 * np.pi, side), indexing="ij")
    tube = np.stack([0.3 * np.cos(angle), y, 0.3 * np.sin(angle)], axis=-1).reshape(-1, 3)
    cells = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1, 1)
    quads = (cells + np.array([[0, side, 1], [1, side, side + 1]])).reshape(-1, 3)
    rng, count = np.random.default_rng(seed), (vertices - len(tube)) // 3
    leaves = rng.normal((0, 6, 0), 0.8, (count, 1, 3)) + rng.normal(0, 0.05, (count, 3, 3))
    loose = len(tube) + np.arange(3 * count).reshape(-1, 3)
    return trimesh.Trimesh(np.vstack([tube, *leaves]), np.vstack([quads, loose]), process=False)


def seconds(job, rounds):
    taken = []
    for _ in range(rounds):
        start = time.process_time()
        job()
        taken.append(time.process_time() - start)
    return min(taken)


def measure(folder, vertices):
    path = Path(folder, f"tree_{vertices}.glb")
    tree(vertices).export(path, include_normals=True)
    rounds = 1 if vertices == SIZES[-1] else 3
    ours = seconds(lambda: assetgen.windmap(path, out=folder, preview=False), rounds)
    peer = seconds(lambda: trimesh.load(path, process=False).export(file_type="glb"), rounds)
    note(
        f"{vertices:,} vertices",
        f"{ours * 1000:8.1f} ms  trimesh, no weights {peer * 1000:8.1f} ms",
    )
    return ours / vertices


def run():
    with tempfile.TemporaryDirectory() as folder:
        each = [measure(folder, vertices) for vertices in SIZES]
    growth = each[-1] / each[0]
    met = verdict(f"{MOST_GROWTH}x at most", growth <= MOST_GROWTH)
    note("time a vertex, largest over smallest", f"{growth:8.2f}x{met}")
