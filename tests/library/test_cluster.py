"""Real `dask scheduler` and `dask worker` processes, on loopback."""

import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import pytest
from PIL import Image

from assetgen import AssetgenError, build_library
from assetgen.bundle.manifest import read_manifest
from assetgen.library.execute import cluster as module, inputs as cluster_inputs
from assetgen.library.execute.cluster import AHEAD, DaskExecutor
from assetgen.library.execute.local import LocalExecutor
from assetgen.library.execute.mirror import FileBatch
from assetgen.library.job import Job
from tests.authoring.samples import write
from tests.library.planning import pending
from tests.library.reading import WAYS, ground, lighten, own_blade, shade_project, shades
from tests.library.trouble import (
    assert_failures_stay_alone,
    files_of,
    noted,
    running,
    trouble,
    until,
)
from tests.tools import ROOT

pytestmark = pytest.mark.slow

OUT = Path("out")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# Every Python process of the cluster runs this first, and so has no disk in common with the client.
BLINDFOLD = """
import os, re, sys
def refuse(event, arguments):
    if event in ("open", "os.listdir", "os.scandir", "os.mkdir"):
        if re.match(os.environ["HIDDEN"], str(arguments[0])):
            raise FileNotFoundError(arguments[0])
    # Dask looks for its own address by routing to a public one.
    if event == "socket.connect" and arguments[1][0] != "127.0.0.1":
        raise OSError(f"{arguments[1]} is not loopback")
sys.addaudithook(refuse)
def stat(path, *arguments, real=os.stat, **options):
    if re.match(os.environ["HIDDEN"], str(path)):
        raise FileNotFoundError(2, "No such file or directory", str(path))
    return real(path, *arguments, **options)
for able in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
    able.add(stat)
os.stat = stat
"""
MEADOW = """
from _sizes import SIDE
from assetgen import Asset, ImageFile, Random, load_recipe, recipe

@recipe
def meadow(rng: Random, leaf: ImageFile = "") -> Asset:
    return load_recipe("grass_card")(rng, size=SIDE, texture=leaf)
"""


class Cluster:
    def __init__(self, folder, hidden):
        self.folder, self.processes = folder, []
        (folder / "sitecustomize.py").write_text(BLINDFOLD)
        self.env = {**os.environ, "PYTHONPATH": f"{folder}{os.pathsep}{ROOT}", "HIDDEN": hidden}

    def __enter__(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        return self

    def start(self, *words):
        command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=self.env))
        return self.processes[-1]

    def add_worker(self, nanny="--no-nanny"):
        options = ("--nthreads", "1", "--local-directory", self.folder, nanny)
        return self.start("worker", self.address, *options)

    def family(self):
        alive = [psutil.Process(each.pid) for each in self.processes if each.poll() is None]
        return [each for head in alive for each in (head, *head.children(recursive=True))]

    def __exit__(self, *raised):
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        for process in self.processes:
            process.wait()


def new_cluster(folders):
    return Cluster(
        folders.mktemp("cluster"), f"{folders.getbasetemp()}/test_[^/]*/(client|out|art|h\\.txt)"
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with new_cluster(tmp_path_factory) as started:
        started.add_worker("--nanny")
        yield started


@pytest.fixture
def empty_cluster(tmp_path_factory):
    with new_cluster(tmp_path_factory) as started:
        yield started


def run(address, jobs):
    with DaskExecutor(address) as executor:
        return list(executor.run(jobs, OUT))


def on(cluster, library):
    return build_library(library, OUT, preview=False, scheduler=cluster.address)


def test_the_users_files_travel_and_the_bytes_equal_a_local_runs(cluster):
    folder = Path("client/prés verts").absolute()
    folder.mkdir(parents=True)
    meadow, sizes, leaf = (str(folder / name) for name in ("meadow.py", "_sizes.py", "leaf.png"))
    Path(meadow).write_text(MEADOW)
    Path(sizes).write_text("SIDE = 64")
    Image.new("RGBA", (32, 32), "green").save(leaf)
    inputs, mix = (meadow, sizes, leaf), f"{meadow}(leaf={leaf}):1,grass_strand:2"
    jobs = [
        Job(meadow, "painted", 1, inputs=inputs[:2]),
        Job(meadow, "pictured", 2, {"leaf": Path(leaf)}, inputs=inputs),
        Job("grass_field", "mixed", 3, {"plants": mix, "count": 50}, inputs=inputs),
        Job("water_normal", "stock", 4, {"size": 64}),
    ]
    assert [each.error for each in run(cluster.address, jobs)] == [None] * 4
    assert all(each.manifest for each in LocalExecutor(1).run(jobs, Path("local")))
    assert files_of(OUT) == files_of("local")


@pytest.mark.parametrize("way", WAYS)
def test_a_worker_gets_every_file_however_it_is_reached(cluster, way):
    body, files, changed = WAYS[way]
    library = shade_project(body, files)
    for expected in (0.2, 0.8):
        assert on(cluster, library).failures == []
        assert shades() == [expected] * 2 and not pending(library)
        lighten(changed)


def test_a_worker_uses_the_users_recipe_and_a_models_buffer_and_gets_nothing_else(
    cluster, monkeypatch
):
    own_blade("art (2)")
    ground("art (2)/land.gltf", 2)
    write("art (2)/recipes/unused.py", "secret")
    write("art (2)/.env", "secret")
    Image.new("RGBA", (8, 8), "green").save("art (2)/leaf.png")
    text = "[[assets]]\nrecipe = 'grass_field'\nset = { count = 9, mesh = 'land.gltf' }\n"
    text += "[[assets]]\nrecipe = 'grass_field'\nname = 'cards'\nset.count = 9\n"
    library = write("art (2)/l.toml", text + "set.plants = 'grass_card(texture=leaf.png)'")
    sent, answering = set(), FileBatch.answering

    def watched(reads):
        shipment = answering(reads)
        sent.update(Path(place).name for place in shipment.files)
        return shipment

    monkeypatch.setattr(FileBatch, "answering", watched)
    assert on(cluster, library).failures == []
    assert sent == {"grass_strand.py", "land.gltf", "vertices.bin", "leaf.png"}
    assert build_library(library, "local", preview=False, jobs=1).ok
    for name in ("grass_field_0000", "cards_0000"):
        assert files_of(OUT / name) == files_of(f"local/{name}")
    own_blade("art (2)", 3)
    assert list(pending(library)) == ["grass_field_0000"]


@pytest.mark.parametrize("path", ["art/h.txt", "absolute"])
def test_a_file_named_by_a_text_setting_travels(cluster, path):
    path = str(Path("art/h.txt").absolute()) if path == "absolute" else path
    library = shade_project("value = number(table)", ["h.txt"], f"set.table = '{path}'")
    assert on(cluster, library).failures == [] and shades() == [0.2, 0.2]
    assert read_manifest(OUT / "shade_0000").origin.parameters["table"] == path


def test_inputs_travel_for_a_program_that_no_hook_sees(cluster):
    body = "value = float(__import__('subprocess').check_output(['cat', HERE / 'data/h.txt']))"
    library = shade_project(body, ["data/h.txt"], "inputs = ['data/*']")
    assert on(cluster, library).failures == [] and shades() == [0.2, 0.2]


def test_a_file_that_cannot_travel_fails_its_asset_by_name(cluster):
    light = Path("art/light").absolute()
    library = shade_project(f"value = 0.8 if os.path.exists({str(light)!r}) else 0.2", ["light"])
    first, _ = on(cluster, library).failures
    assert f"{light} by its absolute path" in first.error and shades() == []


def test_a_workers_other_stock_recipe_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(
        "assetgen.library.execute.mirror.STOCK", own_blade("client").parent.absolute()
    )
    (outcome,) = run(cluster.address, [Job("grass_strand", "blade")])
    assert "stock grass_strand.py differs" in outcome.error and not OUT.exists()


def test_a_recipe_that_asks_for_file_after_file_is_told_to_use_inputs(cluster, monkeypatch):
    monkeypatch.setattr(cluster_inputs, "MAX_ATTEMPTS", 2)
    files = [f"{number}.txt" for number in range(9)]
    library = shade_project(f"value = max(number(HERE / name) for name in {files})", files)
    first, _ = on(cluster, library).failures
    assert "List them in the entry's inputs" in first.error


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_a_lost_scheduler_is_one_line(empty_cluster, ending):
    empty_cluster.add_worker()
    job = trouble("one", "wait", "note")
    settings = ", ".join(f"{key} = '{value}'" for key, value in job.settings.items())
    write("l.toml", f"[[assets]]\nrecipe = '{job.recipe}'\ncount = 9\nset = {{ {settings} }}")
    words = ["library", "l.toml", "--no-preview", "--scheduler", empty_cluster.address]
    with subprocess.Popen(
        [sys.executable, "-m", "assetgen", *words], stderr=subprocess.PIPE, text=True
    ) as command:
        try:
            until(Path("note").exists, 60)
            getattr(empty_cluster.scheduler, ending)()
            (line,) = command.communicate(timeout=60)[1].splitlines()
        finally:
            command.kill()
    assert "Lost the Dask scheduler" in line and command.returncode


def test_workers_draw_previews_and_listen_only_on_loopback(cluster, gl):
    (outcome,) = run(cluster.address, [Job("grass_card", "card", 0, {"size": 64}, "still")])
    assert outcome.error is None and (OUT / "card/preview.png").is_file()
    sockets = []
    for process in cluster.family():
        # An earlier run's processes may be ending just now.
        with suppress(psutil.NoSuchProcess):
            sockets += process.net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_failures_stay_alone(cluster):
    assert_failures_stay_alone(DaskExecutor(cluster.address, timeout=2))


def test_a_file_that_went_missing_fails_its_job_alone(cluster):
    gone = str(Path("gone.py").absolute())
    first, second = run(cluster.address, [Job(gone, "gone", inputs=(gone,)), trouble("fine")])
    assert "gone.py" in first.error and second.manifest


def test_jobs_are_read_as_needed(cluster):
    numbers = count()
    with DaskExecutor(cluster.address) as executor:
        next(executor.run((Job("grass_strand", f"s{number}") for number in numbers), OUT))
    assert next(numbers) <= AHEAD


def test_a_client_that_leaves_takes_its_stuck_recipe_and_its_files_along(cluster):
    def jobs():
        yield trouble("stuck", "hang", "note")
        noted("note")
        assert list(cluster.folder.rglob("trouble.py"))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(cluster.address, jobs())
    until(lambda: not any(map(running, noted("note")["pids"])), 10)
    until(lambda: not any("trouble.py" in names for *_, names in os.walk(cluster.folder)), 20)


def test_a_worker_killed_midway_loses_nothing(empty_cluster):
    workers = {each.pid: each for each in (empty_cluster.add_worker(), empty_cluster.add_worker())}
    jobs = [trouble(f"job_{number}") for number in range(10)]
    jobs.insert(4, trouble("interrupted", "wait", "note"))
    with ThreadPoolExecutor(1) as thread:
        outcomes = thread.submit(run, empty_cluster.address, jobs)
        try:
            (child,) = noted("note")["pids"]
            workers[psutil.Process(child).ppid()].kill()
            until(lambda: not running(child), 10)
        finally:
            Path("note.go").touch()
        assert [each.error for each in outcomes.result()] == [None] * 11
    assert noted("note")["pids"] != [child]
    assert {path.name for path in OUT.iterdir()} == {job.name for job in jobs}


def test_another_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(module, "__version__", "0.0.0")
    with pytest.raises(AssetgenError, match=r"assetgen is .*, and here it is 0\.0\.0"):
        run(cluster.address, [trouble("one")])


def test_other_code_under_the_same_version_is_refused(cluster, monkeypatch):
    monkeypatch.setattr(module, "tool_digest", lambda: "edited")
    with pytest.raises(AssetgenError, match="code or NumPy's version differs"):
        run(cluster.address, [trouble("one")])


def test_a_cluster_with_no_workers_and_then_no_scheduler(empty_cluster, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(AssetgenError, match="no workers"):
        patch.setattr(module, "NO_WORKER_SECONDS", 0.5)
        run(empty_cluster.address, [trouble("one")])

    def jobs():
        yield trouble("one")
        empty_cluster.scheduler.kill()

    monkeypatch.setattr(module, "CONNECT_SECONDS", 2)
    with pytest.raises(AssetgenError, match="Lost the Dask scheduler"):
        run(empty_cluster.address, jobs())


@pytest.mark.parametrize("form", ["tcp://127.0.0.1:{}", "pigeon://127.0.0.1:{}", "127.0.0.1:x{}"])
def test_an_unreachable_scheduler_is_named(form, monkeypatch):
    monkeypatch.setattr(module, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = form.format(deaf.getsockname()[1])
        assert not run(address, [])
        with pytest.raises(AssetgenError, match=f"Cannot reach a Dask scheduler at {address}"):
            run(address, [trouble("one")])


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(AssetgenError, match=r"assetgen\[dask\]"):
        DaskExecutor("tcp://127.0.0.1:1")


def test_the_users_species_travels_and_hides_a_stock_one(cluster):
    Path("client/species").mkdir(parents=True)
    for name in ("elm", "oak"):
        Path(f"client/species/{name}.toml").write_text("[plant]\nheight = 3")
    Path("client/wood.toml").write_text(
        '[[assets]]\nrecipe = "tree"\nsweep = { species = ["elm", "oak"] }\n'
        "set = { size = 128, triangles = 1500 }"
    )
    assert not on(cluster, "client/wood.toml").failures
    build_library("client/wood.toml", "local", preview=False)
    far, near = ([f.read_bytes() for f in sorted(Path(d).rglob("*.glb"))] for d in (OUT, "local"))
    assert far and far == near


def test_a_level_and_its_rules_travel(cluster):
    write("art/lawn.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")
    Image.new("L", (2, 2), 255).save("art/mask.png")
    layer = "[[layer]]\nname = 'a'\nplants = 'grass_strand'\ndensity = 2\nmask = 'mask.png'\n"
    write("art/lawn.toml", layer)
    library = write("art/l.toml", "[[assets]]\nmodels = 'lawn.obj'\ndress = 'lawn.toml'\n")
    assert on(cluster, library).failures == []
    assert build_library(library, "local", preview=False, jobs=1).ok
    assert files_of(OUT / "lawn") == files_of("local/lawn")
    Image.new("L", (2, 2), 128).save("art/mask.png")
    assert list(pending(library)) == ["lawn"]
