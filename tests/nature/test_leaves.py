from typing import get_args

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from assetgen import AssetgenError, Random, Texture, textures
from assetgen.authoring import project
from assetgen.core.colours import srgb

SPECIES, SEASONS = list(project.SPECIES.all()), get_args(textures.Season)


def cells(species, season="summer", size=256, seed=0, colour=None):
    pixels = textures.leaves(Random(seed), species, season, size, colour).pixels
    half = size // 2
    ends = slice(half), slice(-half, None)
    return np.stack([pixels[rows, columns] for rows in ends for columns in ends])


def shown(pixels):
    return pixels[pixels[..., 3] > 127][:, :3] / 255


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(SPECIES), st.sampled_from(SEASONS), st.integers(32, 300), st.integers(0, 99))
def test_sprays_are_rooted_at_the_bottom_centre_and_clear_of_other_edges(
    species, season, size, seed
):
    sprays = cells(species, season, size, seed)
    alpha, middle = sprays[..., 3], size // 4
    assert not alpha[:, 0].any()
    assert not alpha[:, :, [0, -1]].any()
    assert not np.delete(
        alpha[:, -1], slice(middle - 2 - size // 32, middle + 2 + size // 32), 1
    ).any()
    assert (alpha[:, -3:, middle - 1 : middle + 2].max(axis=(1, 2)) > 100).all()
    assert sprays[..., :3].max(axis=-1).min() > 30, "black would bleed into the mipmaps"


@pytest.mark.parametrize("species", SPECIES)
def test_summer_sprays_are_full_green_and_all_different(species):
    sprays = cells(species)
    assert ((sprays[..., 3] > 127).mean(axis=(1, 2)) > 0.25).all()
    assert shown(sprays).mean(axis=0).argmax() == 1
    assert len({spray.tobytes() for spray in (*sprays, *cells(species, seed=1))}) == 8
    assert np.array_equal(sprays, cells(species))


@pytest.mark.parametrize("species", ["oak", "birch", "willow", "bush"])
def test_deciduous_leaves_follow_the_year(species):
    spring, summer, autumn, winter = (shown(cells(species, season)) for season in SEASONS)
    assert spring.mean() > summer.mean() + 0.03
    assert autumn[:, 0].mean() > autumn[:, 1].mean()
    assert len(winter) < 0.65 * len(summer)


def test_snow_lies_on_needles_and_blossom_on_bushes():
    def pale(species, season):
        return (shown(cells(species, season)).min(axis=1) > 0.6).mean()

    assert 0.25 < pale("pine", "winter") < 0.75
    assert pale("bush", "spring") > 0.05
    assert pale("pine", "summer") == pale("bush", "summer") == 0


@pytest.mark.parametrize("season", ["summer", "autumn"])
def test_a_given_colour_is_the_typical_one(season):
    typical = np.median(shown(cells("oak", season, colour="#8050c0")), axis=0)
    assert typical == pytest.approx(srgb("#8050c0")[:3], abs=0.12)


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"species": "elm"}, "elm"),
        ({"season": "fall"}, "fall"),
        ({"size": 8}, "32 to 4096"),
        ({"colour": "green"}, "not a colour"),
    ],
)
def test_bad_input_is_named(wrong, named):
    with pytest.raises(AssetgenError, match=named):
        textures.leaves(Random(), **wrong)


def arrow():
    """A leaf that is blue at its stalk and red at its tip, in a wide, empty border."""
    pixels = np.zeros((200, 300, 4), np.uint8)
    pixels[40:100, 20:60], pixels[100:160, 20:60] = (255, 0, 0, 255), (0, 0, 255, 255)
    return Texture(pixels)


@pytest.mark.parametrize("species", ["oak", "maple", "spruce", "willow"])
def test_a_picture_of_one_leaf_makes_sprays_of_many_with_their_stalks_inward(species):
    from scipy.ndimage import label

    cell = textures.leaves(Random(), species, size=512, image=arrow()).pixels[:256, :256]
    assert not cell[0, :, 3].any() and not cell[:, [0, -1], 3].any()
    tips, stalks = (
        (cell[..., each] > 140) & (cell[..., 1] < 20) & (cell[..., 3] > 127) for each in (0, 2)
    )
    assert label(tips)[1] > 5
    assert np.nonzero(tips)[0].min() < np.nonzero(stalks)[0].min()


def test_a_picture_takes_the_seasons_colours():
    autumn = textures.leaves(Random(), "birch", "autumn", 128, image=arrow()).pixels
    red, green, blue = shown(autumn).mean(axis=0)
    assert red > green > 2 * blue


@pytest.mark.parametrize(("alpha", "cause"), [(255, "transparent background"), (0, "wholly")])
def test_a_picture_that_is_no_cut_out_is_refused(alpha, cause):
    with pytest.raises(AssetgenError, match=cause):
        textures.leaves(Random(), image=Texture(np.full((8, 8, 4), alpha, np.uint8)))
