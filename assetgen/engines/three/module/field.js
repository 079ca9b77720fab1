// A scatter. For each picture it picks the records that may be drawn; the shader decides the rest.

import * as THREE from "three";
import { Batches, repeated } from "./batches.js";
import { rowsOf } from "./lod.js";
import { chunkSpan, detailDistance, fineDistance, lodEnd, shadowDistance } from "./rules.js";
import { POLICY } from "./shaders.js";

// Plants out of sight cast shadows into it from this many of their heights away.
const SHADOW_LENGTH = 3;

/** It is a LOD so that the renderer calls `update` with each camera. */
export class Field extends THREE.LOD {
  isField = true;
  /** Above 1, fine levels and all blades are kept further out. */
  detail = 1;

  #made;
  #drawn = [];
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
    levels.forEach((parts, level) => {
      parts.forEach(({ tuned, geometry }) => {
        const flags = { FIELD: true, BLADES: tuned.blades };
        const material = world.materials.make(tuned, geometry, flags, {
          ...this.#uniforms,
          u_field_levels: { value: [level, levels.length - 1] },
          u_field_plant: { value: [tuned.casts_shadows ? scatter.leaf_area : 0, scatter.height] },
          u_field_fullness: { value: scatter.fullness[level] },
        });
        const batch = repeated(geometry);
        for (const shadows of tuned.casts_shadows ? [false, true] : [false]) {
          const mesh = new Batches(batch, material, transforms.chunks, shadows);
          this.#drawn.push({ mesh, level, shadows });
          this.add(mesh);
        }
      });
    });
  }

  get transforms() {
    return this.#made.transforms;
  }

  update(camera) {
    const { world, levels, transforms } = this.#made;
    const eye = this.#uniforms.u_field_eye.value;
    this.worldToLocal(eye.setFromMatrixPosition(camera.matrixWorld));
    const detail = this.#detailFor(camera);
    const { detail_distance, fine_distance, shadow_distance } = detail;
    this.#uniforms.u_field_distances.value.set(detail_distance, fine_distance, shadow_distance);
    const toClip = camera.projectionMatrix
      .clone()
      .multiply(camera.matrixWorldInverse)
      .multiply(this.matrixWorld);
    const frustum = new THREE.Frustum().setFromProjectionMatrix(
      toClip,
      camera.coordinateSystem,
      camera.reversedDepth,
    );

    const near = [];
    const shading = new THREE.Box3();
    for (const chunk of transforms.chunks) {
      const { roots, bounds } = chunk;
      const nearest = Math.max(roots.distanceToPoint(eye), 1e-3);
      const seen = nearest < lodEnd(detail_distance) && frustum.intersectsBox(bounds);
      const casts =
        world.renderer.shadowMap.enabled &&
        nearest < this.shadowDistance &&
        frustum.intersectsBox(
          shading.copy(bounds).expandByScalar(SHADOW_LENGTH * (bounds.max.y - roots.max.y)),
        );
      if (!seen && !casts) continue;
      const gap = (axis) => Math.max(eye[axis] - roots.min[axis], roots.max[axis] - eye[axis]);
      near.push({
        ...chunk,
        nearest,
        furthest: Math.hypot(gap("x"), gap("y"), gap("z")),
        seen,
        casts,
      });
    }
    // Front to back, so that the depth test spares most of the far blades.
    near.sort((a, b) => a.nearest - b.nearest);
    const coarser = { ...detail, detail_distance: detail_distance * POLICY.shadow_detail };
    for (const { mesh, level, shadows } of this.#drawn) {
      const chosen = near.filter((each) => (shadows ? each.casts : each.seen));
      const span = (chunk) => chunkSpan(chunk, shadows ? coarser : detail, level, levels.length, shadows);
      mesh.show(chosen.map((chunk) => span(chunk).map((index) => chunk.first + index)));
    }
  }

  clone() {
    const { world, scatter, levels, transforms } = this.#made;
    const twin = new Field(world, scatter, levels, transforms);
    THREE.Object3D.prototype.copy.call(twin, this, false);
    return Object.assign(twin, { detail: this.detail, shadowDistance: this.shadowDistance });
  }

  dispose() {
    this.#made.transforms.texture.dispose();
    for (const { mesh } of this.#drawn) mesh.material.dispose();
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
    };
  }
}
