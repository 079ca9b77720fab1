out vec4 o_colour;

void main() {
    o_colour = vec4(1.0, 0.75, 0.25, 1.0);
}
