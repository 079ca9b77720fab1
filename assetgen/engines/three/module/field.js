// A scatter. For each picture it picks the records that may be drawn; the shader decides the rest.

import * as THREE from "three";
import { Batches, repeated } from "./batches.js";

const { clamp } = THREE.MathUtils;
// As in field.glsl.
const [FEWEST_KEPT, ALL_KEPT] = [1 / 16, 4 / 3];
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
    this.shadowDistance = 30 * Math.max(1, scatter.size);
    this.#uniforms = {
      u_records: { value: transforms.texture },
      u_field_eye: { value: new THREE.Vector3() },
      u_field_distances: { value: new THREE.Vector3() },
      u_field_kept: { value: new THREE.Vector2(scatter.thins ? FEWEST_KEPT : ALL_KEPT, ALL_KEPT) },
    };
    levels.forEach((parts, level) => {
      const { across, fullness } = scatter.levels[level];
      parts.forEach(({ tuned, geometry }, part) => {
        const flags = { FIELD: true, BLADES: across[part] };
        const material = world.materials.make(tuned, geometry, flags, {
          ...this.#uniforms,
          u_field_levels: { value: [level, levels.length - 1] },
          u_field_plant: { value: [tuned.casts_shadows ? scatter.leaf_area : 0, scatter.height] },
          u_field_fullness: { value: fullness },
        });
        const batch = repeated(geometry, across[part]);
        for (const shadows of tuned.casts_shadows ? [false, true] : [false]) {
          const mesh = new Batches(batch, material, transforms.chunks, shadows);
          this.#drawn.push({ mesh, level, shadows });
          this.add(mesh);
        }
      });
    });
  }

  update(camera) {
    const { world, scatter, transforms } = this.#made;
    const eye = this.#uniforms.u_field_eye.value;
    this.worldToLocal(eye.setFromMatrixPosition(camera.matrixWorld));
    this.#setDistances(camera, world.renderer, scatter);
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
      const seen = frustum.intersectsBox(bounds);
      const casts =
        world.renderer.shadowMap.enabled &&
        nearest < this.shadowDistance &&
        frustum.intersectsBox(
          shading.copy(bounds).expandByScalar(SHADOW_LENGTH * (bounds.max.y - roots.max.y)),
        );
      if (!seen && !casts) continue;
      const gap = (axis) => Math.max(eye[axis] - roots.min[axis], roots.max[axis] - eye[axis]);
      near.push({
        chunk,
        nearest,
        furthest: Math.hypot(gap("x"), gap("y"), gap("z")),
        seen,
        casts,
      });
    }
    // Front to back, so that the depth test spares most of the far blades.
    near.sort((a, b) => a.nearest - b.nearest);
    for (const { mesh, level, shadows } of this.#drawn) {
      const chosen = near.filter((each) => (shadows ? each.casts : each.seen));
      mesh.show(chosen.map((each) => this.#span(each, level, shadows)));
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

  /** A copy keeps its finest level down to so many pixels tall, and thins below so many wide. */
  #setDistances(camera, renderer, { size, width }) {
    const rows = renderer.getDrawingBufferSize(new THREE.Vector2()).y;
    const [tall, wide] = [Math.min(0.3 * rows, 200), clamp(rows / 216, 1.5, 5)];
    // Nothing shrinks with distance in an orthographic view.
    const lens = camera.isOrthographicCamera ? 1e-6 : 2 / camera.projectionMatrix.elements[5];
    const pixels = (this.detail * rows) / lens;
    this.#uniforms.u_field_distances.value.set(
      (size * pixels) / tall,
      (width * pixels) / wide,
      this.shadowDistance,
    );
  }

  /** The records of a chunk whose ranks could put them at this level. */
  #span({ chunk: { first, count }, nearest, furthest }, level, shadows) {
    const { x: detail, y: fine } = this.#uniforms.u_field_distances.value;
    const doublings = (away) => Math.max(Math.log2(away / detail), 0);
    let kept = Math.min(Math.max(fine / nearest, this.#uniforms.u_field_kept.value.x), 1);
    if (shadows) kept *= clamp(3 - (3 * nearest) / this.shadowDistance, 0, 1);
    const isLast = level === this.#made.levels.length - 1;
    const from = Math.max(level - doublings(furthest), 0);
    const to = isLast ? kept : Math.min(level + 1 - doublings(nearest), kept);
    return to > from ? [first + Math.floor(from * count), first + Math.ceil(to * count)] : [0, 0];
  }
}
