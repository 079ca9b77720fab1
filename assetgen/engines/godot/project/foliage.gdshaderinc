#include "vertex.gdshaderinc"
#include "stages/foliage.gdshaderinc"

// The sampler clamps, as cards need, so a tiling texture is wrapped here.
uniform bool u_tiles = false;

void fragment() {
	vec2 at = u_tiles ? fract(UV) : UV;
	// Godot has flipped NORMAL on back faces, so this starts from our own.
	FoliageSurface leaf = foliage_stage(
		at, dFdx(UV), dFdy(UV), v_tint, v_weight, v_normal, FRONT_FACING);
	if (foliage_cut(leaf)) {
		discard;
	}
	ALBEDO = to_godot(leaf.albedo);
	NORMAL = mat3(VIEW_MATRIX) * foliage_calmed(leaf.normal, v_calm);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
}

void light() {
	// A lamp's attenuation includes its falloff, which no light gets through.
	float share = LIGHT_IS_DIRECTIONAL
		? foliage_sun(NORMAL, LIGHT, ATTENUATION)
		: foliage_sun(NORMAL, LIGHT, 1.0) * ATTENUATION;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// A sun with shadows is added to the picture in sRGB, where dim light counts for far more.
	// With ambient light a third as strong, a sixth of what leaks into shade looks as it should.
	share *= LIGHT_IS_DIRECTIONAL ? mix(1.0 / 6.0, 1.0, ATTENUATION * ATTENUATION) : 1.0;
#endif
	DIFFUSE_LIGHT += LIGHT_COLOR * (share / PI);
}
