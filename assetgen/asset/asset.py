"""An asset: meshes with their materials, loose textures, and the wind they were tuned in."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from assetgen.asset.mesh import Mesh
from assetgen.asset.texture import Texture
from assetgen.effects import Plain, SceneWind, Surface, Wind
from assetgen.errors import AssetgenError
from assetgen.limits import require_vertices
from assetgen.parameters import Controls


@dataclass(frozen=True, eq=False)
class Material:
    surface: Surface = field(default_factory=Plain)
    texture: Texture | None = None
    wind: Wind | None = None

    def __post_init__(self) -> None:
        _expect("A material's surface", self.surface, Surface, "Plain() or Foliage()")
        _expect("A material's texture", self.texture, Texture | None, "a Texture")
        _expect("A material's wind", self.wind, Wind | None, "Wind()")

    @property
    def effects(self) -> tuple[Controls, ...]:
        return (self.surface, self.wind) if self.wind else (self.surface,)


@dataclass(frozen=True, eq=False)
class Part:
    mesh: Mesh
    material: Material = field(default_factory=Material)

    def __post_init__(self) -> None:
        _expect("A part's mesh", self.mesh, Mesh, "a Mesh")
        _expect("A part's material", self.material, Material, "a Material")
        if self.material.wind and self.mesh.sway is None:
            raise AssetgenError(
                "The material has wind but the mesh has no weights. "
                "Give it some with geometry.sway_by_height(mesh)."
            )


@dataclass(eq=False, init=False)
class Asset:
    """`Asset(part)` is a model; `Asset(texture)` is a texture recipe's result."""

    parts: tuple[Part, ...]
    loose_textures: tuple[Texture, ...]
    """Written beside the model without being used by it."""
    wind: SceneWind

    def __init__(self, *contents: Part | Texture, wind: SceneWind | None = None) -> None:
        if not contents:
            raise AssetgenError("An Asset needs at least one Part or Texture.")
        for item in contents:
            _expect("Each thing in an Asset", item, Part | Texture, "a Part or a Texture")
        _expect("An asset's wind", wind, SceneWind | None, "SceneWind()")
        self.parts = tuple(item for item in contents if isinstance(item, Part))
        self.loose_textures = tuple(item for item in contents if isinstance(item, Texture))
        self.wind = wind or SceneWind()
        require_vertices(sum(len(part.mesh.positions) for part in self.parts))

    @property
    def materials(self) -> list[Material]:
        return list(dict.fromkeys(part.material for part in self.parts))

    @property
    def textures(self) -> list[Texture]:
        """Every texture once, the main one first."""
        worn: Iterable[Texture] = filter(None, (material.texture for material in self.materials))
        return list(dict.fromkeys([*worn, *self.loose_textures]))

    @property
    def wind_map(self) -> Texture | None:
        """The asset's own gust map, which takes the place of the default one."""
        return next((texture for texture in self.loose_textures if texture.use == "wind"), None)

    @property
    def moves(self) -> bool:
        return self.wind_map is not None or any(material.wind for material in self.materials)

    @property
    def effects(self) -> list[Controls]:
        effects = [effect for material in self.materials for effect in material.effects]
        return [*effects, self.wind] if self.moves else effects


def _expect(what: str, value: object, kind: object, wanted: str) -> None:
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise AssetgenError(f"{what} must be {wanted}, not {type(value).__name__}.")
