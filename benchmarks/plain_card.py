"""The peer for `grass_card`: the same bundle from a plain Pillow + scipy + trimesh script.

It does the same job at the same quality: shaded blades antialiased by 4x supersampling, colour
bled under transparent pixels, a mask, trimmed crossed planes with a windmap, a GLB and a manifest.
Geometry is vectorised, each image is encoded once, and only what is needed is imported.

    python benchmarks/plain_card.py OUT [SIZE] [STRANDS] [SEED]
"""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np
import trimesh
from PIL import Image, ImageDraw
from scipy.ndimage import distance_transform_edt

SUPERSAMPLE = 4
STEPS = 32
ROOT, TIP = np.array([52, 96, 32]), np.array([178, 208, 84])


def paint(rng, size, strands):
    t = np.linspace(0, 1, STEPS + 1)
    root = rng.uniform(-0.2, 0.2, (strands, 1))
    angle = root * 1.6 + rng.normal(0, 0.5, (strands, 1)) * t**2
    step = rng.uniform(0.4, 1, (strands, 1)) / STEPS
    x = root + np.cumsum(np.sin(angle) * step, axis=1)
    y = np.cumsum(np.cos(angle) * step, axis=1)
    spine = np.stack([0.5 + 0.47 * x / np.abs(x).max(), 1.04 - y / y.max()], axis=-1)
    half = rng.uniform(0.007, 0.014, (strands, 1)) * (1 - t**2.5)
    side = np.stack([np.cos(angle), np.sin(angle)], axis=-1) * half[..., None]
    lines = np.stack([spine - side, spine, spine + side], axis=1) * size * SUPERSAMPLE
    # A quad for each half of each step, so that blades get a gradient and a fold.
    quads = np.concatenate(
        [lines[:, :2, :-1], lines[:, 1:, :-1], lines[:, 1:, 1:], lines[:, :2, 1:]], axis=-1
    )
    shade = np.linspace(0.7, 1, strands)[:, None, None, None] * np.array([0.85, 1])[:, None, None]
    colours = (shade * (ROOT + (TIP - ROOT) * t[:-1, None])).astype(int)

    image = Image.new("RGBa", (size * SUPERSAMPLE,) * 2)
    draw = ImageDraw.Draw(image)
    for quad, colour in zip(
        quads.reshape(-1, 8).tolist(), colours.reshape(-1, 3).tolist(), strict=True
    ):
        draw.polygon(quad, fill=(*colour, 255))
    return np.array(image.reduce(SUPERSAMPLE).convert("RGBA"))


def bleed(rgba):
    alpha = rgba[..., 3]
    rows, columns = distance_transform_edt(alpha == 0, return_distances=False, return_indices=True)
    bled = rgba.view(np.uint32)[rows, columns].view(np.uint8)
    bled[..., 3] = alpha
    return bled


def cards(alpha, segments=4, width=0.8, height=0.6):
    size = len(alpha)
    filled = np.logical_or.reduceat(alpha[::-1] > 0, np.arange(segments) * size // segments)
    left = np.pad(filled.argmax(axis=1), 1, mode="edge") / size
    right = 1 - np.pad(filled[:, ::-1].argmax(axis=1), 1, mode="edge") / size
    u = np.stack([np.minimum(left[1:], left[:-1]), np.maximum(right[1:], right[:-1])], 1).ravel()
    v = np.linspace(0, 1, segments + 1).repeat(2)
    x, y, zero = (u - 0.5) * width, v * height, np.zeros_like(u)
    positions = np.concatenate([np.stack([x, y, zero], 1), np.stack([zero, y, x], 1)])
    faces = (2 * np.arange(segments)[:, None, None] + [[0, 1, 3], [0, 3, 2]]).reshape(-1, 3)
    weight = np.tile(0.9 * v, 2)
    return (
        positions,
        np.concatenate([faces, faces + len(u)]),
        np.tile(np.stack([u, v], 1), (2, 1)),
        np.stack([weight, 1 - weight], 1).astype(np.float32),
    )


class EncodedPng:
    """Hands trimesh the finished PNG, which it would otherwise encode a second time."""

    format = "PNG"

    def __init__(self, data):
        self.data = data

    def save(self, file, **_):
        file.write(self.data)

    def tobytes(self):
        return self.data


def build(out, size=1024, strands=70, seed=0):
    out = Path(out)
    (out / "textures").mkdir(parents=True, exist_ok=True)
    rgba = bleed(paint(np.random.default_rng(seed), size, strands))
    # Pillow's fastest level, whose files are about the size of ours.
    Image.fromarray(rgba).save(out / "textures/card.png", compress_level=1)
    Image.fromarray(rgba[..., 3]).save(out / "textures/mask.png", compress_level=1)

    positions, faces, uv, windmap = cards(rgba[..., 3])
    material = trimesh.visual.material.PBRMaterial(
        baseColorTexture=EncodedPng((out / "textures/card.png").read_bytes()),
        alphaMode="MASK",
        doubleSided=True,
    )
    mesh = trimesh.Trimesh(
        positions,
        faces,
        vertex_normals=np.tile([0.0, 1.0, 0.0], (len(positions), 1)),
        vertex_attributes={"TEXCOORD_1": windmap},
        visual=trimesh.visual.TextureVisuals(uv=uv, material=material),
        process=False,
    )
    mesh.export(out / "card.glb")

    names = ["card.glb", "textures/card.png", "textures/mask.png"]
    hashes = {name: hashlib.sha256((out / name).read_bytes()).hexdigest() for name in names}
    (out / "manifest.json").write_text(json.dumps({"seed": seed, "files": hashes}))


if __name__ == "__main__":
    build(sys.argv[1], *map(int, sys.argv[2:]))
