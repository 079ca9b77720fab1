"""Weather that a whole level shares, apart from its wind."""

from typing import Annotated, ClassVar

from assetgen.core.parameters import Controls, param


class Weather(Controls, frozen=True, kw_only=True):
    """What settles on a whole level."""

    group: ClassVar[str] = "weather"

    cover: Annotated[
        float, param("0 leaves each cover as tuned; 1 spreads it fully, and -1 clears it", -1, 1)
    ] = 0.0
