"""The C# that needs no Unity runs under Mono, and agrees with the Python that it ports."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import assetgen as ag
from assetgen.asset.detail import POLICY, lod_end
from assetgen.engines import unity
from assetgen.formats.transforms import decode_transforms
from tests.engines.vectors import assert_steers_alike, vectors
from tests.tools import program

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    for path, data in unity.shared_files().items():
        if Path(path).parent.name == "Rules":
            (folder / Path(path).name).write_bytes(data)
    scripts = [Path(__file__).with_name("unity_rules.cs"), *folder.glob("*.cs")]
    subprocess.run([program("mcs"), f"-out:{folder / 'rules.exe'}", *scripts], check=True)

    def answers(question, rows):
        lines = "".join(" ".join(map(str, [question, *row])) + "\n" for row in rows)
        command = [program("mono"), folder / "rules.exe"]
        done = subprocess.run(command, input=lines, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return [[*map(float, line.split())] for line in done.stdout.splitlines()]

    return answers


def columns(cases, names):
    return [[case[name] for name in names.split()] for case in cases]


def test_levels_change_at_the_same_size_on_screen(ask):
    cases = vectors()["lod"]
    found = ask("lod", columns(cases, "size width field_of_view rows levels away"))
    wanted = columns(cases, "detail_distance fine_distance level")
    np.testing.assert_allclose(found, wanted, rtol=1e-5)


def test_the_last_level_ends(ask):
    cases = vectors()["lod"]
    wanted = [[lod_end(case["detail_distance"])] for case in cases]
    np.testing.assert_allclose(ask("end", columns(cases, "size lens rows")), wanted, rtol=1e-5)


def test_chunks_draw_the_same_spans(ask):
    cases = [case | {"shadows": int(case["shadows"])} for case in vectors()["spans"]]
    names = "detail_distance fine_distance least_kept nearest furthest count levels"
    names += " shadow_distance shadows pace fade"
    assert ask("spans", columns(cases, names)) == [np.ravel(c["spans"]).tolist() for c in cases]


def test_a_walker_leaves_the_same_footprints(ask):
    walks = [walk for walk in vectors()["trails"] if walk["stride"] == POLICY.list_stride]
    assert walks
    for walk in walks:
        steps = walk["steps"]
        rows = [
            [*each["position"], each["time"], walk["radius"], walk["recovery"]] for each in steps
        ]
        for found, step in zip(ask("tread", rows), steps, strict=True):
            np.testing.assert_allclose(found, np.ravel(step["footprints"]), atol=1e-5)


def test_weather_is_steered_alike(ask):
    rows = [[step["seconds"], *step["wanted"].values()] for step in vectors()["steering"]]
    assert_steers_alike(ask("steer", rows), tolerance=2e-4)


def test_the_oldest_footprints_make_room(ask):
    trails = ask("tread", [[step, 0, 0, step, 1, 1000] for step in range(129)])
    assert [each[3::4] for each in trails[-2:]] == [[*range(128)], [*range(1, 129)]]


def test_a_transforms_file_is_read_and_a_cut_one_refused(ask):
    bundle = ag.build("grass_field", settings={"count": 40000}, preview=False)
    copy = Path(shutil.copy(bundle.folder / bundle.manifest.scatters[0].file, "copies.bin"))
    data = copy.read_bytes()
    wanted = decode_transforms(data)
    ((count, start, size, *chunks),) = ask(copy, [[]])
    assert len(wanted.bounds) > 1 and count * size == len(data) - start
    assert data[int(start) :] == wanted.instances.records.tobytes()
    starts = wanted.instances.chunk_starts
    table = np.column_stack([starts[:-1], np.diff(starts), wanted.bounds.reshape(-1, 6)])
    np.testing.assert_allclose(chunks, table.ravel(), rtol=1e-6)
    record = wanted.instances.records[777]
    pose = [*record["position"], *record["rotation"], record["scale"]]
    np.testing.assert_allclose(ask(copy, [[777]])[0], pose, rtol=1e-6)
    copy.write_bytes(data[:-1])
    with pytest.raises(RuntimeError, match="length does not fit"):
        ask(copy, [[]])
