// One level of a texture, as stored, for looking at.
in vec2 v_screen;
out vec4 o_colour;

uniform sampler2D u_texture;
uniform int u_level;
uniform vec2 u_viewport;
uniform vec2 u_origin;  // The image's top left corner and its extent, in pixels from the viewport's top left.
uniform vec2 u_extent;
uniform vec4 u_channels;
uniform bool u_grid;
uniform bool u_checker;
uniform bool u_tiled;
uniform int u_wrap;  // In the order of Wrap: clamp, repeat, mirror.

vec2 wrapped(vec2 uv) {
    if (u_wrap == 0) {
        return clamp(uv, 0.0, 1.0);
    }
    return u_wrap == 1 ? fract(uv) : 1.0 - abs(mod(uv, 2.0) - 1.0);
}

vec4 chosen_channels(vec4 texel) {
    if (dot(u_channels, vec4(1.0)) == 1.0) {
        return vec4(vec3(dot(texel, u_channels)), 1.0);
    }
    return vec4(texel.rgb * u_channels.rgb, mix(1.0, texel.a, u_channels.a));
}

void main() {
    vec2 pixel = vec2(v_screen.x, 1.0 - v_screen.y) * u_viewport;
    vec2 uv = (pixel - u_origin) / u_extent;
    float reach = u_tiled ? 1.5 : 0.5;
    if (any(greaterThan(abs(uv - 0.5), vec2(reach)))) {
        discard;
    }

    // Zoomed out, smaller levels stand in, so that the view adds no moire of its own.
    vec2 size = vec2(textureSize(u_texture, u_level));
    vec2 texel_pixels = u_extent / size;
    float shrink = -log2(min(texel_pixels.x, texel_pixels.y));
    vec4 texel = shrink > 0.01 ? textureLod(u_texture, wrapped(uv), float(u_level) + shrink)
                               : texelFetch(u_texture, ivec2(min(wrapped(uv) * size, size - 1.0)), u_level);
    texel = chosen_channels(texel);

    vec2 square = floor((pixel - u_origin) / 8.0);
    float under = u_checker ? mix(0.23, 0.33, mod(square.x + square.y, 2.0)) : 0.0;
    vec3 colour = mix(vec3(under), texel.rgb, texel.a);

    vec2 into_texel = fract(uv * size) * texel_pixels;
    if (u_grid && min(into_texel.x, into_texel.y) < 1.0) {
        vec3 contrast = vec3(dot(colour, vec3(0.3, 0.6, 0.1)) > 0.3 ? 0.0 : 0.7);
        colour = mix(colour, contrast, 0.3 * smoothstep(5.0, 10.0, min(texel_pixels.x, texel_pixels.y)));
    }
    o_colour = vec4(colour, 1.0);
}
