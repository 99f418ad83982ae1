// Reads a chain with the sampler that we export, and turns the texel into light.
uniform float u_aniso;
uniform float u_lod_bias;
uniform float u_max_lod;
uniform float u_reads;
uniform float u_texel_reach;
uniform float u_gutter;
uniform float u_by_alpha;
uniform float u_alpha_cutoff;
uniform float u_samples;
float level_read;  // Set by mw_filter.

{{sampler_source}}

#define Chain sampler2D{{#array}}Array{{/array}}

// A software driver runs both sides of every branch, so the usual case is compiled without the options.
#define OPTION(name) {{#has_options}}uniform bool name{{/has_options}}{{^has_options}}const bool name = false{{/has_options}}

uniform Chain u_chain;
OPTION(u_needs_decoding);
uniform int u_alpha_mode;
OPTION(u_tint_by_level);
uniform vec3 u_level_colours[15];

// As in Shading.
uniform float u_exposure;
OPTION(u_normal);
uniform bool u_signed_normals;
uniform bool u_lacks_z;
uniform bool u_x_in_alpha;
uniform vec3 u_light_direction;
uniform vec3 u_halfway;
uniform vec3 u_lighting;  // Ambient, diffuse and specular.

// In the order of AlphaMode.
const int alpha_opaque = 0;
const int alpha_cutout = 1;
const int alpha_blend = 2;
const int alpha_coverage = 3;

float lit_normal(vec3 stored) {
    vec3 normal = u_signed_normals ? stored : 2.0 * stored - 1.0;
    if (u_lacks_z) {
        normal.z = sqrt(max(1.0 - dot(normal.xy, normal.xy), 0.0));
    }
    normal /= max(length(normal), 1e-6);
    return dot(u_lighting, vec3(1.0, max(dot(normal, u_light_direction), 0.0), pow(max(dot(normal, u_halfway), 0.25), 32.0)));
}

{{#driver_taps}}
uniform sampler2D u_drivers_chain;  // The same texture, with anisotropy on.

// A software driver visits every texel of a footprint, which at the horizon or without mips never ends. There, each
// quad of pixels keeps `own`.
vec4 by_the_driver(vec2 uv, vec2 dx, vec2 dy, vec4 own) {
    vec2 most = 24.0 * exp2(u_max_lod) / vec2(textureSize(u_chain, 0));
    float is_huge = all(lessThan(max(fwidth(uv), abs(dx) + abs(dy)), most)) ? 0.0 : 1.0;
    is_huge = max(is_huge, abs(dFdx(is_huge)));
    is_huge = max(is_huge, abs(dFdy(is_huge)));
    bool asks = is_huge < 0.5;
    vec4 texel = textureGrad(u_drivers_chain, asks ? uv : vec2(0.0), asks ? dx * exp2(u_lod_bias) : vec2(0.0),
                             asks ? dy * exp2(u_lod_bias) : vec2(0.0));
    return asks ? texel : own;
}
{{/driver_taps}}

// Returns linear light.
vec4 read_chain(vec3 place, vec4 bounds, vec2 dx, vec2 dy, vec3 anchor) {
    // The preview knows whether the block is a cut-out without the lookup texture, which the planes do not have.
    bool is_cut_out = u_alpha_mode == alpha_cutout || u_alpha_mode == alpha_coverage;
    place.z = floor(place.z + 0.5) + fract(place.z * 4.0 + 0.125) / 4.0 - 0.03125 + (is_cut_out ? 0.25 : 0.0);
    vec4 texel = mw_read_dithered(u_chain, place, bounds, dx, dy, mw_noise(gl_FragCoord.xy, anchor), u_samples);
{{#driver_taps}}
    texel = by_the_driver(place.xy, dx, dy, texel);
{{/driver_taps}}
    texel = mw_colour(texel, vec3(1.0));
    if (u_normal) {
        texel.rgb = vec3(lit_normal(u_x_in_alpha ? texel.agb : texel.rgb));
    } else {
        texel.rgb = u_exposure * (u_needs_decoding ? to_linear(texel.rgb) : texel.rgb);
    }
    if (u_tint_by_level) {
        vec3 tint = to_linear(mix(u_level_colours[int(level_read)], u_level_colours[int(ceil(level_read))], fract(level_read)));
        texel.rgb = tint * (0.4 + 0.6 * min(dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722)), 1.0));
    }
    if (u_alpha_mode == alpha_opaque) {
        texel.a = 1.0;
    }
{{^own_filter}}
    if (u_alpha_mode == alpha_cutout) {
        texel.a = texel.a > u_alpha_cutoff ? 1.0 : 0.0;
    }
{{/own_filter}}
    return texel;
}
