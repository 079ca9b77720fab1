"""A bundle is built again exactly when something that its build read has changed."""

import json
import os
import pickle
import shutil
from pathlib import Path

import pytest
from PIL import Image

from assetgen import load_bundle
from assetgen.library.execute.worker import Workers
from assetgen.library.records import observations
from tests.authoring.samples import write
from tests.library.planning import pending, run
from tests.library.reading import WAYS, ground, lighten, own_blade, shade_project, shades
from tests.library.trouble import files_of

pytestmark = pytest.mark.slow

FIELD = '[[assets]]\nrecipe = "grass_field"\nnumbered = false\nset.count = 9\n'


def blade_height(bundle):
    (part,) = load_bundle(bundle).scatters[0].levels[0]
    return float(part.mesh.positions[:, 1].max())


@pytest.mark.parametrize("way", WAYS)
def test_every_bundle_follows_a_file_however_it_is_reached(way):
    body, files, changed = WAYS[way]
    library = shade_project(body, files)
    assert run(library).ok and shades() == [0.2, 0.2]
    write("art/unread.py", "")
    assert not pending(library)
    lighten(changed)
    assert run(library).built == 2 and shades() == [0.8, 0.8]
    assert not pending(library)


def test_a_file_named_by_a_text_setting_is_followed_from_the_working_folder(monkeypatch):
    library = shade_project("value = number(table)", ["../h.txt", "h.txt"], "set.table = 'h.txt'")
    run(library)
    lighten("../h.txt")
    assert pending(library)["shade_0001"] == "../h.txt changed"
    run(library)
    monkeypatch.chdir("art")
    assert run("l.toml", "../out").built == 2 and shades("../out") == [0.2, 0.2]


def test_a_file_saved_during_the_build_leaves_the_bundle_out_of_date():
    body = "value = number(HERE / 'h.txt'); (HERE / 'h.txt').write_text('0.80')"
    library = shade_project(body, ["h.txt"])
    run(library)
    assert "shade_0000" in pending(library)


def test_a_models_buffer_is_followed():
    ground("art/land.gltf", 1)
    library = write("art/l.toml", FIELD + "set.mesh = 'land.gltf'")
    assert run(library).ok
    ground("art/land.gltf", 3)
    assert pending(library) == {"grass_field": "vertices.bin changed"}


def test_the_pond_follows_a_blade_that_appears_changes_and_goes():
    settings = {"blades": 100, "size": 256}
    pond = {"assets": [{"recipe": "pond", "numbered": False, "set": settings}, {"recipe": "grid"}]}
    assert run(pond).ok
    write("recipes/unused.py")
    assert not pending(pond)
    blade = own_blade(".")
    assert pending(pond) == {"pond": "recipes/grass_strand.py changed"}
    assert run(pond).built == 1
    (grass,) = (each for each in load_bundle("out/pond").scatters if each.name == "grass")
    assert grass.levels[0][0].mesh.positions[:, 1].max() > 1.5
    own_blade(".", 3)
    assert list(pending(pond)) == ["pond"]
    blade.unlink()
    assert list(pending(pond)) == ["pond"]


@pytest.mark.parametrize("file", ["art/l.toml", "art/libraries/l.toml"])
def test_the_same_bytes_from_any_working_folder(file, monkeypatch):
    top = Path.cwd()
    own_blade("art")
    own_blade("elsewhere", 3)
    library = write(file, FIELD).absolute()
    for number, folder in enumerate(["art", ".", "elsewhere"]):
        monkeypatch.chdir(top / folder)
        assert run(library, top / f"out{number}").ok
        assert files_of(top / f"out{number}/grass_field") == files_of(top / "out0/grass_field")
        assert not pending(library, top / "out0")
    assert 1.5 < blade_height(top / "out0/grass_field") < 2.1


@pytest.mark.parametrize("folder", ["Game (copy)", "a, b=c"])
def test_any_folder_name_works_in_a_mix(folder):
    own_blade(folder)
    write(f"{folder}/reed.py")
    Image.linear_gradient("L").resize((16, 16)).save(f"{folder}/h.png")
    mixes = "set.ground = 'terrain(heightmap=h.png)'\nset.plants = 'grass_strand:5, reed.py'"
    result = run(write(f"{folder}/l.toml", FIELD + mixes))
    assert result.failures == [] and blade_height("out/grass_field") > 1.5
    assert folder not in Path("out/grass_field/manifest.json").read_text()


def test_a_lost_or_damaged_list_of_reads_rebuilds_and_unused_lists_go():
    library = shade_project(*WAYS["computed"][:2])
    run(library)
    lists = sorted(Path("out/.assetgen-library/reads").iterdir())
    lists[0].write_text("[]")
    assert run(library).built == 2 and not pending(library)
    lighten("data/h.txt")
    run(library)
    assert len(list(lists[0].parent.iterdir())) == len(lists)
    shutil.rmtree(lists[0].parent)
    assert len(pending(library)) == 2


def test_inputs_cover_what_no_hook_sees_and_cost_the_sum_and_not_the_product(monkeypatch):
    count, sent, hashed = 60, [], []
    body = "value = max(map(number, HERE.glob('read/*')))"
    files = [f"{folder}/{n}.txt" for folder in ("read", "unseen") for n in range(200)]
    library = shade_project(body, files, "inputs = ['unseen/*.txt']")
    library.write_text(library.read_text().replace("count = 2", f"count = {count}"))
    call, hash_file = Workers.call, observations._hashed
    monkeypatch.setattr(
        Workers, "call", lambda *a: sent.append(len(pickle.dumps(a[3:]))) or call(*a)
    )
    assert run(library).built == count and max(sent) < 2000
    size = sum(map(len, files_of("out/.assetgen-library").values()))
    assert size < 2000 * count + 100 * len(files)

    monkeypatch.setattr(observations, "_hashed", lambda p: hashed.append(p) or hash_file(p))
    assert run(library).unchanged == count
    assert len(hashed) == len(set(hashed)) == len(files) + 1
    os.rename("art/unseen/7.txt", "art/unseen/seven.txt")  # noqa: PTH104
    assert set(pending(library).values()) == {"the input unseen/*.txt changed"}


def test_what_installed_packages_look_for_as_they_start_is_no_dependency(monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    library = shade_project("import scipy.ndimage, trimesh; value = 0.2")
    assert run(library).ok
    (only,) = files_of("out/.assetgen-library/reads").values()
    assert [path for _, path, _ in json.loads(only)] == ["shade.py"]
