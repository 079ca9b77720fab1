"""Plain viewers get crossed cards: the quad at rest, and in a skin its back and the others."""

import numpy as np

from assetgen.asset import Part, Texture
from assetgen.bakes.look import Look
from assetgen.bakes.views import Framing, card
from assetgen.effects import Impostor
from assetgen.effects.impostor.effect import VIEWS
from assetgen.meshes.edit import merge

# The column and row of the pictures from -Z, +X and -X.
_OTHER_SIDES = ((0, VIEWS - 1), (VIEWS - 1, VIEWS - 1), (0, 0))


def bake(part: Part, impostor: Impostor, look: Look) -> Look:
    look = look.tinted(impostor.tint)
    if not (look.skin_size and look.texture):
        return look
    framing = Framing(impostor.centre, impostor.extent, impostor.squareness, impostor.cell)
    pixels, count = look.texture.pixels, len(_OTHER_SIDES)
    height, width = (max(side // VIEWS, 1) for side in pixels.shape[:2])
    pictures = [pixels[y * height :, x * width :][:height, :width] for x, y in _OTHER_SIDES]
    if not all(each.size for each in pictures):
        return look
    cards = [card(framing, cell) for cell in _OTHER_SIDES]
    mesh = merge(
        *(
            each.replace(uvs=(each.uvs * VIEWS - cell + (place, 0)) / (count, 1))
            for place, (each, cell) in enumerate(zip(cards, _OTHER_SIDES, strict=True))
        )
    )
    # Viewers flip the normal on a double-sided back face, which would turn it black.
    look = look.replace(double_sided=False)
    return look.replace(skins=(look.replace(mesh=mesh, texture=Texture(np.hstack(pictures))),))
