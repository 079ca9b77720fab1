// The example page's camera: it fits the bundle to any window, and cannot lose sight of it.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const { clamp, degToRad, radToDeg } = THREE.MathUtils;
const UP = new THREE.Vector3(0, 1, 0);
const DOWN = new THREE.Vector3(0, -1, 0);
const USUAL_SIDE = new THREE.Vector3(0.39, 0.27, 0.88).normalize();
// A shot is composed for this shape. A narrower window widens the lens this far, then backs away.
const SHOT_ASPECT = 16 / 9;
const WIDEST_LENS = 70;
const MARGIN = 1.1;

export class Orbit {
  camera = new THREE.PerspectiveCamera();
  /** How much of the world matters, in metres. */
  framed;
  controls;
  #bounds; #shot; #side; #solids; #floor; #isFromWithin; #fitted;

  constructor(canvas, bundle, bounds, ground) {
    const { shot } = bundle.userData;
    const extent = bounds.getSize(new THREE.Vector3());
    const size = extent.length();
    this.controls = new OrbitControls(this.camera, canvas);
    // A wide, level field is seen from within.
    this.#isFromWithin = bundle.children.some((child) => child.isField) && size > 12 * extent.y;
    if (shot) this.target.fromArray(shot.target);
    else bounds.getCenter(this.target);
    this.#side = shot ? new THREE.Vector3(...shot.eye).sub(this.target) : USUAL_SIDE.clone();
    this.framed = shot ? this.#side.length() : this.#isFromWithin ? 12 * extent.y : size;
    this.#side.normalize();
    this.#shot = shot;
    this.#bounds = bounds.clone().expandByPoint(this.target);
    this.#floor = new THREE.Box3().setFromObject(ground).max.y;
    this.#solids = [ground, ...bundle.getObjectsByProperty("isMesh", true)].filter(
      ({ material }) => !material.shader?.has_wind,
    );
    this.camera.near = this.framed / 100;
    this.camera.far = 50 * Math.max(size, this.framed);
    this.controls.minDistance = this.framed / 12;
    this.controls.addEventListener("change", () => this.#confine());
  }

  get target() {
    return this.controls.target;
  }

  get distance() {
    return this.controls.getDistance();
  }

  /** The first point of ground, rock or water along a ray. */
  hit(caster) {
    return caster.intersectObjects(this.#solids, false)[0]?.point;
  }

  /** Keeps the side and the zoom that the user has chosen. */
  fit(aspect) {
    const { camera, controls, target } = this;
    const lens = this.#shot?.field_of_view ?? 40;
    const wanted = Math.tan(degToRad(lens / 2)) * Math.max(SHOT_ASPECT / aspect, 1);
    const widest = this.#shot || this.#isFromWithin ? Math.max(lens, WIDEST_LENS) : lens;
    const slope = Math.min(wanted, Math.tan(degToRad(widest / 2)));
    camera.fov = 2 * radToDeg(Math.atan(slope));
    camera.aspect = aspect;
    camera.updateProjectionMatrix();

    const whole = this.#distanceToSeeAll(slope, aspect);
    let fitted = whole;
    if (this.#shot) fitted = (this.framed * wanted) / slope;
    else if (this.#isFromWithin) fitted = 0.7 * this.framed;
    if (this.#fitted) camera.position.lerpVectors(target, camera.position.clone(), fitted / this.#fitted);
    else camera.position.copy(target).addScaledVector(this.#side, fitted);
    this.#fitted = fitted;
    // A composed scene has nothing to show from beyond its edge.
    controls.maxDistance = this.#shot
      ? Math.max(2.5 * this.framed, 1.3 * fitted)
      : Math.max(2.5 * fitted, 1.5 * whole);
    controls.update();
  }

  #distanceToSeeAll(slope, aspect) {
    const toView = new THREE.Matrix4().lookAt(this.#side, new THREE.Vector3(), UP).invert();
    const { min, max } = this.#bounds;
    const centre = this.#bounds.getCenter(new THREE.Vector3());
    const distances = Array.from({ length: 8 }, (_, corner) => {
      const ends = [0, 1, 2].map((axis) => ((corner >> axis) & 1 ? max : min).getComponent(axis));
      const { x, y, z } = new THREE.Vector3(...ends).sub(centre).applyMatrix4(toView);
      return z + (MARGIN * Math.max(Math.abs(x) / aspect, Math.abs(y))) / slope;
    });
    return Math.max(...distances);
  }

  #confine() {
    const { camera, controls, target } = this;
    const inside = this.#bounds.clampPoint(target, new THREE.Vector3());
    camera.position.add(inside).sub(target);
    target.copy(inside);
    // Room for the corners of the near plane.
    const clearance = 4 * camera.near;
    const drop = (this.#floor + clearance - target.y) / this.distance;
    controls.maxPolarAngle = Math.acos(clamp(drop, -0.3, 0.9));
    camera.position.y = Math.max(camera.position.y, this.#groundAt(camera.position) + clearance);
    camera.lookAt(target);
  }

  /** The height of the ground there. An arch or a roof overhead is not ground. */
  #groundAt(point) {
    const roof = this.hit(new THREE.Raycaster(point, UP));
    const from = roof ?? point.clone().setY(this.#bounds.max.y + this.framed);
    const below = new THREE.Raycaster(from, DOWN, this.camera.near / 10);
    return Math.max(this.hit(below)?.y ?? -Infinity, this.#floor);
  }
}
