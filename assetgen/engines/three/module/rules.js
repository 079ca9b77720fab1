// The ports of assetgen's rules for detail and trails. They are pure, and need nothing of three's.
// `lens` is the picture's height a metre from the eye, and `rows` is its height in pixels.

import { POLICY } from "./shaders.js";

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Where a thing starts to lose detail. */
export function detailDistance(size, lens, rows) {
  return (size * rows) / (Math.min(POLICY.detail_share * rows, POLICY.detail_pixels) * lens);
}

/** Where blades of this width start to thin out. */
export function fineDistance(width, lens, rows) {
  const pixels = clamp(POLICY.fine_share * rows, POLICY.fine_pixels_least, POLICY.fine_pixels_most);
  return (width * rows) / (pixels * lens);
}

export function shadowDistance(size, blades = false) {
  return (blades ? POLICY.grass_shadow_distance : POLICY.shadow_distance) * Math.max(1, size);
}

/** The distance beyond which nothing is drawn. */
export function lodEnd(detail) {
  return detail * POLICY.end_ratio;
}

/** The distance from which a single model shows this level. */
export function lodStart(level, detail, pace = 1) {
  return level && detail * 2 ** ((level - POLICY.single_rank) / pace);
}

/** Add a copy's rank to this and round down, and that is its level, up to the last. */
export function fieldPosition(away, { detail_distance, pace }) {
  return pace * Math.log2(Math.max(away / detail_distance, 1));
}

/** The first and the end of a chunk's copies whose ranks could put them at this level. */
export function chunkSpan({ nearest, furthest, count }, detail, level, levels, shadows) {
  let kept = Math.min(Math.max(detail.fine_distance / nearest, detail.least_kept), 1);
  if (shadows) kept *= clamp(3 - (3 * nearest) / detail.shadow_distance, 0, 1);
  const first = Math.max(level - fieldPosition(furthest, detail), 0);
  const changed = level + 1 + detail.fade - fieldPosition(nearest, detail);
  const end = level === levels - 1 ? kept : Math.min(changed, kept);
  return end > first ? [Math.floor(first * count), Math.ceil(end * count)] : [0, 0];
}

/** The footprints that plants have not yet risen from. */
export function unrecovered(trail, time, recovery) {
  return trail.filter((print) => print.time <= time && time - print.time < recovery);
}

/** One interactor's footprints after a step. Within a stride of the newest, it renews that one. */
export function tread(trail, now, recovery, stride = POLICY.trail_stride) {
  const kept = unrecovered(trail, now.time, recovery);
  const gaps = kept.at(-1)?.position.map((value, axis) => value - now.position[axis]);
  const stays = gaps && Math.hypot(...gaps) < stride * now.radius;
  const print = stays ? { ...now, position: kept.pop().position } : now;
  return recovery > 0 ? [...kept, print] : [];
}
