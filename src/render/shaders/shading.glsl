#ifdef LAYERS
flat in float v_layer;
#define Chain sampler2DArray
#define IN_CHAIN(uv) vec3(uv, v_layer)
#else
#define Chain sampler2D
#define IN_CHAIN(uv) (uv)
#endif

// A software driver runs both sides of every branch, so a PLAIN program is compiled without the options.
#ifdef PLAIN
#define OPTION(name) const bool name = false
#else
#define OPTION(name) uniform bool name
#endif

uniform Chain u_chain;
OPTION(u_needs_decoding);
OPTION(u_premultiplied);
uniform float u_aniso;
uniform float u_lod_bias;
uniform float u_max_lod;
uniform int u_alpha_mode;
uniform float u_alpha_cutoff;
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

struct Footprint {
    vec2 axis;
    float taps;
    float level;
};

// Drivers differ in anisotropy, so the taps are taken here, by the example scheme of the OpenGL specification.
Footprint footprint_of(vec2 dx, vec2 dy) {
    vec2 size = vec2(textureSize(u_chain, 0).xy);
    float along_x = length(dx * size);
    float along_y = length(dy * size);
    float major = max(max(along_x, along_y), 1e-6);
    float minor = max(min(along_x, along_y), 1.0);
    float taps = clamp(ceil(major / minor), 1.0, u_aniso);
    return Footprint(along_x > along_y ? dx : dy, taps, clamp(log2(major / taps) + u_lod_bias, 0.0, u_max_lod));
}

vec4 read_taps(Chain chain, vec2 uv, Footprint footprint) {
    vec4 sum = vec4(0.0);
    for (float tap = 1.0; tap <= footprint.taps; tap += 1.0) {
        sum += textureLod(chain, IN_CHAIN(uv + footprint.axis * (tap / (footprint.taps + 1.0) - 0.5)), footprint.level);
    }
    return sum / footprint.taps;
}

// Returns linear light.
vec4 read_chain(vec2 uv, vec2 dx, vec2 dy) {
    Footprint footprint = footprint_of(dx, dy);
    float level = footprint.level;
#ifdef DRIVER_TAPS
    vec4 texel = textureGrad(u_chain, uv, dx * exp2(u_lod_bias), dy * exp2(u_lod_bias));
#elif defined(PLAIN)
    vec4 texel = textureLod(u_chain, IN_CHAIN(uv), level);
#else
    vec4 texel = read_taps(u_chain, uv, footprint);
#endif
    if (u_premultiplied && texel.a > 0.0) {
        texel.rgb /= texel.a;
    }
    if (u_normal) {
        texel.rgb = vec3(lit_normal(u_x_in_alpha ? texel.agb : texel.rgb));
    } else {
        texel.rgb = u_exposure * (u_needs_decoding ? to_linear(texel.rgb) : texel.rgb);
    }
    if (u_tint_by_level) {
        vec3 tint = to_linear(mix(u_level_colours[int(level)], u_level_colours[int(ceil(level))], fract(level)));
        texel.rgb = tint * (0.4 + 0.6 * min(dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722)), 1.0));
    }
    if (u_alpha_mode == alpha_opaque) {
        texel.a = 1.0;
    } else if (u_alpha_mode == alpha_cutout) {
        texel.a = texel.a > u_alpha_cutoff ? 1.0 : 0.0;
    }
    return texel;
}
