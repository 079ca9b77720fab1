// The colour and depth of the scene without the materials that read it, drawn for the first of them.

import * as THREE from "three";

export class Behind {
  #target = new THREE.WebGLRenderTarget(1, 1, {
    type: THREE.HalfFloatType,
    depthTexture: new THREE.DepthTexture(1, 1, THREE.FloatType),
  });
  #readers = new Set();
  #drawn = {};

  uniforms = {
    u_behind: { value: this.#target.texture },
    u_behind_depth: { value: this.#target.depthTexture },
    u_viewport: { value: new THREE.Vector4() },
    u_project: { value: new THREE.Matrix4() },
    u_unproject: { value: new THREE.Matrix4() },
    u_camera_pose: { value: new THREE.Matrix4() },
  };

  addReader(material) {
    this.#readers.add(material);
    material.addEventListener("dispose", () => this.#readers.delete(material));
  }

  /** Draws it, unless that has been done for this picture. */
  refresh(renderer, scene, camera) {
    const { frame } = renderer.info.render;
    if (frame !== this.#drawn.frame || camera !== this.#drawn.camera)
      this.#draw(renderer, scene, camera);
  }

  dispose() {
    this.#target.dispose();
  }

  #draw(renderer, scene, camera) {
    const viewport = renderer.getCurrentViewport(new THREE.Vector4());
    const outer = [
      renderer.getRenderTarget(),
      renderer.getActiveCubeFace(),
      renderer.getActiveMipmapLevel(),
    ];
    const undo = [
      ...[...this.#readers].map((reader) => override(reader, "visible", false)),
      // The reader is fogged afterwards, with all that shows through it.
      override(scene, "fog", null),
      override(renderer.shadowMap, "autoUpdate", false),
      override(renderer.info, "autoReset", false),
      override(renderer.xr, "enabled", false),
    ];
    try {
      this.#target.setSize(viewport.z, viewport.w);
      renderer.setRenderTarget(this.#target);
      renderer.state.buffers.depth.setMask(true);
      renderer.clear();
      renderer.render(scene, camera);
    } finally {
      for (const restore of undo) restore();
      renderer.setRenderTarget(...outer);
    }
    this.uniforms.u_viewport.value.copy(viewport);
    this.uniforms.u_project.value.copy(camera.projectionMatrix);
    this.uniforms.u_unproject.value.copy(camera.projectionMatrixInverse);
    this.uniforms.u_camera_pose.value.copy(camera.matrixWorldInverse).invert();
    this.#drawn = { frame: renderer.info.render.frame, camera };
  }
}

function override(owner, name, value) {
  const before = owner[name];
  owner[name] = value;
  return () => (owner[name] = before);
}
