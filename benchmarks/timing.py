"""Times contenders in turns, so that a busy machine slows them alike."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def medians(*contenders, rounds=7):
    """Median seconds of each function of a round's number, after one round of warming up."""
    times = [[] for _ in contenders]
    for number in range(rounds + 1):
        for taken, contender in zip(times, contenders, strict=True):
            start = time.perf_counter()
            contender(number)
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def verdict(target, met):
    return f"  (target {target}: {'met' if met else 'MISSED'})"


def compare(job, ours, peer, peer_name, target=None, rounds=7):
    mine, theirs = medians(ours, peer, rounds=rounds)
    ratio = theirs / mine
    met = "" if target is None else verdict(f"{target}x", ratio >= target)
    figures = f"{mine * 1000:8.1f} ms  {peer_name} {theirs * 1000:8.1f} ms  {ratio:5.1f}x"
    print(f"  {job:<40}{figures}{met}", flush=True)


def peak_bytes(recipe, *settings):
    """The peak resident memory of a whole `assetgen build`."""
    with tempfile.TemporaryDirectory() as out:
        build = ["-m", "assetgen", "build", recipe, "--no-preview", "--out", out]
        build += [f"--set={setting}" for setting in settings]
        # Started from a small process, since a child's peak begins at its parent's size.
        watch = [sys.executable, Path(__file__).with_name("peak.py"), sys.executable, *build]
        return int(subprocess.check_output(watch))


def note(job, text):
    print(f"  {job:<40}{text}", flush=True)
