// The map of where interactors have trodden, drawn afresh from their footprints for each frame.

import * as THREE from "three";
import "./patch.js";

const SIDE = 512;
const FLOATS = 7;

export class TrailMap {
  // Unfiltered: blending across the parting would leave a ridge of upright blades.
  #target = new THREE.WebGLRenderTarget(SIDE, SIDE, {
    type: THREE.FloatType,
    minFilter: THREE.NearestFilter,
    magFilter: THREE.NearestFilter,
  });
  #camera = new THREE.OrthographicCamera();
  #quads;
  #rows;

  uniforms = {
    u_trail_map: { value: null },
    u_trail_square: { value: new THREE.Vector3(0, 0, 1) },
  };

  constructor(renderer) {
    this.renderer = renderer;
    const material = new THREE.ShaderMaterial({
      uniforms: { u_trail_square: this.uniforms.u_trail_square },
      vertexShader: "#include <assetgen/trail_vertex>",
      fragmentShader: "#include <assetgen/trail_fragment>",
      blending: THREE.NoBlending,
    });
    this.#quads = new THREE.Mesh(undefined, material);
    this.#quads.frustumCulled = false;
    this.#reserve(256);
  }

  draw(prints, { min, max }, time, recovery) {
    // three reads zeros from a sampler without a texture.
    this.uniforms.u_trail_map.value = prints.length ? this.#target.texture : null;
    if (!prints.length) return;
    if (prints.length > this.#rows.count) this.#reserve(2 * prints.length);
    prints.forEach(({ position, radius, power, clearance, time: when }, index) => {
      const row = [...position, radius, power, (time - when) / recovery, clearance];
      this.#rows.set(row, index * FLOATS);
    });
    this.#rows.needsUpdate = true;
    this.#quads.geometry.instanceCount = prints.length;

    // Texels stay put as the trail moves on, and the rim stays blank.
    const texel = 2 ** Math.ceil(Math.log2(Math.max(max.x - min.x, max.z - min.z) / (SIDE - 4)));
    const corner = (low) => (Math.floor(low / texel) - 1) * texel;
    this.uniforms.u_trail_square.value.set(corner(min.x), corner(min.z), texel * SIDE);
    this.#render();
  }

  dispose() {
    for (const each of [this.#target, this.#quads.geometry, this.#quads.material]) each.dispose();
  }

  #render() {
    const { renderer } = this;
    const outer = renderer.getRenderTarget();
    const clear = [renderer.getClearColor(new THREE.Color()), renderer.getClearAlpha()];
    const { enabled } = renderer.xr;
    renderer.xr.enabled = false;
    renderer.setRenderTarget(this.#target);
    renderer.setClearColor(0, 0);
    renderer.clear();
    renderer.render(this.#quads, this.#camera);
    renderer.setRenderTarget(outer);
    renderer.setClearColor(...clear);
    renderer.xr.enabled = enabled;
  }

  #reserve(count) {
    this.#quads.geometry.dispose();
    this.#rows = new THREE.InstancedInterleavedBuffer(new Float32Array(count * FLOATS), FLOATS);
    this.#rows.setUsage(THREE.DynamicDrawUsage);
    this.#quads.geometry = new THREE.InstancedBufferGeometry()
      .copy(new THREE.PlaneGeometry(2, 2))
      .setAttribute("a_sphere", new THREE.InterleavedBufferAttribute(this.#rows, 4, 0))
      .setAttribute("a_state", new THREE.InterleavedBufferAttribute(this.#rows, 3, 4));
  }
}
