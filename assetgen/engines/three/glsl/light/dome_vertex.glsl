// One triangle over the whole picture, behind everything.
varying vec3 v_ray;

void main() {
    // An orthographic camera's rays are all one, so it gets the sky of a usual lens.
    vec2 lens = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
    if (isOrthographic) lens *= 2.0 / lens.y;
    v_ray = vec3((position.xy + projectionMatrix[2].xy) / lens, -1.0) * mat3(viewMatrix);
    gl_Position = vec4(position.xy, 1.0, 1.0);
#if defined(USE_REVERSED_DEPTH_BUFFER) || defined(USE_REVERSEDEPTHBUF)
    gl_Position.z = 0.0;
#endif
}
