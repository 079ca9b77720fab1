"""Times contenders in turns, so that a busy machine slows them alike."""

import statistics
import time


def medians(*contenders, rounds=7):
    """Median seconds of each function of a round's number, after one round of warming up."""
    times = [[] for _ in contenders]
    for number in range(rounds + 1):
        for taken, contender in zip(times, contenders, strict=True):
            start = time.perf_counter()
            contender(number)
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def compare(job, ours, peer, peer_name, target=None, rounds=7):
    mine, theirs = medians(ours, peer, rounds=rounds)
    ratio = theirs / mine
    verdict = (
        "" if target is None else f"  (target {target}x: {'met' if ratio >= target else 'MISSED'})"
    )
    figures = f"{mine * 1000:8.1f} ms  {peer_name} {theirs * 1000:8.1f} ms  {ratio:5.1f}x"
    print(f"  {job:<40}{figures}{verdict}", flush=True)


def note(job, text):
    print(f"  {job:<40}{text}", flush=True)
