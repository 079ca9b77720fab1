// One row of texels from weather.gd, in pairs. The first pair is the corners of a box round
// everything, with the numbers of interactors and of all pairs after it. Then come the
// interactors and the footprints: centre and radius; power and how far it has risen.
uniform sampler2D u_pushers : hint_default_transparent, filter_nearest, repeat_disable;

vec4 pusher_texel(int index) {
	return texelFetch(u_pushers, ivec2(index, 0), 0);
}

bool push_reaches(vec3 root) {
	return all(greaterThan(root, pusher_texel(0).xyz)) && all(lessThan(root, pusher_texel(1).xyz));
}

int interactor_count() {
	return int(pusher_texel(0).w);
}

vec4 interactor_sphere(int i) {
	return pusher_texel(2 * i + 2);
}

float interactor_power(int i) {
	return pusher_texel(2 * i + 3).x;
}

vec4 trail_stamp(vec3 root) {
	vec4 stamp = vec4(0.0);
	float lowest = 1.0;
	int end = int(pusher_texel(1).w);
	for (int i = interactor_count(); i < end; i++) {
		vec4 sphere = interactor_sphere(i);
		vec4 state = pusher_texel(2 * i + 3);
		float rank = push_rank(root.xz, sphere.xyz, sphere.w, state.y, sphere.y - root.y);
		if (rank < lowest) {
			lowest = rank;
			stamp = push_stamp(root.xz, sphere.xyz, sphere.w, state.x, state.y);
		}
	}
	return stamp;
}
