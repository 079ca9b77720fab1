"""One row of the table, as JSON: `python -m benchmarks.row JOB_AS_JSON`.

Each row has a process of its own, so that its peak memory is its own.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.subjects import Subject

# A library holds about a second's worth of assets, up to this many.
MOST = 16


def cpu_seconds():
    """Of this process, and of its children that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def peak_of_commands():
    if sys.platform == "win32":
        return None
    from benchmarks.peak import peak_of_children

    return peak_of_children() / 1e6


def measure(subject, ways, repeats, seed, preview, clock):
    now = cpu_seconds if clock == "cpu" else time.perf_counter

    def median(job, rounds=repeats):
        taken = []
        for number in range(rounds):
            with tempfile.TemporaryDirectory() as out:
                start = now()
                job(seed + number, out)
                taken.append(now() - start)
        return statistics.median(taken)

    def cold(seed, out):
        options = ["--preview" if preview else "--no-preview", "--out", out]
        words = [sys.executable, "-m", "assetgen", *map(str, subject.words(seed)), *options]
        subprocess.run(words, check=True, stdout=subprocess.DEVNULL)

    def api(seed, out):
        subject.call(seed, out, preview)

    def library(seed, out):
        import assetgen

        assets = {"assets": subject.entries(seed, count)}
        if not (result := assetgen.build_library(assets, out, jobs=1, preview=preview)).ok:
            sys.exit(str(result.failures))

    row = {}
    # Commands come first, since a child's peak begins at its parent's size.
    if "cold" in ways:
        row |= {"cold": median(cold), "peak": peak_of_commands()}
    if "api" in ways:
        # The first call loads modules and compiles shaders. That is lost in a long one.
        if row.get("cold", 0) < 3:
            median(api, 1)
        row["api"] = median(api)
    if "library" in ways:
        count = min(max(round(1 / row.get("api", 1)), 1), MOST)
        row["library"] = median(library) / count
    return row


if __name__ == "__main__":
    job = json.loads(sys.argv[1])
    name, settings, model = job.pop("subject")
    print(json.dumps(measure(Subject(name, settings, model and Path(model)), **job)))
