"""The types of a `Manifest`'s fields."""

# Not lazy: lazy_loader would cache this `MeshFile` on `assetgen`, which has another.
from assetgen.bundle.manifest import (
    MeshFile,
    Model,
    Origin,
    ScatterEntry,
    TextureEntry,
)
from assetgen.effects.declaration import Control, Declaration

__all__ = ["Control", "Declaration", "MeshFile", "Model", "Origin", "ScatterEntry", "TextureEntry"]
