// A bundle's tuned materials as three's, each with the two that draw its shadows.

import * as THREE from "three";
import { once } from "./files.js";
import { patched } from "./patch.js";

// The material of three's that each lighting model's template is spliced into.
const BASES = {
  solid: THREE.MeshStandardMaterial,
  leaf: THREE.MeshLambertMaterial,
  water: THREE.MeshLambertMaterial,
  unlit: THREE.MeshBasicMaterial,
};
const BLENDED = { transparent: true, depthWrite: false, forceSinglePass: true };
const CUT_OUT = {
  alphaToCoverage: true,
  // Coverage must not reach the canvas's alpha, or the page would show through.
  blending: THREE.CustomBlending,
  blendSrc: THREE.OneFactor,
  blendDst: THREE.ZeroFactor,
  blendEquationAlpha: THREE.MaxEquation,
};

function baseOf({ shader, culls, imported }) {
  if (imported) return imported.clone();
  const side = culls ? THREE.FrontSide : THREE.DoubleSide;
  return new BASES[shader.lighting]({
    side,
    // three casts shadows from back faces, which a leaf may not have.
    ...(shader.lighting === "leaf" && { shadowSide: side }),
    ...(shader.blend ? BLENDED : shader.cut_out && CUT_OUT),
  });
}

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
        imported: description.shader.standard ? await imported() : null,
      };
    });
  }

  /** One material serves every mesh with the same key and attributes. */
  shared(tuned, geometry) {
    const key = [tuned.key, ...Object.keys(geometry.attributes).sort()].join();
    return once(this.#shared, key, () => this.make(tuned, geometry));
  }

  make(tuned, { attributes }, moreFlags = {}, moreUniforms = {}) {
    const { shader } = tuned;
    const flags = { UNLIT: this.unlit, TINTED: attributes._tint, ...moreFlags };
    const u_multisampled = { value: false };
    const uniforms = { ...tuned.controls, ...this.uniforms, ...moreUniforms, u_multisampled };
    const material = patched(baseOf(tuned), tuned, flags, uniforms);
    const caster = (base) => patched(base, tuned, { ...flags, SHADOW_PASS: true }, uniforms);
    material.name = tuned.name;
    material.controls = tuned.controls;
    material.shader = shader;
    // three's own clone would drop the effects. The copy has controls of its own.
    material.clone = () => {
      const own = ([name, { value }]) => [name, { value: Array.isArray(value) ? [...value] : value }];
      const controls = Object.fromEntries(Object.entries(tuned.controls).map(own));
      return this.make({ ...tuned, controls }, { attributes }, moreFlags, moreUniforms);
    };
    material.shadows = {
      depth: caster(new THREE.MeshDepthMaterial()),
      distance: caster(new THREE.MeshDistanceMaterial()),
    };
    material.addEventListener("dispose", () => {
      for (const each of Object.values(material.shadows)) each.dispose();
    });
    const { antialias } = this.world.renderer.getContextAttributes();
    if (shader.reads_scene) this.world.behind.addReader(material);
    material.onBeforeRender = (renderer, scene, camera, _, object) => {
      // So that the user's own meshes, instanced or batched, cast swaying shadows too.
      object.customDepthMaterial ??= material.shadows.depth;
      object.customDistanceMaterial ??= material.shadows.distance;
      if (shader.reads_scene) this.world.behind.refresh(renderer, scene, camera);
      const target = renderer.getRenderTarget();
      u_multisampled.value = target ? target.samples > 0 : antialias;
    };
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
