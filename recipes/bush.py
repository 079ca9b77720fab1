from typing import Annotated

from assetgen import param, variant_of


@variant_of("tree", species="bush")
def bush(
    height: Annotated[float, param("To the top", 0.2, 6, "m")] = 1.3,
    triangles: Annotated[int, param("Most triangles in the GLB", 120, 100_000)] = 2500,
    size: Annotated[int, param("Side of the leaf atlas", 128, 4096, "px")] = 512,
) -> None:
    """A rounded shrub, in blossom in spring."""
