"""Libraries of grass cards, beside the plain script in a process pool on the same cores."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from assetgen.library.execute.capacity import cores
from benchmarks.timing import note, verdict

CARDS = int(os.environ.get("BENCH_CARDS", "1000"))
SIZE = 512
# Stills from a software renderer would take many minutes.
HAS_GPU = bool(shutil.which("nvidia-smi"))

_OURS = """
import resource, sys, assetgen
out, count, size, jobs, preview = sys.argv[1], *map(int, sys.argv[2:])
cards = {"recipe": "grass_card", "count": count, "set": {"size": size}}
assetgen.build_library({"assets": [cards]}, out=out, jobs=jobs, preview=bool(preview))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
_PLAIN = """
import multiprocessing, sys
from benchmarks import plain_card
out, count, size, jobs = sys.argv[1], *map(int, sys.argv[2:])
with multiprocessing.Pool(jobs) as pool:
    pool.starmap(plain_card.build, [(f"{out}/{seed}", size, 70, seed) for seed in range(count)])
"""


def timed(script, *arguments):
    """Seconds from a new interpreter's start to its end, and what it printed."""
    start = time.perf_counter()
    printed = subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)])
    return time.perf_counter() - start, printed


def ours(out, count=CARDS, size=SIZE, jobs=None, preview=False):
    """Seconds, and the parent's peak resident megabytes."""
    seconds, printed = timed(_OURS, out, count, size, jobs or cores(), int(preview))
    if (built := len(list(out.glob("*/manifest.json")))) != count:
        sys.exit(f"Only {built} of {count} cards were built.")
    return seconds, int(printed.split()[-1]) / (1e6 if sys.platform == "darwin" else 1e3)


def run():
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        first, _ = ours(scratch / "all")
        plain, _ = timed(_PLAIN, scratch / "plain", CARDS, SIZE, cores())
        ratio = plain / first
        note(
            f"{CARDS:,} cards at {SIZE}, {cores()} cores",
            f"{first:.2f} s  plain {plain:.2f} s  {ratio:.1f}x{verdict('4x', ratio >= 4)}",
        )
        again, _ = ours(scratch / "all")
        share = again / first
        note("unchanged rerun", f"{again:.2f} s  {share:.1%}{verdict('5%', share < 0.05)}")
        start_up, _ = timed("import assetgen")
        note("  of which starting and importing", f"{start_up:.2f} s")
        if HAS_GPU:
            drawn, _ = ours(scratch / "stills", preview=True)
            note("with stills", f"{drawn:.2f} s{verdict('8 s', drawn <= 8)}")
        one, two = (ours(scratch / f"jobs{jobs}", jobs=jobs)[0] for jobs in (1, 2))
        gain = one / two
        note(
            "two workers",
            f"{two:.2f} s  one {one:.2f} s  {gain:.2f}x{verdict('1.7x', gain >= 1.7)}",
        )
        few, many = (ours(scratch / f"{count}", count, 16)[1] for count in (CARDS, 10 * CARDS))
        note("parent's peak memory", f"{few:.0f} MB, and {many:.0f} MB for ten times as many")
