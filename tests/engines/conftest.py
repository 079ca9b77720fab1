import sys

import msgspec
import pytest

from assetgen import engines
from assetgen.effects.uniforms import glsl_declarations


class Toy:
    """The least that an engine does."""

    left_out = ""

    def shared_files(self):
        return {"all.glsl": b"// Changed." if self.left_out else b"// For every asset."}

    def asset_files(self, packed, shared_path):
        values, read = dict(packed.runtime.scene_values), []
        for material in packed.runtime.materials.values():
            values |= material.values
            read += (each for each in material.shader.uniforms if each.name != self.left_out)
        values.pop(self.left_out, None)
        return {
            "toy.json": msgspec.json.encode([shared_path, values]),
            "toy.glsl": glsl_declarations(tuple(read)).encode(),
        }


@pytest.fixture
def toy(monkeypatch, tmp_path_factory):
    """Registered as `toy`, in this process only."""
    folder = tmp_path_factory.mktemp("engines")
    (folder / "toy").mkdir()
    (folder / "toy/__init__.py").touch()
    monkeypatch.setattr(engines, "__path__", [*engines.__path__, str(folder)])
    monkeypatch.setitem(sys.modules, "assetgen.engines.toy", made := Toy())
    return made
