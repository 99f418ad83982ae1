// `dx` and `dy` are the derivatives of `place`. The LOD bias, max_lod and anisotropy are applied here.
vec4 mw_read(sampler2D{{#array}}Array{{/array}} page, vec3 place, vec4 bounds, vec2 dx, vec2 dy) {
    vec2 size = vec2(textureSize(page, 0).xy);
    float along_x = length(dx * size);
    float along_y = length(dy * size);
    float major = max(max(along_x, along_y), 0.000001);
    float taps = clamp(ceil(major / max(min(along_x, along_y), 1.0)), 1.0, {{aniso}});
    float level = clamp(log2(major / taps) + ({{lod_bias}}), 0.0, {{max_lod}});{{#preview}} level_read = level;{{/preview}}
    vec2 axis = dy;
    if (along_x > along_y) {
        axis = dx;
    }
    // Multisampling and anisotropy reach past a face's edge. Held inside the cell, they cannot bleed.
    vec2 hair = vec2(0.0078125) / size;
    vec4 sum = vec4(0.0);
    for (int tap = 1; tap <= int(taps); tap++) {
        vec2 uv = clamp(place.xy + axis * (float(tap) / (taps + 1.0) - 0.5), bounds.xy + hair, bounds.zw - hair);
        sum += textureLod(page, {{#array}}vec3(uv, floor(place.z + 0.5)){{/array}}{{^array}}uv{{/array}}, level);
    }
    return sum / taps;
}

vec4 mw_colour(vec4 texel, vec3 tint) {
    return vec4(texel.rgb * tint{{#premultiplied}} / max(texel.a, 0.001){{/premultiplied}}, texel.a);
}

// Bends `normal` by a normal map's texel, with green up. The derivatives of the position are in the normal's space.
vec3 mw_bend(vec3 normal, vec2 texel, vec3 position_dx, vec3 position_dy, vec2 dx, vec2 dy) {
    vec2 a = dx / (length(dx) + length(dy));
    vec2 b = dy / (length(dx) + length(dy));
    float side = sign(a.x * b.y - b.x * a.y);
    vec3 right = normalize(position_dx * b.y - position_dy * a.y) * side;
    vec3 down = normalize(position_dy * a.x - position_dx * b.x) * side;
    vec2 lean = 2.0 * texel - vec2(1.0);
    return normalize(lean.x * right - lean.y * down + sqrt(max(1.0 - dot(lean, lean), 0.0)) * normal);
}
