"""Every engine declares every parameter of every effect, and sets it to its tuned value."""

import json
import re
from functools import cache
from itertools import islice

import msgspec
import numpy as np
import pytest

import assetgen
from assetgen import Asset, Material, Part, Push, SceneWind, Texture, Wind, effects, engines
from assetgen.bundle.manifest import Origin
from assetgen.bundle.pack import pack
from assetgen.core import colours
from assetgen.core.parameters import parameters_of
from assetgen.effects.uniforms import SCENE_UNIFORMS, uniforms_declared, uniforms_of

# A plain surface is the importer's own material, and a bake is finished before any engine runs.
PARAMETERS = {
    parameter.name: (effect, field)
    for effect in effects.STOCK_CONTROLS
    for field, parameter in parameters_of(effect).items()
    if effect not in (effects.Plain, effects.Weather) and parameter.name != "coverage.bake_size"
}
DRAWN_WITHOUT_A_UNIFORM = {
    "u_foliage_cast_shadows",
    "u_impostor_cast_shadows",
    "u_pbr_two_sided",
    "u_pbr_cut_out",
}
FOR_SCRIPTS = {*DRAWN_WITHOUT_A_UNIFORM, "u_push_radius", "u_push_power", "u_push_recovery"}
SURFACES = [each for each in effects.STOCK_EFFECTS.values() if each is not Wind]
NUMBER = re.compile(r"(?<![\w.])(?:-?\d+\.?\d*(?:[eE][-+]?\d+)?|true|false)")
CODE = (".glsl", ".hlsl", ".shader", ".gdshader", ".gdshaderinc")


def changed(value):
    match value:
        case bool():
            return not value
        case int():
            return 3
        case float():
            return 0.4375
        case tuple():
            return tuple(0.4375 + 0.125 * index for index in range(len(value)))
    return "#a7b3c5" if value.startswith("#") else "object"


@cache
def blade():
    return assetgen.make("grass_strand").parts[0].mesh


@cache
def packed(controls):
    kind = type(controls)
    surface = controls if kind in SURFACES else effects.Foliage()
    wind = controls if kind is Wind else Wind() if isinstance(surface, effects.Foliage) else None
    scene = {SceneWind: {"wind": controls}, Push: {"push": controls}}.get(kind, {})
    texture = Texture(np.ones((4, 4, 4))) if isinstance(surface, effects.Foliage) else None
    mesh = (
        blade().with_attributes(across=None) if "custom" in surface.traits.attributes else blade()
    )
    asset = Asset(Part(mesh, Material(surface, texture, wind)), **scene)
    return pack(asset, "sample", Origin(recipe="sample", seed=0, parameters={}, effects={}))


def text_of(files):
    return "\n".join(data.decode(errors="replace") for data in files.values())


def usual_of(effect):
    return effect(bake_size=16) if effect is effects.Coverage else effect()


def read_in(bundle):
    return {each.name for one in bundle.runtime.materials.values() for each in one.shader.uniforms}


def require_declared(engine, surface):
    bundle = packed(usual_of(surface))
    text = text_of(engine.shared_files()) + text_of(engine.asset_files(bundle, "shared"))
    # Code may be held in JSON.
    text = re.sub(r"//.*", "", text.replace("\\n", "\n"))
    kinds = r"(?:(?:bool|int|float|half|vec)[234]?\s+|sampler2D\s+|Texture2D\s+|TEXTURE2D\(\s*)"
    missing = read_in(bundle) - set(re.findall(kinds + r"(u_\w+)", text))
    assert not missing, f"not declared: {sorted(missing)}"


def values_in(engine, bundle, like):
    """The files that are not code, with the keys of `like`, so that hashes make no difference."""
    files = engine.asset_files(bundle, "shared")
    text = text_of({name: data for name, data in files.items() if not name.endswith(CODE)})
    for key, other in zip(bundle.runtime.materials, like.runtime.materials, strict=True):
        text = text.replace(key, other)
    return text


def require_set(engine, name):
    effect, field = PARAMETERS[name]
    usual = usual_of(effect)
    value = changed(getattr(usual, field))
    tuned = effect(**msgspec.structs.asdict(usual) | {field: value})
    before, after = packed(usual), packed(tuned)
    old, new = (values_in(engine, each, like=before) for each in (before, after))
    assert new != old, f"{name} changes nothing"
    uniform = f"u_{effect.group}_{field}"
    if uniform in DRAWN_WITHOUT_A_UNIFORM:
        return
    forms = [np.ravel(uniforms_of(tuned)[uniform])]
    if parameters_of(effect)[field].is_colour:
        # An engine may take colours as sRGB, and convert them itself.
        forms.append(colours.srgb(value))
    given = numbers_after(uniform, new)
    assert given, f"{name} is not set"
    for numbers in given:
        assert any(np.allclose(numbers[: len(form)], form, atol=1e-3) for form in forms), (
            f"{name} is given {numbers}"
        )


def numbers_after(uniform, text):
    """For each place where the name is a key, and not code, the next four numbers or switches."""
    places = re.finditer(rf'\b{uniform}(?="| = )', text)
    found = (NUMBER.finditer(text, place.end()) for place in places)
    return [[float(json.loads(word[0])) for word in islice(words, 4)] for words in found]


def test_a_stage_or_a_script_reads_every_parameter():
    own = (each for effect in effects.STOCK_EFFECTS.values() for each in uniforms_declared(effect))
    read = set().union(*(read_in(packed(usual_of(surface))) for surface in SURFACES))
    names = {each.name for each in (*own, *SCENE_UNIFORMS)}
    assert names - read == FOR_SCRIPTS | {"u_coverage_bake_size"}


@pytest.mark.parametrize("surface", [each for each in SURFACES if each is not effects.Plain])
@pytest.mark.parametrize("engine", engines.names())
def test_shaders_declare_every_uniform(engine, surface):
    require_declared(engines.engine(engine), surface)


@pytest.mark.parametrize("name", PARAMETERS)
@pytest.mark.parametrize("engine", engines.names())
def test_tuned_values_arrive(engine, name):
    require_set(engines.engine(engine), name)


def test_the_checks_catch_a_parameter_that_is_left_out(toy):
    require_declared(toy, effects.Foliage)
    for name in PARAMETERS:
        require_set(toy, name)
    toy.left_out = "u_wind_lean"
    with pytest.raises(AssertionError, match="u_wind_lean"):
        require_declared(toy, effects.Foliage)
    with pytest.raises(AssertionError, match="changes nothing"):
        require_set(toy, "wind.lean")


def test_the_checks_catch_values_that_are_swapped(toy, monkeypatch):
    swapped = {"u_wind_lean": "u_wind_flutter", "u_wind_flutter": "u_wind_lean"}
    files = toy.asset_files

    def crossed(*arguments):
        text = files(*arguments)["toy.json"].decode()
        return {"toy.json": re.sub("|".join(swapped), lambda name: swapped[name[0]], text).encode()}

    monkeypatch.setattr(toy, "asset_files", crossed)
    with pytest.raises(AssertionError, match="is given"):
        require_set(toy, "wind.lean")
