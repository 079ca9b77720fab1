// A bundle's tuned materials as three's, each with the two that draw its shadows.

import * as THREE from "three";
import { once } from "./files.js";
import { patched } from "./patch.js";

const BASES = {
  plain: (tuned) => tuned.imported.clone(),
  coverage: () => new THREE.MeshStandardMaterial(),
  water: () => new THREE.MeshLambertMaterial({ side: THREE.DoubleSide }),
  grid: ({ values: { u_grid_transparent: lines } }) =>
    new THREE.MeshBasicMaterial({
      transparent: lines,
      depthWrite: !lines,
      forceSinglePass: true,
      side: lines ? THREE.DoubleSide : THREE.FrontSide,
    }),
  foliage: ({ double_sided, cut_out }) =>
    new THREE.MeshLambertMaterial({
      side: double_sided ? THREE.DoubleSide : THREE.FrontSide,
      shadowSide: double_sided ? THREE.DoubleSide : THREE.FrontSide,
      ...(cut_out && {
        alphaToCoverage: true,
        // Coverage must not reach the canvas's alpha, or the page would show through.
        blending: THREE.CustomBlending,
        blendSrc: THREE.OneFactor,
        blendDst: THREE.ZeroFactor,
        blendEquationAlpha: THREE.MaxEquation,
      }),
    }),
};

/** A mesh that keeps its moving shadows when it is cloned. */
export class Shape extends THREE.Mesh {
  get customDepthMaterial() {
    return this.material.shadows?.depth;
  }

  get customDistanceMaterial() {
    return this.material.shadows?.distance;
  }

  // Object3D's constructor assigns to both.
  set customDepthMaterial(_) {}

  set customDistanceMaterial(_) {}
}

export class Materials {
  #tuned = new Map();
  #shared = new Map();

  constructor(world, uniforms, unlit) {
    Object.assign(this, { world, uniforms, unlit });
  }

  /** A description from three.json with its uniforms. `imported` loads the GLB's own material. */
  tuned(folder, key, description, imported) {
    return once(this.#tuned, key, async () => {
      const wrap = (value) => ({ value });
      const values = Object.entries(description.values).map(([name, value]) => [name, wrap(value)]);
      const maps = Object.entries(description.textures).map(async ([name, entry]) => [
        name,
        wrap(await this.world.textures.get(folder, entry)),
      ]);
      return {
        ...description,
        key,
        controls: Object.fromEntries([...values, ...(await Promise.all(maps))]),
        imported: description.surface === "plain" ? await imported() : null,
      };
    });
  }

  /** One material serves every mesh with the same key and attributes. */
  shared(tuned, geometry) {
    const key = [tuned.key, ...Object.keys(geometry.attributes).sort()].join();
    return once(this.#shared, key, () => this.make(tuned, geometry));
  }

  make(tuned, { attributes }, moreFlags = {}, moreUniforms = {}) {
    const { surface } = tuned;
    const flags = {
      [surface.toUpperCase()]: true,
      WIND: tuned.wind && attributes.a_wind1,
      WEIGHTED: attributes.a_wind1,
      LAYERED: attributes.a_wind6,
      TINTED: attributes._tint,
      CUT_OUT: tuned.cut_out,
      UNLIT: this.unlit,
      ...moreFlags,
    };
    const u_multisampled = { value: false };
    const uniforms = { ...tuned.controls, ...this.uniforms, ...moreUniforms, u_multisampled };
    const material = patched(BASES[surface](tuned), surface, flags, uniforms);
    const inShadow = tuned.cut_out ? surface : "plain";
    const caster = (base) => patched(base, inShadow, { ...flags, SHADOW_PASS: true }, uniforms);
    material.name = tuned.name;
    material.controls = tuned.controls;
    material.shadows = {
      depth: caster(new THREE.MeshDepthMaterial()),
      distance: caster(new THREE.MeshDistanceMaterial()),
    };
    material.addEventListener("dispose", () => {
      for (const each of Object.values(material.shadows)) each.dispose();
    });
    if (surface === "water") this.world.behind.serve(material);
    if (tuned.cut_out) {
      const { antialias } = this.world.renderer.getContextAttributes();
      material.onBeforeRender = (renderer) => {
        const target = renderer.getRenderTarget();
        u_multisampled.value = target ? target.samples > 0 : antialias;
      };
    }
    return material;
  }

  dispose() {
    for (const material of this.#shared.values()) material.dispose();
    for (const pending of this.#tuned.values()) {
      pending.then(({ imported }) =>
        [imported?.map, imported?.normalMap].map((map) => map?.dispose()),
      );
    }
    this.#shared.clear();
    this.#tuned.clear();
  }
}
