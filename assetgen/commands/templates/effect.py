from typing import Annotated

import assetgen as ag


class MyEffect(ag.Effect, frozen=True):
    """Glowing bands that climb a surface, and swell it as they pass."""

    # How it is drawn. `reach` keeps the moving mesh from being culled.
    traits = ag.Traits(lighting="solid", reach="swell")

    # Each control is a --set key, a slider, and the uniform u_my_effect_NAME.
    colour: Annotated[ag.Colour, ag.param("Colour of the bands")] = "#ff7a1a"
    glow: Annotated[float, ag.param("Light that the bands give off", 0, 4)] = 0.6
    spacing: Annotated[float, ag.param("Height from one band to the next", 0.05, 10, "m")] = 0.4
    rate: Annotated[float, ag.param("Bands that pass each second", 0, 5)] = 0.5
    swell: Annotated[float, ag.param("How far a band lifts the surface", 0, 0.5, "m")] = 0.05
