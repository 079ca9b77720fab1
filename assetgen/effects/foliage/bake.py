"""Plain viewers get the tint, but neither the blend at the roots nor light from behind."""

from assetgen.asset import Part
from assetgen.bakes.look import Look
from assetgen.effects import Foliage


def bake(part: Part, foliage: Foliage, look: Look) -> Look:
    texture = look.texture
    is_usual = foliage.alpha_clip == Foliage().alpha_clip
    if is_usual and part.mesh.layered and texture and texture.alpha is not None:
        # From afar a whole spray is one texel of its mean alpha, which a higher clip cuts away.
        mean = float(texture.alpha[::4, ::4].mean()) / texture.peak
        look = look.replace(alpha_clip=round(min(max(0.8 * mean, 0.1), look.alpha_clip), 2))
    return look.tinted(foliage.tint)
