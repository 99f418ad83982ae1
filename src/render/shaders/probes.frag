// Each probe is a quad of pixels, so that the sampler finds its derivatives as it does in a game.
out vec4 o_colour;

uniform sampler2D u_probes;  // For each: its UV and the flags of `place`, then its derivatives.
uniform vec4 u_bounds;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 place = texelFetch(u_probes, ivec2(pixel.x & ~1, pixel.y / 2), 0).xyz;
    vec4 steps = texelFetch(u_probes, ivec2(pixel.x | 1, pixel.y / 2), 0);
    place.xy += steps.xy * float(pixel.x & 1) + steps.zw * float(pixel.y & 1);
    o_colour = mw_filter(u_chain, place, u_bounds, steps.xy, steps.zw, u_by_alpha);
{{#driver_taps}}
    o_colour = by_the_driver(place.xy, steps.xy, steps.zw, o_colour);
{{/driver_taps}}
}
