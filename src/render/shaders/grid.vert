layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in int a_face;
layout(location = 4) in ivec3 i_position;
layout(location = 5) in int i_orientation;
layout(location = 6) in int i_hidden_faces;
layout(location = 7) in int i_block;

uniform mat4 u_view_projection;
uniform mat3 u_rotations[24];
uniform isamplerBuffer u_face_cells;  // For each block, u_faces_per_block cell indices.
uniform samplerBuffer u_cell_uvs;
uniform int u_faces_per_block;
uniform bool u_shaded;
uniform int u_lit_block;
uniform int u_lit_cell;

out vec2 v_uv;
flat out vec4 v_cell_uvs;
flat out float v_shade;
flat out float v_highlight;

void main() {
    int cell = texelFetch(u_face_cells, i_block * u_faces_per_block + a_face).r;
    v_cell_uvs = texelFetch(u_cell_uvs, cell);
    v_uv = mix(v_cell_uvs.xy, v_cell_uvs.zw, a_uv);
    v_highlight = i_block == u_lit_block || cell == u_lit_cell ? 1.0 : 0.0;

    // Top faces keep their true colours, and the others are only dimmed enough to tell apart.
    mat3 rotation = u_rotations[i_orientation];
    vec3 normal = rotation * a_normal;
    v_shade = u_shaded ? dot(normal * normal, vec3(0.48, normal.y > 0.0 ? 1.0 : 0.36, 0.7)) : 1.0;

    bool hidden = ((i_hidden_faces >> a_face) & 1) != 0;
    gl_Position = hidden ? vec4(2.0, 2.0, 2.0, 1.0) : u_view_projection * vec4(vec3(i_position) + rotation * a_position, 1.0);
}
