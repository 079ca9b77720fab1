// Interactors and their footprints, as the uniforms that plants read.

import { Box3, Vector3, Vector4 } from "three";
import { tread, unrecovered } from "./rules.js";
import { POLICY } from "./shaders.js";
import { TrailMap } from "./trail.js";

const MOST = POLICY.max_interactors;

export class Pushers {
  /** Each interactor, with its footprints. */
  #trails = new Map();
  /** The footprints of interactors that have been removed. */
  #left = [];
  #reach = new Box3();

  constructor(renderer) {
    this.trail = new TrailMap(renderer);
    this.uniforms = {
      u_interactors: { value: Array.from({ length: MOST }, () => new Vector4()) },
      u_interactor_powers: { value: new Float32Array(MOST) },
      u_interactor_count: { value: 0 },
      u_pushed_box: { value: [this.#reach.min, this.#reach.max] },
      ...this.trail.uniforms,
    };
  }

  add(interactor) {
    if (!interactor.object?.isObject3D)
      throw new TypeError("An interactor needs a THREE.Object3D.");
    if (this.#trails.size === MOST) throw new RangeError(`A world may have ${MOST} interactors.`);
    this.#trails.set(interactor, []);
    return interactor;
  }

  remove(interactor) {
    this.#left = this.#left.concat(this.#trails.get(interactor) ?? []);
    this.#trails.delete(interactor);
  }

  update(time, push) {
    const live = [];
    const point = new Vector3();
    for (const [interactor, trail] of this.#trails) {
      const { object, radius = push.radius, power = push.power, clearance } = interactor;
      if (!(radius > 0 && power)) {
        this.#trails.set(interactor, unrecovered(trail, time, push.recovery));
        continue;
      }
      const position = object.getWorldPosition(point).toArray();
      const now = { position, radius, power, clearance, time };
      this.uniforms.u_interactors.value[live.length].set(...position, radius);
      this.uniforms.u_interactor_powers.value[live.length] = power;
      live.push(now);
      this.#trails.set(interactor, tread(trail, now, push.recovery));
    }
    this.#left = unrecovered(this.#left, time, push.recovery);
    const prints = this.#left.concat(...this.#trails.values());

    this.uniforms.u_interactor_count.value = live.length;
    this.#reach.makeEmpty();
    for (const { position, radius } of live.concat(prints)) {
      this.#reach.expandByPoint(point.fromArray(position).subScalar(radius));
      this.#reach.expandByPoint(point.addScalar(2 * radius));
    }
    this.trail.draw(prints, this.#reach, time, push.recovery);
  }

  dispose() {
    this.trail.dispose();
  }
}
