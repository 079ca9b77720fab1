"""A material: a surface, its layers and its wind, with the textures that they read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from assetgen.asset.texture import Texture
from assetgen.core.copying import Replaceable
from assetgen.core.errors import AssetgenError, require_type, unknown
from assetgen.core.limits import require_name
from assetgen.effects import Effect, Plain, Wind
from assetgen.effects.shader import Shader


@dataclass(frozen=True, eq=False)
class Material(Replaceable):
    surface: Effect = field(default_factory=Plain)
    texture: Texture | None = None
    wind: Wind | None = None
    normal_map: Texture | None = None
    maps: Mapping[str, Texture] = field(default_factory=dict)
    """The effects' further textures, by the names in their `slots`."""
    layers: Sequence[Effect] = ()
    """Further effects. Each changes the surface, or moves the vertices, after those before it."""
    name: str = ""
    """What engines and modelling tools call it, such as "bark"."""

    def __post_init__(self) -> None:
        require_type("A material's name", self.name, str, "text")
        if self.name:
            require_name("material", self.name)
        require_type(
            "A material's surface", self.surface, Effect, "one such as Plain() or Foliage()"
        )
        require_type("A material's layers", self.layers, list | tuple, "a list of effects")
        object.__setattr__(self, "layers", tuple(self.layers))
        for layer in self.layers:
            require_type(
                "Each of a material's layers", layer, Effect, "an effect with its controls"
            )
        groups = [effect.group for effect in (self.surface, *self.layers)]
        if Wind.group in groups:
            raise AssetgenError("Wind is no surface or layer. Give it as the material's `wind`.")
        if len(set(groups)) < len(groups):
            raise AssetgenError(f"A material can wear each effect once, not {', '.join(groups)}.")
        require_type("A material's wind", self.wind, Wind | None, "Wind()")
        for texture in (self.texture, self.normal_map, *self.maps.values()):
            require_type("A material's texture", texture, Texture | None, "a Texture")
        if self.normal_map and not self.normal_map.is_normal_map:
            raise AssetgenError(
                f"A material's normal_map must have the use 'normal', not {self.normal_map.use!r}."
            )
        slots = {slot for effect in self.effects for slot in effect.slots}
        for slot in self.maps.keys() - slots:
            raise unknown(f"{self.surface.group} map", slot, slots)

    @property
    def effects(self) -> tuple[Effect, ...]:
        """The surface, the layers, and then the wind."""
        return self.surface, *self.layers, *filter(None, [self.wind])

    @cached_property
    def shader(self) -> Shader:
        return Shader.of(self.effects, self.texture is not None and self.texture.alpha is not None)

    @property
    def casts_shadows(self) -> bool:
        return all(effect.trait("casts_shadows") for effect in self.effects)

    @property
    def alpha_clip(self) -> float:
        """Where a cut-out is cut: at an effect's control of that name, or else at a half."""
        return next((each.alpha_clip for each in self.effects if hasattr(each, "alpha_clip")), 0.5)

    @property
    def samplers(self) -> dict[str, Texture]:
        """Its textures by the names of their uniforms."""
        named = {"u_texture": self.texture, "u_normal_map": self.normal_map}
        for effect in self.effects:
            named |= {f"u_{effect.group}_{slot}": self.maps.get(slot) for slot in effect.slots}
        return {name: texture for name, texture in named.items() if texture}

    @property
    def copies_back_faces(self) -> bool:
        """Viewers flip the normal on a double-sided back face, which turns up normals black.

        So such a mesh is stored single-sided, followed by a copy with its triangles reversed.
        """
        return self.shader.two_sided and not self.surface.trait("flips_back_normals")

    @property
    def textures(self) -> list[Texture]:
        return [each for each in (self.texture, self.normal_map, *self.maps.values()) if each]
