// Which of a field's records a pass may show. The shader then decides copy by copy.

import * as THREE from "three";
import { chunkSpan, fieldPosition } from "./rules.js";

// Plants out of sight cast shadows into it from this many of their heights away.
const SHADOW_LENGTH = 3;
// In levels. The GPU rounds otherwise, so a copy this near a change is sent at both.
const SLACK = 1e-3;
const [box, point] = [new THREE.Box3(), new THREE.Vector3()];

/**
 * Adds runs of records to `lists`, which has one for each level, nearest first.
 * A `pass` has the `eye`, the `frustum`, the `detail`, its `end`, and whether it is for `shadows`.
 */
export function pick({ chunks, floats }, pass, lists) {
  const { eye, detail, shadows } = pass;
  const last = lists.length - 1;
  const allLast = detail.detail_distance * 2 ** ((last + detail.fade) / detail.pace);
  for (const { piece: chunk, nearest } of inReach(chunks, pass)) {
    if (!chunk.cells) {
      const { min, max } = chunk.roots;
      const gap = (axis) => Math.max(eye[axis] - min[axis], max[axis] - eye[axis]);
      const seen = { nearest, furthest: Math.hypot(gap("x"), gap("y"), gap("z")), count: chunk.count };
      lists.forEach((list, level) => {
        const [first, end] = chunkSpan(seen, detail, level, lists.length, shadows);
        list.add(chunk.first + first, chunk.first + end);
      });
    } else if (nearest > allLast && !shadows) {
      lists[last].add(chunk.first, chunk.first + chunk.count);
    } else {
      for (const { piece: cell, nearest } of inReach(chunk.cells, pass)) {
        // A cell is drawn whole at the last level, where a copy that the shader drops costs little.
        if (nearest > allLast || pickSingly(cell, floats, pass, lists))
          lists[last].add(cell.first, cell.first + cell.count);
      }
    }
  }
}

/** The chunks or cells that the pass may show. */
function inReach(pieces, { eye, frustum, end, shadows }) {
  const found = [];
  for (const piece of pieces) {
    const nearest = Math.max(piece.roots.distanceToPoint(eye), 1e-3);
    if (nearest < end && frustum.intersectsBox(reachOf(piece, shadows))) found.push({ piece, nearest });
  }
  // Front to back, so that the depth test spares most of what is behind.
  return found.sort((a, b) => a.nearest - b.nearest);
}

function reachOf({ roots, bounds }, shadows) {
  return shadows ? box.copy(bounds).expandByScalar(SHADOW_LENGTH * (bounds.max.y - roots.max.y)) : bounds;
}

const sides = new Float64Array(6 * 4);

/** Adds each copy at its own levels, but for the last. True if any needs that one. */
function pickSingly(cell, floats, { eye, frustum, detail, shadows }, lists) {
  const [{ min, max }, { roots }] = [reachOf(cell, shadows), cell];
  // The frustum's planes, each moved out by as far as a copy reaches from its root.
  frustum.planes.forEach(({ normal, constant }, side) => {
    point.x = normal.x > 0 ? max.x - roots.max.x : min.x - roots.min.x;
    point.y = normal.y > 0 ? max.y - roots.max.y : min.y - roots.min.y;
    point.z = normal.z > 0 ? max.z - roots.max.z : min.z - roots.min.z;
    normal.toArray(sides, 4 * side)[4 * side + 3] = constant + normal.dot(point);
  });
  const last = lists.length - 1;
  let needsLast = false;
  for (let copy = cell.first; copy < cell.first + cell.count; copy++) {
    const { x, y, z } = point.fromArray(floats, 8 * copy);
    let at = 0;
    while (at < 24 && sides[at] * x + sides[at + 1] * y + sides[at + 2] * z + sides[at + 3] >= 0) at += 4;
    if (at < 24) continue;
    const position = fieldPosition(point.distanceTo(eye), detail) + floats[8 * copy + 7];
    const coarsest = Math.floor(position + SLACK);
    const finest = Math.max(Math.floor(position - detail.fade - SLACK), 0);
    for (let level = finest; level <= coarsest && level < last; level++) lists[level].add(copy, copy + 1);
    needsLast ||= coarsest >= last;
  }
  return needsLast;
}
