// A GLB's primitive as the geometry that our shaders read, however the file's maker stored it.

import * as THREE from "three";
import { toTrianglesDrawMode } from "three/addons/utils/BufferGeometryUtils.js";

const TRIANGLES = 4;
const DRAW_MODES = { 5: THREE.TriangleStripDrawMode, 6: THREE.TriangleFanDrawMode };

const uvName = (set) => (set < 4 ? `uv${set || ""}` : `texcoord_${set}`);

/** `description` is its material in three.json. A `supplied` model is the user's own. */
export async function geometryOf(parser, primitive, description, supplied) {
  // Releases differ in where they turn strips into lists, so the loader is told that it has a list.
  let [geometry] = await parser.loadGeometries([{ ...primitive, mode: TRIANGLES, targets: undefined }]);
  if (supplied) {
    // The loader gives one geometry to primitives with the same data, whatever their materials.
    geometry = geometry.clone();
    const mode = DRAW_MODES[primitive.mode];
    if (mode) geometry = toTrianglesDrawMode(geometry, mode);
    if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
    if (geometry.hasAttribute("color")) geometry.setAttribute("_tint", geometry.attributes.color);
    // The GLB's own material places its own textures.
    if (!description.shader.standard) placeUvs(geometry, parser.json.materials[primitive.material]);
  }
  renameDataSets(geometry, description);
  // In our own models these may hold a bake. The shaders read the tint from `_tint`.
  return geometry.deleteAttribute("color");
}

/** Makes `uv` the set that the colour map reads, as its transform leaves it. */
function placeUvs(geometry, material) {
  const older = material.extensions?.KHR_materials_pbrSpecularGlossiness;
  const map = older?.diffuseTexture ?? material.pbrMetallicRoughness?.baseColorTexture ?? {};
  const moved = map.extensions?.KHR_texture_transform ?? {};
  const stored = geometry.getAttribute(uvName(moved.texCoord ?? map.texCoord ?? 0));
  if (!stored) return;
  const { offset = [0, 0], scale = [1, 1], rotation = 0 } = moved;
  const [uv, origin] = [new THREE.Vector2(), new THREE.Vector2()];
  const placed = new THREE.Float32BufferAttribute(2 * stored.count, 2);
  for (let i = 0; i < stored.count; i++) {
    uv.set(stored.getX(i) * scale[0], stored.getY(i) * scale[1]).rotateAround(origin, -rotation);
    placed.setXY(i, uv.x + offset[0], uv.y + offset[1]);
  }
  geometry.setAttribute("uv", placed);
}

/** The names of the UV sets that carry attributes depend on the windmap's set. */
function renameDataSets(geometry, { windmap_set, data_sets }) {
  for (let set = 0; set < data_sets; set++) {
    const name = uvName(windmap_set + set);
    if (geometry.hasAttribute(name))
      geometry.setAttribute(`a_data${set}`, geometry.getAttribute(name)).deleteAttribute(name);
  }
}
