import numpy as np
import pytest

from assetgen import Asset, AssetgenError, Material, Mesh, Part, Random, Texture, Wind

MESH = Mesh(np.eye(3), [(0, 1, 2)])


def test_textures_are_listed_once_with_worn_ones_first():
    worn, loose = Texture(np.eye(2)), Texture(np.eye(2))
    parts = [Part(MESH, Material(texture=worn)) for _ in range(2)]
    assert Asset(loose, *parts, worn).textures == [worn, loose]


def test_a_wind_map_moves_and_a_plain_part_does_not():
    assert Asset(Texture(np.eye(2), "wind")).moves
    assert not Asset(Part(MESH)).moves


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (Asset, "at least one"),
        (lambda: Asset(MESH), "not Mesh"),
        (lambda: Asset(Part(MESH), wind=Wind()), "SceneWind"),
        (lambda: Material(texture=np.eye(2)), "not ndarray"),
        (lambda: Part(MESH, Material(wind=Wind())), "no weights"),
    ],
)
def test_mistakes_are_named(mistake, words):
    with pytest.raises(AssetgenError, match=words):
        mistake()


def test_a_random_stream_depends_on_its_seed_and_names_alone():
    rng = Random(1)
    first = rng.stream("a").random()
    others = [rng.stream("b"), rng.child("a").stream("a"), Random(2).stream("a")]
    assert len({first, *(stream.random() for stream in others)}) == 4
    assert rng.stream("a").random() == Random(np.int64(1)).stream("a").random() == first
