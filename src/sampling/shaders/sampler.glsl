// {{mark}}. Finds a face's cell in the lookup texture, and reads it with the project's sampler.
// UVs count from the top left, as the rows of the textures do.

vec4 mw_fetch(sampler2D lookup, int at) {
    return texelFetch(lookup, ivec2(at % 1024, at / 1024), 0);
}

// `index` is a block's, plus its variant. `place` gets u, v and the layer, and `tint` linear light.
void mw_lookup(sampler2D lookup, float index, float face, vec2 shape_uv, float seconds,
               out vec3 place, out vec4 bounds, out vec3 tint) {
    // As a float, 2 may arrive as 1.99999.
    vec4 entry = mw_fetch(lookup, int(floor(index + 0.5)) * 6 + int(floor(face + 0.5)));
    int options = int(entry.w) % 8;
    int cell = int(entry.w) / 8;

    vec4 frames = mw_fetch(lookup, cell + 1);
    float moment = mod(seconds, max(frames.w, 0.001));
    for (int frame = 0; frame < int(frames.y); frame++) {
        vec4 step_of_frame = mw_fetch(lookup, int(frames.z) + frame);
        cell = int(step_of_frame.x);
        if (moment < step_of_frame.y) {
            break;
        }
    }

    vec2 point = shape_uv;
    for (int turn = 0; turn < options % 4; turn++) {
        point = vec2(point.y, 1.0 - point.x);
    }
    if (options >= 4) {
        point.x = 1.0 - point.x;
    }
    bounds = mw_fetch(lookup, cell);
    place = vec3(mix(bounds.xy, bounds.zw, point), mw_fetch(lookup, cell + 1).x);
    tint = entry.rgb;
}

// `dx` and `dy` are the derivatives of `place`. The LOD bias, max_lod and anisotropy are applied here.
vec4 mw_read(sampler2D{{#array}}Array{{/array}} page, vec3 place, vec4 bounds, vec2 dx, vec2 dy) {
    vec2 size = vec2(textureSize(page, 0).xy);
    float along_x = length(dx * size);
    float along_y = length(dy * size);
    float major = max(max(along_x, along_y), 0.000001);
    float taps = clamp(ceil(major / max(min(along_x, along_y), 1.0)), 1.0, {{aniso}});
    float level = clamp(log2(major / taps) + ({{lod_bias}}), 0.0, {{max_lod}});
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
