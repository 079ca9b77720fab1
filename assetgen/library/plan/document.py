"""A library's TOML file as it is written, which takes no heavy import to read."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from assetgen.authoring.folders import STOCK
from assetgen.core.errors import AssetgenError
from assetgen.core.paths import typed_path

LibraryLike: TypeAlias = Mapping[str, Any] | Path | str


class Document(NamedTuple):
    table: Mapping[str, Any]
    file: Path | None

    @property
    def least_assets(self) -> int:
        """How many it lists at least, if it turns out to be valid."""
        with suppress(AttributeError, LookupError, TypeError, ValueError, OverflowError):
            return sum(int(entry.get("count", 1)) for entry in self.table["assets"])
        return 0


def read_document(library: LibraryLike) -> Document:
    if isinstance(library, Mapping):
        return Document(library, None)
    file = typed_path(library)
    stock = STOCK / f"{str(library).removesuffix('.toml')}.toml"
    if not file.is_file():
        if str(library) != file.name or not stock.is_file():
            raise AssetgenError(f"There is no library file {file}. The stock one is `starter`.")
        file = stock
    return Document(_parsed(file), file)


def _parsed(file: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(file.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise AssetgenError(f"{file} is not UTF-8, which TOML must be. Save it as that.") from error
    except (ValueError, RecursionError) as error:
        raise AssetgenError(f"{file} is not valid TOML: {error}.") from error
