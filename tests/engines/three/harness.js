// Sets a bundle up as the preview has it, then runs a test's script on it.

import * as THREE from "three";
import { World } from "/module/assetgen.js";

const AsyncFunction = (async () => {}).constructor;
const renderers = new Map();

function rendererFor(options) {
  const key = JSON.stringify(options);
  if (!renderers.has(key))
    renderers.set(key, new THREE.WebGLRenderer({ antialias: true, ...options }));
  return renderers.get(key);
}

/** A user's own lights, like the previews' at noon, with shadows that reach `reach` metres from `centre`. */
function daylight(scene, centre, reach) {
  const [turn, rise] = [-38, 42];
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

export async function run(script, view) {
  const renderer = rendererFor(view.renderer);
  renderer.setSize(...view.size);
  renderer.shadowMap.enabled = !view.unlit;
  const world = new World(renderer, { unlit: view.unlit });
  const bundle = await world.load(view.folder);
  const scene = new THREE.Scene().add(bundle);
  scene.background = new THREE.Color(0);
  const sun = daylight(scene, new THREE.Vector3(...view.centre), view.reach);
  const camera = new THREE.PerspectiveCamera(view.fov, view.size[0] / view.size[1], ...view.clip);
  camera.applyMatrix4(new THREE.Matrix4().set(...view.pose));

  function stand({ position, radius, power }) {
    const object = new THREE.Object3D();
    object.position.fromArray(position);
    return world.addInteractor(object, { radius, power });
  }
  for (const print of view.trail) {
    const walker = stand(print.interactor);
    world.update(print.time);
    world.removeInteractor(walker);
  }
  view.interactors.forEach(stand);
  world.update(view.time);

  /** Over black and over white, whose difference is the coverage. */
  function shoot(through = camera) {
    return [0x000000, 0xffffff].map((colour) => {
      scene.background.set(colour);
      renderer.render(scene, through);
      return renderer.domElement.toDataURL().split(",")[1];
    });
  }
  const scope = { THREE, World, renderer, world, bundle, scene, camera, sun, shoot };
  try {
    return await new AsyncFunction(...Object.keys(scope), script)(...Object.values(scope));
  } finally {
    for (const owner of [bundle, world, sun]) owner.dispose();
  }
}
