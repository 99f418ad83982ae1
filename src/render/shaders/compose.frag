out vec4 o_colour;

uniform sampler2D u_first;
uniform sampler2D u_second;
uniform int u_second_left;
uniform int u_split;  // The first picture shows left of this.
uniform bool u_heat;
uniform vec3 u_heat_colours[5];
uniform float u_hottest;
uniform bool u_crosshair;

vec3 pixel_of(sampler2D picture, ivec2 place) {
    return texelFetch(picture, clamp(place, ivec2(0), textureSize(picture, 0) - 1), 0).rgb;
}

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
    ivec2 in_second = place - ivec2(u_second_left, 0);
    vec3 first = pixel_of(u_first, place);
    vec3 second = pixel_of(u_second, in_second);
    vec3 colour = place.x < u_split ? first : second;
    if (u_heat) {
        float heat = min(length(first - second) / sqrt(3.0) / u_hottest, 0.9999) * 4.0;
        colour = mix(u_heat_colours[int(heat)], u_heat_colours[int(heat) + 1], fract(heat));
    }
    vec2 from_middle = abs(vec2(in_second) + 0.5 - vec2(textureSize(u_second, 0)) / 2.0);
    float along = max(from_middle.x, from_middle.y);
    float across = min(from_middle.x, from_middle.y);
    if (u_crosshair && place.x >= u_split && along > 2.0 && along < 13.0 && across < 2.0) {
        colour = along > 3.0 && along < 12.0 && across < 1.0 ? vec3(1.0, 0.77, 0.33) : vec3(0.0);
    }
    o_colour = vec4(colour, 1.0);
}
