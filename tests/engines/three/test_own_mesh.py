import shutil

import pytest

from assetgen import load_bundle
from tests.bundle.supplied.models import HALF, built, model, ribbon
from tests.engines.three.pair import overlap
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
