"""A parameter is declared once; parsing, validation, help and uniforms derive from that."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, TypeAlias, Union, get_args, get_origin

import msgspec
import msgspec.inspect as types
import numpy as np

from assetgen.core.colours import HEX_PATTERN
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError
from assetgen.core.limits import MAX_SIDE
from assetgen.core.paths import typed_path


def param(
    help: str,
    low: float | None = None,
    high: float | None = None,
    unit: str = "",
    *,
    palette: str = "",
) -> msgspec.Meta:
    """Help, range and unit, for use as `Annotated[float, param("Blade height", 0, 5, "m")]`.

    A colour may name the `palette` colour that takes the place of its default.
    """
    return msgspec.Meta(ge=low, le=high, description=help, extra={"unit": unit, "palette": palette})


def only(*forms: str) -> msgspec.Meta:
    """Marks a parameter that acts only while its group's `form` is one of these."""
    return msgspec.Meta(extra={"forms": forms})


Colour: TypeAlias = Annotated[str, msgspec.Meta(pattern=HEX_PATTERN)]
# A path, or "" for none.
ImageFile: TypeAlias = Annotated[str, msgspec.Meta(extra={"file": True, "holds": "image"})]
MeshFile: TypeAlias = Annotated[str, msgspec.Meta(extra={"file": True, "holds": "model"})]
# Text for `mix_of` or `ingredient`.
Recipes: TypeAlias = Annotated[str, msgspec.Meta(extra={"holds": "recipes"})]
Size: TypeAlias = Annotated[int, param("Side of the texture", 16, MAX_SIDE, "px")]
Bits: TypeAlias = Annotated[Literal[8, 16], param("Bits per channel")]
TextureSeed: TypeAlias = Annotated[
    int | None, param("Paints every seed alike, so that variants share textures", 0, 2**53 - 1)
]

_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: Any
    default: Any

    @cached_property
    def _inspected(self) -> tuple[Any, types.Metadata, bool]:
        try:
            return _inspect(self.annotation)
        except TypeError:  # `Annotated` may hold something that cannot be hashed.
            return _inspect.__wrapped__(self.annotation)

    @cached_property
    def parsed_default(self) -> Any:
        return self.parse(self.default)

    @property
    def _required(self) -> Any:
        return self._inspected[0]

    @property
    def is_optional(self) -> bool:
        return self._inspected[2]

    @property
    def _declared(self) -> types.Metadata:
        return self._inspected[1]

    @cached_property
    def kind(self) -> types.Type:
        return self._declared.type

    @property
    def help(self) -> str:
        return (self._declared.extra_json_schema or {}).get("description", "")

    @property
    def unit(self) -> str:
        return (self._declared.extra or {}).get("unit", "")

    @cached_property
    def palette(self) -> str:
        return (self._declared.extra or {}).get("palette", "")

    @property
    def forms(self) -> tuple[str, ...]:
        return (self._declared.extra or {}).get("forms", ())

    @cached_property
    def is_colour(self) -> bool:
        return isinstance(self.kind, types.StrType) and self.kind.pattern == HEX_PATTERN

    @cached_property
    def is_file(self) -> bool:
        """Whether the value is the path of a file that the build reads."""
        return (self._declared.extra or {}).get("file", False)

    @cached_property
    def holds(self) -> str:
        """`image` or `model` for a file, and `recipes` for text that names recipes."""
        return (self._declared.extra or {}).get("holds", "")

    @property
    def allowed(self) -> str:
        """The values it takes, in words."""
        return f"{self._describe(self.kind)} {self.unit}".strip() + ", or none" * self.is_optional

    def parse(self, value: object) -> Any:
        """The typed value for command-line text or a Python value."""
        if self.is_optional and _means_none(value, self.kind):
            return None
        if self.is_file and isinstance(value, str | os.PathLike):
            return str(typed_path(value)) if value else ""
        with suppress(ValueError, OverflowError, msgspec.ValidationError):
            return msgspec.convert(_read(value, self.kind), self._required, strict=False)
        raise AssetgenError(f"{self.name} cannot be {value!r}. Allowed: {self.allowed}.")

    def _describe(self, kind: types.Type) -> str:
        match kind:
            case types.Metadata():
                return self._describe(kind.type)
            case types.IntType():
                return f"a whole number{_span(kind.ge, kind.le)}"
            case types.FloatType():
                return f"a number{_span(kind.ge, kind.le)}"
            case types.BoolType():
                return "true or false"
            case types.LiteralType():
                return f"one of {', '.join(map(str, kind.values))}"
            case types.StrType() if self.holds == "model":
                return "a GLB, glTF, OBJ, PLY or STL file"
            case types.StrType() if self.is_file:
                return "a PNG, JPEG, TGA or WebP file"
            case types.StrType():
                return "a colour like #6fa83a" if kind.pattern == HEX_PATTERN else "text"
            case types.VarTupleType() if kind.min_length and kind.max_length:
                count, each = (
                    f"{kind.min_length} to {kind.max_length}",
                    self._describe(kind.item_type),
                )
                return f"{count} values with commas between, each {each}"
            case types.TupleType() if kind.item_types:
                items = [self._describe(item) for item in kind.item_types]
                each = f"each {items[0]}" if len(set(items)) == 1 else ", then ".join(items)
                return f"{len(items)} values with commas between, {each}"
        raise AssetgenError(
            f"Parameter {self.name!r} has a type that cannot be set from a command. "
            "Use int, float, bool, str, Colour, ImageFile, a Literal, or a tuple of those, "
            "with or without `| None`."
        )


def as_typed(value: object) -> str:
    """The text for `--set` that parses to this value."""
    if isinstance(value, tuple | list):
        return ",".join(map(as_typed, value))
    return str(value).lower() if isinstance(value, bool | None) else str(value)


@lru_cache(1024)
def _inspect(annotation: Any) -> tuple[Any, types.Metadata, bool]:
    """The type without `| None`, what it declares, and whether it had `| None`."""
    required = _without_none(annotation)
    info = types.type_info(required)
    declared = info if isinstance(info, types.Metadata) else types.Metadata(info)
    return required, declared, required != annotation


def _without_none(annotation: Any) -> Any:
    """`X` for `X | None`, inside `Annotated` too, where msgspec would refuse a range."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return Annotated[(_without_none(arguments[0]), *arguments[1:])]
    if origin in (Union, UnionType) and len(arguments) == 2 and NoneType in arguments:
        return next(each for each in arguments if each is not NoneType)
    return annotation


def _means_none(value: object, kind: types.Type) -> bool:
    """A choice that is itself called `none` stays that choice."""
    if not isinstance(value, str):
        return value is None
    choices = kind.values if isinstance(kind, types.LiteralType) else ()
    return value.lower() == "none" and "none" not in (str(each).lower() for each in choices)


def _span(low: float | None, high: float | None) -> str:
    ends = (("from", low), ("up to" if low is None else "to", high))
    return "".join(
        f" {word} {repr(end).removesuffix('.0')}" for word, end in ends if end is not None
    )


def _read(value: Any, kind: types.Type) -> Any:
    """Text as people type it (`.5`, `yes`, `0,1,0`) and NumPy values, made plain for msgspec."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    match kind:
        case types.Metadata():
            return _read(value, kind.type)
        case types.TupleType() | types.VarTupleType():
            items = list(map(str.strip, value.split(","))) if isinstance(value, str) else value
            if isinstance(items, list | tuple):
                if isinstance(kind, types.VarTupleType):
                    return [_read(item, kind.item_type) for item in items]
                return [_read(*pair) for pair in zip(items, kind.item_types, strict=True)]
        case types.FloatType() if isinstance(value, str | float):
            if not math.isfinite(number := float(value)):
                raise ValueError(value)
            return number
        case types.IntType() if isinstance(value, str) and value.lstrip("+-").isdecimal():
            return int(value)
        case types.BoolType() if isinstance(value, str):
            return _SWITCHES.get(value.lower(), value)
        case types.LiteralType():
            spelt = {str(choice).lower(): choice for choice in kind.values}
            return value if value in kind.values else spelt.get(str(value).lower(), value)
    return value


class Controls(Replaceable, msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A group of parameters that `--set GROUP.NAME=VALUE` reaches, validated on construction."""

    group: ClassVar[str]

    def __post_init__(self) -> None:
        for name, parameter in parameters_of(type(self)).items():
            # Most controls are left as they are, and checking each is much of a small build.
            value = getattr(self, name)
            parsed = (
                parameter.parsed_default if value is parameter.default else parameter.parse(value)
            )
            msgspec.structs.force_setattr(self, name, parsed)


@lru_cache(256)
def parameters_of(controls: type[Controls]) -> dict[str, Parameter]:
    """The parameters of a group by field name; each one's own name has the group's prefix."""
    return {
        field.name: Parameter(f"{controls.group}.{field.name}", field.type, field.default)
        for field in msgspec.structs.fields(controls)
    }
