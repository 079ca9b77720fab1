import shutil

import numpy as np
import pytest

from assetgen import Mesh, load_bundle
from assetgen.formats.png import encode_png
from tests.bundle.supplied.models import HALF, attributes, built, model, ribbon
from tests.engines.three.pair import colour_gap, overlap
from tests.engines.three.test_matches_preview import LARGE, unbent

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("hanging", [(), "vine"])
def test_a_model_in_nested_nodes_moves_as_in_the_preview(pair, hanging):
    glb = model(wood=ribbon((0, 0), (0, 3), (2, 3)), vine=ribbon((2, 3), (2, 1)))
    for material in glb.document["materials"]:
        material["doubleSided"] = True
    root = {"children": [0, 1], "rotation": [HALF, 0, 0, HALF], "scale": [1, 1, 8]}
    glb.document["scenes"][0]["nodes"] = [glb.add("nodes", root)]
    gale = {"wind.lean": 0.7, "wind.max_bend": 1} | ({"wind.trunk_sway": 1} if hanging else {})
    folder = built(glb, up="z", hanging=hanging, engines="three", settings=gale).folder
    both = pair(load_bundle(folder))
    shutil.rmtree(both.folder)
    shutil.copytree(folder, both.folder)
    drawn = both.three(size=LARGE)
    assert overlap(drawn, both.preview(size=LARGE)) >= 0.95
    assert overlap(drawn, both.preview(unbent(both.asset), size=LARGE)) < 0.8


def _leaf():
    """A square whose texture is opaque green on its right half alone."""
    corners = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]], float)
    glb = model(leaf=Mesh(corners, np.array([[0, 1, 2], [2, 1, 3]]), uvs=corners[:, :2]))
    pixels = np.full((8, 8, 4), (60, 200, 90, 255), np.uint8)
    pixels[:, :4, 3] = 0
    image = glb.add("images", {"bufferView": glb.view(encode_png(pixels)), "mimeType": "image/png"})
    texture = {"index": glb.add("textures", {"source": image})}
    glb.document["materials"][0] |= {
        "alphaMode": "MASK",
        "pbrMetallicRoughness": {"baseColorTexture": texture},
    }
    return glb


def stored_oddly():
    """The leaf as a tinted strip with no normals, whose texture reads a transformed UV set."""
    glb = _leaf()
    own, (primitive,) = attributes(glb), glb.document["meshes"][0]["primitives"]
    del own["NORMAL"], primitive["indices"]
    primitive["mode"] = 5
    own["COLOR_0"] = glb.accessor(np.float32([[1, 0.2, 1, 1]] * 4))
    own["TEXCOORD_0"] = glb.accessor(np.float32([[0, 0], [1, 0], [0, 1], [1, 1]]) / 50)
    moved = {"scale": [50, 50], "rotation": 0.4, "offset": [0.1, 0]}
    texture = glb.document["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
    texture["extensions"] = {"KHR_texture_transform": moved}
    glb.document["extensionsUsed"] = ["KHR_texture_transform"]
    return glb


def test_a_model_is_drawn_however_its_maker_stored_it(pair):
    folder = built(stored_oddly(), engines="three").folder
    both = pair(load_bundle(folder))
    shutil.rmtree(both.folder)
    shutil.copytree(folder, both.folder)
    drawn, expected = both.three(mode="shaded"), both.preview(mode="shaded")
    assert overlap(drawn, expected) >= 0.95
    assert colour_gap(drawn, expected) < 8
