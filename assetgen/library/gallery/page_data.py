"""A library's index as the gallery's script reads it, with what assets have in common held once."""

from typing import TypeAlias

import msgspec

from assetgen.library.index import Entry, File, Index

# The thumbnail, preview and loop, then the files. Each path is split at the asset's name.
_Layout: TypeAlias = tuple[tuple[str, ...] | None, ...]


def page_data(title: str, index: Index, sheets: list[str]) -> bytes:
    defaults: dict[bytes, int] = {}
    layouts: dict[_Layout, int] = {}

    def row(entry: Entry) -> msgspec.Raw:
        files = entry.files or _files_named_by(entry)
        paths = (entry.thumbnail, entry.preview, entry.loop, *(file.path for file in files))
        layout = tuple(tuple(path.split(entry.name)) if path else None for path in paths)
        fields = {
            "name": entry.name,
            "recipe": entry.recipe,
            "seed": entry.seed,
            "parameters": entry.parameters,
            "triangles": entry.triangles,
            "instances": entry.instances,
            "command": entry.command,
            "size": entry.size,
            "defaults": defaults.setdefault(bytes(entry.defaults), len(defaults)),
            "layout": layouts.setdefault(layout, len(layouts)),
            "files": [(file.size, file.triangles, file.width, file.height) for file in files],
        }
        return msgspec.Raw(msgspec.json.encode(fields))

    assets = [row(entry) for entry in index.assets]
    shared = {"defaults": [msgspec.Raw(text) for text in defaults], "layouts": list(layouts)}
    name = title.encode(errors="replace").decode()
    return msgspec.json.encode({"title": name, "assets": assets, "sheets": sheets, **shared})


def _files_named_by(entry: Entry) -> tuple[File, ...]:
    """The model and texture of an entry that was stored without its `files`."""
    paths = filter(None, (entry.model, entry.texture))
    return tuple(File(path.removeprefix(f"{entry.name}/"), size=0) for path in paths)
