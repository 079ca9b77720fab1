"""Godot's text format, for scenes, resources and import settings."""

import base64
import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from assetgen.core import colours
from assetgen.core.arrays import Array
from assetgen.effects.uniforms import Uniform
from assetgen.engines.godot.binary import Box


class Verbatim(str):
    """Already in Godot's syntax. Any other text is quoted."""


def built(kind: str, numbers: ArrayLike) -> Verbatim:
    # Nine digits bring a float32 back exactly.
    return Verbatim(f"{kind}({', '.join(map('{:.9g}'.format, np.ravel(numbers).tolist()))})")


def as_picked(colour: Any) -> Array:
    """Godot takes colours as sRGB, and makes them linear itself."""
    return np.append(colours.to_srgb(np.array(colour[:3])), colour[3]).round(6)


def uniform_value(uniform: Uniform, value: Any) -> Any:
    """In the form that `written` gives the uniform's type."""
    if uniform.is_colour:
        return built("Color", as_picked(value))
    return tuple(value) if uniform.type.startswith("vec") else value


def written(value: Any) -> str:
    match value:
        case Verbatim():
            return value
        case Box():
            low, high = value.corners
            return built("AABB", [low, high - low])
        case np.ndarray():
            return f'PackedByteArray("{base64.b64encode(value.tobytes()).decode()}")'
        case dict():
            pairs = (f"{written(key)}: {written(each)}" for key, each in value.items())
            return f"{{{', '.join(pairs)}}}"
        case list():
            return f"[{', '.join(map(written, value))}]"
        case tuple():
            return built(f"Vector{len(value)}", value)
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def section(tag: str, properties: Mapping[str, Any] | None = None, **heading: Any) -> str:
    head = "".join(f" {key}={written(value)}" for key, value in heading.items())
    body = "".join(f"{key} = {written(value)}\n" for key, value in (properties or {}).items())
    return f"[{tag}{head}]\n{body}"


class Document:
    """A scene or a resource. Its paths are relative, so it loads from any folder.

    It holds no resources of its own, since the editor would save it again for their sake.
    """

    def __init__(self, tag: str, **heading: Any) -> None:
        # Format 4 has byte arrays in base64.
        self._head = section(tag, **heading, format=4)
        self._external: dict[tuple[str, str], str] = {}

    def external(self, kind: str, path: str) -> Verbatim:
        number = self._external.setdefault((kind, path), str(len(self._external) + 1))
        return Verbatim(f'ExtResource("{number}")')

    def needing(self, folder: str, names: Iterable[str]) -> dict[str, list[Verbatim]]:
        """A hidden property that names files, as an export follows no `preload` or `#include`."""
        kinds = {name: "Script" if name.endswith(".gd") else "ShaderInclude" for name in names}
        return {
            "metadata/_needs": [self.external(kinds[each], f"{folder}/{each}") for each in kinds]
        }

    def encode(self, *sections: str) -> bytes:
        external = [
            section("ext_resource", type=kind, path=path, id=number)
            for (kind, path), number in self._external.items()
        ]
        return "\n".join([self._head, *external, *sections]).encode()
