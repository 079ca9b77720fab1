// The example page: one bundle in its own light.

import * as THREE from "three";
import { World } from "./assetgen.js";
import { Ball } from "./ball.js";
import { levelOf } from "./level.js";
import { addLight } from "./light.js";
import { Orbit } from "./orbit.js";
import { isPlace, Walker } from "./walker.js";

// The previews' ground.
const EARTH = new THREE.Color(0.42, 0.335, 0.21);
// In metres. Beyond it a shadow is too small to miss, unless the camera is far out too.
const LONGEST_SHADOWS = 160;
const TALLEST_TRODDEN = 2.5;

/** Fills the page with a bundle. `fail` is told of anything that stops the drawing later. */
export async function show(folder, fail) {
  const renderer = newRenderer();
  const canvas = renderer.domElement;
  const world = new World(renderer);
  const bundle = await world.load(folder);

  const bounds = new THREE.Box3().setFromArray(bundle.userData.restBounds.flat());
  const planted = await levelOf(world, folder, bundle);
  if (planted.object) bounds.min.y = Math.min(bounds.min.y, planted.lowest);
  const ground = groundFor(bundle, bounds);
  if (planted.object) bundle.add(planted.object);
  const scene = new THREE.Scene().add(bundle, ground);
  scene.updateMatrixWorld();
  const level = new THREE.Box3().setFromObject(ground).max.y;
  const asked = new URLSearchParams(location.search);
  const isScene = bundle.userData.shot && isPlace(bounds);
  const walks = asked.has("walk") || (isScene && !asked.has("orbit") && !asked.has("ball"));
  const walker = walks ? await Walker.at(canvas, bundle, planted.object, bounds, level) : null;
  const view = walker ?? new Orbit(canvas, bundle, bounds, ground);
  const { camera } = view;
  if (walker) world.addInteractor(walker.pusher);
  const light = await addLight(world, scene, bundle, { ground: { colour: EARTH, level } });
  const mayPush = !walker && world.push.power;
  const ball = mayPush && (asked.has("ball") || isAboutPushing(bundle)) ? new Ball(world, scene, view) : null;
  const isTouch = matchMedia("(pointer: coarse)").matches;

  function resize() {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    view.fit(innerWidth / innerHeight);
    if (isTouch) ball?.offer();
  }
  let earlier = Infinity;
  function draw(milliseconds) {
    walker?.step(Math.max(milliseconds - earlier, 0) / 1000)?.catch(stop);
    earlier = milliseconds;
    light.shadowDistance = shadowDistance(view, bounds);
    world.update(milliseconds / 1000);
    renderer.render(scene, camera);
  }
  function stop(error) {
    renderer.setAnimationLoop(null);
    fail(error);
  }
  addEventListener("resize", resize);
  resize();
  renderer.debug.onShaderError = (gl, program, ...shaders) => {
    const logs = [gl.getProgramInfoLog(program), ...shaders.map((each) => gl.getShaderInfoLog(each))];
    throw new Error(`This device could not compile a shader: ${logs.join(" ").trim()}`);
  };
  canvas.addEventListener("webglcontextlost", () =>
    stop(new Error("The browser took WebGL away from this page. Reload it.")),
  );
  draw(performance.now());
  renderer.setAnimationLoop((milliseconds) => {
    try {
      draw(milliseconds);
    } catch (error) {
      stop(error);
    }
  });
  const help = document.createElement("footer");
  help.textContent = hintsFor(walker, ball, isTouch).filter(Boolean).join(", ");
  const offer = (href, text) => help.append(", or ", Object.assign(document.createElement("a"), { href, text }));
  if (walker) offer("?orbit", "orbit");
  else if (isPlace(bounds)) offer("?walk", "walk");
  else if (mayPush && !ball) offer("?ball", "push plants");
  if (planted.note) help.prepend(planted.note, document.createElement("br"));
  document.body.replaceChildren(canvas, help);
  return { renderer, world, scene, camera, bundle, light, walker, ball: ball?.mesh };
}

function hintsFor(walker, ball, isTouch) {
  if (walker && isTouch) return ["Drag on the left to walk", "on the right to look"];
  if (walker) return ["WASD to walk", "click to look", "Shift to run", "Space to jump"];
  if (isTouch) return ["Drag to orbit", "pinch to zoom", ball && "drag the ball to push"];
  return ["Drag to orbit", "scroll to zoom", "right-drag to pan", ball && "point at plants to push them"];
}

/** A bare field of low plants, or a scene whose shot has a walk. */
function isAboutPushing({ children, userData: { shot, restBounds: [low, high] } }) {
  if (shot) return Boolean(shot.walk);
  return children.some((child) => child.isField) && high[1] - low[1] < TALLEST_TRODDEN;
}

/** No further than the bundle's shadows fall, so that they are as sharp as they can be. */
function shadowDistance({ camera, distance = 0 }, bounds) {
  const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
  // A low sun throws them far.
  const furthest = camera.position.distanceTo(center) + radius + 4 * (bounds.max.y - bounds.min.y);
  const wanted = Math.min(furthest, Math.max(LONGEST_SHADOWS, 3 * distance));
  // In steps, since every change makes their edges crawl.
  return 1.25 ** Math.ceil(Math.log(wanted) / Math.log(1.25));
}

function newRenderer() {
  try {
    return new THREE.WebGLRenderer({ antialias: true });
  } catch (cause) {
    const advice = "Turn on its hardware acceleration, or try another.";
    throw new Error(`This browser gives no WebGL 2. ${advice}`, { cause });
  }
}

/** Level earth; or for water alone, a basin that gives it a bed and a shore. */
function groundFor(bundle, { min, max }) {
  const size = min.distanceTo(max);
  const meshes = bundle.getObjectsByProperty("isMesh", true);
  const level = Math.min(min.y, 0) - 0.001 * size;
  let profile = [new THREE.Vector2(0, level)];
  if (meshes.every(({ material }) => material.shader.lighting === "water")) {
    const radius = Math.min(max.x - min.x, max.z - min.z) / 2;
    profile = Array.from({ length: 25 }, (_, step) => {
      const rise = THREE.MathUtils.smoothstep(step, 0, 24);
      return new THREE.Vector2((radius * step) / 24, max.y + radius * (0.35 * rise - 0.32));
    });
  }
  profile.push(new THREE.Vector2(40 * size, profile.at(-1).y));
  const shape = new THREE.LatheGeometry(profile.reverse(), 96).translate(
    (min.x + max.x) / 2,
    0,
    (min.z + max.z) / 2,
  );
  const ground = new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color: EARTH }));
  ground.receiveShadow = true;
  return ground;
}
