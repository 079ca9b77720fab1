shader_type spatial;
render_mode skip_vertex_transform, cull_disabled, specular_disabled;

#include "foliage.gdshaderinc"
