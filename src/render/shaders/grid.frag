in vec3 v_place;
in vec3 v_position;
flat in vec4 v_bounds;
flat in vec3 v_normal;
flat in vec3 v_tint;
flat in vec3 v_anchor;
flat in float v_highlight;
flat in float v_shaded;
out vec4 o_colour;

uniform bool u_shaded;
uniform vec3 u_eye;
uniform Chain u_normal_map;
uniform Chain u_roughness_map;
uniform Chain u_emissive_map;
OPTION(u_has_normal_map);
OPTION(u_has_roughness_map);
OPTION(u_has_emissive_map);
uniform bool u_emission_needs_decoding;

const vec3 highlight_colour = vec3(1.0, 0.62, 0.12);
const vec3 sun = normalize(vec3(-0.5, 0.7, -0.35));

// Top faces keep their true colours, and the others are only dimmed enough to tell apart.
float face_shade(vec3 normal) {
    return dot(normal * normal, vec3(0.48, normal.y > 0.0 ? 1.0 : 0.36, 0.7));
}

// A wholly rough surface has none.
float specular(vec3 normal, float roughness) {
    float exponent = 2.0 / max(pow(roughness, 4.0), 0.004) - 2.0;
    float facing = max(dot(normal, normalize(sun + normalize(u_eye - v_position))), 1e-4);
    return 0.01 * min(exponent, 60.0) * pow(facing, exponent) * max(dot(normal, sun), 0.0);
}

void main() {
    vec2 dx = dFdx(v_place.xy);
    vec2 dy = dFdy(v_place.xy);
    vec3 position_dx = dFdx(v_position);
    vec3 position_dy = dFdy(v_position);
    vec4 texel = read_chain(v_place, v_bounds, dx, dy, v_anchor);
    if (texel.a <= 0.0) {
        discard;
    }
    vec3 colour = mix(texel.rgb * v_tint, highlight_colour, 0.22 * v_highlight) * (u_shaded && v_shaded > 0.5 ? face_shade(v_normal) : 1.0);

    vec3 normal = v_normal;
    if (u_has_normal_map) {
        normal = mw_bend(v_normal, mw_read_map(u_normal_map, v_place, v_bounds, dx, dy).xy, position_dx, position_dy, dx, dy);
        // The light wraps round, so relief shows on every face, and a flat map changes nothing.
        colour *= max(1.0 + 1.2 * dot(normal - v_normal, sun), 0.1);
    }
    if (u_has_roughness_map) {
        colour += specular(normal, mw_read_map(u_roughness_map, v_place, v_bounds, dx, dy).r);
    }
    if (u_has_emissive_map) {
        vec4 glow = mw_read_map(u_emissive_map, v_place, v_bounds, dx, dy);
        colour += glow.a * (u_emission_needs_decoding ? to_linear(glow.rgb) : glow.rgb);
    }
    o_colour = vec4(colour, texel.a);
}
