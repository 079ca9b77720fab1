void wind_vertex(inout Vertex v) {
    PlantVertex bent = plant_bent(
        v.position, v.normal, v.axis_x, v.axis_y, v.axis_z, v.origin,
        v.weight, v.stem, v.hanging, v.curl, v.limb, v.rise, v.layered, v.seconds, v.period);
    v.position = bent.position;
    v.normal = bent.normal;
}
