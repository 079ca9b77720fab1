// The hooks of an effect that reads the scene.

#include "push_hooks.glsl"

vec4 screen_point(Fragment f, vec3 position) {
    vec3 seen = (position - eye()) * mat3(u_camera_pose);
    return vec4(seen.xy / u_lens, -seen.z, -seen.z);
}

#ifdef SHADOW_PASS
Behind look_behind(Fragment f, vec2 shift) {
    return Behind(vec3(0.0), u_clip.y, f.position, 0.0);
}
#else
uniform sampler2D u_behind;  // the opaque scene, with its eye depth in alpha

Behind look_behind(Fragment f, vec2 shift) {
    vec2 size = vec2(textureSize(u_behind, 0));
    vec2 at = f.screen.pixel / size + shift;
    // Unfiltered, so that nothing in front is blended in.
    vec4 seen = texelFetch(u_behind, ivec2(clamp(at * size, vec2(0.0), size - 1.0)), 0);
    vec3 ray = mat3(u_camera_pose) * vec3((2.0 * at - 1.0) * u_lens, -1.0);
    return Behind(seen.rgb, seen.a - f.screen.eye_depth, eye() + ray * seen.a, step(seen.a, 0.999 * u_clip.y));
}
#endif
