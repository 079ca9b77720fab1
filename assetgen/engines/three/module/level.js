// For the example page: the level that a bundle's plants were made for, from where it lies.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Folder } from "./files.js";

/** The level as `object`, with its `lowest` height, if the bundle has one. Or a `note` on why not. */
export async function levelOf(world, folder, bundle) {
  const { level } = bundle.userData;
  if (!level) return {};
  const url = new URL(level.path.split("/").map(encodeURIComponent).join("/"), new Folder(folder).url);
  const alone = `These plants stand on ${level.path.split("/").at(-1)}`;
  if (level.kind === "other") return { note: `${alone}. This page can show a level only from glTF.` };
  try {
    const object = await (level.kind === "bundle" ? ofBundle(world, url) : ofGltf(url));
    object.scale.setScalar(level.scale);
    if (level.up === "z") object.rotation.x = -Math.PI / 2;
    return { object, lowest: new THREE.Box3().setFromObject(object).min.y };
  } catch {
    return { note: `${alone}, which did not load. Serve a folder that holds it too.` };
  }
}

/** One that was built for no engine, or another, is shown as a plain viewer would. */
async function ofBundle(world, url) {
  const folder = new Folder(url);
  const { engines, model } = await folder.read("manifest.json", (response) => response.json());
  if (engines?.includes("three")) return world.load(folder.url);
  return ofGltf(new URL(encodeURIComponent(model.file), folder.url));
}

async function ofGltf(url) {
  const { scene } = await new GLTFLoader().loadAsync(url.href);
  scene.traverse((each) => {
    if (!each.isMesh) return;
    each.castShadow = each.receiveShadow = true;
    // glTF's default is metal, which is black on a page that has nothing to mirror.
    if (!each.material.metalnessMap) each.material.metalness = 0;
  });
  return scene;
}
