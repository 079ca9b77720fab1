"""Every engine declares every parameter of every effect, and sets it to its tuned value."""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import islice

import msgspec
import numpy as np
import pytest

import assetgen
from assetgen import Asset, Material, Part, Push, SceneWind, Wind, effects, engines
from assetgen.bundle.manifest import Origin
from assetgen.bundle.pack import pack
from assetgen.core import colours
from assetgen.core.parameters import parameters_of
from assetgen.effects.stages import STAGES, read_by
from assetgen.effects.uniforms import SAMPLERS, UNIFORMS, uniforms_of

# A plain surface is the importer's own material, and a bake is finished before any engine runs.
PARAMETERS = {
    parameter.name: (effect, field)
    for effect in effects.EFFECTS
    for field, parameter in parameters_of(effect).items()
    if effect is not effects.Plain and parameter.name != "coverage.bake_size"
}
FOR_SCRIPTS = {"u_foliage_cast_shadows", "u_push_radius", "u_push_power", "u_push_recovery"}
READ = {each.name for each in read_by(*STAGES)}
NUMBER = re.compile(r"(?<![\w.])(?:-?\d+\.?\d*(?:[eE][-+]?\d+)?|true|false)")
DRAWN_WITHOUT_A_UNIFORM = {"u_foliage_cast_shadows"}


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
    surface = controls if kind in effects.SURFACES else effects.Foliage()
    wind = controls if kind is Wind else Wind() if isinstance(surface, effects.Foliage) else None
    scene = {SceneWind: {"wind": controls}, Push: {"push": controls}}.get(kind, {})
    asset = Asset(Part(blade(), Material(surface, wind=wind)), **scene)
    return pack(asset, "sample", Origin(recipe="sample", seed=0, parameters={}, effects={}))


def text_of(files):
    return "\n".join(data.decode(errors="replace") for data in files.values())


def require_declared(engine):
    text = re.sub(r"//.*", "", text_of(engine.shared_files()))
    kinds = r"(?:(?:bool|int|float|half|vec)[234]?\s+|sampler2D\s+|Texture2D\s+|TEXTURE2D\(\s*)"
    missing = READ - set(re.findall(kinds + r"(u_\w+)", text))
    assert not missing, f"not declared: {sorted(missing)}"


def require_set(engine, name):
    effect, field = PARAMETERS[name]
    usual = effect(bake_size=16) if effect is effects.Coverage else effect()
    value = changed(getattr(usual, field))
    tuned = effect(**msgspec.structs.asdict(usual) | {field: value})
    before, after = packed(usual), packed(tuned)
    # With the same keys and hashes, so that only the value itself can make a difference.
    scene = {"wind": after.manifest.wind, "push": after.manifest.push}
    after = replace(after, manifest=msgspec.structs.replace(before.manifest, **scene))
    old, new = (text_of(engine.asset_files(each, "shared")) for each in (before, after))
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
    """For each place where the name stands, the next four numbers or switches."""
    found = (NUMBER.finditer(text, place.end()) for place in re.finditer(rf"\b{uniform}\b", text))
    return [[float(json.loads(word[0])) for word in islice(words, 4)] for words in found]


def test_a_stage_or_a_script_reads_every_parameter():
    names = {each.name for each in (*UNIFORMS, *SAMPLERS) if each.group != "plain"}
    assert names - READ == FOR_SCRIPTS | {"u_coverage_bake_size"}


@pytest.mark.parametrize("engine", engines.names())
def test_shaders_declare_every_uniform(engine):
    require_declared(engines.engine(engine))


@pytest.mark.parametrize("name", PARAMETERS)
@pytest.mark.parametrize("engine", engines.names())
def test_tuned_values_arrive(engine, name):
    require_set(engines.engine(engine), name)


def test_the_checks_catch_a_parameter_that_is_left_out(toy):
    require_declared(toy)
    for name in PARAMETERS:
        require_set(toy, name)
    toy.left_out = "u_wind_lean"
    with pytest.raises(AssertionError, match="u_wind_lean"):
        require_declared(toy)
    with pytest.raises(AssertionError, match="changes nothing"):
        require_set(toy, "wind.lean")


def test_the_checks_catch_values_that_are_swapped(toy, monkeypatch):
    swapped = {"u_wind_lean": "u_wind_flutter", "u_wind_flutter": "u_wind_lean"}
    files = toy.asset_files

    def crossed(*arguments):
        text = text_of(files(*arguments))
        return {"toy.json": re.sub("|".join(swapped), lambda name: swapped[name[0]], text).encode()}

    monkeypatch.setattr(toy, "asset_files", crossed)
    with pytest.raises(AssertionError, match="is given"):
        require_set(toy, "wind.lean")
