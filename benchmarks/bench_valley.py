"""Frames of the valley from 20 random places at eye height.

`python -m benchmarks.bench_valley PICTURE.png` also saves the 20 views as one sheet.
"""

import sys
from contextlib import closing

import numpy as np
from PIL import Image

import assetgen
from assetgen.preview.layouts import layout_for
from assetgen.renderer.view import View
from benchmarks.frame_time import flown_frames
from benchmarks.timing import medians, note, verdict

MOST_MS = 16
PLACES, EYE_HEIGHT, STEEPEST, LENS, PACE = 20, 1.7, 30, 50, 1.5
THUMBNAIL, COLUMNS = (640, 360), 4


def places(valley, count=PLACES):
    """Eyes above dry ground that is gentle enough to stand on, each with a level heading."""
    grounds = [part for part in valley.parts if part.name.startswith("ground")]
    points = np.concatenate([part.mesh.positions + part.at for part in grounds])
    normals = np.concatenate([part.mesh.normals for part in grounds])
    water = np.concatenate([p.mesh.positions + p.at for p in valley.parts if p.name == "water"])
    rng, found = np.random.default_rng(0), []
    while len(found) < count:
        x, z, turn = *rng.uniform(points.min(axis=0), points.max(axis=0))[::2], rng.uniform(0, 360)
        nearest = np.hypot(points[:, 0] - x, points[:, 2] - z).argmin()
        foot, is_gentle = points[nearest], normals[nearest, 1] > np.cos(np.radians(STEEPEST))
        is_dry = foot[1] > 0.3 and np.linalg.norm(water - foot, axis=1).min() > 3
        if is_gentle and is_dry and not any(blocks(each, foot) for each in valley.scatters):
            heading = np.array([np.sin(np.radians(turn)), 0, np.cos(np.radians(turn))])
            found.append((foot + np.array([0, EYE_HEIGHT, 0]), heading))
    return found


def blocks(scatter, foot):
    """Whether somebody standing here would have their head in a trunk, a bush or a rock."""
    points = np.concatenate([part.mesh.positions for part in scatter.levels[0]])
    records = scatter.instances.records
    if scatter.all_parts[0].material.surface.traits.places_blades:
        return False
    reach = np.hypot(*points[points[:, 1] < EYE_HEIGHT + 0.5].T[::2]).max(initial=0)
    is_tall = records["scale"] * points[:, 1].max() > EYE_HEIGHT
    away = np.hypot(*(records["position"] - foot).T[::2])
    return bool((is_tall & (away < reach * records["scale"] + 0.5)).any())


def layout_of(valley):
    """With a lens for walking, whose near plane is 30 cm away."""
    return layout_for(valley.replace(shot=assetgen.Shot((0, 0, 15), (0, 0, 0), LENS)), lod=-1)


def walk(stands, frames_each):
    """A few steps from each place in turn, at 60 frames a second."""

    def flight(time):
        place, step = divmod(round(60 * time), frames_each)
        eye, heading = stands[min(place, len(stands) - 1)]
        eye = eye + heading * PACE * step / 60
        return eye, eye + heading

    return flight


def sheet(pictures):
    small = [Image.fromarray(each[..., :3]).resize(THUMBNAIL, Image.LANCZOS) for each in pictures]
    rows = [np.hstack(small[n : n + COLUMNS]) for n in range(0, len(small), COLUMNS)]
    return Image.fromarray(np.vstack(rows))


def run(picture=None, valley=None):
    device = assetgen.doctor()
    count, size, rounds = (COLUMNS, THUMBNAIL, 1) if device.software else (PLACES, (1920, 1080), 15)
    note("device", f"{device.renderer}, at {size[0]}x{size[1]}")
    valley = valley or assetgen.make("valley")
    stands, frames_each = places(valley, count), rounds + 3
    times = [n / 60 for n in range(count * frames_each + 1)]
    shown = layout_of(valley), View(size, supersample=False), times, walk(stands, frames_each)
    pictures, worst = [], 0
    with closing(flown_frames(*shown)) as drawn:
        for number, (eye, _) in enumerate(stands, 1):
            pictures.append(next(drawn))
            ms = 1000 * medians(lambda _: next(drawn), rounds=rounds)[0]
            next(drawn)
            note(f"place {number}, at {eye[0]:.0f}, {eye[1]:.0f}, {eye[2]:.0f}", f"{ms:8.1f} ms")
            worst = max(worst, ms)
    met = "" if device.software else verdict(MOST_MS, worst <= MOST_MS)
    note("the worst", f"{worst:8.1f} ms{met}")
    if picture:
        sheet(pictures).save(picture)


if __name__ == "__main__":
    run(*sys.argv[1:])
