shader_type sky;
render_mode use_debanding;

// Colours are linear.
$uniforms

#include "$colour"

$functions
void sky() {
	Sky s = $sky;
	// So that the sky turns with the sun's node.
	if (LIGHT0_ENABLED) {
		s.to_sun = LIGHT0_DIRECTION;
	}
	if (AT_CUBEMAP_PASS) {
		// This is what is mirrored, and the sun makes its own glints.
		vec4 cloud = sky_clouds(s, EYEDIR);
		COLOR = to_godot(mix(sky_gradient(s, EYEDIR), cloud.rgb, cloud.a * (1.0 - sky_veil(s, EYEDIR))));
	} else {
		// Godot applies the exposure, but has no tone curve like ours.
		COLOR = to_godot(sky_tone(sky_colour(s, EYEDIR), s.exposure) / s.exposure);
	}
}
