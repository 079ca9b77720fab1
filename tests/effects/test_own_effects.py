"""A user's effect, from its folder to settings, bundles and libraries."""

import json
import shutil
from pathlib import Path

import pytest

import assetgen as ag
from assetgen.core.parameters import parameters_of

EFFECT, GLSL = Path("effects/bands/effect.py"), Path("effects/bands/bands.glsl")
EVERY_KIND = """
    sharp: bool = False
    count: Annotated[int, ag.param("How many", 1, 9)] = 3
    axis: Literal["z", "x"] = "z"
    drift: Annotated[tuple[float, float], ag.param('Says "*/ hello', unit="m")] = (0.5, 1.0)
    slots = {"mask": ag.Slot((0.0, 0.5, 1.0))}
"""


@pytest.fixture(autouse=True)
def bands(in_scratch_folder):
    ag.new("bands", effect=True)


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def add_controls(text):
    EFFECT.write_text("from typing import Literal\n" + EFFECT.read_text() + text)


def built(**settings):
    return ag.build("bands", settings=settings, preview=False)


def test_its_controls_are_settings():
    assert {"bands.glow", "bands.colour"} <= {each.name for each in ag.settings_of("bands")}
    assert ag.make("bands", settings={"bands.glow": "2"}).materials[0].surface.glow == 2
    with pytest.raises(ag.AssetgenError, match=r"Did you mean 'bands.glow'"):
        ag.make("bands", settings={"bands.glo": 2})
    with pytest.raises(ag.AssetgenError, match="from 0 to 4"):
        ag.make("bands", settings={"bands.glow": 5})
    with pytest.raises(ag.AssetgenError, match="would do nothing"):
        ag.make("grass_strand", settings={"bands.glow": 1})


def test_a_bundle_opens_without_the_folder_and_holds_no_python():
    add_controls(EVERY_KIND)
    declared = parameters_of(ag.load_effect("bands"))
    folder = built(**{"bands.glow": 2, "bands.axis": "x"}).folder
    for own in ("effects", "recipes"):
        shutil.rmtree(own)
    assert not list(folder.rglob("*.py")) and ag.check(folder).ok
    surface = ag.load_bundle(folder).materials[0].surface
    assert (surface.glow, surface.axis, surface.drift) == (2, "x", (0.5, 1.0))
    assert (
        surface.slots["mask"].empty == (0, 0.5, 1) and "bands_vertex" in surface.sources()[0].text
    )

    def described(parameters):
        return [(each.name, each.default, each.allowed, each.help) for each in parameters.values()]

    assert described(parameters_of(type(surface))) == described(declared)
    ag.render(folder, "unused.png", settings={"bands.glow": 1}, dry_run=True)


@pytest.mark.parametrize("file", ["../../../secret.glsl", "/etc/secret.glsl", "effect.py"])
def test_a_manifest_cannot_name_a_file_outside_the_effect(file):
    path = built().folder / "manifest.json"
    manifest = json.loads(path.read_text())
    manifest["effects"]["bands"]["files"] = [file]
    path.write_text(json.dumps(manifest))
    with pytest.raises(ag.AssetgenError, match="damaged"):
        ag.load_bundle(path)


def test_it_can_lie_over_another_surface():
    blade = ag.make("grass_strand").parts[0]
    material = ag.Material(ag.Foliage(), wind=ag.Wind(), layers=[ag.load_effect("bands")()])

    @ag.recipe
    def banded() -> ag.Asset:
        return ag.Asset(ag.Part(blade.mesh, material))

    folder = ag.build(banded, settings={"bands.rate": 3}, preview=False).folder
    (loaded,) = ag.load_bundle(folder).materials
    assert loaded.shader.name == "foliage_bands_wind" and loaded.layers[0].rate == 3


def test_its_reach_widens_the_bounds():
    model = built(**{"bands.swell": 0.25}).manifest.model
    assert model.bounds[1][1] - model.rest_bounds[1][1] == pytest.approx(0.25, abs=1e-5)


def test_other_glsl_is_another_material():
    before = built().manifest.model.materials
    edit(GLSL, "0.6, 0.9", "0.1, 0.9")
    assert built().manifest.model.materials != before


def test_its_bake_is_what_plain_viewers_show():
    bake = EFFECT.with_name("bake.py")
    bake.write_text("def bake(part, effect, look):\n    return look.tinted(effect.colour)\n")
    glb = (built(**{"bands.colour": "#ff0000"}).folder / "bands.glb").read_bytes()
    assert b'"baseColorFactor":[1.0,0.0,0.0,1.0]' in glb
    bake.write_text("def bake(part, effect, look):\n    return look.tint\n")
    with pytest.raises(ag.AssetgenError, match=r"bake.py:2: AttributeError"):
        built()


@pytest.mark.slow
def test_a_library_sweeps_it_and_follows_its_files():
    library = {"assets": [{"recipe": "bands", "sweep": {"bands": {"glow": [0, 1]}}}]}

    def rebuilt():
        result = ag.build_library(library, "out", jobs=1, preview=False)
        assert result.ok
        return result.built

    assert [rebuilt(), rebuilt()] == [2, 0]
    edit(GLSL, "0.6, 0.9", "0.1, 0.9")
    assert rebuilt() == 2


def test_files_as_windows_saves_them_give_the_same_bundle():
    before = built().manifest.files
    for file in (EFFECT, GLSL):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_text().replace("\n", "\r\n").encode())
    assert built().manifest.files == before


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        (EFFECT, 'reach="swell"', 'reach="swel"', "reach names 'swel'"),
        (EFFECT, '"solid"', '"shiny"', "shiny"),
        (EFFECT, 'reach="swell"', 'attributes=("stems",)', "Did you mean 'stem'"),
        (EFFECT, "= 0.6", "= 7.0", "bands.glow cannot be 7.0"),
        (EFFECT, "    glow:", '    label: str = ""\n    glow:', "cannot take bands.label"),
        (EFFECT, "    glow:", "    glöw:", "cannot name a control"),
        (EFFECT, "import assetgen", "import asetgen", r"effect.py:3: ModuleNotFound"),
        (GLSL, "u_bands_glow", "u_bands_glo", r"bands.glsl, line 18: .*'u_bands_glow'"),
        (GLSL, "void bands_", "void other_", "defines `void bands_vertex"),
    ],
)
def test_a_mistake_is_named(file, old, new, said):
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(ag.AssetgenError, match=said):
        built()


@pytest.mark.parametrize("name", ["bands", "water", "camera", "Fröst", "a__b"])
def test_new_refuses_a_name_and_writes_nothing(name):
    before = set(Path().rglob("*"))
    with pytest.raises(ag.AssetgenError):
        ag.new(name, effect=True)
    assert set(Path().rglob("*")) == before


@pytest.mark.parametrize("stage", ["vertex", "surface"])
def test_a_misnamed_stage_is_not_passed_over(stage):
    edit(GLSL, f"void bands_{stage}", f"void band_{stage}")
    with pytest.raises(ag.AssetgenError, match=rf"bands.glsl, line \d+: .* stage bands_{stage}"):
        ag.load_effect("bands")


@pytest.mark.parametrize("code", ["vec3(0.5)", "mod(f.local, 2.0)", "mat3(1.0) * f.local"])
def test_glsl_that_is_not_hlsl_is_refused_for_unity_alone(code):
    edit(GLSL, "s.emission +=", f"s.emission += {code} +")
    assert ag.load_effect("bands")
    with pytest.raises(ag.AssetgenError, match=r"bands.glsl, line 18: HLSL"):
        ag.build("bands", engines="unity", preview=False)
