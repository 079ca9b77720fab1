"""Our GLBs in stock three.js, far away."""

import pytest

pytestmark = pytest.mark.slow

# The share of the picture that the model covers, over many offsets of less than a pixel.
COVERED = """
    const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
    const { scene: model } = await new GLTFLoader().loadAsync(FILE);
    const box = new THREE.Box3().setFromObject(model), half = (box.max.y - box.min.y) / 2;
    const lens = new THREE.OrthographicCamera(-half, half, half, -half, -99, 99);
    renderer.setClearAlpha(0);
    const covered = (side, views) => {
      const target = new THREE.WebGLRenderTarget(side, side, { samples: 4 });
      const pixels = new Uint8Array(4 * side * side);
      let sum = 0;
      for (let view = 0; view < views; view++) {
        box.getCenter(lens.position).addScalar((2 * half * view) / (side * views));
        renderer.setRenderTarget(target);
        renderer.render(model, lens);
        renderer.readRenderTargetPixels(target, 0, 0, side, side, pixels);
        for (let i = 3; i < pixels.length; i += 4) sum += pixels[i];
      }
      renderer.setRenderTarget(null);
      target.dispose();
      return sum / (255 * side * side * views);
    };
    return [covered(16, 7), covered(400, 1)];
"""


@pytest.mark.parametrize("species", ["pine", "birch"])
def test_a_crown_16_pixels_tall_keeps_its_area(pair, species):
    both = pair("tree", {"species": species})
    file = both.browser.url(both.folder / "prés.glb")
    far, near = both.run(COVERED.replace("FILE", repr(file)))
    assert 0.8 < far / near < 1.3
