"""The manual: its examples run, its links and settings exist, and its tables are fresh."""

import os
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import assetgen
from assetgen.bundle.manifest import Manifest
from assetgen.cli import program
from assetgen.commands.make import order
from manual import DOCS, IMAGES
from manual.pages import GENERATED, PAGES, examples, filled
from manual.screenshots import REFERENCES
from manual.tables import COMMON, CONTROLS, RECIPES
from tasks import namespace
from tests.tools import ROOT

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
# These install or serve. test_run, test_install, test_optimisers, test_cluster and the three.js
# tests do the like, offline.
NOT_RUN_HERE = (
    *("python3 run.py", "python3 -m venv", ". .venv", "pip install", "python3.11 -m venv"),
    *("npm install", "npx ", "python3 -m http.server", "dask ", "BLENDER_PYTHON="),
)


def text_of(page):
    return page.read_text("utf-8")


@pytest.fixture
def users_files():
    """Those that the pages speak of as the reader's own."""
    import trimesh

    disc = np.hypot(*np.mgrid[-16:16, -16:16]) < 12
    for name in ("fern.jpg", "fern_mask.png", "gusts.png", "wet.png"):
        Image.fromarray(disc.astype(np.uint8) * 255).save(name)
    Image.fromarray(np.uint8(disc[..., None] * (60, 140, 40, 255))).save("leaf.png")
    trunk = trimesh.creation.box(bounds=[(0, 0, 0), (0.4, 3, 0.4)])
    vines = trimesh.creation.box(bounds=[(0.4, 1, 0), (0.5, 3, 0.1)])
    for name in ("oak.glb", "willow.glb", "reed.obj"):
        trimesh.Scene({"Trunk": trunk, "Vines": vines}).export(name)
    trimesh.Scene({"Walls": trunk, "Roof": vines}).export("house.glb")
    trimesh.Scene({"Trellis": trunk, "Vines": vines}).export("planter.glb")
    ground = trimesh.creation.box(bounds=[(-8, -1, -8), (8, 0, 8)])
    trimesh.Scene({"Ground": ground, "Walls": trunk, "Roof": vines}).export("level.glb")
    Path("pack").mkdir(exist_ok=True)
    trimesh.Scene({"Trunk": trunk}).export("pack/post.glb")


@pytest.fixture
def no_window(monkeypatch):
    """`view` stops once it has its asset. tests/viewer opens the window."""
    from assetgen.viewer.session import Session

    def view(target, seed, settings, rules, **_):
        Session(target, seed, settings, rules)

    monkeypatch.setattr(assetgen, "view", view)


def run_page(page, added):
    """In order. A block that opens with `# FILE` is saved there. `added` has options by command."""
    scope = {}
    for language, code in examples(text_of(page)):
        if file := re.match(r"(?:#|//) (\S+\.\w+)\n", code):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(code, "utf-8")
        elif language == "python":
            exec(code, scope)
        elif language == "sh":
            for line in code.replace("\\\n", "").splitlines():
                if not line.startswith(NOT_RUN_HERE):
                    words = shlex.split(line.partition("  #")[0])
                    assert words[0] == "assetgen", f"Nothing runs {line!r}."
                    program.run([*words, *added.get(words[1], [])])


@pytest.mark.slow
def test_the_tutorial_as_written(gl, no_window):
    run_page(DOCS / "tutorial.md", {})
    promised = [
        *("weights.png", "outputs/grass_card/preview.webp", "outputs/sedge/sedge.glb"),
        *(f"outputs/marsh/{name}" for name in ("index.html", "sedge_0000", "sedge_0002")),
        *("outputs/marsh/meadow/three.html", "MyGame/marsh/meadow/meadow.tscn"),
    ]
    assert [name for name in promised if not Path(name).exists()] == []
    assert len(assetgen.load_bundle("outputs/marsh/meadow").scatters) == 2


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.stem != "tutorial"], ids=lambda page: page.name
)
@pytest.mark.slow
def test_a_pages_commands_and_code_run(page, gl, users_files, no_window):
    """Loops and large libraries take minutes, so those are only planned."""
    if page.stem == "cluster":
        Path("recipes").symlink_to(ROOT / "recipes")
    quick = {command: ["--no-preview"] for command in ("build", "windmap", "apply", "dress")}
    run_page(page, quick | {"library": ["--dry-run"]})


@pytest.mark.parametrize("line", ["assetgen build fern --set frond=3", "asetgen doctor"])
def test_a_wrong_command_fails_its_page(line):
    Path("page.md").write_text(f"```sh\n{line}\n```\n")
    with pytest.raises((SystemExit, AssertionError)):
        run_page(Path("page.md"), {})


@each_page
def test_generated_text_is_fresh(page):
    assert text_of(page) == filled(text_of(page)), "Run `invoke docs --only tables`."


@pytest.mark.parametrize("name", RECIPES)
def test_the_catalogue_has_a_picture_a_table_and_settings_that_exist(name):
    index, *sections = text_of(DOCS / "recipes.md").split("\n## ")
    (section,) = (each for each in sections if each.startswith(f"{name}\n"))
    assert f"](#{name})" in index
    assert f"](images/{name}.jpg)" in section
    assert f"<!-- generated: recipe {name} " in section
    for passage in re.split(r"\n(?=\n|\||- )", GENERATED.sub("", section)):
        recipe = "grass_field" if "(#grass_field)" in passage else name
        for key, value in re.findall(r'`"?([\w.]+)=([^`"]+)"?`', passage):
            order(recipe, 0, {key: "" if value == "FILE" else value})


def test_every_control_and_public_name_is_documented():
    tables = "".join(text_of(DOCS / f"{page}.md") for page in ("effects", "previews", "light"))
    tabled = " ".join(re.findall(r"generated: (?:controls|alike) (.*) -->", tables)).split()
    # The page says that the controls of `floating` are the water's.
    keys = [key.replace("floating.", "water.") for key in CONTROLS]
    assert [key for key in keys if key not in CONTROLS or key.split(".")[0] not in tabled] == []
    common = text_of(DOCS / "recipes.md").split("\n## ")[1]
    assert [key for key in COMMON if f"`{key}`" not in common] == []
    pages = text_of(DOCS / "api.md") + text_of(DOCS / "writing-recipes.md")
    for module in (assetgen, assetgen.geometry, assetgen.textures):
        names = set(module.__all__) - {"__version__"}
        assert [name for name in names if not re.search(rf"[`.]{name}[`(]", pages)] == []


def test_every_manifest_field_is_documented():
    page = text_of(DOCS / "bundle.md")
    assert [name for name in Manifest.__struct_fields__ if f"`{name}`" not in page] == []


def test_every_command_and_option_is_documented():
    page = text_of(DOCS / "commands.md") + text_of(DOCS / "development.md")
    for context in namespace.to_contexts():
        assert f"| `{context.name}" in page
        for argument in context.args.values():
            if not argument.positional:
                assert re.search(rf"--(no-)?{argument.names[0]}\b", page)


def links_in(page):
    """Each one's file and anchor."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text_of(page)):
        yield Path(os.path.normpath(page.parent / path)) if path else page, anchor


@each_page
def test_links_lead_somewhere(page):
    for file, anchor in links_in(page):
        assert file.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(file).lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert set(DOCS.glob("*.md")) <= {file for file, _ in links_in(ROOT / "README.md")}
    assert set(IMAGES.iterdir()) <= {file for page in PAGES for file, _ in links_in(page)}


def test_images_stay_under_ten_megabytes():
    kinds = (".png", ".jpg", ".jpeg", ".webp", ".gif")
    images = [
        file
        for folder in ("assetgen", "benchmarks", "docs", "recipes", "tests")
        for file in (ROOT / folder).rglob("*")
        if file.suffix.lower() in kinds and "node_modules" not in file.parts
    ]
    assert {*IMAGES.iterdir(), *REFERENCES.iterdir()} <= set(images)
    assert sum(file.stat().st_size for file in images) < 10_000_000
