// The sky, and what shows through the ground's holes.
in vec2 v_screen;
out vec4 o_colour;

void main() {
    float height = normalize(ray_at(v_screen)).y;
    vec3 above = mix(vec3(0.33, 0.42, 0.55), vec3(0.07, 0.14, 0.30), smoothstep(0.0, 0.45, height));
    o_colour = vec4(height > 0.0 ? above : vec3(0.035, 0.045, 0.06), 1.0);
}
