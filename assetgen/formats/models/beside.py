"""The files that a model names, which must be in or under its folder."""

import base64
from pathlib import Path
from urllib.parse import unquote

from assetgen.core.errors import AssetgenError
from assetgen.core.paths import require_no_loop


class Beside:
    def __init__(self, model: Path) -> None:
        self.model, self.folder = model, model.parent.resolve()
        self.read = [model]
        self.notes: list[str] = []

    def file(self, name: str) -> bytes:
        if "://" in name and not name.startswith("file:"):
            raise AssetgenError(
                f"{self.model} refers to the URL {name!r}, and nothing is downloaded. "
                "Put that file beside it, or export one GLB."
            )
        path = self.folder / name.replace("\\", "/")
        require_no_loop(path)
        path = path.resolve()
        if ":" in name or not (path.is_relative_to(self.folder) or self._in_bundle(path)):
            raise AssetgenError(
                f"{self.model} refers to {name!r}, outside its own folder. "
                "Put that file beside it, or export one GLB."
            )
        if not path.is_file():
            raise AssetgenError(f"{self.model} needs the file {name!r}, which is missing.")
        self.read.append(path)
        return path.read_bytes()

    def _in_bundle(self, path: Path) -> bool:
        """A bundle's LODs and prototypes share the images in its `textures` folder."""
        bundle = self.folder.parent
        shared = path.parent == bundle / "textures" and path.suffix == ".png"
        return shared and (bundle / "manifest.json").is_file()

    def uri(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2], validate=True)
        return self.file(unquote(uri))
