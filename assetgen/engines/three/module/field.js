// A scatter. For each picture it picks the records that may be drawn; the shader decides the rest.

import * as THREE from "three";
import { Batches, BatchList, batchSize } from "./batches.js";
import { pick } from "./culling.js";
import { rowsOf } from "./lod.js";
import { detailDistance, fineDistance, lodEnd, shadowDistance } from "./rules.js";
import { POLICY } from "./shaders.js";
import { cutIntoCells } from "./transforms.js";

const [toClip, frustum] = [new THREE.Matrix4(), new THREE.Frustum()];

/** It is a LOD so that the renderer calls `update` with each camera. */
export class Field extends THREE.LOD {
  isField = true;
  /** Above 1, fine levels and all blades are kept further out. */
  detail = 1;

  #made;
  #drawn = [];
  /** The batches of each level, for the picture and for shadows. */
  #seen;
  #casting;
  #uniforms;

  constructor(world, scatter, levels, transforms) {
    super();
    this.#made = { world, scatter, levels, transforms };
    this.name = scatter.name;
    /** Where its shadows end, in metres from the camera. */
    this.shadowDistance = shadowDistance(scatter.size, scatter.thins);
    this.userData.collider = scatter.collider;
    this.#uniforms = {
      u_records: { value: transforms.texture },
      u_field_shadow_detail: { value: POLICY.shadow_detail },
      u_field_eye: { value: new THREE.Vector3() },
      u_field_distances: { value: new THREE.Vector3() },
      u_field_kept: { value: [scatter.thins ? POLICY.fewest_kept : POLICY.all_kept, POLICY.all_kept] },
    };
    const sizes = levels.map((parts) => batchSize(parts.map(({ geometry }) => geometry)));
    // A chunk of trees is wider than a level's ring, and a dropped tree costs thousands of vertices.
    if (sizes[0] === 1 && !scatter.thins) cutIntoCells(transforms);
    const pieces = transforms.chunks.flatMap((chunk) => chunk.cells ?? chunk);
    const bounds = transforms.chunks.reduce((box, chunk) => box.union(chunk.bounds), new THREE.Box3());
    this.#seen = sizes.map((copies) => new BatchList(copies, pieces));
    this.#casting = sizes.map((copies) => new BatchList(copies, pieces));
    levels.forEach((parts, level) => {
      for (const { tuned, geometry } of parts) {
        const flags = { FIELD: true, BLADES: tuned.blades, FADES: scatter.fades };
        const material = world.materials.make(tuned, geometry, flags, {
          ...this.#uniforms,
          u_field_levels: { value: [level, levels.length - 1] },
          u_field_plant: { value: [tuned.casts_shadows ? scatter.leaf_area : 0, scatter.height] },
          u_field_fullness: { value: scatter.fullness[level] },
        });
        const mesh = new Batches(geometry, material, bounds, this.#seen[level], this.#casting[level]);
        mesh.castShadow = tuned.casts_shadows;
        this.#drawn.push(mesh);
        this.add(mesh);
      }
    });
  }

  get transforms() {
    return this.#made.transforms;
  }

  update(camera) {
    const { world, transforms } = this.#made;
    const eye = this.#uniforms.u_field_eye.value;
    this.worldToLocal(eye.setFromMatrixPosition(camera.matrixWorld));
    const detail = this.#detailFor(camera);
    const { detail_distance, fine_distance, shadow_distance } = detail;
    this.#uniforms.u_field_distances.value.set(detail_distance, fine_distance, shadow_distance);
    toClip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(this.matrixWorld);
    frustum.setFromProjectionMatrix(toClip, camera.coordinateSystem, camera.reversedDepth);

    const lists = [...this.#seen, ...this.#casting];
    for (const list of lists) list.length = 0;
    pick(transforms, { eye, frustum, detail, end: lodEnd(detail_distance), shadows: false }, this.#seen);
    if (world.renderer.shadowMap.enabled && this.#drawn.some((mesh) => mesh.castShadow)) {
      const coarser = { ...detail, detail_distance: detail_distance * POLICY.shadow_detail };
      const pass = { eye, frustum, detail: coarser, end: shadow_distance, shadows: true };
      pick(transforms, pass, this.#casting);
    }
    for (const list of lists) list.upload();
    for (const mesh of this.#drawn)
      mesh.visible = mesh.seen.length > 0 || (mesh.castShadow && mesh.casting.length > 0);
  }

  clone() {
    const { world, scatter, levels, transforms } = this.#made;
    const twin = new Field(world, scatter, levels, transforms);
    THREE.Object3D.prototype.copy.call(twin, this, false);
    return Object.assign(twin, { detail: this.detail, shadowDistance: this.shadowDistance });
  }

  dispose() {
    this.#made.transforms.texture.dispose();
    for (const mesh of this.#drawn) mesh.material.dispose();
  }

  #detailFor(camera) {
    const { world, scatter } = this.#made;
    const rows = rowsOf(world.renderer);
    // Nothing shrinks with distance in an orthographic view.
    const lens = camera.isOrthographicCamera ? 1e-6 : 2 / camera.projectionMatrix.elements[5];
    return {
      detail_distance: detailDistance(this.detail * scatter.size, lens, rows),
      fine_distance: fineDistance(this.detail * scatter.width, lens, rows),
      shadow_distance: this.shadowDistance,
      least_kept: this.#uniforms.u_field_kept.value[0],
      pace: scatter.pace ?? 1,
      fade: scatter.fades ? POLICY.fade : 0,
    };
  }
}
