layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in int a_face;
layout(location = 4) in ivec3 i_position;
layout(location = 5) in int i_orientation;
layout(location = 6) in int i_hidden_faces;
layout(location = 7) in int i_row;

uniform mat4 u_view_projection;
uniform mat3 u_rotations[24];
uniform sampler2D u_lookup;
uniform float u_seconds;
uniform isamplerBuffer u_face_ids;  // Each face's block and cell.
uniform int u_lit_block;
uniform int u_lit_cell;

out vec3 v_place;  // u, v and the layer.
out vec3 v_position;
flat out vec4 v_bounds;
flat out vec3 v_normal;
flat out vec3 v_tint;
flat out vec3 v_anchor;
flat out float v_highlight;

void main() {
    mw_lookup(u_lookup, float(i_row), float(a_face), a_uv, u_seconds, v_place, v_bounds, v_tint);
    ivec2 ids = texelFetch(u_face_ids, i_row * u_faces_per_row + a_face).xy;
    v_highlight = ids.x == u_lit_block || ids.y == u_lit_cell ? 1.0 : 0.0;

    mat3 rotation = u_rotations[i_orientation];
    v_normal = rotation * a_normal;
    v_anchor = vec3(i_position) + 0.37 * a_normal;
    v_position = vec3(i_position) + rotation * a_position;
    bool hidden = ((i_hidden_faces >> min(a_face, 31)) & 1) != 0;
    gl_Position = hidden ? vec4(2.0, 2.0, 2.0, 1.0) : u_view_projection * vec4(v_position, 1.0);
}
