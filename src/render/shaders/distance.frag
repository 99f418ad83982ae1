// The ground or the wall, over what is behind it. Rays are cast, so the surfaces truly reach the horizon.
in vec2 v_screen;
out vec4 o_colour;

uniform bool u_is_wall;
uniform float u_travel;
uniform bool u_tint_by_level;
uniform vec3 u_level_colours[15];

const float wall_x = -1.5;
const float wall_height = 3.0;

void main() {
    vec3 ray = ray_at(v_screen);
    Hit hit = u_is_wall ? hit_plane(ray, vec3(1.0, 0.0, 0.0), wall_x) : hit_plane(ray, vec3(0.0, 1.0, 0.0), 0.0);
    if (hit.depth <= 0.0 || (u_is_wall && (hit.point.y < 0.0 || hit.point.y > wall_height))) {
        discard;
    }

    // The image is one unit wide and its texels are square. It is upright on the wall, and its top is north.
    vec2 size = vec2(textureSize(u_chain, 0));
    float aspect = size.x / size.y;
    mat3x2 to_uv = u_is_wall ? mat3x2(0.0, 0.0, 0.0, -aspect, -1.0, 0.0) : mat3x2(1.0, 0.0, 0.0, 0.0, 0.0, aspect);
    float level;
    o_colour = read_chain(to_uv * (hit.point - vec3(wall_x, 0.0, u_travel)), to_uv * hit.dx, to_uv * hit.dy, level);

    if (u_alpha_mode == alpha_coverage) {
        o_colour.a = round(o_colour.a * 4.0) / 4.0;  // What four samples a pixel resolve to.
    }
    o_colour.rgb *= u_is_wall ? 0.75 : 1.0;  // Or the two would melt into one where they are far.
    if (u_tint_by_level) {
        int lower = int(level);
        vec3 tint = to_light(mix(u_level_colours[lower], u_level_colours[int(ceil(level))], fract(level)));
        o_colour.rgb = tint * (0.4 + 0.6 * dot(o_colour.rgb, vec3(0.2126, 0.7152, 0.0722)));
    }
}
