// Interactors and their footprints, as the uniforms that plants read.

import { Box3, Sphere, Vector3, Vector4 } from "three";
import { MAX_INTERACTORS } from "./shaders.js";
import { TrailMap } from "./trail.js";

const STRIDE = 0.1;

export class Pushers {
  /** Each interactor, with its newest footprint. */
  #interactors = new Map();
  #prints = [];
  #reach = new Box3();

  constructor(renderer) {
    this.trail = new TrailMap(renderer);
    this.uniforms = {
      u_interactors: { value: Array.from({ length: MAX_INTERACTORS }, () => new Vector4()) },
      u_interactor_powers: { value: new Float32Array(MAX_INTERACTORS) },
      u_interactor_count: { value: 0 },
      u_pushed_box: { value: [this.#reach.min, this.#reach.max] },
      ...this.trail.uniforms,
    };
  }

  add(interactor) {
    if (!interactor.object?.isObject3D)
      throw new TypeError("An interactor needs a THREE.Object3D.");
    if (this.#interactors.size === MAX_INTERACTORS) {
      throw new RangeError(`A world may have ${MAX_INTERACTORS} interactors.`);
    }
    this.#interactors.set(interactor, null);
    return interactor;
  }

  remove(interactor) {
    this.#interactors.delete(interactor);
  }

  update(time, push) {
    const live = [];
    for (const [interactor, last] of this.#interactors) {
      const { object, radius = push.radius, power = push.power, clearance } = interactor;
      if (!(radius > 0 && power)) continue;
      const sphere = new Sphere(object.getWorldPosition(new Vector3()), radius);
      const print = { sphere, power, clearance, time };
      this.uniforms.u_interactors.value[live.length].set(...sphere.center, radius);
      this.uniforms.u_interactor_powers.value[live.length] = power;
      live.push(print);
      if (last && !last.gone && last.sphere.center.distanceTo(sphere.center) < STRIDE * radius) {
        Object.assign(last, { power, clearance, time }).sphere.radius = radius;
      } else {
        this.#prints.push(print);
        this.#interactors.set(interactor, print);
      }
    }
    for (const print of this.#prints)
      print.gone = print.time > time || time - print.time >= push.recovery;
    this.#prints = this.#prints.filter((print) => !print.gone);

    this.uniforms.u_interactor_count.value = live.length;
    this.#reach.makeEmpty();
    const box = new Box3();
    for (const { sphere } of [...live, ...this.#prints])
      this.#reach.union(sphere.getBoundingBox(box));
    this.trail.draw(this.#prints, this.#reach, time, push.recovery);
  }

  dispose() {
    this.trail.dispose();
  }
}
