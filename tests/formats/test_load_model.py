import numpy as np
import pytest
from PIL import Image

import assetgen as ag
from assetgen.viewer.session import Session
from tests.bundle.supplied.models import model, ribbon, saved


def garden():
    stalk, post = ribbon((0, 0), (0, 1)), ribbon((2, 0), (2, 1))
    return saved(model(Reed_LOD0=stalk, Post=post, Reed_LOD1=ribbon((0, 0), (0, 1), steps=1)))


def test_parts_have_their_nodes_names_and_lods():
    asset = ag.load_model(garden(), scale=2)
    assert [[part.name for part in level] for level in (asset.parts, *asset.lods)] == [
        ["Reed", "Post"],
        ["Reed"],
    ]
    assert asset.parts[1].mesh.positions.max(axis=0)[:2] == pytest.approx([4, 2])
    assert not asset.feels_wind


def test_with_wind_what_is_still_has_none():
    reed, post = ag.load_model(garden(), wind=True, still="post").parts
    assert reed.material.wind and reed.mesh.sway.weight.max() == pytest.approx(0.9)
    assert post.material.wind is None


def test_the_viewer_opens_a_model_and_exports_it_through_windmap():
    session = Session(garden(), None, {})
    assert len(session.asset.parts) == 2
    assert session.build_words("out") == ["windmap", "plant.glb", "--out", "out"]


@pytest.mark.slow
def test_render_takes_a_model_file():
    glb = model(Wall=ribbon((0, 0), (0, 0.05)))
    glb.document["materials"][0] |= {
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]},
        "doubleSided": True,
    }
    pixels = np.asarray(Image.open(ag.render(saved(glb), "a.png", size=(64, 64)))).astype(int)
    assert (pixels[..., 0] > 2 * pixels[..., 1]).sum() > 20
