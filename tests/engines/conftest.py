import sys

import msgspec
import pytest

from assetgen import engines
from assetgen.effects.stages import STAGES, read_by
from assetgen.effects.uniforms import glsl_declarations
from assetgen.engines.common import materials_of, scene_values


class Toy:
    """The least that an engine does."""

    left_out = ""

    def shared_files(self):
        kept = tuple(each for each in read_by(*STAGES) if each.name != self.left_out)
        return {"all.glsl": glsl_declarations(kept).encode()}

    def asset_files(self, packed, shared_path):
        values = scene_values(packed.manifest)
        for material in materials_of(packed).values():
            values |= material.values
        values.pop(self.left_out, None)
        return {"toy.json": msgspec.json.encode([shared_path, values])}


@pytest.fixture
def toy(monkeypatch, tmp_path_factory):
    """Registered as `toy`, in this process only."""
    folder = tmp_path_factory.mktemp("engines")
    (folder / "toy").mkdir()
    (folder / "toy/__init__.py").touch()
    monkeypatch.setattr(engines, "__path__", [*engines.__path__, str(folder)])
    monkeypatch.setitem(sys.modules, "assetgen.engines.toy", made := Toy())
    return made
