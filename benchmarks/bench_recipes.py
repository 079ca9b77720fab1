"""Every stock recipe through the API, a cold command and a library, in seconds an asset.

`BENCH_RECIPES=tree,rock` picks the rows. `BENCH_JOBS` is how many are measured at once.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import assetgen
from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from assetgen.library.execute.capacity import default_workers

# What makes ten times the work: ten times as many things, and about ten times the area.
GROWTH = {"count": 10, "blades": 10, "triangles": 10, "size": 3.125, "segments": 3.125}
OTHERWISE = {
    "grass_card": {"size": 3200},
    "grass_strand": {"segments": 64},
    "grid": {"width": 20},
    "reeds": {"blades": 300, "triangles": 6000},
}
WAYS = ("api", "cold", "library")
COLUMNS = (
    *("API", "Cold", "Library", "Peak MB"),
    *("API, previews", "Cold, previews", "Library, stills", "Peak MB"),
    "Peer",
)
HEADS = [column.rjust(5) for column in COLUMNS]


def tenfold(recipe):
    parameters = assetgen.load_recipe(recipe).parameters
    return OTHERWISE.get(recipe) or {
        name: round(parameters[name].default * factor)
        for name, factor in GROWTH.items()
        if name in parameters
    }


def cells(recipe, settings):
    words = [sys.executable, "-m", "benchmarks.row", recipe, json.dumps(settings)]
    done = subprocess.run(words, stdout=subprocess.PIPE, check=False)
    if done.returncode:
        return None
    row, found = json.loads(done.stdout), []
    for half in (row["bare"], row["previewed"]):
        found += [f"{half[way]:.{3 if half[way] < 1 else 1}f}" for way in WAYS]
        found.append(f"{half['peak']:.0f}" if half["peak"] else "")
    return [*found, f"{row['peer'] / row['bare']['api']:.1f}x" if row["peer"] else ""]


def print_row(title, values):
    padded = (value.rjust(len(column)) for value, column in zip(values, HEADS, strict=True))
    print(f"| {title:<20} | {' | '.join(padded)} |", flush=True)


def run():
    chosen = os.environ.get("BENCH_RECIPES")
    rows = {}
    for recipe in chosen.split(",") if chosen else files_in(STOCK):
        rows[recipe] = (recipe, {})
        rows[f"{recipe} x10"] = (recipe, tenfold(recipe))
    # A library row has a parent and a worker, and software GL uses every core.
    jobs = int(os.environ.get("BENCH_JOBS", max(1, default_workers() // 2)))
    print_row("Recipe", HEADS)
    print_row("-" * 20, ["-" * (len(head) - 1) + ":" for head in HEADS])
    with ThreadPoolExecutor(jobs) as pool:
        # Large rows first, so that none is left to run alone at the end.
        started = sorted(rows, key=lambda title: not rows[title][1])
        futures = {title: pool.submit(cells, *rows[title]) for title in started}
        for title in rows:
            print_row(title, futures[title].result() or ["failed"] * len(HEADS))
    if failed := [title for title in rows if not futures[title].result()]:
        sys.exit(f"Failed: {', '.join(failed)}.")
