shader_type spatial;
render_mode skip_vertex_transform, cull_back, specular_disabled;

#include "foliage.gdshaderinc"
