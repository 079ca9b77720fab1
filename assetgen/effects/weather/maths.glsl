// Weather: pure functions, in the subset that GLSL 330, GLSL ES 3.0, Godot and HLSL share.

// A material's own amount of cover, 0..1, under the scene's `cover`, -1..1.
float weather_covered(float amount, float cover) {
    return mix(amount, step(0.0, cover), min(abs(cover), 1.0));
}
