// The example page: one bundle in daylight, with a ball that follows the pointer through its plants.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { World } from "./assetgen.js";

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

export async function show(folder) {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.shadowMap.enabled = true;
  const world = new World(renderer);
  const bundle = await world.load(folder);

  const bounds = new THREE.Box3().setFromArray(bundle.userData.bounds.flat());
  const { shot } = bundle.userData;
  const centre = shot ? new THREE.Vector3(...shot.target) : bounds.getCenter(new THREE.Vector3());
  const eye = shot && new THREE.Vector3(...shot.eye);
  const extent = bounds.getSize(new THREE.Vector3());
  const size = extent.length();
  // A wide, level field is seen from within.
  const isField = bundle.children.some((child) => child.isField);
  const framed = eye?.distanceTo(centre) ?? (isField ? Math.min(size, 12 * extent.y) : size);

  const scene = new THREE.Scene().add(bundle);
  scene.background = world.sky.horizon;
  const haze = shot ? framed : size;
  scene.fog = new THREE.Fog(world.sky.horizon, 2 * haze, 20 * haze);
  daylight(scene, centre, framed, shot?.sun);
  scene.add(groundFor(bundle, bounds));

  const camera = new THREE.PerspectiveCamera(shot?.field_of_view ?? 40, 1, framed / 50, 30 * size);
  camera.position
    .set(0.39, 0.27, 0.88)
    .multiplyScalar(framed * (isField ? 0.7 : 0.9))
    .add(centre);
  if (eye) camera.position.copy(eye);
  const orbit = new OrbitControls(camera, renderer.domElement);
  orbit.target.copy(centre);
  if (world.push.power) followPointer(world, scene, camera, framed);

  function resize() {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  addEventListener("resize", resize);
  resize();
  renderer.setAnimationLoop((milliseconds) => {
    orbit.update();
    world.update(milliseconds / 1000);
    renderer.render(scene, camera);
  });
  document.body.replaceChildren(renderer.domElement);
}

/** Level earth; or for water alone, a basin that gives it a bed and a shore. */
function groundFor(bundle, { min, max }) {
  const size = min.distanceTo(max);
  const meshes = bundle.getObjectsByProperty("isMesh", true);
  const level = Math.min(min.y, 0) - 0.001 * size;
  let profile = [new THREE.Vector2(0, level)];
  if (meshes.every(({ material }) => material.controls.u_water_deep_colour)) {
    const radius = Math.min(max.x - min.x, max.z - min.z) / 2;
    profile = Array.from({ length: 25 }, (_, step) => {
      const rise = THREE.MathUtils.smoothstep(step, 0, 24);
      return new THREE.Vector2((radius * step) / 24, max.y + radius * (0.35 * rise - 0.32));
    });
  }
  profile.push(new THREE.Vector2(25 * size, profile.at(-1).y));
  const shape = new THREE.LatheGeometry(profile.reverse(), 96).translate(
    (min.x + max.x) / 2,
    0,
    (min.z + max.z) / 2,
  );
  const ground = new THREE.Mesh(shape, new THREE.MeshLambertMaterial({ color: "#c2ad84" }));
  ground.receiveShadow = true;
  return ground;
}

function followPointer(world, scene, camera, framed) {
  const radius = Math.min(0.25 * world.push.radius, framed / 15);
  const shape = new THREE.SphereGeometry(radius).translate(0, radius, 0);
  const ball = new THREE.Mesh(
    shape,
    new THREE.MeshStandardMaterial({ color: "#e8763c", roughness: 0.5 }),
  );
  ball.castShadow = true;
  ball.raycast = () => {};
  const caster = new THREE.Raycaster();
  addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (buttons) return;
    caster.setFromCamera(
      { x: (2 * clientX) / innerWidth - 1, y: 1 - (2 * clientY) / innerHeight },
      camera,
    );
    const ground = caster
      .intersectObject(scene)
      .find(({ object }) => !object.geometry.attributes.a_wind1);
    if (!ground) return;
    ball.position.copy(ground.point);
    if (ball.parent) return;
    scene.add(ball);
    world.addInteractor(ball);
  });
}
