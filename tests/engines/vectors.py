"""Inputs and the reference's outputs, as JSON data, for each rule that engines have to port."""

import json
import math
from dataclasses import asdict

import numpy as np

from assetgen.asset import detail
from assetgen.asset.steering import EASED, Steering
from assetgen.effects.push.effect import Footprint, Interactor


def vectors():
    rng = np.random.default_rng(12)
    return {
        "policy": asdict(detail.POLICY),
        "lod": [_lod(rng) for _ in range(60)],
        "spans": [_spans(rng) for _ in range(60)],
        "steering": _steering(rng),
        "trails": [
            _trail(rng, recovery, stride)
            for recovery in (0.0, 0.9, 60.0)
            for stride in (detail.POLICY.trail_stride, detail.POLICY.list_stride)
        ],
    }


def write_vectors(folder):
    path = folder / "vectors.json"
    path.write_text(json.dumps(vectors()), "utf-8")
    return path


def _lod(rng):
    """The last five are outputs. `field_of_view` is from top to bottom, in degrees."""
    size, width, field_of_view = rng.uniform(0.2, 15), rng.uniform(0.002, 0.05), rng.uniform(20, 90)
    rows, levels = int(rng.choice([240, 480, 720, 1080, 2160])), int(rng.integers(1, 6))
    lens, away = 2 * math.tan(math.radians(field_of_view) / 2), size * 2 ** rng.uniform(0, 7)
    distance = detail.detail_distance(size, lens, rows)
    return {
        "size": size,
        "width": width,
        "field_of_view": field_of_view,
        "lens": lens,
        "rows": rows,
        "levels": levels,
        "away": away,
        "paced_start": detail.lod_start(levels - 1, distance, pace=3),
        "detail_distance": distance,
        "fine_distance": detail.fine_distance(width, lens, rows),
        "shadow_distance": detail.shadow_distance(size),
        "level": detail.lod_level(away, distance, levels),
    }


def _spans(rng):
    """`spans` is the output: for each level, the first and the end within the chunk."""
    nearest = 2 ** rng.uniform(-2, 6)
    furthest, count = nearest + rng.uniform(0.5, 8), int(rng.integers(1, 3000))
    levels, shadows = int(rng.integers(1, 5)), bool(rng.integers(2))
    least = float(rng.choice([detail.POLICY.fewest_kept, detail.POLICY.all_kept]))
    pace, fade = int(rng.choice([1, 1, 3])), float(rng.choice([0, detail.POLICY.fade]))
    distances = detail.Detail(
        rng.uniform(1, 8), rng.uniform(1, 6), 30.0, least, pace=pace, fade=fade
    )
    chunk = (np.array([each]) for each in (nearest, furthest, count))
    return asdict(distances) | {
        "nearest": nearest,
        "furthest": furthest,
        "count": count,
        "levels": levels,
        "shadows": shadows,
        "spans": detail.chunk_spans(*chunk, distances, levels, shadows)[:, 0].tolist(),
    }


def _steering(rng):
    """One run, whose clock goes back once. `uniforms` are the eased values, then the travel."""
    steering, steps = Steering(), []
    for step in range(60):
        if step % 12 == 0:
            values = rng.uniform((0, 0, -360, -1), (3, 20, 360, 1)) * (1, step != 24, 1, 1)
            wanted = dict(zip(EASED, values.tolist(), strict=True)) | {"u_wind_scale": 7.5}
        seconds = 600 + step % 50 / 4
        *eased, travel = steering.step(seconds, wanted).values()
        steps.append({"seconds": seconds, "wanted": wanted, "uniforms": [*eased, *travel]})
    return steps


def assert_steers_alike(found, tolerance=1e-6):
    wanted = np.array([step["uniforms"] for step in vectors()["steering"]])
    gaps = np.array(found) - wanted
    # Travel wraps round at a whole tile.
    gaps[:, 4:6] = (gaps[:, 4:6] + 0.5) % 1 - 0.5
    assert np.abs(gaps).max() < tolerance


def _trail(rng, recovery, stride):
    """One walker. Each step has the footprints after it, oldest first, as x, y, z and time."""
    radius, position, trail, steps = 0.8, np.zeros(3), [], []
    for step in range(24):
        position = position + np.array([1, 0, 0.5]) * rng.choice([0, 0.031, 0.25])
        now = Footprint(Interactor(tuple(position), radius), step / 8)
        trail = detail.tread(trail, now, recovery, stride)
        prints = [[*each.interactor.position, each.time] for each in trail]
        steps.append({"time": now.time, "position": position.tolist(), "footprints": prints})
    return {"radius": radius, "recovery": recovery, "stride": stride, "steps": steps}
