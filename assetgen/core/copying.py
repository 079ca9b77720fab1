"""The one way to copy a value with changes: `thing.replace(**changes)`."""

import dataclasses
from typing import Any, Self

from assetgen.core.errors import unknown


class Replaceable:
    """Adds `replace` to a dataclass or a msgspec struct whose constructor takes its fields."""

    __slots__ = ()

    def replace(self, /, **changes: Any) -> Self:
        """A copy with some fields changed, validated as a new one is. It shares the others."""
        # msgspec's own `replace` skips `__post_init__` in some versions, so call the constructor.
        names = getattr(self, "__struct_fields__", None) or _dataclass_fields(self)
        for name in changes:
            if name not in names:
                raise unknown(f"{type(self).__name__} field", name, names)
        return self._from_fields({name: getattr(self, name) for name in names} | changes)

    def __replace__(self, /, **changes: Any) -> Self:
        return self.replace(**changes)

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> Self:
        """Override this where the constructor's arguments are not the fields."""
        return cls(**fields)


def _dataclass_fields(value: Any) -> list[str]:
    return [field.name for field in dataclasses.fields(value) if field.init]
