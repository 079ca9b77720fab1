// Each image is held once, whichever bundles bring it.

import * as THREE from "three";
import { once } from "./files.js";

export class Textures {
  #known = new Map();

  /**
   * `entry` is a file, or for a sampler without one, the colour that it reads.
   * `embedded` may give a GLB's copy of the file, which saves fetching it.
   */
  get(folder, entry, embedded) {
    const key = JSON.stringify({ ...entry, file: null });
    return once(this.#known, key, async () =>
      entry.file ? read(folder, entry, embedded) : solid(entry.empty),
    );
  }

  dispose() {
    for (const pending of this.#known.values()) pending.then((texture) => texture.dispose());
    this.#known.clear();
  }
}

function solid(rgb) {
  const texel = Uint16Array.from([...rgb, 1], THREE.DataUtils.toHalfFloat);
  const texture = new THREE.DataTexture(texel, 1, 1, THREE.RGBAFormat, THREE.HalfFloatType);
  texture.needsUpdate = true;
  return texture;
}

async function read(folder, { file, srgb, tiles, green_down }, embedded) {
  // Premultiplying would lose the colour that is bled under transparent pixels.
  const untouched = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  const bytes = await (embedded?.() ?? folder.bytes(file));
  const image = await createImageBitmap(new Blob([bytes]), untouched).catch(folder.blame(file));
  const texture = new THREE.Texture(green_down ? greenUp(image) : image);
  texture.flipY = false;
  texture.anisotropy = 8;
  texture.colorSpace = srgb ? THREE.SRGBColorSpace : THREE.NoColorSpace;
  texture.wrapS = texture.wrapT = tiles ? THREE.RepeatWrapping : THREE.ClampToEdgeWrapping;
  texture.needsUpdate = true;
  return texture;
}

function greenUp(image) {
  const canvas = new OffscreenCanvas(image.width, image.height);
  const pen = canvas.getContext("2d");
  pen.drawImage(image, 0, 0);
  pen.globalCompositeOperation = "difference";
  pen.fillStyle = "#00ff00";
  pen.fillRect(0, 0, image.width, image.height);
  return canvas;
}
