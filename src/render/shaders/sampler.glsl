uniform sampler2D u_chain;
uniform bool u_reads_light;
uniform bool u_premultiplied;
uniform float u_aniso;
uniform float u_lod_bias;
uniform float u_max_lod;
uniform int u_alpha_mode;
uniform float u_alpha_cutoff;

// In the order of AlphaMode.
const int alpha_opaque = 0;
const int alpha_cutout = 1;
const int alpha_blend = 2;
const int alpha_coverage = 3;

// Drivers differ in anisotropy, so the taps are taken here, by the example scheme of the OpenGL specification.
// Returns linear light. Linear data comes out so that the screen shows its stored values.
vec4 read_chain(vec2 uv, vec2 dx, vec2 dy, out float level) {
    vec2 size = vec2(textureSize(u_chain, 0));
    float along_x = length(dx * size);
    float along_y = length(dy * size);
    float major = max(max(along_x, along_y), 1e-6);
    float minor = max(min(along_x, along_y), 1.0);
    float taps = clamp(ceil(major / minor), 1.0, u_aniso);
    level = clamp(log2(major / taps) + u_lod_bias, 0.0, u_max_lod);

#ifdef DRIVER_TAPS
    vec4 texel = textureGrad(u_chain, uv, dx * exp2(u_lod_bias), dy * exp2(u_lod_bias));
#else
    vec4 texel = vec4(0.0);
    vec2 axis = along_x > along_y ? dx : dy;
    for (float tap = 1.0; tap <= taps; tap += 1.0) {
        texel += textureLod(u_chain, uv + axis * (tap / (taps + 1.0) - 0.5), level) / taps;
    }
#endif
    if (u_premultiplied && texel.a > 0.0) {
        texel.rgb /= texel.a;
    }
    if (!u_reads_light) {
        texel.rgb = to_light(texel.rgb);
    }
    if (u_alpha_mode == alpha_opaque) {
        texel.a = 1.0;
    } else if (u_alpha_mode == alpha_cutout) {
        texel.a = texel.a > u_alpha_cutoff ? 1.0 : 0.0;
    }
    return texel;
}
