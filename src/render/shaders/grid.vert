layout(location = 0) in ivec3 i_position;
layout(location = 1) in ivec3 i_chunk;  // The rest of an InstanceEntry.

uniform mat4 u_view_projection;
uniform mat3 u_rotations[24];
uniform sampler2D u_lookup;
uniform float u_seconds;
uniform samplerBuffer u_corners;
uniform isamplerBuffer u_face_ids;  // Each patch's block, and its cell with a bit for whether it is shaded.
uniform int u_lit_block;
uniform int u_lit_cell;

out vec3 v_place;  // u, v and the layer.
out vec3 v_position;
flat out vec4 v_bounds;
flat out vec3 v_normal;
flat out vec3 v_tint;
flat out vec3 v_anchor;
flat out float v_highlight;
flat out float v_shaded;

void main() {
    vec4 corner = texelFetch(u_corners, 2 * (i_chunk.z + gl_VertexID));
    vec4 more = texelFetch(u_corners, 2 * (i_chunk.z + gl_VertexID) + 1);
    int number = int(abs(corner.w)) - 1;
    vec3 normal = vec3(more.zw, sign(corner.w) * sqrt(max(1.0 - dot(more.zw, more.zw), 0.0)));

    mw_lookup(u_lookup, float(i_chunk.y), float(number), more.xy, u_seconds, v_place, v_bounds, v_tint);
    ivec2 ids = texelFetch(u_face_ids, i_chunk.y * faces_per_row + number).xy;
    v_highlight = ids.x == u_lit_block || ids.y >> 1 == u_lit_cell ? 1.0 : 0.0;
    v_shaded = float(ids.y & 1);

    mat3 rotation = u_rotations[i_chunk.x & 31];
    v_normal = rotation * normal;
    v_anchor = vec3(i_position) + 0.37 * normal;
    v_position = vec3(i_position) + rotation * corner.xyz;
    bool hidden = ((i_chunk.x >> min(5 + number, 31)) & 1) != 0;
    gl_Position = hidden ? vec4(2.0, 2.0, 2.0, 1.0) : u_view_projection * vec4(v_position, 1.0);
}
