// The example page's interactor: a ball that follows a mouse, and that a finger drags or taps along.

import * as THREE from "three";

// In pixels: how near to the ball a finger must land, and how far a tap may slide.
const GRIP = 44;
const SLIDE = 8;

export class Ball {
  mesh;
  #world; #scene; #orbit; #radius;

  constructor(world, scene, orbit) {
    this.#world = world;
    this.#scene = scene;
    this.#orbit = orbit;
    this.#radius = Math.min(0.25 * world.push.radius, orbit.framed / 15);
    this.mesh = new THREE.Mesh(
      new THREE.SphereGeometry(this.#radius).translate(0, this.#radius, 0),
      new THREE.MeshStandardMaterial({ color: "#e8763c", roughness: 0.5 }),
    );
    this.mesh.castShadow = true;

    let holder, landing;
    const pixelOf = ({ x, y }) => new THREE.Vector2(x, y);
    const grab = (event) => {
      landing = event.isPrimary && event.pointerType !== "mouse" ? pixelOf(event) : null;
      if (!landing || !this.#isUnder(landing)) return;
      holder = event.pointerId;
      // The orbit never learns of this finger.
      event.stopPropagation();
    };
    addEventListener("pointerdown", grab, { capture: true });
    addEventListener("pointermove", (event) => {
      if (landing?.distanceTo(event) > SLIDE) landing = null;
      if (event.pointerId === holder || !event.buttons) this.#moveTo(event);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, (event) => {
        if (landing && type === "pointerup") this.#moveTo(event);
        if (event.pointerId === holder) holder = undefined;
      });
    }
  }

  /** Puts it in the foreground, for a screen with no pointer to follow. */
  offer() {
    this.#moveTo({ x: 0.68 * innerWidth, y: 0.75 * innerHeight });
  }

  #isUnder(pixel) {
    const { camera } = this.#orbit;
    const [foot, centre] = [0, this.#radius].map((up) => {
      const { x, y } = new THREE.Vector3(0, up, 0).add(this.mesh.position).project(camera);
      return new THREE.Vector2(((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2);
    });
    return this.mesh.parent && centre.distanceTo(pixel) < Math.max(GRIP, centre.distanceTo(foot));
  }

  #moveTo({ x, y }) {
    const caster = new THREE.Raycaster();
    this.#orbit.camera.updateMatrixWorld();
    caster.setFromCamera({ x: (2 * x) / innerWidth - 1, y: 1 - (2 * y) / innerHeight }, this.#orbit.camera);
    const point = this.#orbit.hit(caster);
    if (!point) return;
    this.mesh.position.copy(point);
    if (this.mesh.parent) return;
    this.#scene.add(this.mesh);
    this.#world.addInteractor(this.mesh);
  }
}
