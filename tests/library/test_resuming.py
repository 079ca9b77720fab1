"""The command in real processes that are stopped, starved or run side by side."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from assetgen import check
from tests.library.planning import bundles, pending, project, run

pytestmark = pytest.mark.slow
POSIX = os.name != "nt"
posix_only = pytest.mark.skipif(not POSIX, reason="Needs POSIX signals or limits.")
COMMAND = [sys.executable, "-m", "assetgen"]
LIBRARY = ["library", "pack/lib.toml", "--out", "out", "--no-preview", "--jobs", "1"]


@pytest.fixture
def start():
    started = []

    def start(words=LIBRARY, prepare=None, **variables):
        def in_child():
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            if prepare:
                prepare()

        process = subprocess.Popen(
            [*COMMAND, *words],
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            preexec_fn=in_child if POSIX else None,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("stop", [pytest.param("interrupted", marks=posix_only), "killed"])
def test_a_stopped_run_resumes(start, stop):
    project(5)
    process = start(SPECK_WAITS="2")
    until(lambda: len(pending()) == 3)
    if stop == "killed":
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)
    # The worker shares this pipe, so it has ended too when this returns.
    assert "Traceback" not in process.communicate(timeout=60)[0]
    assert process.returncode == {"interrupted": 130, "killed": -9 if POSIX else 1}[stop]
    result = run()
    assert (result.built, result.unchanged, check("out").ok) == (3, 2, True)


@posix_only
def test_a_run_resumes_after_the_system_refuses_a_write(start):
    import resource

    project(1, "sweep.side = [16, 512]")
    process = start(prepare=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert "File too large" in process.communicate(timeout=60)[0]
    assert (process.returncode, bundles()) == (1, ["speck_side-16_0000"])
    assert (run().built, check("out").ok) == (1, True)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs Linux's always-full device.")
def test_a_full_disk_stops_the_run_at_once(start):
    project(40)
    recipe = Path("pack/speck.py")
    # From the third bundle on, the worker's writes go to a device with no space.
    recipe.write_text(
        recipe.read_text() + "if os.environ.get('FULL') and told('out/speck_0001'):\n"
        "    Path.open = lambda self, mode='r', *a, **k: "
        "open('/dev/full' if 'w' in mode else self, mode, *a, **k)\n"
    )
    process = start(FULL="1")
    said = process.communicate(timeout=60)[0]
    assert (process.returncode, said.count("No space left"), len(bundles())) == (1, 1, 2)
    assert (run().built, check("out").ok) == (38, True)


def test_a_second_run_waits_and_finds_the_work_done(start):
    project()
    first = start(SPECK_WAITS="1")
    until(Path("waiting").exists)
    second = start()
    assert "Waiting for another run" in second.stdout.readline()
    Path("go").touch()
    assert "3 built" in first.communicate(timeout=60)[0]
    assert "3 up to date" in second.communicate(timeout=60)[0]


def test_a_recipe_saved_during_a_run_is_built_again(start):
    project(1)
    process = start(SPECK_WAITS="0")
    until(Path("waiting").exists)
    project(1)
    Path("go").touch()
    assert process.wait(60) == 0
    assert "speck.py" in pending()["speck_0000"]


def test_a_failure_comes_with_a_command_that_reproduces_it(start):
    project(more="random.side = [16, 30]")
    process = start(SPECK_FAILS="1")
    said = process.communicate(timeout=60)[0]
    assert (process.returncode, bundles()) == (1, ["speck_0000", "speck_0002"])
    assert "2 built, 1 failed" in said
    command = said.split("Reproduce it with: python -m assetgen ")[1].splitlines()[0]
    line, failing = f'"{sys.executable}" -m assetgen {command}', os.environ | {"SPECK_FAILS": "1"}
    assert b"unlucky" in subprocess.run(line, shell=True, env=failing, capture_output=True).stderr
    assert list(pending()) == ["speck_0001"]
