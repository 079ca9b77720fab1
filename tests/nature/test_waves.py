from dataclasses import replace

import numpy as np
import pytest

from assetgen import AssetgenError, Random
from assetgen.images.noise import spectra
from assetgen.nature.water.sea import Sea
from assetgen.nature.water.waves import SEAS
from assetgen.textures import water_maps

OPEN_SEA = Sea(600, 10, 10_000, shortest=0.6, choppiness=0, spread=0.5, strength=1)


def heights(sea, size=256):
    return spectra.drawn(sea.spectrum(Random()), size)


@pytest.mark.parametrize(("wind_speed", "spread"), [(10, 0), (10, 1), (16, 0.5)])
def test_wave_height_and_length_are_those_measured_at_sea(wind_speed, spread):
    sea = replace(OPEN_SEA, wind_speed=wind_speed, spread=spread)
    waves = sea.spectrum(Random())
    # JONSWAP's growth laws, for the significant height and the peak's frequency.
    fetch = 9.81 * sea.fetch / wind_speed**2
    height, hertz = (
        0.0016 * fetch**0.5 * wind_speed**2 / 9.81,
        3.5 * fetch**-0.33 * 9.81 / wind_speed,
    )
    assert 4 * spectra.variance(waves) ** 0.5 == pytest.approx(height, rel=0.25)
    count = np.hypot(*spectra.cycles(waves.shape[1] - 1)).round().astype(int)
    strongest = np.bincount(count.ravel(), np.abs(waves.ravel()) ** 2).argmax()
    assert sea.metres / strongest == pytest.approx(9.81 / (2 * np.pi * hertz**2), rel=0.12)


@pytest.mark.parametrize("direction", [0, 30, 90, 135])
def test_slopes_are_steepest_along_the_wind(direction):
    normals, _ = water_maps(Random(), 256, "ocean", direction=direction)
    slopes = normals.pixels[..., :2].reshape(-1, 2) - 127.5
    right, up = np.linalg.eigh(np.cov(slopes.T))[1][:, -1]
    assert abs((np.degrees(np.arctan2(up, right)) - direction + 90) % 180 - 90) < 5


def test_choppiness_sharpens_crests_and_not_troughs():
    def sharpness(choppiness):
        height = heights(replace(SEAS["ripples"], choppiness=choppiness))
        bend = np.diff(height, 2, axis=1)
        return -np.mean(bend**3) / bend.std() ** 3

    assert abs(sharpness(0)) < 0.2 and sharpness(0.3) > 0.4 and sharpness(0.8) > sharpness(0.3) + 1


def test_a_little_choppiness_changes_little():
    flat, barely = (heights(replace(SEAS["ocean"], choppiness=each)) for each in (0, 1e-3))
    assert np.abs(flat - barely).max() < 0.02 * flat.std()


def test_shortest_adds_ripples_and_keeps_the_waves():
    coarse, fine = (heights(replace(SEAS["calm"], shortest=each)) for each in (0.1, 0.02))
    assert np.corrcoef(coarse.ravel(), fine.ravel())[0, 1] > 0.97
    assert np.diff(fine, 2).std() > 2 * np.diff(coarse, 2).std()


@pytest.mark.parametrize("preset", SEAS)
def test_size_changes_only_the_resolution(preset):
    small, large = (water_maps(Random(4), size, preset) for size in (400, 1200))
    for few, many, within in zip(small, large, (0.012, 0.0005), strict=True):
        assert np.abs(few.pixels - many.pixels[1::3, 1::3].astype(int)).mean() < within * few.peak
    assert 0 < large[1].pixels.min() < 16_000 or 49_000 < large[1].pixels.max() < 65_535
    assert large[1].pixels.mean() == pytest.approx(32_767.5, abs=2)


def test_the_normals_belong_to_the_heights_in_metres():
    normals, height = water_maps(Random(), 256, metres=5, height_range=0.4, bits=16)
    x, y, z = np.moveaxis(normals.pixels / 65_535 * 2 - 1, -1, 0)
    down, across = np.gradient(height.pixels[..., 0] / 65_535 * 0.4, 5 / 256)
    assert np.abs(np.dstack([x / z + across, y / z - down]))[1:-1, 1:-1].max() < 1e-3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "ocen"}, "'ocean'"),
        ({"wind_sped": 3}, "'wind_speed'"),
        ({"metres": 0}, "metres must be"),
        ({"choppiness": -0.5}, "choppiness must be"),
        ({"height_range": 0.001}, "would clip"),
        ({"preset": "ocean", "metres": 0.05}, "shows no waves"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(AssetgenError, match=message):
        water_maps(Random(), 32, **options)
