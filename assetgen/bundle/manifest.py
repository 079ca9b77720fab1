"""`manifest.json`: what a bundle holds and how it was made."""

import hashlib
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec

from assetgen.asset import Light, Shot, Use
from assetgen.asset.texture import HeightCopy
from assetgen.bundle.storage.retries import patiently
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import param
from assetgen.effects import Push, SceneWind, Weather
from assetgen.effects.declaration import Declaration, Name
from assetgen.formats import godot_uids
from assetgen.formats.contents import Contents, pieces_of

FILE = "manifest.json"
FORMAT = 2
DRESS = "dress"
POOL = "library_textures"
"""The folder beside the bundles of a compact library, which holds each of their images once."""

WindmapSet: TypeAlias = Annotated[
    Literal[1, 2], param("UV set of the windmap; 2 leaves set 1 free for lightmaps")
]
# Any character but controls and ASCII's punctuation, since \w leaves out combining marks.
_IN_NAME = r"[^\x00-\x1f!-,/:-@\[-^`{|}\x7f-\xa0\u2028\u2029]"
# Stale files are deleted by these paths, so none may lead out of the bundle.
_INSIDE = rf"^\w{_IN_NAME}*(/\w{_IN_NAME}*)*(/\.gdignore)?\Z"
_POOLED = rf"^\.\./{POOL}/\w+\.(png|webp)\Z"
Inside: TypeAlias = Annotated[str, msgspec.Meta(pattern=_INSIDE)]
Pooled: TypeAlias = Annotated[str, msgspec.Meta(pattern=_POOLED)]
ImageFile: TypeAlias = Annotated[str, msgspec.Meta(pattern=f"{_INSIDE}|{_POOLED}")]
Point: TypeAlias = tuple[float, float, float]

_TEXT_SUFFIXES = (
    *(".glsl", ".hlsl", ".js", ".mjs", ".html", ".json"),
    *(".gd", ".gdshader", ".gdshaderinc", ".tscn", ".tres", ".import"),
    *(".cs", ".shader", ".asmdef", ".meta"),
)


class Origin(msgspec.Struct, kw_only=True):
    recipe: str
    seed: int
    parameters: dict[str, Any]
    """Every parameter of the recipe."""
    effects: dict[str, Any]
    """Only the effect controls and palette colours that the user set."""
    inputs: dict[str, str] = {}
    """SHA-256 of each file that a setting names. The setting itself keeps only the file's name."""


def is_dressing(origin: Origin) -> bool:
    return origin.recipe == DRESS and "level_path" in origin.parameters


def level_bundle(planting: str) -> str:
    """The name of the bundle beside a planting that holds its level, if there is one."""
    return f"{planting}_level"


class TextureEntry(msgspec.Struct, kw_only=True):
    file: ImageFile
    use: Use
    colour_space: Literal["srgb", "linear"]
    tiles: bool
    width: int
    height: int
    bits: int
    green: Literal["up", "down"] | None
    """Null unless it is a normal map."""
    imported: bool
    """Made from a user's image."""
    baked: bool
    """Made for plain viewers; our shaders do not read it."""
    copy: HeightCopy | None = None
    """A height map that is also saved in that format, under the same stem."""
    channels: Annotated[int, msgspec.Meta(ge=1, le=4)] | None = None
    """Only for a WebP file, which does not tell."""


class MeshFile(msgspec.Struct, kw_only=True):
    file: Inside
    triangles: int
    vertices: int


class Model(MeshFile, kw_only=True):
    windmap_set: WindmapSet
    parts: list[str]
    """The nodes of named parts."""
    materials: dict[str, str] = {}
    """The key of each material in the file, by its name. Equal keys mean equal materials."""
    bounds: tuple[Point, Point]
    """Includes the sway."""
    rest_bounds: tuple[Point, Point]
    supplied: bool = False
    """The user's own document with wind data added, and with all its LODs."""
    animated: bool = False
    """It also holds the wind as a glTF animation."""


class ScatterEntry(msgspec.Struct, kw_only=True):
    name: str
    file: Inside
    """The transforms file."""
    instances: int
    chunks: int
    bounds: tuple[Point, Point]
    """Includes the sway."""
    levels: Annotated[list[Model], msgspec.Meta(min_length=1)]
    """The prototype, from LOD 0 on."""
    collider: MeshFile | None = None
    """The prototype's."""


class Manifest(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    tool_version: str
    name: str
    origin: Origin
    model: Model | None
    lods: list[Model]
    scatters: list[ScatterEntry] = []
    collider: MeshFile | None
    textures: dict[str, TextureEntry]
    wind: SceneWind | None
    wind_map: ImageFile | None
    push: Push | None = None
    weather: Weather | None = None
    shot: Shot | None = None
    light: Light | None = None
    effects: dict[Name, Declaration] = {}
    """The user's own, whose GLSL is in `shaders/effects`."""
    engines: list[str] = []
    compact: bool = False
    """Cut down to what its engines read."""
    engine_only: bool = False
    """Its meshes and copies are only in an engine's own files, and not in those that it names."""
    pooled: dict[Pooled, str] = {}
    """SHA-256 of each image that it shares with the other bundles of a compact library."""
    files: dict[Inside, str]
    """SHA-256 of every other file of the bundle."""

    def __post_init__(self) -> None:
        named = [entry.file for entry in self.textures.values()]
        named += [] if self.engine_only else self.geometry_files
        for name in filter(None, [*named, self.wind_map]):
            if name not in self.files and name not in self.pooled:
                raise ValueError(f"{name} has no hash")
        if not self.model and all(entry.baked for entry in self.textures.values()):
            raise ValueError("it names no model and no texture")
        if (self.lods or self.scatters or self.collider) and not self.model:
            raise ValueError("it names LODs, scatters or a collider, but no model")

    @property
    def hashes(self) -> dict[str, str]:
        """Of every file that it needs."""
        return self.files | self.pooled

    @property
    def models(self) -> list[Model]:
        """The main one, then its LODs."""
        return [self.model, *self.lods] if self.model else []

    @property
    def prototypes(self) -> list[Model]:
        """Every level of each of its scatters."""
        return [level for scatter in self.scatters for level in scatter.levels]

    @property
    def colliders(self) -> list[MeshFile]:
        """Its own, then those of its scatters."""
        return [*filter(None, [self.collider, *(each.collider for each in self.scatters)])]

    @property
    def geometry_files(self) -> list[str]:
        """Its GLBs and transforms files."""
        meshes = (*self.models, *self.prototypes, *self.colliders)
        return [each.file for each in meshes] + [each.file for each in self.scatters]

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


class _Versioned(msgspec.Struct):
    format: int
    tool_version: str


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE
    if not path.is_file():
        raise AssetgenError(f"{folder} is not a bundle: it has no {FILE}.")
    try:
        text = path.read_text("utf-8-sig")
        version = msgspec.json.decode(text, type=_Versioned)
        # The fields that format 1 lacks have defaults, and its GLBs are migrated as they are read.
        if 1 <= version.format <= FORMAT:
            return msgspec.json.decode(text, type=Manifest)
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError, AssetgenError) as error:
        raise AssetgenError(f"{path} is damaged or is not assetgen's: {error}") from error
    raise AssetgenError(
        f"{path} has format {version.format}, from assetgen {version.tool_version}; "
        f"this version reads formats 1 to {FORMAT}. Upgrade assetgen."
    )


def digest(name: str, data: Contents) -> str:
    """A file's hash. Version control rewrites line endings in text, and that is not an edit."""
    if name.endswith(_TEXT_SUFFIXES):
        data = b"".join(pieces_of(data)).removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
        if name.endswith(godot_uids.SUFFIXES):
            data = godot_uids.without_uids(data)
    hashed = hashlib.sha256()
    for piece in pieces_of(data):
        hashed.update(piece)
    return hashed.hexdigest()


def digest_on_disk(folder: Path, name: str) -> str | None:
    if not (folder / name).is_file():
        return None
    with patiently(folder / name, (folder / name).open, "rb") as file:
        return digest(name, lambda: iter(lambda: file.read(1 << 20), b""))
