// One part of a field's prototype, drawn for all its copies in a single call.

import * as THREE from "three";
import { Shape } from "./materials.js";

// GPUs waste most of their time on instances of a few vertices.
const BATCH_VERTICES = 192;

/** The geometry several times over, with `a_copy` numbering the copies. */
export function repeated(source) {
  const vertices = source.attributes.position.count;
  const copies = Math.max(1, Math.floor(BATCH_VERTICES / vertices));
  const filled = (Type, length, value) =>
    Type.from({ length: length * copies }, (_, i) => value(i % length, Math.floor(i / length)));
  const attributes = {};
  for (const [name, attribute] of Object.entries(source.attributes)) {
    const { itemSize: size } = attribute;
    const values = filled(Float32Array, vertices * size, (i) =>
      attribute.getComponent(Math.floor(i / size), i % size),
    );
    attributes[name] = new THREE.BufferAttribute(values, size);
  }
  const numbers = filled(Float32Array, vertices, (_, copy) => copy);
  attributes.a_copy = new THREE.BufferAttribute(numbers, 1);
  const index = filled(
    Uint32Array,
    source.index.count,
    (i, copy) => source.index.getX(i) + copy * vertices,
  );
  return { copies, attributes, index: new THREE.BufferAttribute(index, 1) };
}

export class Batches extends Shape {
  /** One with `shadows` is drawn into shadow maps and nowhere else. */
  constructor({ copies, attributes, index }, material, chunks, shadows) {
    const geometry = new THREE.InstancedBufferGeometry().setIndex(index);
    super(geometry, material);
    const most = chunks.reduce((sum, { count }) => sum + Math.ceil(count / copies), 0);
    this.copies = copies;
    this.rows = new THREE.InstancedBufferAttribute(new Uint32Array(2 * most), 2);
    this.rows.setUsage(THREE.DynamicDrawUsage);
    geometry.attributes = { ...attributes, a_batch: this.rows };
    geometry.boundingBox = chunks.reduce((box, { bounds }) => box.union(bounds), new THREE.Box3());
    geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new THREE.Sphere());
    this.castShadow = shadows;
    this.receiveShadow = true;
    this.show([]);
  }

  /** `spans` holds the first record and the end of each run of copies. */
  show(spans) {
    const { array } = this.rows;
    let length = 0;
    for (const [first, end] of spans) {
      for (let record = first; record < end; record += this.copies) {
        array[length++] = record;
        array[length++] = end;
      }
    }
    this.used = length / 2;
    this.visible = length > 0;
    this.rows.clearUpdateRanges();
    this.rows.addUpdateRange(0, length);
    this.rows.needsUpdate = true;
  }

  onBeforeRender() {
    this.geometry.instanceCount = this.castShadow ? 0 : this.used;
  }

  onBeforeShadow() {
    this.geometry.instanceCount = this.used;
  }

  // The copies exist only in the shader.
  raycast() {}
}
