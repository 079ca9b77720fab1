// A bundle's colliders, for whichever physics the game uses.

import * as THREE from "three";
import { loaderFor } from "./files.js";

/** The geometry in a collider's GLB. */
export async function readCollider(folder, file, isCompact) {
  const parsed = (await loaderFor(isCompact)).parseAsync(await folder.glb(file), "");
  return (await parsed.catch(folder.blame(file))).scene.getObjectByProperty("isMesh", true).geometry;
}

/** Each copy's matrix in its field, for those whose roots may be within `reach` of `eye` there. */
export function* copiesNear({ chunks, texture }, eye, reach) {
  const { buffer } = texture.image.data;
  const [floats, shorts] = [new Float32Array(buffer), new Int16Array(buffer)];
  const [at, turn, scale] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3()];
  for (const { first, count, roots } of chunks) {
    if (roots.distanceToPoint(eye) > reach) continue;
    for (let copy = first; copy < first + count; copy++) {
      if (at.fromArray(floats, 8 * copy).distanceTo(eye) > reach) continue;
      turn.fromArray(shorts, 16 * copy + 6).normalize();
      yield [copy, new THREE.Matrix4().compose(at, turn, scale.setScalar(floats[8 * copy + 5]))];
    }
  }
}
