// Normal maps without tangents, for the fragment stage.

// `normal` tilted by a green-up normal map's texel that was read at `uv`, whose V runs down.
vec3 bump_normal(vec3 position, vec3 normal, vec3 texel, vec2 uv) {
    vec3 across_y = cross(dFdy(position), normal);
    vec3 across_x = cross(normal, dFdx(position));
    float handed = dot(dFdx(position), across_y) < 0.0 ? -1.0 : 1.0;
    vec3 right = across_y * dFdx(uv.x) + across_x * dFdy(uv.x);
    vec3 up = -(across_y * dFdx(uv.y) + across_x * dFdy(uv.y));
    vec3 tilt = texel * 2.0 - 1.0;
    // Flat UVs leave both at zero. Godot's compiler rounds a much smaller guard to zero too.
    vec3 aside = tilt.x * right / max(length(right), 1e-12) + tilt.y * up / max(length(up), 1e-12);
    return normalize(aside * handed + normal * tilt.z);
}
