"""The files that a model names, which must be in or under its folder."""

import base64
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from assetgen.core.errors import AssetgenError
from assetgen.core.paths import require_no_loop


def file_name(path: str) -> str:
    """The last part of a path from any system, as systems that ignore letter case compare it."""
    return unicodedata.normalize("NFC", re.split(r"[/\\]", path)[-1]).casefold()


class Beside:
    def __init__(self, model: Path) -> None:
        self.model, self.folder = model, model.parent.resolve()
        self.read = [model]
        self.notes: list[str] = []
        self.embedded: dict[str, bytes] = {}
        """Images inside the model, by `file_name`."""

    def file(self, name: str) -> bytes:
        if "://" in name and not name.startswith("file:"):
            raise AssetgenError(
                f"{self.model} refers to the URL {name!r}, and nothing is downloaded. "
                "Put that file beside it, or export one GLB."
            )
        if file_name(name) in self.embedded:
            return self.embedded[file_name(name)]
        path = self.folder / name.replace("\\", "/")
        require_no_loop(path)
        inside = ":" not in name and self._allows(path)
        if not (inside and path.is_file()):
            if not (moved := self._moved(name)):
                raise AssetgenError(
                    f"{self.model} needs the file {name!r}, which is missing."
                    if inside
                    else f"{self.model} refers to {name!r}, outside its own folder. "
                    "Put that file beside it, or export one GLB."
                )
            path = moved
        self.read.append(path.resolve())
        return path.read_bytes()

    def _allows(self, path: Path) -> bool:
        path = path.resolve()
        return path.is_relative_to(self.folder) or self._in_bundle(path)

    def _moved(self, name: str) -> Path | None:
        """Exporters write the artist's own paths, so only the end of one has to match."""
        parts = re.split(r"[/\\]", name)
        for tail in (*(parts[start:] for start in range(len(parts))), ["textures", parts[-1]]):
            found = [self.folder]
            for part in tail:
                entries = (each for at in found if at.is_dir() for each in sorted(at.iterdir()))
                found = [each for each in entries if file_name(each.name) == file_name(part)]
                found = [each for each in found if each.exists() and self._allows(each)]
            if found and found[0].is_file():
                return found[0]
        return None

    def _in_bundle(self, path: Path) -> bool:
        """A bundle's LODs and prototypes share the images in its `textures` folder."""
        bundle = self.folder.parent
        shared = path.parent == bundle / "textures" and path.suffix == ".png"
        return shared and (bundle / "manifest.json").is_file()

    def uri(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(uri.partition(",")[2], validate=True)
        return self.file(unquote(uri))
