import os
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image

from assetgen import AssetgenError, load_recipe, make, mix_of
from assetgen.authoring.folders import STOCK
from assetgen.authoring.mixes import files_named
from assetgen.authoring.project import Catalogue, project_folder, using_project
from assetgen.authoring.reads import recording
from assetgen.commands.make import order
from tests.authoring.samples import height_of, write

HERE = "from pathlib import Path; HERE = Path(__file__).parent"


def names(paths):
    return {path.relative_to(Path.cwd()).as_posix() for path in paths if STOCK not in path.parents}


def test_an_order_knows_what_every_run_read_and_nothing_of_python_or_assetgen():
    write("pack/data/h.txt", "2")
    cached = "import functools\n@functools.cache\ndef number(path): return float(path.read_text())"
    write("pack/_numbers.py", cached)
    body = "import scipy.special; height = number(HERE / 'data' / 'h.txt')"
    file = write("pack/reed.py", top=f"{HERE}; from _numbers import number", body=body)
    for _ in range(2):
        job = order(file, 0, None)
        assert height_of(job.run()) == 2
        assert names(job.reads.files) == {"pack/reed.py", "pack/_numbers.py", "pack/data/h.txt"}


def test_what_was_looked_for_counts_though_the_run_failed():
    job = order(write(body="ag.load_recipe('grass_strand'); import _later"), 0, None)
    with pytest.raises(AssetgenError, match="_later"):
        job.run()
    assert {Path("recipes/grass_strand.py").absolute(), Path("_later.py").absolute()} <= (
        job.reads.paths
    )
    assert STOCK / "grass_strand.py" in job.reads.files


def test_a_builds_own_threads_count_and_other_threads_and_scratch_files_do_not():
    for name in ("ours", "theirs"):
        write(name, "")
    begun = threading.Event()
    other = threading.Thread(target=lambda: begun.wait() and Path("theirs").read_text())
    other.start()
    with recording() as reads:
        begun.set()
        other.join()
        own = threading.Thread(target=Path("ours").read_text)
        own.start()
        own.join()
        write("scratch", "").read_text()
    assert names(reads.files) == {"ours"}


@pytest.mark.parametrize("on_path", [False, True])
def test_two_folders_each_get_their_own_helper_of_one_name(on_path, monkeypatch):
    write("recipes/_common.py", "HEIGHT = 0.5")
    write("pack/_common.py", "HEIGHT = 2")
    if on_path:
        monkeypatch.syspath_prepend("pack")
    write("recipes/inner.py", body="import _common; height = _common.HEIGHT")
    inner = "float(ag.load_recipe('inner')().parts[0].mesh.positions[:, 1].max())"
    body = f"import _common; height = {inner}; import _common; height += _common.HEIGHT"
    assert height_of(make(write("pack/outer.py", top="import _common", body=body))) == 2.5


@pytest.mark.parametrize("helper", ["_sizes.py", "_sizes/__init__.py"])
def test_a_helper_saved_twice_in_one_second_is_read_again(helper, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    file = write(top="from _sizes import HEIGHT", body="height = HEIGHT")
    for height in (1, 2):
        os.utime(write(helper, f"HEIGHT = {height}"), (1e9, 1e9))
        assert height_of(make(file)) == height


def test_the_project_is_the_nearest_folder_with_recipes(monkeypatch):
    top = Path.cwd()
    write("recipes/grass_card.py")
    write("levels/forest/recipes/soup.txt", "Not one of ours.")
    monkeypatch.chdir("levels/forest")
    assert project_folder() == top
    assert load_recipe("grass_card").summary == "Un roseau élancé."
    with using_project(top / "levels"):
        assert Path(load_recipe("grass_card").file).parent == STOCK


@pytest.mark.skipif(os.name == "nt", reason="Windows has no sticky bit.")
def test_a_folder_that_anyone_can_write_to_is_no_project(monkeypatch):
    write("shared/recipes/grass_card.py")
    Path("shared/mine").mkdir()
    Path("shared").chmod(0o1777)
    monkeypatch.chdir("shared/mine")
    assert project_folder() == Path.cwd()


def test_a_named_thing_may_be_a_folder():
    for folder in ("stock/glow", "stock/snow", "effects/snow"):
        Path(folder).mkdir(parents=True)
        Path(folder, "effect.py").touch()
    Path("effects/glow").mkdir()
    effects = Catalogue("effect", "effects", "", Path("stock").absolute(), "effect.py")
    with recording() as reads:
        found = [effects.require(name) for name in ("glow", "snow")]
    assert names(found) == {"stock/glow", "effects/snow"}
    assert names(reads.paths) == {"effects/glow", "effects/snow"}
    assert effects.find("../stock/glow") is None
    with pytest.raises(AssetgenError, match="Did you mean 'glow'"):
        effects.require("glwo")


@pytest.mark.parametrize("folder", ["Game (copy)", "a, b=c d=e", "x(y=1)", "it's é"])
def test_a_mix_takes_any_path_in_quotes(folder):
    recipe, image = write(f"{folder}/reed.py"), Path(folder, "leaf.png")
    Image.new("RGBA", (8, 8), "green").save(image)
    text = f'"{recipe}"(height=2):3, grass_card(texture="{image}" planes=2)'
    reed, card = mix_of(text)
    assert (reed.settings, reed.weight) == ({"height": 2}, 3)
    assert card.settings == {"texture": str(image), "planes": 2}
    assert files_named(text) == [str(recipe), str(image)]
    plants = order("grass_field", 0, {"plants": text}).origin.parameters["plants"]
    assert plants == "reed.py(height=2):3, grass_card(texture=leaf.png planes=2)"
