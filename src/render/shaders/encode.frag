// Turns a scene's linear light into what a screen or a PNG takes; or adds it to a sum, or shows that sum's mean.
in vec2 v_screen;
out vec4 o_colour;

uniform sampler2D u_scene;

void main() {
    vec4 light = texture(u_scene, v_screen);
#if defined(TO_SUM)
    o_colour = vec4(light.rgb, 1.0);
#elif defined(FROM_SUM)
    o_colour = vec4(to_srgb_coded(light.rgb / light.a), 1.0);
#else
    o_colour = vec4(to_srgb_coded(light.rgb), 1.0);
#endif
}
