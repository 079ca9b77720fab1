// Makes the wind a material's switch. It comes between the wind's stage and the call to it.

void SwitchedWind(inout Vertex v) {
    if (_Sways && _AssetgenCounts.z > 0.5) wind_vertex(v);
}
#define wind_vertex SwitchedWind
