"""Unity's Universal Render Pipeline, with glTFast as the importer."""

from pathlib import Path

from assetgen.bundle.pack import Packed
from assetgen.engines.unity.description import described
from assetgen.engines.unity.scripts import generated_scripts
from assetgen.engines.unity.shaders import package_files

# Unity skips a folder whose name ends in ~, so any number of bundles can carry the package into
# one project without declaring a class or a shader twice. The user installs one copy.
PACKAGE = "com.assetgen.urp~"

ACCEPTS: set[str] = set()


def shared_files() -> dict[str, bytes]:
    folder = Path(__file__).parent / "package"
    files = {
        file.relative_to(folder).as_posix(): file.read_text("utf-8")
        for file in sorted(folder.rglob("*"))
        if file.suffix in (".cs", ".hlsl", ".json", ".asmdef")
    }
    files |= {
        f"Shaders/{path}": text for path, text in package_files().items()
    } | generated_scripts()
    return {f"{PACKAGE}/{path}": text.encode() for path, text in files.items()}


def asset_files(packed: Packed, shared_path: str) -> dict[str, bytes]:
    """The installed package is found by name, so `shared_path` plays no part."""
    return described(packed)
