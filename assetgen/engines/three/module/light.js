// A bundle's light for a whole scene: sky, sun, ambient light, haze, exposure and tone curve.

import * as THREE from "three";
import "./patch.js";

const { ShaderChunk, ShaderLib } = THREE;
const SHADOW_TEXELS = 2048;
// Every material with fog shares this value, which the scene that is being drawn fills in.
const shared = { sky: null, fog_density: 0 };

/**
 * Lights `scene` as the previews of `bundle` are lit, and returns the object that it adds.
 * `ground` is a `{ colour, level }` for the sky to show below the horizon, out to any distance.
 */
export async function addLight(world, scene, bundle, { shadowDistance = 100, ground } = {}) {
  if (!world?.renderer || !scene?.isScene || !bundle?.userData?.bounds)
    throw new TypeError("addLight takes a World, a scene, and a bundle that the world has loaded.");
  const { sky } = bundle.userData;
  if (!sky) throw new Error(`${bundle.name} was built before bundles kept their light. Build it again.`);
  const light = new Light(world, scene, structuredClone(sky), await newSun(), ground);
  light.shadowDistance = shadowDistance;
  return light;
}

/** A light with cascaded shadows, where this release of three has one. */
async function newSun() {
  if (!ShaderChunk.lights_pars_begin.includes("NUM_SUN_LIGHTS")) return new THREE.DirectionalLight();
  const { SunLight } = await import("three/addons/lights/SunLight.js");
  return new SunLight();
}

class Light extends THREE.Object3D {
  /** Where shadows end, in metres from the camera. */
  shadowDistance;
  sun;
  // three calls `update` on such an object with each camera, before it draws the shadows.
  isLOD = true;
  autoUpdate = true;
  #sky; #fog; #dome; #replaced;

  constructor(world, scene, sky, sun, ground) {
    super();
    if (!shared.sky) addToShaders();
    shared.sky = sky;
    const colour = (name) => new THREE.Color(...sky[name]);
    this.#sky = sky;
    this.sun = sun;
    sun.color = colour("sunlight");
    sun.intensity = Math.PI;
    sun.position.fromArray(sky.to_sun);
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    sun.shadow.radius = 2;
    this.#dome = newDome(ground);
    this.add(sun, new THREE.HemisphereLight(colour("ambient_above"), colour("ambient_below"), Math.PI), this.#dome);
    if (sun.target) this.add(sun.target);
    // A shader of the user's own gets three's fog, which hides half at the same distance as ours.
    const density = (sky.haze_density + sky.mist_density / 2) / Math.sqrt(Math.LN2);
    this.#fog = new THREE.FogExp2(colour("horizon"), Math.max(density, 1e-9));

    const { renderer } = world;
    this.#replaced = [
      [scene, { fog: this.#fog }],
      [renderer, { toneMapping: THREE.CustomToneMapping, toneMappingExposure: sky.exposure }],
      [renderer.shadowMap, { enabled: true }],
    ].flatMap(([owner, values]) =>
      Object.entries(values).map(([name, value]) => {
        const before = owner[name];
        owner[name] = value;
        return () => owner[name] === value && (owner[name] = before);
      }),
    );
    world.sky.horizon.copy(colour("horizon"));
    world.sky.zenith.copy(colour("zenith"));
    scene.add(this);
  }

  update(camera) {
    Object.assign(shared, { sky: this.#sky, fog_density: this.#fog.density });
    const { sun, shadowDistance } = this;
    sun.shadow.normalBias = shadowDistance / SHADOW_TEXELS;
    if (sun.isSunLight) {
      sun.shadow.camera.near = shadowDistance / 200;
      sun.shadow.camera.far = shadowDistance;
    } else {
      this.#fitOneShadow(camera);
    }
  }

  /** Takes it out of its scene, and puts back the fog and the tone mapping that it replaced. */
  dispose() {
    this.removeFromParent();
    for (const restore of this.#replaced) restore();
    for (const owner of [this.sun, this.#dome.geometry, this.#dome.material]) owner.dispose();
  }

  #fitOneShadow(camera) {
    const { sun } = this;
    const reach = this.shadowDistance / 2;
    const { quaternion } = sun.shadow.camera;
    const texel = (2 * reach) / SHADOW_TEXELS;
    // Whole texels, so that edges keep still as the camera moves.
    sun.target.position.set(0, 0, -0.7 * reach).applyMatrix4(camera.matrixWorld);
    sun.target.position.applyQuaternion(quaternion.clone().invert()).divideScalar(texel).round();
    sun.target.position.multiplyScalar(texel).applyQuaternion(quaternion);
    sun.position.fromArray(this.#sky.to_sun).multiplyScalar(3 * reach).add(sun.target.position);
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far: 5 * reach });
    sun.shadow.camera.updateProjectionMatrix();
    this.updateMatrixWorld();
  }
}

function newDome(ground) {
  const corners = new THREE.Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
  const material = new THREE.ShaderMaterial({
    vertexShader: ShaderChunk["assetgen/light/dome_vertex"],
    fragmentShader: ShaderChunk["assetgen/light/dome_fragment"],
    defines: { GROUND: Boolean(ground) },
    uniforms: {
      assetgenLight: { value: shared },
      u_ground_colour: { value: new THREE.Color(ground?.colour ?? 0) },
      u_ground_level: { value: ground?.level ?? 0 },
    },
    side: THREE.DoubleSide,
    depthWrite: false,
  });
  const dome = new THREE.Mesh(new THREE.BufferGeometry().setAttribute("position", corners), material);
  // After the other opaque things, so that only the pixels that they leave are shaded.
  return Object.assign(dome, { name: "sky", frustumCulled: false, renderOrder: 1, raycast() {} });
}

/** three has no other way to give its own materials a fog or a tone curve. Other scenes draw as before. */
function addToShaders() {
  const whenHazy = (code) => `\n#if defined(USE_FOG) && defined(FOG_EXP2)\n${code}\n#endif\n`;
  ShaderChunk.fog_pars_vertex += whenHazy("varying vec3 vAssetgenView;");
  ShaderChunk.fog_vertex += whenHazy("vAssetgenView = mvPosition.xyz;");
  ShaderChunk.fog_pars_fragment += whenHazy(`
    #define ASSETGEN_HAZE
    #define ASSETGEN_LIGHTS_THIS (assetgenLight.fog_density == fogDensity && fogDensity > 0.0)
    #include <assetgen/light/declarations>
    varying vec3 vAssetgenView;
    bool assetgenIsHazed = false;`);
  ShaderChunk.tonemapping_fragment = `#include <assetgen/light/haze>\n${ShaderChunk.tonemapping_fragment}`;
  ShaderChunk.fog_fragment = `${whenHazy("if (!assetgenIsHazed) {")}${ShaderChunk.fog_fragment}${whenHazy("}")}`;
  ShaderChunk.tonemapping_pars_fragment = ShaderChunk.tonemapping_pars_fragment.replace(
    "vec3 CustomToneMapping( vec3 color ) { return color; }",
    `${ShaderChunk["assetgen/light/sky"]}
    vec3 CustomToneMapping(vec3 color) { return assetgen_sky_tone(color, toneMappingExposure); }`,
  );
  for (const { uniforms } of Object.values(ShaderLib)) {
    if (uniforms.fogColor) uniforms.assetgenLight = { value: shared };
  }
}
