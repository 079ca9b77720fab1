// A transforms file as chunks, and a texture of its records.

import * as THREE from "three";

const MAGIC = 0x46544741;
const [HEADER, CHUNK, RECORD] = [4, 8, 7];
const CELL_COPIES = 48;

export function readTransforms(bytes, name) {
  const words = new Uint32Array(bytes, 0, bytes.byteLength >> 2);
  const floats = new Float32Array(bytes, 0, words.length);
  const [magic, version, chunkCount, total] = words;
  const start = HEADER + CHUNK * chunkCount;
  if (magic !== MAGIC || version !== 1 || words.length !== start + RECORD * total) {
    throw new Error(`${name} is damaged, or is not a transforms file of version 1.`);
  }

  // Two texels a copy: its record, then its rank in its chunk.
  const width = 2 ** Math.ceil(Math.log2(Math.sqrt(2 * total + 4)));
  const height = Math.ceil((2 * total + 1) / width);
  const texels = new Uint32Array(4 * width * height);
  const texelFloats = new Float32Array(texels.buffer);
  const chunks = Array.from({ length: chunkCount }, (_, index) => {
    const at = HEADER + CHUNK * index;
    const [first, count] = words.subarray(at);
    const roots = new THREE.Box3();
    const root = new THREE.Vector3();
    for (let copy = first; copy < first + count; copy++) {
      const from = start + RECORD * copy;
      for (let word = 0; word < RECORD; word++) texels[8 * copy + word] = words[from + word];
      texelFloats[8 * copy + RECORD] = (copy - first + 0.5) / count;
      roots.expandByPoint(root.fromArray(floats, from));
    }
    const bounds = new THREE.Box3().setFromArray(floats.subarray(at + 2, at + CHUNK));
    return { first, count, roots, bounds };
  });
  const texture = new THREE.DataTexture(
    texels,
    width,
    height,
    THREE.RGBAIntegerFormat,
    THREE.UnsignedIntType,
  );
  texture.needsUpdate = true;
  return { chunks, texture, floats: texelFloats };
}

/** Sorts each chunk's copies into square `cells`, before their first upload. They keep their ranks. */
export function cutIntoCells({ chunks, texture, floats }) {
  const texels = texture.image.data;
  const root = new THREE.Vector3();
  for (const chunk of chunks.filter((each) => !each.cells)) {
    const { first, count, roots, bounds } = chunk;
    const across = Math.ceil(Math.sqrt(count / CELL_COPIES));
    const step = (axis) => {
      const share = (root[axis] - roots.min[axis]) / (roots.max[axis] - roots.min[axis] || 1);
      return Math.min(Math.floor(share * across), across - 1);
    };
    const squares = [];
    for (let place = 0; place < count; place++) {
      root.fromArray(floats, 8 * (first + place));
      (squares[step("z") * across + step("x")] ??= []).push(place);
    }
    const before = texels.slice(8 * first, 8 * (first + count));
    let copy = first;
    chunk.cells = Object.values(squares).map((places) => {
      const cell = { first: copy, count: places.length, roots: new THREE.Box3() };
      for (const place of places) {
        for (let word = 0; word < 8; word++) texels[8 * copy + word] = before[8 * place + word];
        cell.roots.expandByPoint(root.fromArray(floats, 8 * copy++));
      }
      cell.bounds = cell.roots.clone();
      cell.bounds.min.add(bounds.min).sub(roots.min);
      cell.bounds.max.add(bounds.max).sub(roots.max);
      return cell;
    });
  }
}
