// One part of a field's prototype, drawn for all its copies in a single call.

import * as THREE from "three";
import { Shape } from "./materials.js";

// GPUs waste most of their time on instances of a few vertices.
const BATCH_VERTICES = 192;

/** How many copies of a level with these geometries make a batch. */
export function batchSize(geometries) {
  const vertices = Math.max(...geometries.map(({ attributes }) => attributes.position.count));
  return Math.max(1, Math.floor(BATCH_VERTICES / vertices));
}

/** The batches of one level in one pass, which its parts share. Each is a first record and an end. */
export class BatchList {
  length = 0;

  constructor(copies, pieces) {
    const most = pieces.reduce((sum, { count }) => sum + Math.ceil(count / copies), 0);
    this.copies = copies;
    this.rows = new THREE.InstancedBufferAttribute(new Uint32Array(2 * most), 2);
    this.rows.setUsage(THREE.DynamicDrawUsage);
  }

  add(first, end) {
    const { copies, rows } = this;
    let at = 2 * this.length;
    for (let record = first; record < end; record += copies) {
      rows.array[at++] = record;
      rows.array[at++] = end;
    }
    this.length = at >> 1;
  }

  upload() {
    if (!this.length) return;
    this.rows.clearUpdateRanges();
    this.rows.addUpdateRange(0, 2 * this.length);
    this.rows.needsUpdate = true;
  }
}

export class Batches extends Shape {
  /** `seen` is the list for the picture, and `casting` the one for shadow maps. */
  constructor(source, material, bounds, seen, casting) {
    const geometry = repeated(source, seen.copies);
    super(geometry, material);
    Object.assign(this, { seen, casting, receiveShadow: true, frustumCulled: false, visible: false });
    geometry.setAttribute("a_batch", seen.rows).setAttribute("a_shadow_batch", casting.rows);
    geometry.boundingBox = bounds;
    geometry.boundingSphere = bounds.getBoundingSphere(new THREE.Sphere());
  }

  onBeforeRender() {
    this.geometry.instanceCount = this.seen.length;
  }

  onBeforeShadow() {
    this.geometry.instanceCount = this.casting.length;
  }

  // The copies exist only in the shader.
  raycast() {}
}

/** The geometry several times over, with `a_copy` numbering the copies. */
function repeated(source, copies) {
  const vertices = source.attributes.position.count;
  const filled = (Type, length, value) =>
    Type.from({ length: length * copies }, (_, i) => value(i % length, Math.floor(i / length)));
  const geometry = new THREE.InstancedBufferGeometry();
  for (const [name, attribute] of Object.entries(source.attributes)) {
    const { itemSize: size } = attribute;
    const values = filled(Float32Array, vertices * size, (i) =>
      attribute.getComponent(Math.floor(i / size), i % size),
    );
    geometry.setAttribute(name, new THREE.BufferAttribute(values, size));
  }
  const numbers = filled(Float32Array, vertices, (_, copy) => copy);
  const index = filled(
    Uint32Array,
    source.index.count,
    (i, copy) => source.index.getX(i) + copy * vertices,
  );
  return geometry
    .setAttribute("a_copy", new THREE.BufferAttribute(numbers, 1))
    .setIndex(new THREE.BufferAttribute(index, 1));
}
