void wind_vertex(inout Vertex v) {
    if (v.whole && v.layered) {
        float rise = max(v.rise, 0.0);
        v.position += plant_trunk_move(v.origin, v.axis_y * rise, rise, v.seconds, v.period);
        return;
    }
    PlantVertex bent = plant_bent(
        v.position, v.normal, v.axis_x, v.axis_y, v.axis_z, v.origin,
        v.weight, v.stem, v.hanging, v.curl, v.limb, v.rise, v.layered, v.seconds, v.period);
    v.position = bent.position;
    v.normal = v.whole ? v.normal : bent.normal;
}
