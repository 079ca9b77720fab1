import os
import pickle
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path

import psutil
import pytest

from assetgen import AssetgenError, build, check
from assetgen.library.execute.local import AHEAD, LocalExecutor
from assetgen.library.job import Job
from tests.library.trouble import (
    assert_failures_stay_alone,
    files_of,
    noted,
    running,
    trouble,
    until,
)

pytestmark = pytest.mark.slow
OUT = Path("out")
# With no `__main__` guard.
SCRIPT = """
import pickle, signal
from pathlib import Path
from assetgen.library.execute.local import LocalExecutor
signal.signal(signal.SIGINT, signal.default_int_handler)  # As in a terminal.
print("started")
with LocalExecutor(2) as executor:
    for outcome in executor.run(pickle.loads(Path("jobs").read_bytes()), Path("out")):
        print(outcome.error)
"""


def script(*jobs, **options):
    Path("jobs").write_bytes(pickle.dumps(jobs))
    Path("script.py").write_text(SCRIPT)
    return subprocess.Popen([sys.executable, "script.py"], **options)


def children():
    return {child.pid for child in psutil.Process().children(recursive=True)}


@pytest.mark.parametrize("workers", [1, 3])
def test_bundles_equal_those_of_a_plain_build(workers):
    jobs = [Job("grass_card", f"card_{seed}", seed, {"size": 64}) for seed in range(5)]
    before = children()
    with LocalExecutor(workers) as executor:
        manifests = {each.job.name: each.manifest for each in executor.run(jobs, OUT)}
    assert children() <= before
    for job in jobs:
        plain = build(
            job.recipe, seed=job.seed, settings=job.settings, name=job.name, preview=False
        )
        assert manifests[job.name].files == plain.manifest.files
    assert files_of(OUT) == files_of("outputs")


def test_workers_draw_previews(gl):
    job = Job("grass_card", "card", 0, {"size": 64}, "still")
    (outcome,) = LocalExecutor(1).run([job], OUT)
    assert outcome.error is None
    assert "preview.png" in outcome.manifest.files and check(OUT / "card").ok


def test_failures_stay_alone():
    assert_failures_stay_alone(LocalExecutor(2, timeout=8))


def test_a_bundle_that_cannot_be_stored_fails_alone():
    OUT.mkdir()
    (OUT / "blocked").write_text("mine")
    blocked, fine = LocalExecutor(1).run([trouble("blocked"), trouble("fine")], OUT)
    assert "Cannot write" in blocked.error and fine.manifest
    assert (OUT / "blocked").read_text() == "mine"


def test_a_slow_job_holds_no_other_up():
    jobs = [trouble("slow", "wait", "note"), *(trouble(f"quick_{n}") for n in range(12))]
    with LocalExecutor(2) as executor:
        outcomes = executor.run(jobs, OUT)
        assert all(next(outcomes).job.name != "slow" for _ in range(12))
        Path("note.go").touch()
        assert next(outcomes).manifest.name == "slow"


def test_jobs_are_read_as_needed_and_leaving_ends_the_workers():
    numbers, before = count(), children()
    jobs = (Job("grass_strand", f"strand_{number}") for number in numbers)
    with LocalExecutor(2) as executor:
        outcomes = executor.run(jobs, OUT)
        next(outcomes)
        assert next(numbers) <= AHEAD * 2
        assert children() - before
    assert children() <= before


def test_no_work_starts_no_worker_and_a_worker_that_cannot_start_stops_the_run(monkeypatch):
    monkeypatch.setattr(sys, "executable", str(Path("absent").absolute()))
    before = children()
    assert not list(LocalExecutor().run([], OUT))
    with pytest.raises(AssetgenError, match="Cannot start a worker"):
        list(LocalExecutor().run([trouble("one")], OUT))
    assert children() <= before


def test_a_worker_is_reused_and_has_one_blas_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "2")
    list(LocalExecutor(1).run([trouble("a", "blas", "a"), trouble("b", "blas", "b")], OUT))
    assert noted("a")["pids"] == noted("b")["pids"]
    assert set(noted("a")["threads"]) == {1}


def test_a_plain_script_runs_once_and_keeps_its_output_to_itself():
    talker = trouble("a", "talk")
    parent = script(talker, replace(talker, name="b"), stdout=-1, stderr=-1)
    out, err = parent.communicate(timeout=60)
    assert out.split() == [b"started", b"None", b"None"]
    assert err.count(b"chatter") == 2


# Windows has one way to end a process, which Python calls SIGTERM.
STOPS = ["SIGTERM"] if os.name == "nt" else ["SIGINT", "SIGTERM", "SIGKILL"]


@pytest.mark.parametrize("stop", [signal.Signals[name] for name in STOPS])
def test_nothing_outlives_the_parent(stop):
    parent = script(trouble("a", "hang", "note"), trouble("b"))
    try:
        noted("note")
        family = [child.pid for child in psutil.Process(parent.pid).children(recursive=True)]
        assert set(noted("note")["pids"]) < set(family)
        parent.send_signal(stop)
        assert parent.wait(10) == (1 if os.name == "nt" else -stop)
        until(lambda: not any(map(running, family)), 10)
    finally:
        parent.kill()


@pytest.mark.parametrize("options", [{"jobs": 0}, {"timeout": 0}, {"timeout": float("nan")}])
def test_bad_options_are_refused(options):
    with pytest.raises(AssetgenError, match="must be"):
        LocalExecutor(**options)


def test_prepared_workers_are_used_and_end_even_if_unused():
    def children():
        return {each.pid for each in psutil.Process().children()}

    before = children()
    with LocalExecutor(1) as executor:
        executor.prepare(5)
        started = children() - before
        list(executor.run([trouble("one", note="one")], OUT))
        assert noted("one")["pids"][0] in started
        executor.prepare(1)
    assert children() <= before
