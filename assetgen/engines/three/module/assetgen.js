// Draws assetgen bundles with three's WebGLRenderer.

import { Color } from "three";
import { loadBundle } from "./bundle.js";
import { Materials } from "./materials.js";
import { Pushers } from "./pushers.js";
import { DEFAULTS, LOOP_SECONDS } from "./shaders.js";
import { Textures } from "./textures.js";
import { Behind } from "./water.js";

/** What all the bundles of one scene share: time, wind, interactors, materials and textures. */
export class World {
  /** `direction`, `speed`, `scale` and `map`. A bundle that loads fills in those that are unset. */
  wind = {};
  /** The `radius` and `power` that interactors start with, and the trail's `recovery`. Likewise. */
  push = {};
  /** What water mirrors when the scene has no `environment`. */
  sky = { horizon: new Color(0.58, 0.77, 0.88), zenith: new Color(0.1, 0.35, 0.78) };

  #pushers;
  #uniforms;

  constructor(renderer, { unlit = false } = {}) {
    if (!renderer?.isWebGLRenderer) throw new TypeError("A World needs a THREE.WebGLRenderer.");
    this.renderer = renderer;
    this.textures = new Textures();
    this.behind = new Behind();
    this.#pushers = new Pushers(renderer);
    this.#uniforms = {
      u_time: { value: 0 },
      u_period: { value: LOOP_SECONDS },
      u_wind_direction: {},
      u_wind_speed: {},
      u_wind_scale: {},
      u_wind_map: {},
      u_horizon: { value: this.sky.horizon },
      u_zenith: { value: this.sky.zenith },
      ...this.#pushers.uniforms,
      ...this.behind.uniforms,
    };
    this.materials = new Materials(this, this.#uniforms, unlit);
  }

  /** A group to add to a scene, from the URL of a bundle's folder. */
  async load(folder) {
    const { group, tuned, windMap } = await loadBundle(this, folder);
    for (const [name, value] of Object.entries(tuned)) {
      const [, effect, control] = name.split("_");
      this[effect][control] ??= value;
    }
    this.wind.map ??= windMap;
    this.#blow();
    return group;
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
    this.#uniforms.u_time.value = seconds % LOOP_SECONDS;
    this.#blow();
    this.#pushers.update(seconds, this.#settings("push"));
  }

  /** Frees the materials, textures and render targets. Each bundle frees its own meshes. */
  dispose() {
    for (const owner of [this.materials, this.textures, this.behind, this.#pushers])
      owner.dispose();
  }

  #settings(effect) {
    return { ...DEFAULTS[effect], ...this[effect] };
  }

  #blow() {
    const wind = this.#settings("wind");
    for (const name of ["direction", "speed", "scale", "map"]) {
      this.#uniforms[`u_wind_${name}`].value = wind[name];
    }
  }
}
