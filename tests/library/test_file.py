import re
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from PIL import Image

from assetgen import AssetgenError
from assetgen.authoring.discovery import files_in
from assetgen.authoring.folders import STOCK
from assetgen.library.plan.file import read_library
from assetgen.library.plan.group import Span
from assetgen.library.plan.jobs import Plan
from tests.library.planning import project
from tests.tools import ROOT

CARD = '[[assets]]\nrecipe = "grass_card"\n'


def jobs(library):
    return {each.job.name: each.job for each in Plan(read_library(library), "none", False)}


def cards(**entry):
    return jobs({"assets": [{"recipe": "grass_card", **entry}]})


def saved(text):
    Path("lib.toml").write_text(text, "utf-8")
    return "lib.toml"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (CARD + "cuont = 2", r"entry 1 \(grass_card\), cuont: .*Did you mean 'count'"),
        (CARD + "height = 2", r"Write set = \{ height"),
        (CARD + "set = { hieght = 2 }", "set.hieght: .*Did you mean 'height'"),
        (CARD + "set = { wind.sped = 2 }", "Did you mean 'wind.speed'"),
        (CARD + "set = { seed = 2 }", "entry's seed and count"),
        (CARD + "set = 2", "Write a table"),
        (CARD + "set = { texture = 'no.png' }", "set.texture: .*no image file"),
        (CARD + "sweep = { planes = [2, 99] }", "sweep.planes: .*1 to 8"),
        (CARD + "sweep = { planes = [] }", "list of values"),
        (CARD + "sweep = { planes = [2, 2] }", "Two values of the sweep"),
        (CARD + "random = { height = [0.9, 0.4] }", "lowest, highest"),
        (CARD + "set = { bend = 1 }\nrandom = { bend = [1, 2] }", "Give it once"),
        (CARD + "count = 0", "count cannot be 0"),
        (CARD + "count = true", "count cannot be True"),
        (CARD + "count = 2\nnumbered = false", "Several seeds"),
        (CARD + f"count = 2\nseed = {2**53 - 1}", "seed cannot be"),
        (CARD + "inputs = ['*.png']", "No file"),
        (CARD + "name = '../up'", "cannot name a bundle"),
        (CARD + "name = 'Index.HTML'\nnumbered = false", "itself writes"),
        (CARD + "count = 9\n" + CARD + "name = 'GRASS_card'\nseed = 8", "entry 2 .*Entry 1 also"),
        (CARD + CARD + "name = 'grass_card_0000'\nnumbered = false", "Entry 1 also"),
        (CARD + "name = '\u00e9'\n" + CARD + "name = 'E\u0301'", "Entry 1 also"),
        (CARD + "count = 1_000_001", "1000000"),
        (CARD + "count = 500_001\nsweep = { planes = [2, 3] }", "1,000,002 assets"),
        ("[[assets]]\nrecipe = 'grass_crad'", "Did you mean 'grass_card'"),
        ("[[assets]]\ncount = 2", "Name a recipe"),
        ("[[assets]]\nrecipe = 'grass_field'\nset = { plants = 'rok' }", "Did you mean 'rock'"),
        ("[[asset]]\nrecipe = 'rock'", "Did you mean 'assets'"),
        ("[assets]\nrecipe = 'rock'", "no list of assets"),
        (CARD + "count 2", "not valid TOML.*line 3"),
    ],
)
def test_a_mistake_is_named(text, said):
    with pytest.raises(AssetgenError, match=said):
        read_library(saved(text))


def test_every_mistake_is_reported_at_once():
    with pytest.raises(AssetgenError) as raised:
        read_library(saved(CARD + "seed = -1\nset = { a = 1 }\n" + CARD + "count = 'x'"))
    assert len(str(raised.value).splitlines()) == 3


def test_a_file_from_notepad_reads_the_same():
    plain = jobs(saved(CARD + "count = 2\n"))
    Path("lib.toml").write_text(CARD + "count = 2\n", "utf-8-sig", newline="\r\n")
    assert jobs("lib.toml") == plain


def test_names_hold_the_sweep_and_the_seed():
    names = cards(name="dry", count=2, seed=9, sweep={"tip_colour": ["#aabb00"], "height": [1]})
    assert list(names) == [f"dry_height-1_tip_colour-aabb00_{seed}" for seed in ("0009", "0010")]


def test_raising_count_keeps_names_and_draws():
    entry = {"sweep": {"planes": [2, 3]}, "random": {"height": [0.4, 0.9]}}
    few, many = cards(**entry), cards(**entry, count=10_001)
    assert all(many[name] == job for name, job in few.items())


def test_a_draw_depends_only_on_its_seed_and_key():
    alone = cards(seed=7, random={"height": [0.4, 0.9]})["grass_card_0007"].settings
    among = cards(name="b", count=9, random={"width": [0.4, 0.9], "height": [0.4, 0.9]})
    assert (
        alone["height"] == among["b_0007"].settings["height"] != among["b_0007"].settings["width"]
    )
    assert len({job.settings["height"] for job in among.values()}) == 9


def test_draws_reach_both_ends_and_every_choice():
    drawn = cards(count=60, random={"planes": [2, 4], "normals": ["up", "true"]}).values()
    assert len({tuple(job.settings.values()) for job in drawn}) == 6


@given(st.lists(st.floats(-1e6, 1e6), min_size=2, max_size=2), st.floats(0, 1))
def test_rounding_keeps_a_draw_within_its_span(ends, fraction):
    assert min(ends) <= Span(*sorted(ends)).at(fraction).written <= max(ends)


def test_paths_start_at_the_file():
    field = "[[assets]]\nrecipe = 'grass_field'\nset.plants = 'grass_card(texture=a é.png):2'"
    file = project(1, "set = { image = '.\\a é.png' }\n" + field)
    image = file.absolute().with_name("a é.png")
    Image.new("RGB", (4, 4)).save(image)
    speck, field = jobs(file).values()
    assert speck.settings["image"] == str(image)
    assert {Path(each).name for each in speck.inputs} == {"speck.py", "_tones.py", image.name}
    assert field.settings["plants"] == f'grass_card(texture="{image}"):2'
    assert field.inputs == (str(image),)


def test_the_starter_pack_covers_every_stock_recipe():
    pack = jobs("starter").values()
    assert {job.recipe for job in pack} == set(files_in(STOCK))
    assert 90 <= len(pack) <= 180


def test_the_manuals_example_gives_the_names_that_it_shows():
    page = (ROOT / "docs/libraries.md").read_text("utf-8")
    names = list(jobs(saved(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])))
    assert f"`{names[0]}` to `{names[-1]}`" in page
