"""The one way to copy a value with changes: `thing.replace(**changes)`."""

import dataclasses
from functools import lru_cache
from typing import Any, Self

from assetgen.core.errors import unknown


class Replaceable:
    """Adds `replace`, which `copy.replace` also calls, to a dataclass or a msgspec struct."""

    __slots__ = ()

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # On each class, since from Python 3.13 `@dataclass` would hide an inherited one.
        cls.__replace__ = cls.replace  # type: ignore[attr-defined]

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some fields changed, validated as a new one is. It shares the others."""
        names = getattr(self, "__struct_fields__", None)
        if names is None:
            names = _fields_of(type(self))  # type: ignore[arg-type]
        for name in sorted(changes.keys() - names):
            raise unknown(f"{type(self).__name__} field", name, names)
        return self._from_fields({name: getattr(self, name) for name in names} | changes)

    def _from_fields(self, fields: dict[str, Any]) -> Self:
        """Override this where the constructor's arguments are not the fields."""
        return type(self)(**fields)


@lru_cache(256)
def _fields_of(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in dataclasses.fields(kind) if each.init)
