#include <assetgen/light/declarations>

uniform vec3 u_ground_colour;
uniform float u_ground_level;

varying vec3 v_ray;

void main() {
    AssetgenSky sky = assetgenLight.sky;
    vec3 ray = normalize(v_ray);
    gl_FragColor = vec4(assetgen_sky_colour(sky, ray), 1.0);
#ifdef GROUND
    if (ray.y < 0.0) {
        vec3 light = sky.sunlight * sky.to_sun.y + sky.ambient_above;
        float away = max(cameraPosition.y - u_ground_level, 1e-3) / max(-ray.y, 1e-6);
        gl_FragColor.rgb = assetgen_sky_fogged(
            sky, u_ground_colour * light, cameraPosition, cameraPosition + ray * away);
        // From however low an eye, the horizon is soft.
        float blur = 1.0 / (1.0 + 3000.0 * ray.y * ray.y);
        gl_FragColor.rgb = mix(gl_FragColor.rgb, assetgen_sky_fog_colour(sky, ray), blur);
    }
#endif
    gl_FragColor.rgb = assetgen_sky_graded(sky, gl_FragColor.rgb);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
}
