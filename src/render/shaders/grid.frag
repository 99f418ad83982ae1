in vec2 v_uv;
flat in vec4 v_cell_uvs;
flat in float v_shade;
flat in float v_highlight;
out vec4 o_colour;

uniform bool u_multisampled;

const vec3 highlight_colour = vec3(1.0, 0.62, 0.12);

void main() {
    // At a face's very edge, rounding could put the sample a hair outside its cell.
    vec2 hair = 1.0 / 128.0 / vec2(textureSize(u_chain, 0));
    // With multisampling it truly lies outside, and a game reads it there.
    vec2 uv = u_multisampled ? v_uv : clamp(v_uv, v_cell_uvs.xy + hair, v_cell_uvs.zw - hair);
    vec4 texel = read_chain(uv, dFdx(v_uv), dFdy(v_uv));
    if (texel.a <= 0.0) {
        discard;
    }
    o_colour = vec4(mix(texel.rgb, highlight_colour, 0.22 * v_highlight) * v_shade, texel.a);
}
