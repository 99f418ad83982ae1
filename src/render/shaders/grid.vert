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
uniform isamplerBuffer u_faces;  // A cell's index; tint, turns and flip; the block's ID; the cell's.
uniform isamplerBuffer u_shown;
uniform samplerBuffer u_cell_uvs;
uniform int u_faces_per_row;
uniform int u_lit_block;
uniform int u_lit_cell;

out vec2 v_uv;
out vec3 v_place;
flat out vec4 v_cell_uvs;
flat out float v_layer;
flat out vec3 v_normal;
flat out vec3 v_tint;
flat out float v_highlight;

// As Face::cell_point.
vec2 cell_point(vec2 on_face, int turns, bool flip) {
    on_face = (turns & 1) != 0 ? vec2(on_face.y, 1.0 - on_face.x) : on_face;
    on_face = (turns & 2) != 0 ? 1.0 - on_face : on_face;
    return vec2(flip ? 1.0 - on_face.x : on_face.x, on_face.y);
}

void main() {
    ivec4 face = texelFetch(u_faces, i_row * u_faces_per_row + a_face);
    ivec2 shown = texelFetch(u_shown, face.x).xy;
    v_cell_uvs = texelFetch(u_cell_uvs, shown.x);
    v_layer = float(shown.y);
    v_uv = mix(v_cell_uvs.xy, v_cell_uvs.zw, cell_point(a_uv, face.y >> 24, (face.y >> 26) != 0));
    v_tint = to_linear(vec3((ivec3(face.y) >> ivec3(0, 8, 16)) & 255) / 255.0);
    v_highlight = face.z == u_lit_block || face.w == u_lit_cell ? 1.0 : 0.0;

    mat3 rotation = u_rotations[i_orientation];
    v_normal = rotation * a_normal;
    v_place = vec3(i_position) + rotation * a_position;
    bool hidden = ((i_hidden_faces >> a_face) & 1) != 0;
    gl_Position = hidden ? vec4(2.0, 2.0, 2.0, 1.0) : u_view_projection * vec4(v_place, 1.0);
}
