"""A recipe that misbehaves on request, and ways to watch the processes that run it."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path

import psutil

from assetgen.library.job import Job

RECIPE = """
import faulthandler, json, os, re, subprocess, sys, time
from pathlib import Path
from threadpoolctl import threadpool_info
from assetgen import Asset, Random, load_recipe, recipe

@recipe
def trouble(rng: Random, how: str = "", note: str = "") -> Asset:
    if how == "blas":
        import scipy.linalg  # A second BLAS, too late for a limit set from Python.
    pids = [os.getpid()]
    if how == "hang":
        pids.append(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)
    if note:
        threads = [each["num_threads"] for each in threadpool_info()]
        Path(note + "~").write_text(json.dumps({"pids": pids, "threads": threads}))
        Path(note + "~").rename(note)
    if how == "hang":
        re.match("(a+)+b", "a" * 34)  # Holds the GIL for many minutes.
    if how == "wait":
        while not Path(note + ".go").exists():
            time.sleep(0.02)
    if how == "raise":
        raise ValueError("no luck")
    if how == "exit":
        os._exit(7)
    if how == "crash":
        faulthandler._sigsegv()
    if how == "talk":
        print("chatter")
        os.write(1, b"\\x80\\x04N." * 20)
        assert sys.stdin.read() == ""
        os.chdir(os.sep)
    return load_recipe("grass_strand")(rng)
"""


def trouble(name, how="", note=""):
    file = Path("client/trouble.py").absolute()
    if not file.exists():
        file.parent.mkdir(exist_ok=True)
        file.write_text(RECIPE)
    settings = {"how": how, "note": note and str(Path(note).absolute())}
    return Job(str(file), name, settings=settings, inputs=(str(file),))


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value


def noted(note):
    until(Path(note).exists)
    return json.loads(Path(note).read_text())


def running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def files_of(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def assert_failures_stay_alone(executor):
    kinds = ["raise", "talk", "exit", "crash", "hang"]
    jobs = [job for how in kinds for job in (trouble(how, how, how), trouble(f"after_{how}"))]
    with executor:
        outcomes = list(executor.run(jobs, Path("out")))
    errors = {each.job.name: each.error for each in outcomes if not each.manifest}
    assert len(outcomes) == len(jobs)
    assert errors.keys() == {"raise", "exit", "crash", "hang"}, errors
    assert errors["raise"].startswith(jobs[0].recipe) and "ValueError: no luck" in errors["raise"]
    assert "code 7" in errors["exit"]
    assert ("code 3" if os.name == "nt" else "Segmentation fault") in errors["crash"]
    assert "stopped after" in errors["hang"]
    built = {path.parent.name for path in Path("out").glob("*/manifest.json")}
    assert built == {job.name for job in jobs} - errors.keys()
    until(lambda: not any(map(running, noted("hang")["pids"])), 10)
