import json
from pathlib import Path

import pytest
from PIL import Image

from assetgen import recipes
from assetgen.cli import tasks

STRAND = ("build", "grass_strand", "--no-preview")
BUNDLE = Path("outputs/grass_strand")


def origin(folder):
    return json.loads((Path(folder) / "manifest.json").read_bytes())["origin"]


def test_build_takes_every_option(cli):
    settings = ("--set", "segments=1", "--set=height=.25", "--set", "wind.speed = 2")
    ran = cli(*STRAND, "--seed", "7", *settings, "--name", "pâle straw", "--out", "my game")
    assert (ran.code, ran.err) == (0, "")
    made = origin("my game/pâle straw")
    assert (made["seed"], made["effects"]) == (7, {"wind.speed": 2})
    assert (made["parameters"]["segments"], made["parameters"]["height"]) == (1, 0.25)
    assert "pâle straw" in ran.out


def test_check_exits_with_1_on_a_fault(cli):
    cli(*STRAND)
    assert cli("check", str(BUNDLE)).code == 0
    (BUNDLE / "grass_strand.glb").write_bytes(b"spoiled")
    ran = cli("check", str(BUNDLE))
    assert ran.code == 1
    assert "FAULT" in ran.out


def test_recipes_lists_ours_the_users_and_broken_ones(cli):
    cli("new", "reed")
    Path("recipes/broken.py").write_text("1 / 0")
    rows = dict(line.split(maxsplit=1) for line in cli("recipes").out.splitlines())
    assert {"grass_card", "reed"} <= rows.keys()
    assert "broken.py:1: ZeroDivisionError" in rows["broken"]


def test_a_users_recipe_gets_help(cli):
    cli("new", "reed")
    rows = {" ".join(line.split()) for line in cli("recipes", "--name", "reed").out.splitlines()}
    assert "blades 60 a whole number from 1 to 2000 Number of blades" in rows
    assert any(row.startswith("wind.speed ") for row in rows)


def test_new_prints_a_command_that_builds_it(runner):
    binary, *words = runner("invoke", "new", "reed").out.split("with: ")[1].split()
    assert binary == "invoke"
    assert runner(binary, *words, "--no-preview").code == 0
    assert runner("assetgen", "check", "outputs/reed").code == 0


@pytest.mark.slow
def test_demo_builds_every_stock_recipe(assetgen):
    stock = set(recipes())
    assetgen("new", "mine")
    assert assetgen("demo", "--no-preview", "--out", "all").code == 0
    assert {path.parent.name for path in Path("all").glob("*/manifest.json")} == stock


def test_render_draws_a_recipe_and_its_bundle(cli, gl):
    cli(*STRAND)
    for target, file in (("grass_strand", "a/recipe.png"), (str(BUNDLE), "bundle.JPG")):
        ran = cli("render", target, "--out", file, "--size", "64x48", "--mode", "wind-weight")
        assert (ran.code, ran.err) == (0, "")
        with Image.open(file) as picture:
            assert picture.size == (64, 48)


def test_doctor_names_the_device(cli, gl):
    assert gl.renderer in cli("doctor").out


@pytest.mark.parametrize(
    "line",
    [
        "build grass_strand --dry",
        "build --dry grass_strand",
        "--dry build grass_strand",
        "new reed --dry",
        "render grass_strand --out a.png --dry",
    ],
)
def test_dry_writes_nothing(cli, line):
    ran = cli(*line.split())
    assert (ran.code, list(Path().iterdir())) == (0, [])
    assert ran.out.startswith("Would write")


def test_library_lists_what_it_would_build(cli):
    for flag in ("--dry", "--dry-run"):
        assert "canyon_0003  (new)" in cli("library", "starter", flag).out
    assert not list(Path().iterdir())


def test_dry_demo_writes_nothing(assetgen):
    assert "Would write" in assetgen("demo", "--dry").out
    assert not list(Path().iterdir())


def test_only_force_overwrites_an_edit_and_dry_says_so(cli):
    cli(*STRAND)
    model = BUNDLE / "grass_strand.glb"
    model.write_bytes(b"edited")
    real, dry = cli(*STRAND), cli(*STRAND, "--dry")
    assert (dry.code, dry.err) == (real.code, real.err)
    assert real.code == 1
    assert "--force" in real.err
    assert cli(*STRAND, "--dry", "--force").code == 0
    assert model.read_bytes() == b"edited"
    assert cli(*STRAND, "--force").code == 0
    assert model.read_bytes().startswith(b"glTF")


def test_dry_sees_a_conflict_with_a_preview(assetgen):
    BUNDLE.mkdir(parents=True)
    (BUNDLE / "preview.png").write_bytes(b"the user's")
    assert "preview.png" in assetgen("build", "grass_strand", "--dry").err
    assert assetgen(*STRAND, "--dry").code == 0


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("test --only tests/cli", ["-m pytest tests/cli"]),
        ("bench --only card", ["-m benchmarks card"]),
        ("docs --only tables", ["-m manual tables"]),
        ("lint", ["ruff check", "ruff format --check", "mypy", "lint_imports"]),
    ],
)
def test_the_checkouts_own_tasks(runner, line, expected):
    out = runner("invoke", *line.split(), "--dry").out
    assert all(each in out for each in expected)


@pytest.mark.slow
def test_a_failing_tool_fails_its_task(runner):
    assert runner("invoke", "test", "--only", "tests/absent.py").code == 1


@pytest.mark.parametrize("name", tasks.__all__)
def test_every_command_has_help(assetgen, name):
    ran = assetgen(name, "--help")
    assert ran.code == 0
    assert f" {name} " in ran.out.splitlines()[0]
