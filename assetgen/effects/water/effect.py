"""Water: depth colour, refraction, foam, caustics, reflection, glints, waves and flow."""

from typing import Annotated, ClassVar, Self, TypeAlias

from assetgen.core.colours import hex_of_srgb, srgb
from assetgen.core.parameters import Colour, param
from assetgen.effects.effect import Effect, Slot, Traits

_Degrees: TypeAlias = Annotated[float, param("", -360, 360)]


class Water(Effect, frozen=True, kw_only=True):
    """The material's normal map is the ripples. All maps are laid in world space."""

    # It reads `flow` without listing it, so that still water is spared two UV sets.
    traits = Traits(
        lighting="water",
        two_sided=True,
        casts_shadows=False,
        reads_scene=True,
        modes=("depth_fade", "foam", "reflection"),
    )
    slots: ClassVar = {
        "foam": Slot((0.5, 0.5, 0.5)),
        "caustics": Slot((0.0, 0.0, 0.0)),
        "flow_index": Slot((0.0, 0.0, 0.0)),
        "flow_map": Slot(),
    }

    shallow_colour: Annotated[Colour, param("At the shore; alpha hides the bed")] = "#00d2d896"
    deep_colour: Annotated[Colour, param("From depth_distance on, with alpha")] = "#0068acff"
    depth_distance: Annotated[
        float, param("Water to look through for the deep colour", 0.01, 200, "m")
    ] = 6.5
    smoothness: Annotated[float, param("Reflection and glints; 0 has neither", 0, 1)] = 0.85
    reflection: Annotated[
        float,
        param("How clearly it mirrors the scene; 0 mirrors only the sky, and is faster", 0, 1),
    ] = 1.0

    normal_strength: Annotated[float, param("Steepness of ripples in deep water", 0, 4)] = 0.9
    refraction_strength: Annotated[float, param("How far ripples shift the bed", 0, 4)] = 0.4
    refraction_scale: Annotated[float, param("Side of one tile of ripples", 0.05, 500, "m")] = 4.0
    refraction_speed: Annotated[float, param("How fast ripples drift", 0, 20, "m/s")] = 0.4
    wake_strength: Annotated[float, param("Steepness of ripples round interactors", 0, 4)] = 1.0

    foam_colour: Annotated[Colour, param("Colour of foam, with alpha")] = "#fffffff2"
    foam_amount: Annotated[float, param("Water to look through for no foam", 0, 20, "m")] = 0.55
    foam_cutoff: Annotated[float, param("Higher thins the foam out sooner", 0, 10)] = 1.25
    foam_scale: Annotated[float, param("Side of one tile of foam", 0.05, 500, "m")] = 2.5
    foam_speed: Annotated[float, param("How fast foam drifts", 0, 20, "m/s")] = 0.15

    caustics_strength: Annotated[float, param("Light that caustics add to the bed", 0, 8)] = 4.0
    caustics_scale: Annotated[float, param("Side of one tile of caustics", 0.05, 500, "m")] = 3.0
    caustics_speed: Annotated[float, param("How fast caustics drift", 0, 20, "m/s")] = 0.2

    wave_count: Annotated[int, param("Waves that are added up", 1, 4)] = 4
    wave_amplitude: Annotated[float, param("Rise of the first wave", 0, 5, "m")] = 0.055
    wave_frequency: Annotated[float, param("Crests of the first wave", 0.005, 5, "per m")] = 0.18
    wave_speed: Annotated[float, param("How fast the first wave cycles", 0, 30, "rad/s")] = 1.4
    wave_steepness: Annotated[
        float, param("Sideways swing over rise: 0 is a sine, 1 a Gerstner wave", 0, 4)
    ] = 1.5
    wave_falloff: Annotated[
        float, param("Each wave's length and rise beside the last one's", 0.2, 1)
    ] = 0.68
    wave_directions: Annotated[
        tuple[_Degrees, _Degrees, _Degrees, _Degrees],
        param("Where each wave comes from: 0 is +X, 90 is -Z", unit="degrees"),
    ] = (55.0, 100.0, 15.0, 130.0)

    @classmethod
    def of_colour(cls, deep: str) -> Self:
        """With shallows to match: lighter, greener and half clear."""
        shallow = 1 - (1 - srgb(deep)[:3]) ** (2.0, 2.9, 1.5)
        return cls(deep_colour=deep, shallow_colour=f"{hex_of_srgb(shallow)}70")

    @classmethod
    def calm(cls, deep: str, depth: float = 2.0) -> Self:
        """A lake or stream: clear at its edge, dark from `depth` metres, and a good mirror."""
        shallow = srgb(deep)[:3] ** (0.75, 0.8, 1.15)
        return cls(
            deep_colour=deep,
            shallow_colour=f"{hex_of_srgb(shallow)}68",
            depth_distance=1.5 * depth,
            smoothness=0.94,
            normal_strength=0.4,
            refraction_strength=0.25,
            refraction_scale=3,
            refraction_speed=0.15,
            foam_amount=0.15,
            foam_cutoff=2,
            caustics_strength=1.5,
            caustics_scale=2,
            wave_amplitude=0.008,
        )

    def reach(self) -> tuple[float, float, float]:
        """As far as a crest goes where all the waves meet."""
        rise = self.wave_amplitude * sum(self.wave_falloff**n for n in range(self.wave_count))
        return rise * self.wave_steepness, rise, rise * self.wave_steepness
