// The ground or the wall, over what is behind it. Rays are cast, so the surfaces truly reach the horizon.
in vec2 v_screen;
out vec4 o_colour;

uniform bool u_is_wall;
uniform float u_travel;
uniform bool u_multisampled;
uniform float u_wall_x;
uniform float u_wall_height;

// The share of a pixel's samples that the wall covers.
float on_wall(Hit hit) {
    const vec2 offsets[4] = vec2[](vec2(-1, -3), vec2(3, -1), vec2(-3, 1), vec2(1, 3));
    float share = 0.0;
    for (int index = 0; index < 4; ++index) {
        float height = hit.point.y + (u_multisampled ? dot(offsets[index] / 8.0, vec2(hit.dx.y, hit.dy.y)) : 0.0);
        share += height >= 0.0 && height <= u_wall_height ? 0.25 : 0.0;
    }
    return share;
}

void main() {
    vec3 ray = ray_at(v_screen);
    Hit hit = u_is_wall ? hit_plane(ray, vec3(1.0, 0.0, 0.0), u_wall_x) : hit_plane(ray, vec3(0.0, 1.0, 0.0), 0.0);
    float covered = u_is_wall ? on_wall(hit) : 1.0;

    // The image is one unit wide and its texels are square. It is upright on the wall, and its top is north.
    vec2 size = vec2(textureSize(u_chain, 0));
    float aspect = size.x / size.y;
    mat3x2 to_uv = u_is_wall ? mat3x2(0.0, 0.0, 0.0, -aspect, -1.0, 0.0) : mat3x2(1.0, 0.0, 0.0, 0.0, 0.0, aspect);
    vec2 uv = to_uv * (hit.point - vec3(u_wall_x, 0.0, u_travel));
    o_colour = read_chain(vec3(uv, 0.0), vec4(0.0, 0.0, 1.0, 1.0), to_uv * hit.dx, to_uv * hit.dy,
                          vec3(float(u_is_wall)));

    // After the read, which may need the neighbouring pixels' UVs.
    if (hit.depth <= 0.0 || covered == 0.0) {
        discard;
    }
    if (u_alpha_mode == alpha_coverage) {
        o_colour.a = round(o_colour.a * 4.0) / 4.0;  // What four samples a pixel resolve to.
    }
    o_colour.rgb *= u_is_wall ? 0.75 : 1.0;  // Or the two would melt into one where they are far.
    o_colour.a *= covered;
}
