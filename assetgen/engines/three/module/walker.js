// The example page's camera for a place: at eye height, stopped by trunks and rocks, parting the plants.

import * as THREE from "three";
import { Pad } from "./pad.js";
import { WALKER } from "./shaders.js";
import { Solid } from "./solids.js";

const { clamp, degToRad } = THREE.MathUtils;
const DOWN = new THREE.Vector3(0, -1, 0);
// The body is two balls. The lower clears any slope that can be climbed.
const KNEE = WALKER.radius / Math.cos(degToRad(WALKER.steepest));
const BALLS = [KNEE, WALKER.eye - WALKER.radius];
// In seconds. At a run, a tick is too short to pass through anything.
const [TICK, LONGEST_FRAME] = [1 / 60, 0.25];
// In metres: copies rooted this near are solid, and are listed again after this long a walk.
const [SOLID_WITHIN, STRIDE] = [40, 8];
const [SNAP, ROOM] = [0.5, 30];
// How quickly it reaches the wanted speed, per second.
const GRIP = 12;

/** Whether there is room to walk in these bounds, and not only round them. */
export const isPlace = ({ min, max }) => Math.min(max.x - min.x, max.z - min.z) >= WALKER.least_ground;

export class Walker {
  camera = new THREE.PerspectiveCamera(WALKER.lens, 1, 0.15);
  feet = new THREE.Vector3();
  /** At its feet, or near the surface of water, which ripples only there. */
  pusher = new THREE.Object3D();
  #velocity = new THREE.Vector3();
  #listedAt = new THREE.Vector3();
  #copies = [];
  #isStanding = true;
  #pad; #bundles; #ground; #water; #floor; #area;

  /** `level` is what the bundle's plants stand on, if that is apart. `floor` lies under everything. */
  static async at(canvas, bundle, level, bounds, floor) {
    const walker = new Walker();
    const owners = level ? [bundle, level] : [bundle];
    walker.#pad = new Pad(canvas);
    walker.#bundles = owners.filter((each) => each.colliders);
    walker.#floor = floor;
    walker.#water = finestMeshes(bundle).filter(isWater).map(solidOf);
    const grounds = owners.map(async (owner) =>
      owner.userData.collider
        ? (await owner.colliders({ within: -1 })).map((each) => new Solid(each))
        : finestMeshes(owner, level).filter(isSolid).map(solidOf),
    );
    walker.#ground = (await Promise.all(grounds)).flat();
    await walker.#start(bundle.userData.shot, bounds, (level ?? bundle).userData.withinHorizon);
    return walker;
  }

  fit(aspect) {
    this.camera.aspect = aspect;
    this.camera.fov = WALKER.lens * (aspect < 1 ? 1.3 : 1);
    this.camera.updateProjectionMatrix();
  }

  /** Moves at once. The promise is of the copies that have come near. */
  step(seconds) {
    const ticks = Math.ceil(Math.min(seconds, LONGEST_FRAME) / TICK);
    for (let tick = 0; tick < ticks; tick++) this.#tick(Math.min(seconds, LONGEST_FRAME) / ticks);
    this.camera.position.copy(this.feet).y += WALKER.eye;
    this.camera.rotation.set(this.#pad.pitch, this.#pad.heading, 0, "YXZ");
    this.pusher.position.copy(this.feet).y += Math.max(this.#depth() - 0.2, 0);
    if (this.feet.distanceTo(this.#listedAt) > STRIDE) return this.#listCopies();
  }

  async #start(shot, bounds, withinHorizon) {
    const [feet, target] = [this.feet, bounds.getCenter(new THREE.Vector3())];
    const ground = this.#ground.reduce((whole, { box }) => whole.union(box), new THREE.Box3());
    if (withinHorizon) ground.setFromArray(withinHorizon.flat());
    const extent = bounds.getSize(new THREE.Vector3());
    if (shot) target.fromArray(shot.target);
    if (shot) feet.fromArray(shot.eye);
    else if (isPlace(ground)) feet.set(target.x, ground.max.y, 0.2 * ground.min.z + 0.8 * ground.max.z);
    else feet.set(target.x, bounds.max.y, bounds.max.z + 2 + extent.y);
    this.#pad.heading = Math.atan2(feet.x - target.x, feet.z - target.z);
    this.#area = isPlace(ground) ? ground.clone() : bounds.clone().expandByPoint(feet).expandByScalar(ROOM);
    this.#area.expandByScalar(-2 * WALKER.radius);
    this.#keepToArea();
    this.camera.far = Math.max(2 * extent.length(), 1000);

    // A shot from under the ground starts on top of it.
    const all = [...this.#ground, ...this.#water];
    const under = (from) => highest(this.#near(all, 0, this.#floor, from), feet, from);
    const found = [feet.y, ground.max.y + 1].map(under).find(Number.isFinite);
    feet.y = found ?? this.#floor;
    await this.#listCopies();
    this.step(0);
  }

  async #listCopies() {
    const near = this.#listedAt.copy(this.feet).clone();
    const lists = this.#bundles.map(async (bundle) =>
      // The first is the bundle's own.
      (await bundle.colliders({ near, within: SOLID_WITHIN })).slice(bundle.userData.collider ? 1 : 0),
    );
    this.#copies = (await Promise.all(lists)).flat().map((each) => new Solid(each));
  }

  #tick(seconds) {
    const [feet, velocity, pad] = [this.feet, this.#velocity, this.#pad];
    const way = pad.way.rotateAround({ x: 0, y: 0 }, -pad.heading).multiplyScalar(pad.runs ? WALKER.run : WALKER.walk);
    velocity.lerp({ x: way.x, y: velocity.y, z: way.y }, 1 - Math.exp(-GRIP * seconds));
    const tooDeep = this.#depth() - WALKER.wades;
    const floats = (tooDeep > -0.05 && velocity.y < 1) || tooDeep > 0.1;
    if (pad.jumps && (this.#isStanding || floats)) velocity.y = Math.sqrt(2 * WALKER.gravity * WALKER.jump);
    else if (floats) velocity.y = GRIP * tooDeep;
    else velocity.y -= WALKER.gravity * seconds;

    const reach = feet.y + KNEE;
    feet.addScaledVector(velocity, seconds);
    const solids = [...this.#ground, ...this.#copies];
    const triangles = this.#near(solids, 2 * WALKER.radius, feet.y - SNAP, reach + WALKER.eye);
    for (const height of BALLS) for (const triangle of triangles) this.#stepOutOf(triangle, height);
    this.#keepToArea();
    const ground = Math.max(highest(triangles, feet, reach), this.#floor);
    // It keeps to a slope on the way down.
    const snaps = this.#isStanding && velocity.y <= 0 && !floats;
    this.#isStanding = feet.y <= ground + (snaps ? SNAP : 0);
    if (this.#isStanding) [feet.y, velocity.y] = [ground, 0];
  }

  #stepOutOf(triangle, height) {
    const centre = this.feet.clone().setY(this.feet.y + height);
    const away = centre.clone().sub(triangle.closestPointToPoint(centre, new THREE.Vector3()));
    const [overlap, isCeiling] = [WALKER.radius - away.length(), away.y < -0.7 * away.length()];
    // Not a number for a triangle with no area.
    if (!(overlap > 0)) return;
    if (isCeiling) this.#velocity.y = Math.min(this.#velocity.y, 0);
    this.feet.addScaledVector(away.setY(0).normalize(), overlap);
  }

  #keepToArea() {
    const { min, max } = this.#area;
    this.feet.set(clamp(this.feet.x, min.x, max.x), this.feet.y, clamp(this.feet.z, min.z, max.z));
  }

  /** A waterfall is not water to float on. */
  #depth() {
    const top = this.feet.y + 2 * WALKER.eye;
    const isLevel = (triangle) => Math.abs(triangle.getNormal(new THREE.Vector3()).y) > 0.7;
    const sheets = this.#near(this.#water, 0, this.feet.y, top).filter(isLevel);
    return Math.max(highest(sheets, this.feet, top) - this.feet.y, 0);
  }

  #near(solids, radius, low, high) {
    const { x, z } = this.feet;
    const box = new THREE.Box3().setFromArray([x - radius, low, z - radius, x + radius, high, z + radius]);
    box.expandByScalar(0.01);
    return solids.flatMap((solid) => solid.triangles(box));
  }
}

/** The height of the first triangle under a point that is `from` high, or else -Infinity. */
function highest(triangles, { x, z }, from) {
  // A little aside, so that it does not slip between two triangles along a round number.
  const [ray, hit] = [new THREE.Ray(new THREE.Vector3(x + 1.3e-4, from, z + 0.7e-4), DOWN), new THREE.Vector3()];
  const heights = triangles.map(({ a, b, c }) => ray.intersectTriangle(a, b, c, false, hit)?.y ?? -Infinity);
  return heights.reduce((one, other) => Math.max(one, other), -Infinity);
}

/** Of all but its fields, and the child `apart`. */
function finestMeshes(object, apart) {
  if (object.isField) return [];
  const children = object.isLOD ? [object.levels[0].object] : object.children;
  const below = children.flatMap((child) => (child === apart ? [] : finestMeshes(child)));
  return object.isMesh ? [object, ...below] : below;
}

function isWater({ name, material }) {
  if (material.shader) return material.shader.lighting === "water";
  return [name, material.name].some((each) => /^(water|sea|ocean|lake|river|pond)[\d._]*$/i.test(each));
}

const isSolid = (mesh) => !isWater(mesh) && !mesh.material.alphaTest && !mesh.material.shader?.has_wind;
const solidOf = ({ geometry, matrixWorld }) => new Solid({ geometry, matrix: matrixWorld });
