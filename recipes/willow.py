from typing import Annotated

from assetgen import param, variant_of


@variant_of("tree", species="willow")
def willow(height: Annotated[float, param("To the top of the crown", 1, 40, "m")] = 9.0) -> None:
    """A weeping willow, whose hanging strands lift in a gust."""
