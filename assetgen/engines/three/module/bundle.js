// A bundle's files as a group of meshes, LODs and fields.

import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Field } from "./field.js";
import { Folder } from "./files.js";
import { Shape } from "./materials.js";
import { readTransforms } from "./transforms.js";

// LOD 1 starts this many times the model's size away, and each further one twice as far.
const LOD_REACH = 4;

class Bundle extends THREE.Group {
  /** Frees the meshes, which clones share. Materials and textures belong to the world. */
  dispose() {
    this.traverse((each) => (each.isField ? each : each.geometry)?.dispose());
  }
}

export async function loadBundle(world, url) {
  const folder = new Folder(url);
  const bundle = await folder.read("three.json", (response) => response.json());
  const read = (model) => readModel(world, folder, bundle, model);
  const field = async (scatter) => {
    const [bytes, ...levels] = await Promise.all([
      folder.bytes(scatter.file),
      ...scatter.levels.map(read),
    ]);
    const parts = levels.map((nodes) => nodes.flatMap((node) => node.parts));
    return new Field(world, scatter, parts, readTransforms(bytes, scatter.file));
  };
  const [levels, fields, windMap] = await Promise.all([
    Promise.all(bundle.levels.map(read)),
    Promise.all(bundle.scatters.map(field)),
    bundle.wind_map ? world.textures.get(folder, bundle.wind_map) : undefined,
  ]);
  const group = new Bundle();
  group.name = bundle.name;
  group.userData.bounds = bundle.bounds;
  group.userData.restBounds = bundle.rest_bounds ?? bundle.bounds;
  group.userData.shot = bundle.shot;
  for (const child of [...objectsOf(world, levels), ...fields]) group.add(child);
  return { group, tuned: bundle.scene, windMap };
}

/** The nodes of a GLB. It leaves instances, and the bakes for plain viewers, undecoded. */
async function readModel(world, folder, bundle, model) {
  const bytes = await folder.glb(model.file, model.spare);
  const loader = new GLTFLoader().register((parser) => ({
    name: "assetgen",
    beforeRoot() {
      const [scene] = parser.json.scenes;
      scene.nodes = model.placed ? [] : scene.nodes.filter((index) => !parser.json.nodes[index].extensions);
    },
    loadMaterial: async () => new THREE.MeshBasicMaterial(),
  }));
  const { parser } = await loader.parseAsync(bytes, "").catch(folder.blame(model.file));
  const { scenes, nodes, meshes, materials } = parser.json;

  async function part(primitive) {
    const key = model.materials[materials[primitive.material].name];
    const imported = () => parser.loadMaterial(primitive.material);
    const tuned = await world.materials.tuned(folder, key, bundle.materials[key], imported);
    const [geometry] = await parser.loadGeometries([primitive]);
    return { tuned, geometry: prepared(geometry, model) };
  }
  if (model.placed) {
    const placed = async ({ name, matrix, mesh, place }) => ({
      name, matrix, parts: [await part(meshes[mesh].primitives[place])],
    });
    return Promise.all(model.placed.map(placed));
  }
  return Promise.all(
    scenes[0].nodes.map(async (index) => {
      const { name, translation = [0, 0, 0], mesh } = nodes[index];
      return { name, translation, parts: await Promise.all(meshes[mesh].primitives.map(part)) };
    }),
  );
}

function prepared(geometry, { windmap_set, sway }) {
  for (let set = 0; set < 6; set++) {
    const number = windmap_set + set;
    const name = number < 4 ? `uv${number}` : `texcoord_${number}`;
    if (!geometry.hasAttribute(name)) break;
    geometry.setAttribute(`a_wind${set + 1}`, geometry.getAttribute(name)).deleteAttribute(name);
  }
  // The bake's colours: the shaders read the tint from `_tint`.
  geometry.deleteAttribute("color");
  // Or a mesh would vanish at the edge of the screen while it still leans into view.
  geometry.boundingSphere.radius += Math.max(sway, furthestMove(geometry.attributes));
  return geometry;
}

/** For parts in the middle of a model, whose sway its bounds do not show. */
function furthestMove({ a_wind2: stem, a_wind3: stemUp, a_wind5: limb, a_wind6: limbUp }) {
  const length = (across, up, i) =>
    up ? Math.hypot(across.getX(i), up.getX(i), across.getY(i)) : 0;
  let furthest = 0;
  for (let i = 0; i < (stemUp?.count ?? 0); i++) {
    const trunk = limbUp?.getY(i) ?? 0;
    furthest = Math.max(furthest, 2 * length(stem, stemUp, i) + length(limb, limbUp, i) + trunk);
  }
  return furthest;
}

function objectOf(world, { name, translation, matrix, parts }) {
  const group = new THREE.Group();
  group.name = name;
  if (matrix) group.applyMatrix4(new THREE.Matrix4().fromArray(matrix));
  else group.position.fromArray(translation);
  for (const { tuned, geometry } of parts) {
    const shape = new Shape(geometry, world.materials.shared(tuned, geometry));
    shape.castShadow = tuned.casts_shadows;
    shape.receiveShadow = true;
    group.add(shape);
  }
  return group;
}

/** Parts that every level has, such as merged chunks, change level one by one. */
function objectsOf(world, levels) {
  const objects = levels.map((nodes) => nodes.map((node) => objectOf(world, node)));
  if (objects.length < 2) return objects.flat();
  const names = objects.map((level) => JSON.stringify(level.map((each) => each.name)));
  if (new Set(names).size > 1) return [lodOf(objects)];
  return objects[0].map((_, index) => lodOf(objects.map((level) => [level[index]])));
}

function lodOf(levels) {
  const groups = levels.map((objects) => new THREE.Group().add(...objects));
  const box = new THREE.Box3().setFromObject(groups[0]);
  const size = box.getSize(new THREE.Vector3()).length();
  const lod = new THREE.LOD();
  box.getCenter(lod.position);
  groups.forEach((group, level) => {
    group.position.sub(lod.position);
    lod.addLevel(group, level && LOD_REACH * size * 2 ** (level - 1), 0.05);
  });
  return lod;
}
