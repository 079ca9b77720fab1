"""One row of the table, as JSON: `python -m benchmarks.row RECIPE SETTINGS_AS_JSON`.

Each row has a process of its own, so that its peak memory is its own.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import medians

# A library holds about a second's worth of assets, within these bounds.
FEWEST, MOST = 2, 16
# A job that takes longer than this, in seconds, is timed once.
BRIEF = 0.3


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def command(*arguments):
    words = [sys.executable, "-m", "assetgen", *map(str, arguments)]
    return seconds(lambda: subprocess.run(words, check=True, stdout=subprocess.DEVNULL))


def peak_of_commands():
    if sys.platform == "win32":
        return None
    from benchmarks.peak import peak_of_children

    return peak_of_children() / 1e6


def through_commands(recipe, settings, out, preview):
    options = ["--preview" if preview else "--no-preview"]
    given = [f"--set={key}={value}" for key, value in settings.items()]
    cold = command("build", recipe, *given, *options, "--out", out / "cold")
    return {"cold": cold, "peak": peak_of_commands()}


def through_library(recipe, settings, out, preview, count):
    import assetgen

    assets = [{"recipe": recipe, "count": count, "set": settings}]
    start = time.perf_counter()
    result = assetgen.build_library({"assets": assets}, out / "library", jobs=1, preview=preview)
    if not result.ok:
        sys.exit(str(result.failures))
    return (time.perf_counter() - start) / count


def through_api(recipe, settings, out, preview):
    import assetgen

    def build(number):
        assetgen.build(recipe, settings=settings, out=out / f"api{number}", preview=preview)

    # At default size, which is enough to load modules and compile shaders.
    assetgen.build(recipe, out=out / "warm", preview=preview)
    first = seconds(lambda: build("first"))
    return first if first > BRIEF else medians(build, rounds=5)[0]


def peer(recipe, settings, out):
    """Seconds that a plain script takes over the same bundle, where there is one."""
    size = settings.get("size", 1024)
    if recipe == "grass_card":
        from benchmarks.bench_card import plain

        return medians(lambda seed: plain(out, size, 70, seed), rounds=1)[0]
    if recipe == "water_normal":
        from benchmarks.bench_water import plain

        return medians(lambda seed: plain(out, "ripples", size, seed, compress_level=1), rounds=1)[
            0
        ]
    return None


def measure(recipe, settings, out):
    ways = {"bare": False, "previewed": True}
    # Commands come first, since a child's peak begins at its parent's size.
    row = {way: through_commands(recipe, settings, out / way, ways[way]) for way in ways}
    for way, preview in ways.items():
        row[way]["api"] = through_api(recipe, settings, out / way, preview)
        count = min(max(round(1 / row["bare"]["api"]), FEWEST), MOST)
        row[way]["library"] = through_library(recipe, settings, out / way, preview, count)
    return row | {"peer": peer(recipe, settings, out)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(sys.argv[1], json.loads(sys.argv[2]), Path(scratch))))
