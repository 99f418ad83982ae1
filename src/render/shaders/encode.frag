// Turns a scene's linear light into what a screen or a PNG takes.
in vec2 v_screen;
out vec4 o_colour;

uniform sampler2D u_scene;

void main() {
    o_colour = vec4(to_coded(texture(u_scene, v_screen).rgb), 1.0);
}
