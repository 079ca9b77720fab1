import json
import shlex
import shutil
from pathlib import Path

import pytest

from tests.tools import ROOT


def assert_refused(ran, message):
    assert ran.code == 1
    assert message in ran.err
    assert len(ran.err.splitlines()) <= 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("build gras_card", "Did you mean 'grass_card'?"),
        ("build Grass-Card", "Did you mean 'grass_card'?"),
        ("build zzz", "Choose from: "),
        ("build rock --set budget=1", "tallness, "),
        ("build rock --set budget=1", "water.*, "),
        ("apply art/house.glb snow", "The effect comes first"),
        ("apply art/snow house.glb", "Unknown effect"),
        ("build absent.py", "no recipe file absent.py"),
        ("recipes --name wind_nose", "Did you mean 'wind_noise'?"),
        ("build grass_card --set hieght=1", "Did you mean 'height'?"),
        ("build grass_card --set speed=1", "Did you mean 'wind.speed'?"),
        ("build grass_card --set seed=3", "Did you mean --seed 3?"),
        ("build grass_card --set height", "KEY=VALUE"),
        ("build grass_card --set height=", "Allowed: a number from"),
        ("build grass_card --set height=-1", "Allowed: a number from"),
        ("build grass_card --set height=nan", "Allowed: a number from"),
        ("build grass_card --set wind.speed=inf", "Allowed: a number from 0 to"),
        ("build grass_card --set planes=1.5", "Allowed: a whole number"),
        ("build grass_card --set size=16385", "to 16384 px"),
        ("build grass_card --set foliage.tint=green", "a colour like"),
        ("build grass_card --set windmap_set=3", "one of 1, 2"),
        ("build wind_noise --no-preview --set size=16 --set foliage.tint=ffffff", "do nothing"),
        ("build grass_card --seed abc", "a whole number from 0 to 9007199254740991"),
        ("build grass_card --seed -1", "seed cannot be '-1'"),
        ("build grass_card --name ../up", "cannot name a bundle"),
        ("new ../up", "cannot name a recipe"),
        ("new grass_card", "already"),
        ("render grass_card", "needs --out"),
        ("render grass_card --out a.gif", "ending in .png"),
        ("render grass_card --out a.png --size big", "like 1280x720"),
        ("render grass_card --out a.png --size 20000x1", "1 to 16,384"),
        ("render grass_card --out a.png --time nan", "time cannot be"),
        ("render grass_card --out a.png --mode normal", "Did you mean 'normals'?"),
        ("render outputs/absent --out a.png", "absent"),
        ("check absent", "absent"),
    ],
)
def test_a_bad_value_gets_its_cause_and_fix(cli, line, message):
    assert_refused(cli(*shlex.split(line)), message)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("biuld grass_card", "Did you mean 'build'?"),
        ("--help biuld", "Did you mean 'build'?"),
        ("build", "'recipe'"),
        ("build grass_card --sed 1", "Did you mean '--seed'?"),
        ("build grass_card --seed", "--seed needs a value"),
        ("build grass_card --set", "--set needs a value"),
        ("build grass_card --set --no-preview", "--set needs a value"),
        ("build grass_card height=1", "Did you mean --set height=1?"),
        ("build grass_card --name tall grass", "Quote a value"),
        ("recipes grass_card", "Did you mean --name grass_card?"),
    ],
)
def test_a_bad_word_gets_a_suggestion(assetgen, line, message):
    assert_refused(assetgen(*shlex.split(line)), message)


def test_a_rules_file_without_its_suffix(cli):
    Path("garden.toml").touch()
    level = ROOT / "tests/format_2/bundle"
    assert "Did you mean 'garden.toml'?" in cli("dress", str(level), "--rules", "garden").err


def test_an_output_folder_that_is_a_file(cli):
    Path("taken").write_text("mine")
    ran = cli("build", "grass_strand", "--out", "taken/inside")
    assert (ran.code, Path("taken").read_text()) == (1, "mine")
    assert "taken is a file" in ran.err


@pytest.mark.parametrize(
    "line",
    ["render {} --out a.png", "build {}", "windmap {}", "apply snow {}", "dress {} --rules meadow"],
)
def test_a_library_in_place_of_one_asset(assetgen, line):
    def refusal(target):
        ran = assetgen(*line.format(target).split())
        assert ran.code == 1
        return ran.err

    pack = Path(shutil.copytree(ROOT / "tests/format_2/pack", "pack"))
    first = pack / json.loads((pack / "index.json").read_bytes())["assets"][0]["name"]
    for target in (pack, pack / "index.html", pack / "index.json"):
        assert f"pack is a library. Name one of its bundles, such as {first}." in refusal(target)
    for target in ("starter", "pack.toml"):
        assert f"build them with `library {target}`" in refusal(target)
    assert "build them with `library pack.toml`" in assetgen("check", "pack.toml").err
    assert assetgen("check", str(pack / "index.html")).code == 0
    (pack / "index.json").unlink()
    assert "pack holds bundles. Name one, such as pack" in refusal(pack)
