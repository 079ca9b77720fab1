// A bundle's files as a group of meshes, LODs and fields.

import * as THREE from "three";
import { copiesNear, readCollider } from "./colliders.js";
import { Field } from "./field.js";
import { Folder, loaderFor, once } from "./files.js";
import { geometryOf } from "./geometry.js";
import { ScreenLOD } from "./lod.js";
import { Shape } from "./materials.js";
import { FORMAT } from "./shaders.js";
import { readTransforms } from "./transforms.js";

class Bundle extends THREE.Group {
  /** Promises the geometry in a collider's file, which is fetched when first asked for. */
  #solid;

  constructor(solid) {
    super();
    this.#solid = solid;
  }

  /**
   * Each shape with its matrix in the world, and an `id` that stays the same from call to call.
   * Of a field's copies, only those rooted `within` metres of the point `near`.
   */
  async colliders({ near = new THREE.Vector3(), within = Infinity } = {}) {
    const found = [];
    this.updateWorldMatrix(true, true);
    for (const [place, owner] of [this, ...this.children].entries()) {
      const { name, matrixWorld, userData } = owner;
      if (!userData.collider || !(owner === this || owner.isField)) continue;
      const geometry = await this.#solid(userData.collider);
      const [eye, reach] = [owner.worldToLocal(near.clone()), within / matrixWorld.getMaxScaleOnAxis()];
      const copies = owner.isField ? copiesNear(owner.transforms, eye, reach) : [[0, new THREE.Matrix4()]];
      for (const [copy, matrix] of copies)
        found.push({ id: `${place}/${copy}`, name, geometry, matrix: matrix.premultiply(matrixWorld) });
    }
    return found;
  }

  copy(source, recursive) {
    this.#solid = source.#solid;
    return super.copy(source, recursive);
  }

  /** Frees the meshes, which clones share. Materials and textures belong to the world. */
  dispose() {
    this.traverse((each) => (each.isField ? each : each.geometry)?.dispose());
  }
}

/** The group, and the values that the bundle has for scene-wide uniforms. */
export async function loadBundle(world, url) {
  const folder = new Folder(url);
  const bundle = await folder.read("three.json", (response) => response.json());
  if (bundle?.format !== FORMAT) {
    throw new Error(
      `${folder.url}three.json and these scripts are from different releases of assetgen. ` +
        "Build the bundle again with --engine three, and use the scripts that come with it.",
    );
  }
  const models = new Models(world, folder, bundle);
  const group = async ({ centre, size, levels }) => {
    const objects = (await models.levels(levels)).map((nodes) =>
      nodes.map((node) => objectOf(world, node)),
    );
    return objects.length > 1 ? [lodOf(world, objects, centre, size)] : objects[0];
  };
  const field = async (entry) => {
    const [bytes, levels] = await Promise.all([folder.bytes(entry.file), models.levels(entry.levels)]);
    const parts = levels.map((nodes) => nodes.flatMap((node) => node.parts));
    return new Field(world, entry, parts, readTransforms(bytes, entry.file));
  };
  const [u_wind_map, ...children] = await Promise.all([
    bundle.wind_map ? world.textures.get(folder, bundle.wind_map) : undefined,
    ...bundle.groups.map(group),
    ...bundle.fields.map(field),
  ]);
  const solids = new Map();
  const loaded = new Bundle((file) => once(solids, file, () => readCollider(folder, file, bundle.compact)));
  loaded.userData.collider = bundle.collider;
  loaded.name = bundle.name;
  loaded.userData.bounds = bundle.bounds;
  loaded.userData.restBounds = bundle.rest_bounds ?? bundle.bounds;
  loaded.userData.shot = bundle.shot;
  loaded.userData.withinHorizon = bundle.within_horizon;
  loaded.userData.sky = bundle.sky;
  loaded.userData.level = bundle.level;
  for (const child of children.flat()) loaded.add(child);
  return { loaded, tuned: { ...bundle.scene, u_wind_map } };
}

/** A bundle's GLBs, of which only the meshes and the standard materials are decoded. */
class Models {
  #parsers = new Map();

  constructor(world, folder, bundle) {
    Object.assign(this, { world, folder, bundle });
  }

  /** The nodes of each level, each with its `parts`. */
  async levels(levels) {
    await Promise.all(levels.flat().map(({ file }) => this.#parser(file)));
    const read = [];
    // In order, so that the images in the main GLB are known before a LOD would fetch them.
    for (const nodes of levels) read.push(await Promise.all(nodes.map((node) => this.#node(node))));
    return read;
  }

  #parser(file) {
    const { folder, bundle, world } = this;
    const plugin = (parser) => ({
      name: "assetgen",
      beforeRoot: () => void Object.assign(parser.json, { scenes: [], animations: [] }),
      loadTexture(index) {
        const { name, bufferView } = parser.json.images[parser.json.textures[index].source] ?? {};
        if (!Object.hasOwn(bundle.images, name)) return null;
        const embedded = () => parser.getDependency("bufferView", bufferView);
        return world.textures.get(folder, bundle.images[name], bufferView >= 0 ? embedded : undefined);
      },
    });
    return once(this.#parsers, file, async () => {
      const bytes = await folder.glb(file, file === bundle.file ? bundle.spare : 0);
      const loader = (await loaderFor(bundle.compact)).register(plugin);
      const parsed = loader.parseAsync(bytes, "");
      return (await parsed.catch(folder.blame(file))).parser;
    });
  }

  async #node(node) {
    const parser = await this.#parser(node.file);
    const matrix = new THREE.Matrix4().fromArray(node.matrix);
    const swept = new THREE.Box3().setFromArray(node.bounds).applyMatrix4(matrix.clone().invert());
    const parts = Object.entries(node.materials).map(async ([place, key]) => {
      const primitive = parser.json.meshes[node.mesh].primitives[place];
      const imported = () => parser.loadMaterial(primitive.material);
      const description = this.bundle.materials[key];
      const tuned = await this.world.materials.tuned(this.folder, key, description, imported);
      const geometry = await geometryOf(parser, primitive, description, this.bundle.supplied);
      // Or a mesh would vanish at the edge of the screen while it still leans into view.
      geometry.boundingSphere.union(swept.getBoundingSphere(new THREE.Sphere()));
      return { tuned, geometry };
    });
    return { name: node.name, matrix, parts: await Promise.all(parts) };
  }
}

function objectOf(world, { name, matrix, parts }) {
  const group = new THREE.Group();
  group.name = name;
  group.applyMatrix4(matrix);
  for (const { tuned, geometry } of parts) {
    const shape = new Shape(geometry, world.materials.shared(tuned, geometry));
    shape.castShadow = tuned.casts_shadows;
    shape.receiveShadow = true;
    group.add(shape);
  }
  return group;
}

function lodOf(world, levels, centre, size) {
  const groups = levels.map((objects) => new THREE.Group().add(...objects));
  const lod = new ScreenLOD(world.renderer, size, groups);
  lod.position.fromArray(centre);
  for (const group of groups) group.position.sub(lod.position);
  return lod;
}
