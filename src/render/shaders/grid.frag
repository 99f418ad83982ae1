in vec2 v_uv;
in vec3 v_place;
flat in vec4 v_cell_uvs;
flat in vec3 v_normal;
flat in vec3 v_tint;
flat in float v_highlight;
out vec4 o_colour;

uniform bool u_multisampled;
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

// Red points along the cell's rows and green up its columns, however the face turns or flips it.
vec3 mapped_normal(vec2 stored, mat2x3 place_steps, mat2 uv_steps) {
    mat2x3 along = place_steps * inverse(uv_steps / length(uv_steps[0]));
    vec2 lean = 2.0 * stored - 1.0;
    return normalize(lean.x * normalize(along[0]) - lean.y * normalize(along[1]) +
                     sqrt(max(1.0 - dot(lean, lean), 0.0)) * v_normal);
}

// A wholly rough surface has none.
float specular(vec3 normal, float roughness) {
    float exponent = 2.0 / max(pow(roughness, 4.0), 0.004) - 2.0;
    float facing = max(dot(normal, normalize(sun + normalize(u_eye - v_place))), 1e-4);
    return 0.01 * min(exponent, 60.0) * pow(facing, exponent) * max(dot(normal, sun), 0.0);
}

void main() {
    // At a face's very edge, rounding could put the sample a hair outside its cell.
    vec2 epsilon = 1.0 / 128.0 / vec2(textureSize(u_chain, 0).xy);
    // With multisampling it truly lies outside, and a game reads it there.
    vec2 uv = u_multisampled ? v_uv : clamp(v_uv, v_cell_uvs.xy + epsilon, v_cell_uvs.zw - epsilon);
    mat2 uv_steps = mat2(dFdx(v_uv), dFdy(v_uv));
    mat2x3 place_steps = mat2x3(dFdx(v_place), dFdy(v_place));
    vec4 texel = read_chain(uv, uv_steps[0], uv_steps[1]);
    if (texel.a <= 0.0) {
        discard;
    }
    vec3 light = mix(texel.rgb * v_tint, highlight_colour, 0.22 * v_highlight) * (u_shaded ? face_shade(v_normal) : 1.0);

    Footprint footprint = footprint_of(uv_steps[0], uv_steps[1]);
    vec3 normal = v_normal;
    if (u_has_normal_map) {
        normal = mapped_normal(read_taps(u_normal_map, uv, footprint).xy, place_steps, uv_steps);
        // The light wraps round, so relief shows on every face, and a flat map changes nothing.
        light *= max(1.0 + 1.2 * dot(normal - v_normal, sun), 0.1);
    }
    if (u_has_roughness_map) {
        light += specular(normal, read_taps(u_roughness_map, uv, footprint).r);
    }
    if (u_has_emissive_map) {
        vec4 glow = read_taps(u_emissive_map, uv, footprint);
        light += glow.a * (u_emission_needs_decoding ? to_linear(glow.rgb) : glow.rgb);
    }
    o_colour = vec4(light, texel.a);
}
