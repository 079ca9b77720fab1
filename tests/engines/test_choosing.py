import json

import pytest

import assetgen
from assetgen import AssetgenError, engines
from assetgen.cli import program
from assetgen.library.engine_files import write_engine_files
from assetgen.library.job import produce
from assetgen.library.plan.file import read_library
from assetgen.library.plan.jobs import Plan

ASSETS = [{"recipe": "grass_strand", "count": 2}]


def test_the_option_adds_files_and_only_none_removes_them(toy, tmp_path):
    options = ["--engine", "toy", "--engine", "Toy", "--no-preview", "--out", str(tmp_path)]
    program.run(["assetgen", "build", "grass_strand", *options], exit=False)
    folder = tmp_path / "grass_strand"
    assert json.loads((folder / "manifest.json").read_text())["engines"] == ["toy"]
    assert (folder / "toy/all.glsl").is_file() and assetgen.check(folder).ok
    assetgen.build("grass_strand", out=tmp_path, preview=False)
    assert (folder / "toy/all.glsl").is_file() and (folder / "toy.json").is_file()
    assetgen.build("grass_strand", out=tmp_path, engines="none", preview=False)
    assert not (folder / "toy").exists() and not (folder / "toy.json").exists()


def test_a_typo_gets_a_suggestion(toy, tmp_path):
    with pytest.raises(AssetgenError, match="Did you mean 'toy'"):
        assetgen.build("grass_strand", out=tmp_path, engines=["tooy"])
    with pytest.raises(AssetgenError, match=r"engines: .*Did you mean 'toy'"):
        read_library({"engines": ["tooy"], "assets": ASSETS})


def test_a_librarys_bundles_point_at_the_shared_files(toy):
    plain, _ = Plan(read_library({"assets": ASSETS}), "none", False)
    planned, _ = Plan(read_library({"engines": ["toy"], "assets": ASSETS}), "none", False)
    files = produce(planned.job).files
    assert json.loads(files["toy.json"])[0] == "../engine_files/toy"
    assert "toy/all.glsl" not in files
    assert planned.key != plain.key and "--engine toy" in planned.command


def test_shared_files_are_updated_but_edits_are_kept(toy, tmp_path):
    file = tmp_path / "engine_files/toy/all.glsl"
    write_engine_files(tmp_path, ("toy",), force=False, dry_run=True)
    assert not file.exists()
    for toy.left_out in ("", "u_wind_lean"):
        write_engine_files(tmp_path, ("toy",), force=False, dry_run=False)
        assert file.read_bytes() == toy.shared_files()["all.glsl"]
    file.write_text("mine")
    with pytest.raises(AssetgenError, match=r"all.glsl \(edited\)"):
        write_engine_files(tmp_path, ("toy",), force=False, dry_run=False)
    assert file.read_text() == "mine"
    write_engine_files(tmp_path, ("toy",), force=True, dry_run=False)
    assert file.read_bytes() == toy.shared_files()["all.glsl"]


@pytest.mark.parametrize("engine", engines.names())
def test_a_library_holds_shared_files_once(engine, tmp_path):
    library = {"engines": [engine], "assets": ASSETS}
    assert assetgen.build_library(library, tmp_path, jobs=1, preview=False).built == 2
    for path in engines.shared_files([engine]):
        assert [*tmp_path.glob(f"*/{path}")] == [tmp_path / "engine_files" / path]
