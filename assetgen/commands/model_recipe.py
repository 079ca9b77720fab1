"""The recipe that stands for a model file or a saved bundle in a mix."""

from pathlib import Path
from typing import Annotated, Literal

import numpy as np

from assetgen.asset import Asset, Part
from assetgen.authoring.recipe import recipe
from assetgen.bakes.lods import with_lods
from assetgen.bundle.load import load_bundle
from assetgen.commands.own_model import bundle_of
from assetgen.core.errors import AssetgenError
from assetgen.core.parameters import param
from assetgen.formats.models.loading import load_model


@recipe
def model(
    file: str = "",
    scale: Annotated[float, param("Metres in one of the file's units", 1e-6, 1e6)] = 1.0,
    up: Annotated[Literal["y", "z"] | None, param("The file's up axis")] = None,
    hanging: Annotated[str, param("A material or node that hangs")] = "",
    still: Annotated[str, param("A material or node that must not move")] = "",
    sway: Annotated[bool, param("Find its plants, and give them wind")] = True,
    lods: Annotated[bool, param("Make LODs and an impostor if it has none")] = True,
) -> Asset:
    """A model of the user's own."""
    if folder := bundle_of(Path(file)):
        if (scale, up, hanging, still, sway) != (1, None, "", "", True):
            raise AssetgenError(f"{folder} is built already, so only its controls can change.")
        asset = load_bundle(folder)
    else:
        asset = _over_origin(
            load_model(
                file, wind=sway, hanging=hanging or (), still=still or (), up=up, scale=scale
            )
        )
    return with_lods(asset) if lods and asset.parts and not asset.scatters else asset


def _over_origin(asset: Asset) -> Asset:
    """A model that was exported from its place in a level is brought back to stand on its foot."""
    points = np.concatenate([part.mesh.positions for part in asset.parts])
    low, high = points.min(axis=0), points.max(axis=0)
    slack = 0.1 * (high - low).max()
    if (low < slack).all() and (high > -slack).all():
        return asset
    foot = points[points[:, 1] <= low[1] + 0.2 * slack].mean(axis=0)
    foot[1] = low[1]

    def moved(level: tuple[Part, ...]) -> list[Part]:
        return [p.replace(mesh=p.mesh.replace(positions=p.mesh.positions - foot)) for p in level]

    hull = asset.collider and asset.collider.replace(positions=asset.collider.positions - foot)
    return asset.replace(parts=moved(asset.parts), lods=[*map(moved, asset.lods)], collider=hull)
