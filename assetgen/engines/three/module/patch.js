// Splices a material's effects into three's own shaders, which keep their lights, shadows and fog.

import { ShaderChunk } from "three";
import { CHUNKS, DATA_SETS } from "./shaders.js";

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
// In the preview, rough ground is matt even against a low sun.
const MATT = {
  lights_physical_fragment: `$&
    #ifdef ASSETGEN_HAZE
    if (ASSETGEN_LIGHTS_THIS) {
      float sheen_left = max(1.0 - 0.95 * smoothstep(0.3, 0.7, roughnessFactor), metalnessFactor);
      ${["specularF90", "specularColor", "specularColorBlended"]
        .filter((member) => ShaderChunk.lights_physical_fragment.includes(member))
        .map((member) => `material.${member} *= sheen_left;`)
        .join(" ")}
    }
    #endif`,
};
const STANDARD = {
  ...MATT,
  map_fragment: "$&\ndiffuseColor.rgb *= v_tint;",
  opaque_fragment: `
    #ifdef UNLIT
    outgoingLight = diffuseColor.rgb;
    #endif
    $&`,
};
const CUT_SHADOW = { map_fragment: "shade_here();" };
const SURFACE = {
  ...MATT,
  map_fragment: "$&\ndiffuseColor.a *= shade_here();\ndiffuseColor.rgb *= colour_to_light();",
  normal_fragment_maps: "normal = mat3(viewMatrix) * surface.normal;",
  roughnessmap_fragment: "$&\nroughnessFactor *= surface.roughness;",
  metalnessmap_fragment: "$&\nmetalnessFactor = max(metalnessFactor, surface.metallic);",
  aomap_fragment: `$&
    reflectedLight.indirectDiffuse *= surface.occlusion;
    reflectedLight.indirectSpecular *= surface.occlusion;`,
  opaque_fragment: "outgoingLight = finished(outgoingLight);\n$&",
};
// Leaves and water let light into shadows, so they take each shadow apart from its light.
const HELD_SHADOWS = {
  lights_fragment_begin: ShaderChunk.lights_fragment_begin.replace(
    /\? (get\w*Shadow\(.*\)) : 1\.0;/g,
    "? hold_shadow($1) : 1.0;",
  ),
};
// A leaf's surface may have the sun's shadows looked up at another place.
const SHIFTED_SHADOWS = {
  shadowmap_pars_fragment: ShaderChunk.shadowmap_pars_fragment.replace(
    "vSunShadowWorldPosition.xyz",
    "$& + shadow_shift",
  ),
  lights_fragment_begin: HELD_SHADOWS.lights_fragment_begin.replace(
    "vDirectionalShadowCoord[ i ]",
    "$& + directionalShadowMatrix[ i ] * vec4(shadow_shift, 0.0)",
  ),
};

const include = (name) => `#include <assetgen/${name}>`;

/** The sets that a mesh lacks read zeros. */
function dataSets(count) {
  return Array.from({ length: DATA_SETS }, (_, set) =>
    set < count ? `attribute vec2 a_data${set};` : `const vec2 a_data${set} = vec2(0.0);`,
  );
}

function spliced(source, pieces, replacements) {
  for (const [name, text] of Object.entries(replacements)) {
    source = source.replace(`#include <${name}>`, text);
  }
  // A function, so that a `$` in a user's GLSL is not a pattern.
  return source.replace("void main() {", (main) => [include("varyings"), ...pieces, main].join("\n"));
}

function vertexShader(source, { uniforms, vertex: [before, after], has_wind, reads_scene }, sets) {
  const hooks = has_wind || reads_scene ? include("push_hooks") : "";
  const pieces = [uniforms, before, hooks, after, ...dataSets(sets), include("vertex")];
  return spliced(source, pieces, VERTEX);
}

function fragmentShader(source, shader, { SHADOW_PASS, UNLIT }) {
  if (SHADOW_PASS && !shader.cut_out) return source;
  if (shader.standard) return spliced(source, [], STANDARD);
  source = `vec3 shadow_shift;\n${source}`;
  const [before, after] = shader.fragment;
  const hooks = shader.reads_scene ? include("behind") : "";
  const pieces = [shader.uniforms, before, hooks, after, include("fragment")];
  if (SHADOW_PASS) return spliced(source, pieces, CUT_SHADOW);
  const lighting = include(`lighting/${UNLIT ? "unlit" : shader.lighting}`);
  const held = CHUNKS[`assetgen/lighting/${shader.lighting}`].includes("take_shadow") && HELD_SHADOWS;
  const shifted = shader.lighting === "leaf" && !UNLIT && SHIFTED_SHADOWS;
  return spliced(source, [...pieces, lighting], { ...SURFACE, ...held, ...shifted });
}

/** `description` is a material of three.json. Those `flags` that are set become defines. */
export function patched(material, description, flags, uniforms) {
  const { shader, data_sets } = description;
  const switches = {
    LEAF: shader.lighting === "leaf",
    BLEND: shader.blend,
    CUT_OUT: shader.cut_out,
    READS_SCENE: shader.reads_scene,
    ...flags,
  };
  const defined = Object.keys(switches).filter((name) => switches[name]);
  material.defines = {
    ...material.defines,
    ...Object.fromEntries(defined.map((name) => [name, ""])),
    LAYERED: String(description.layered),
    HAS_NORMAL_MAP: String(Boolean(description.textures.u_normal_map?.file)),
  };
  // The code, not the name: two bundles may each bring an effect of the same name.
  const key = JSON.stringify([shader, data_sets]);
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (program) => {
    Object.assign(program.uniforms, uniforms);
    program.vertexShader = vertexShader(program.vertexShader, shader, data_sets);
    program.fragmentShader = fragmentShader(program.fragmentShader, shader, flags);
  };
  return material;
}
