// {{mark}}. Finds a face's cell in the lookup texture, and reads it with the project's sampler.
// UVs count from the top left, as the rows of the textures do.

float4 mw_fetch(Texture2D lookup, uint at) {
    return lookup.Load(int3(at % 1024, at / 1024, 0));
}

// `index` is a block's, plus its variant. `place` gets u, v and the layer, and `tint` linear light.
void mw_lookup(Texture2D lookup, float index, float face, float2 shape_uv, float seconds,
               out float3 place, out float4 bounds, out float3 tint) {
    // As a float, 2 may arrive as 1.99999.
    float4 entry = mw_fetch(lookup, uint(floor(index + 0.5)) * {{faces_per_row}} + uint(floor(face + 0.5)));
    uint options = uint(entry.w) % 8;
    uint cell = uint(entry.w) / 8;

    float4 frames = mw_fetch(lookup, cell + 1);
    float moment = fmod(seconds, max(frames.w, 0.001));
    [loop] for (uint frame = 0; frame < uint(frames.y); frame++) {
        float4 step_of_frame = mw_fetch(lookup, uint(frames.z) + frame);
        cell = uint(step_of_frame.x);
        if (moment < step_of_frame.y) {
            break;
        }
    }

    float2 spot = shape_uv;
    for (uint turn = 0; turn < options % 4; turn++) {
        spot = float2(spot.y, 1.0 - spot.x);
    }
    if (options >= 4) {
        spot.x = 1.0 - spot.x;
    }
    bounds = mw_fetch(lookup, cell);
    place = float3(lerp(bounds.xy, bounds.zw, spot), mw_fetch(lookup, cell + 1).x);
    tint = entry.rgb;
}
