// A model whose level of detail follows its size on screen.

import * as THREE from "three";
import { detailDistance, lodEnd, lodStart } from "./rules.js";

// Until the first picture, distances are for a 45° camera and 1080 rows.
const USUAL_SIGHT = [2 * Math.tan(Math.PI / 8), 1080];
const [viewport, eye, centre] = [new THREE.Vector4(), new THREE.Vector3(), new THREE.Vector3()];

/** The height in pixels of the picture that is being drawn. */
export const rowsOf = (renderer) => renderer.getCurrentViewport(viewport).w;

export class ScreenLOD extends THREE.LOD {
  /** The distance that each level was last given. A level with another has been edited. */
  #fitted = [];

  constructor(renderer, size, objects = []) {
    super();
    Object.assign(this, { renderer, size });
    objects.forEach((object, level) => {
      this.#fitted[level] = lodStart(level, detailDistance(size, ...USUAL_SIGHT));
      this.addLevel(object, this.#fitted[level]);
    });
  }

  update(camera) {
    // three's own update allows for the zoom.
    let lens = (2 * camera.zoom) / camera.projectionMatrix.elements[5];
    if (camera.isOrthographicCamera) {
      // Its picture is equally high at every distance.
      eye.setFromMatrixPosition(camera.matrixWorld);
      lens /= Math.max(eye.distanceTo(centre.setFromMatrixPosition(this.matrixWorld)), 1e-6);
    }
    const size = this.size * this.matrixWorld.getMaxScaleOnAxis();
    const detail = detailDistance(size, Math.abs(lens), rowsOf(this.renderer));
    this.levels.forEach((entry, level) => {
      if (entry.distance === this.#fitted[level] && detail >= 0)
        entry.distance = this.#fitted[level] = lodStart(level, detail);
    });
    super.update(camera);
    const last = this.levels.at(-1);
    eye.setFromMatrixPosition(camera.matrixWorld);
    const away = eye.distanceTo(centre.setFromMatrixPosition(this.matrixWorld)) / camera.zoom;
    // Distances of the user's own are theirs to end.
    if (last?.distance === this.#fitted.at(-1) && away > lodEnd(detail)) last.object.visible = false;
  }

  copy(source) {
    Object.assign(super.copy(source), { renderer: source.renderer, size: source.size });
    this.#fitted = [...source.#fitted];
    return this;
  }
}
