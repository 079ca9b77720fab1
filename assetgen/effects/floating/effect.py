"""A layer that carries a mesh on the waves of the water that it lies on."""

from typing import Annotated, Self, TypeAlias

from assetgen.core.parameters import param, parameters_of
from assetgen.effects.effect import Effect
from assetgen.effects.water.effect import Water

_Degrees: TypeAlias = Annotated[float, param("", -360, 360)]
_USUAL = Water()


class Floating(Effect, frozen=True, kw_only=True):
    """Each vertex moves as the water under it does, if their controls of one name are equal."""

    wave_count: Annotated[int, param("As the water's", 1, 4)] = _USUAL.wave_count
    wave_amplitude: Annotated[float, param("Likewise", 0, 5, "m")] = _USUAL.wave_amplitude
    wave_frequency: Annotated[float, param("Likewise", 0.005, 5, "per m")] = _USUAL.wave_frequency
    wave_speed: Annotated[float, param("Likewise", 0, 30, "rad/s")] = _USUAL.wave_speed
    wave_steepness: Annotated[float, param("Likewise", 0, 4)] = _USUAL.wave_steepness
    wave_falloff: Annotated[float, param("Likewise", 0.2, 1)] = _USUAL.wave_falloff
    wave_directions: Annotated[
        tuple[_Degrees, _Degrees, _Degrees, _Degrees], param("Likewise", unit="degrees")
    ] = _USUAL.wave_directions

    @classmethod
    def on(cls, water: Water) -> Self:
        """With that water's waves."""
        return cls(**{name: getattr(water, name) for name in parameters_of(cls)})

    def matched(self, water: Water) -> Water:
        """That water with these waves."""
        return water.replace(**{name: getattr(self, name) for name in parameters_of(type(self))})

    def reach(self) -> tuple[float, float, float]:
        return self.matched(_USUAL).reach()
