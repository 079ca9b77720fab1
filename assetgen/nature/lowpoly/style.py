"""The last step of a recipe that has a `style`."""

from assetgen.asset import Asset
from assetgen.authoring.style import STYLE, Style


def styled(asset: Asset, style: Style) -> Asset:
    """The asset in a style. For `lowpoly`, each face is flat and has the colour that it showed.

    All parts then wear one material, with any snow and any layers that only move vertices. It keeps
    every triangle and cannot turn a cut-out into a solid, so give it shapes that suit the style.
    Scatters, water and spray are left as they are.
    """
    if STYLE.parse(style) == "stylised":
        return asset
    from assetgen.nature.lowpoly.restyling import restyled

    parts, *lods = map(restyled, (asset.parts, *asset.lods))
    return asset.replace(parts=parts, lods=lods)
