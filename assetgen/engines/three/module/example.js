// The example page: one bundle in daylight, with a ball that follows the pointer through its plants.

import * as THREE from "three";
import { World } from "./assetgen.js";
import { Ball } from "./ball.js";
import { Orbit } from "./orbit.js";

/** The light of assetgen's previews, with shadows that reach `reach` metres from `centre`. */
export function daylight(scene, centre, reach, [turn, rise] = [-38, 42]) {
  const sun = new THREE.DirectionalLight(new THREE.Color(1, 0.94, 0.82), 1.15 * Math.PI);
  sun.position
    .setFromSphericalCoords(2 * reach, ((90 - rise) * Math.PI) / 180, (turn * Math.PI) / 180)
    .add(centre);
  sun.target.position.copy(centre);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.radius = 2;
  sun.shadow.normalBias = reach / 300;
  sun.shadow.camera = new THREE.OrthographicCamera(-reach, reach, reach, -reach, 0, 4 * reach);
  const sky = new THREE.HemisphereLight(
    new THREE.Color(0.3, 0.37, 0.47),
    new THREE.Color(0.26, 0.23, 0.16),
    Math.PI,
  );
  scene.add(sun, sun.target, sky);
  return sun;
}

/** Fills the page with a bundle. `fail` is told of anything that stops the drawing later. */
export async function show(folder, fail) {
  const renderer = newRenderer();
  const canvas = renderer.domElement;
  const world = new World(renderer);
  const bundle = await world.load(folder);

  const bounds = new THREE.Box3().setFromArray(bundle.userData.restBounds.flat());
  const ground = groundFor(bundle, bounds);
  const scene = new THREE.Scene().add(bundle, ground);
  scene.background = world.sky.horizon;
  scene.fog = new THREE.Fog(world.sky.horizon);
  scene.updateMatrixWorld();
  const orbit = new Orbit(canvas, bundle, bounds, ground);
  const { camera } = orbit;
  daylight(scene, orbit.target, orbit.framed, bundle.userData.shot?.sun);
  const ball = world.push.power ? new Ball(world, scene, orbit) : null;
  const isTouch = matchMedia("(pointer: coarse)").matches;

  function resize() {
    renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    renderer.setSize(innerWidth, innerHeight);
    orbit.fit(innerWidth / innerHeight);
    if (isTouch) ball?.offer();
  }
  function draw(milliseconds) {
    // The haze starts behind the subject, however far away the camera is.
    scene.fog.near = orbit.distance + orbit.haze;
    scene.fog.far = orbit.distance + 19 * orbit.haze;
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
  const hints = isTouch
    ? ["Drag to orbit", "pinch to zoom", ball && "drag the ball to push"]
    : ["Drag to orbit", "scroll to zoom", "right-drag to pan", ball && "point at plants to push them"];
  const help = document.createElement("footer");
  help.textContent = hints.filter(Boolean).join(", ");
  document.body.replaceChildren(canvas, help);
  return { renderer, world, scene, camera, bundle, ball: ball?.mesh };
}

function newRenderer() {
  try {
    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.shadowMap.enabled = true;
    return renderer;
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
  const ground = new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color: "#c2ad84" }));
  ground.receiveShadow = true;
  return ground;
}
