// Splices our stages into three's own shaders, which keep their lights, shadows and fog.

import { ShaderChunk } from "three";
import { CHUNKS } from "./shaders.js";

Object.assign(ShaderChunk, CHUNKS);

// What takes the place of each chunk. `$&` is the chunk itself.
const VERTEX = {
  batching_vertex: `$&
    mat4 pose = modelMatrix;
    #ifdef USE_INSTANCING
    pose *= instanceMatrix;
    #endif
    #ifdef USE_BATCHING
    pose *= batchingMatrix;
    #endif
    if (!place_vertex(pose)) {
      gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      return;
    }`,
  defaultnormal_vertex: `
    vec3 transformedNormal = mat3(viewMatrix) * v_world_normal;
    #ifdef USE_TANGENT
    vec3 transformedTangent = mat3(viewMatrix) * mat3(pose) * objectTangent;
    #endif`,
  project_vertex: "vec4 mvPosition = in_view();\ngl_Position = projectionMatrix * mvPosition;",
  worldpos_vertex: "vec4 worldPosition = vec4(v_world, 1.0);",
};
const FRAGMENT = {
  map_fragment: "$&\nSurface surface = surface_here();\ndiffuseColor *= surface.colour;",
  normal_fragment_maps: `$&
    #ifndef PLAIN
    normal = mat3(viewMatrix) * surface.normal;
    #endif`,
  roughnessmap_fragment: "$&\nroughnessFactor *= surface.roughness;",
  opaque_fragment: `
    #if defined(WATER)
    outgoingLight = water_finished(outgoingLight, geometryViewDir);
    #elif defined(UNLIT)
    outgoingLight = diffuseColor.rgb;
    #elif defined(FOLIAGE)
    outgoingLight *= 0.85;
    #endif
    $&`,
};
// Leaves and water let light into shadows, so they take each shadow apart from its light.
const HELD_SHADOWS = {
  lights_fragment_begin: ShaderChunk.lights_fragment_begin.replace(
    /\? (get\w*Shadow\(.*\)) : 1\.0;/g,
    "? hold_shadow($1) : 1.0;",
  ),
};

function spliced(source, chunks, replacements) {
  const includes = chunks.map((name) => `#include <assetgen/${name}>\n`).join("");
  for (const [name, text] of Object.entries(replacements)) {
    source = source.replace(`#include <${name}>`, text);
  }
  return source.replace("void main() {", `${includes}$&`);
}

/** `surface` names the fragment stage, and `flags` become defines. */
export function patched(material, surface, flags, uniforms) {
  const defines = Object.keys(flags).filter((name) => flags[name]);
  material.defines = {
    ...material.defines,
    ...Object.fromEntries(defines.map((name) => [name, ""])),
  };
  material.customProgramCacheKey = () => `assetgen ${surface}`;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    const fragment = flags.FOLIAGE || flags.WATER ? { ...FRAGMENT, ...HELD_SHADOWS } : FRAGMENT;
    shader.vertexShader = spliced(shader.vertexShader, ["vertex"], VERTEX);
    shader.fragmentShader = spliced(shader.fragmentShader, ["surface", surface], fragment);
  };
  return material;
}
