"""A user's effect as plain data, so that a bundle opens without running any of its Python."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
import msgspec.inspect as types

from assetgen.core.errors import AssetgenError, unknown
from assetgen.core.parameters import Colour, Parameter, param, parameters_of
from assetgen.effects.attributes import ATTRIBUTES
from assetgen.effects.effect import STOCK_FOLDER, Effect, Slot, Source, Traits
from assetgen.effects.mistakes import require_known_uniforms
from assetgen.effects.shader import has_stage
from assetgen.effects.uniforms import choices_of

# These become parts of names in GLSL, which keeps double underscores for itself.
_NAME = r"^[a-z][a-z0-9]*(_[a-z0-9]+)*\Z"
_SWITCHES = ("blend", "cut_out", "two_sided", "flips_back_normals", "casts_shadows", "stands_in")
RESERVED_GROUPS = ("camera", "palette", "light", "species")
"""Groups of settings that are no effect's."""
# The others begin the names of our own functions, or of GLSL's.
_TAKEN = (*RESERVED_GROUPS, "move", "shade", "start", "plant", "gl")
# Keys that stand beside the effects in a material's glTF extras.
_TAKEN_BY_EXTRAS = (
    "texture",
    "normal_map",
    "maps",
    "layers",
    "attributes",
    "alpha_gain",
    "windmap_set",
)

Name: TypeAlias = Annotated[str, msgspec.Meta(pattern=_NAME)]
_GLSL_FILE = r"(?i)^\w[\w .-]*\.glsl\Z"
_GlslFile: TypeAlias = Annotated[str, msgspec.Meta(pattern=_GLSL_FILE)]


class Control(msgspec.Struct, kw_only=True, omit_defaults=True):
    kind: Literal["switch", "whole", "number", "colour", "choice"]
    default: Any
    help: str = ""
    unit: str = ""
    low: float | None = None
    high: float | None = None
    choices: list[str | int] = []
    size: Annotated[int, msgspec.Meta(ge=1, le=4)] = 1
    """Above 1, it is a vector of numbers."""


class Declaration(msgspec.Struct, kw_only=True):
    controls: dict[Name, Control]
    slots: dict[Name, Slot]
    traits: Traits
    files: list[_GlslFile]
    """Its GLSL, in order."""


def require_effect_name(name: str) -> None:
    if not re.match(_NAME, name):
        raise AssetgenError(
            f"{name!r} cannot name an effect, as it becomes part of names in shaders. "
            "Use a to z, digits and single underscores, as in wet_stone."
        )
    if name in _TAKEN + _TAKEN_BY_EXTRAS or (STOCK_FOLDER / name).is_dir():
        raise AssetgenError(f"assetgen itself uses the name {name}. Give the effect another.")


def source_name(effect: str, file: str) -> str:
    """Where a bundle keeps a file of a user's effect, below `shaders`."""
    return f"effects/{effect}/{file}"


def declaration_of(effect: type[Effect]) -> Declaration:
    """Raises for anything that a shader could not take."""
    controls = {name: _control(each) for name, each in parameters_of(effect).items()}
    files = [source.name.rpartition("/")[2] for source in effect.sources()]
    for name in (*controls, *effect.slots):
        if not re.match(_NAME, name) or hasattr(Effect, name):
            raise AssetgenError(
                f"{name!r} cannot name a control or a slot. Use a to z, digits and single "
                "underscores, and none of Effect's own names, such as reach or traits."
            )
    for name in files:
        if not re.match(_GLSL_FILE, name):
            raise AssetgenError(
                f"{name!r} cannot name a GLSL file, as shaders include it by that name. "
                "Use letters, digits, spaces, dots, '_' and '-'."
            )
    for name in controls.keys() & effect.slots.keys():
        raise AssetgenError(f"{name} is both a control and a slot. Rename one.")
    loose = {"controls": controls, "slots": effect.slots, "traits": effect.traits, "files": files}
    try:
        declaration = msgspec.convert(msgspec.to_builtins(loose), Declaration)
    except (msgspec.ValidationError, TypeError) as error:
        raise AssetgenError(f"The effect {effect.group} is not valid: {error}.") from error
    _require_traits(declaration)
    effect()
    if not (has_stage(effect, "vertex") or has_stage(effect, "surface")):
        raise AssetgenError(
            f"No .glsl file of the effect defines `void {effect.group}_vertex(inout Vertex v)` or "
            f"`void {effect.group}_surface(Fragment f, inout Surface s)`."
        )
    return declaration


def effect_from(name: str, declared: Declaration, read: Callable[[str], Source]) -> type[Effect]:
    """The effect that a bundle declares. `read` gives a file by its path below `shaders`."""
    require_effect_name(name)
    namespace = {
        "group": name,
        "traits": declared.traits,
        "slots": declared.slots,
        "own_sources": tuple(read(source_name(name, file)) for file in declared.files),
    }
    fields = [
        (key, _annotation(each), tuple(each.default) if each.size > 1 else each.default)
        for key, each in declared.controls.items()
    ]
    title = name.title().replace("_", "")
    effect: Any = msgspec.defstruct(
        title, fields, bases=(Effect,), namespace=namespace, frozen=True, kw_only=True
    )
    declaration_of(effect)
    require_known_uniforms(effect)
    return effect


def _control(parameter: Parameter) -> Control:
    kind, size = parameter.kind, 1
    if isinstance(kind, types.TupleType) and 2 <= len(kind.item_types) <= 4:
        items = [getattr(item, "type", item) for item in kind.item_types]
        if all(isinstance(item, types.FloatType) for item in items):
            kind, size = items[0], len(items)
    names: dict[type, Any] = {
        types.BoolType: "switch",
        types.IntType: "whole",
        types.FloatType: "number",
        types.LiteralType: "choice",
    }
    name: Any = "colour" if parameter.is_colour else names.get(type(kind))
    if not name or parameter.is_optional or parameter.default is msgspec.NODEFAULT:
        raise AssetgenError(
            f"A shader cannot take {parameter.name}. A control needs a default, and is a bool, "
            "int, float, Colour, Literal, or tuple of two to four floats."
        )
    return Control(
        kind=name,
        default=parameter.default,
        help=parameter.help,
        unit=parameter.unit,
        low=getattr(kind, "ge", None),
        high=getattr(kind, "le", None),
        choices=list(choices_of(parameter)),
        size=size,
    )


def _annotation(control: Control) -> Any:
    low, high = control.low, control.high
    described = param(control.help, unit=control.unit)
    if control.kind == "whole":
        ends = [None if end is None else int(end) for end in (low, high)]
        return Annotated[int, param(control.help, ends[0], ends[1], control.unit)]
    if control.kind == "choice":
        return Annotated[Literal[tuple(control.choices)], described]
    if control.kind != "number":
        kind = bool if control.kind == "switch" else Colour
        return Annotated[kind, described]
    number = Annotated[float, param(control.help, low, high, control.unit)]
    vector: Any = tuple
    return Annotated[vector[(number,) * control.size], described] if control.size > 1 else number


def _require_traits(declared: Declaration) -> None:
    for trait in (*_SWITCHES, "reach"):
        if isinstance(value := getattr(declared.traits, trait), str):
            kind = "number" if trait == "reach" else "switch"
            known = [n for n, c in declared.controls.items() if (c.kind, c.size) == (kind, 1)]
            if value.removeprefix("not ") not in known:
                raise AssetgenError(f"The trait {trait} names {value!r}, which is no {kind}.")
    for name in set(declared.traits.attributes) - ATTRIBUTES.keys():
        raise unknown("attribute", name, ATTRIBUTES)
