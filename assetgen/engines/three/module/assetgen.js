// Draws assetgen bundles with three's WebGLRenderer.

import { Color, REVISION } from "three";
import { Behind } from "./behind.js";
import { loadBundle } from "./bundle.js";
import { Materials } from "./materials.js";
import { Pushers } from "./pushers.js";
import { LOOP_SECONDS, SCENE_CONTROLS } from "./shaders.js";
import { Steering } from "./steering.js";
import { Textures } from "./textures.js";

// Before it, a field draws no plants.
const OLDEST_THREE = 169;

/**
 * What all the bundles of one scene share: time, interactors, materials and textures.
 * Each group of scene-wide controls is a member too, such as `wind` and `weather`. A bundle that loads
 * fills in the controls that are unset.
 */
export class World {
  /** What water mirrors when the scene has no `environment`. */
  sky = { horizon: new Color(0.58, 0.77, 0.88), zenith: new Color(0.1, 0.35, 0.78) };

  #pushers;
  #steering = new Steering();
  #seconds = 0;
  #uniforms;

  constructor(renderer, { unlit = false } = {}) {
    if (!renderer?.isWebGLRenderer) throw new TypeError("A World needs a THREE.WebGLRenderer.");
    if (parseInt(REVISION) < OLDEST_THREE)
      throw new Error(`assetgen needs three.js r${OLDEST_THREE} or later, and this is r${REVISION}.`);
    this.renderer = renderer;
    this.textures = new Textures();
    this.behind = new Behind();
    this.#pushers = new Pushers(renderer);
    this.#uniforms = {
      u_time: { value: 0 },
      u_wind_travel: {},
      u_period: { value: LOOP_SECONDS },
      u_horizon: { value: this.sky.horizon },
      u_zenith: { value: this.sky.zenith },
      ...this.#pushers.uniforms,
      ...this.behind.uniforms,
    };
    for (const { group, uniform } of SCENE_CONTROLS) {
      this[group] ??= {};
      this.#uniforms[uniform] = {};
    }
    this.materials = new Materials(this, this.#uniforms, unlit);
  }

  /** A group to add to a scene, from the URL of a bundle's folder. */
  async load(folder) {
    const { loaded, tuned } = await loadBundle(this, folder);
    for (const { group, name, uniform } of SCENE_CONTROLS) {
      if (tuned[uniform] === undefined || this[group][name] !== undefined) continue;
      this[group][name] = tuned[uniform];
      // Nothing has been drawn in this wind yet, so it need not ease in.
      if (uniform === "u_wind_map") this.#steering = new Steering();
    }
    this.#setControls();
    return loaded;
  }

  /** Plants give way round `object`'s origin. The result's numbers can be changed at any time. */
  addInteractor(object, { radius, power, clearance = 0 } = {}) {
    return this.#pushers.add({ object, radius, power, clearance });
  }

  /** Its trail stays until the plants have risen. */
  removeInteractor(interactor) {
    this.#pushers.remove(interactor);
  }

  /** Call once a frame, before rendering. */
  update(seconds) {
    if (!Number.isFinite(seconds)) throw new TypeError(`update takes seconds, not ${seconds}.`);
    this.#seconds = seconds;
    this.#uniforms.u_time.value = seconds % LOOP_SECONDS;
    const { push } = this.#setControls();
    this.#pushers.update(seconds, push);
  }

  /** Frees the materials, textures and render targets. Each bundle frees its own meshes. */
  dispose() {
    for (const owner of [this.materials, this.textures, this.behind, this.#pushers])
      owner.dispose();
  }

  /** Gives each scene-wide uniform its value, and returns those by group and name. */
  #setControls() {
    const [values, wanted] = [{}, {}];
    for (const { group, name, uniform, usual } of SCENE_CONTROLS) {
      const value = this[group][name] ?? usual;
      // One NaN would stay in the gusts' travel for good.
      if (typeof usual === "number" && !Number.isFinite(value))
        throw new TypeError(`${group}.${name} must be a number, not ${value}.`);
      wanted[uniform] = (values[group] ??= {})[name] = value;
    }
    Object.assign(wanted, this.#steering.step(this.#seconds, wanted));
    for (const [uniform, value] of Object.entries(wanted)) this.#uniforms[uniform].value = value;
    return values;
  }
}
