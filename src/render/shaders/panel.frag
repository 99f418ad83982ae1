// The replay's panel: a frame of the recording, over a bar that shows how far it has played.
in vec2 v_screen;
out vec4 o_colour;

uniform sampler2D u_frame;
uniform vec3 u_corner;  // The top left one.
uniform vec3 u_across;
uniform vec3 u_down;
uniform float u_played;
uniform bool u_paused;

void main() {
    vec3 normal = normalize(cross(u_down, u_across));
    Hit hit = hit_plane(ray_at(v_screen), normal, dot(u_corner, normal));
    vec2 uv = (hit.point - u_corner) * mat2x3(u_across / dot(u_across, u_across), u_down / dot(u_down, u_down));
    if (hit.depth <= 0.0 || any(lessThan(uv, vec2(-0.015, -0.027))) || any(greaterThan(uv, vec2(1.015, 1.09)))) {
        discard;
    }
    vec3 colour = vec3(0.06, 0.07, 0.09);
    if (uv == clamp(uv, 0.0, 1.0)) {
        colour = textureLod(u_frame, uv, 0.0).rgb;
    } else if (uv.x >= 0.0 && uv.x <= u_played && abs(uv.y - 1.045) < 0.02) {
        colour = u_paused ? vec3(1.0, 0.77, 0.33) : vec3(0.43, 0.67, 1.0);
    }
    o_colour = vec4(colour, 1.0);
}
