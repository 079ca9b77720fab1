shader_type sky;
render_mode use_debanding;

#define OWN_LIGHT
#include "../include/godot/colour.gdshaderinc"
#include "../include/godot/sky.gdshaderinc"

void sky() {
	AssetgenSky s = SKY;
	// So that the sky turns with the sun's node.
	if (LIGHT0_ENABLED) {
		s.to_sun = LIGHT0_DIRECTION;
	}
	if (AT_CUBEMAP_PASS) {
		COLOR = to_godot(assetgen_sky_mirrored(s, EYEDIR));
	} else {
		// Godot applies the exposure, but has no tone curve like ours.
		vec3 colour = assetgen_sky_graded(s, assetgen_sky_colour(s, EYEDIR));
		COLOR = to_godot(assetgen_sky_tone(colour, s.exposure) / s.exposure);
	}
}
