// One triangle that covers the viewport.
out vec2 v_screen;  // From 0 to 1, from the bottom left.

void main() {
    v_screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(v_screen * 2.0 - 1.0, 0.0, 1.0);
}
