// `dx` and `dy` are the derivatives of `place`. The LOD bias, max_lod and anisotropy are applied here, and so is the
// blend between levels, which an engine's point filter leaves out.
float4 mw_read(Texture2D{{#array}}Array{{/array}} page, SamplerState filtering, float3 place, float4 bounds, float2 dx, float2 dy) {
    float3 extent = 1.0;
    page.GetDimensions(extent.x, extent.y{{#array}}, extent.z{{/array}});
    float along_x = length(dx * extent.xy);
    float along_y = length(dy * extent.xy);
    float major = max(max(along_x, along_y), 0.000001);
    float taps = clamp(ceil(major / max(min(along_x, along_y), 1.0)), 1.0, {{aniso}});
    float level = clamp(log2(major / taps) + ({{lod_bias}}), 0.0, {{max_lod}});
    float2 axis = along_x > along_y ? dx : dy;
    // Multisampling and anisotropy reach past a face's edge. Held inside the cell, they cannot bleed.
    float2 hair = 0.0078125 / extent.xy;
    float4 sum = 0.0;
    [loop] for (float tap = 1.0; tap <= taps; tap += 1.0) {
        float3 at = float3(clamp(place.xy + axis * (tap / (taps + 1.0) - 0.5), bounds.xy + hair, bounds.zw - hair),
                           floor(place.z + 0.5));
        sum += lerp(page.SampleLevel(filtering, at{{^array}}.xy{{/array}}, floor(level)),
                    page.SampleLevel(filtering, at{{^array}}.xy{{/array}}, ceil(level)), frac(level));
    }
    return sum / taps;
}

float4 mw_colour(float4 texel, float3 tint) {
    return float4(texel.rgb * tint{{#premultiplied}} / max(texel.a, 0.001){{/premultiplied}}, texel.a);
}

// Bends `normal` by how far a normal map leans, from -1 to 1. The derivatives of the position are in the normal's space.
float3 mw_bend(float3 normal, float2 lean, float3 position_dx, float3 position_dy, float2 dx, float2 dy) {
    float2 a = dx / (length(dx) + length(dy));
    float2 b = dy / (length(dx) + length(dy));
    float side = sign(a.x * b.y - b.x * a.y);
    float3 right = normalize(position_dx * b.y - position_dy * a.y) * side;
    float3 down = normalize(position_dy * a.x - position_dx * b.x) * side;
    return normalize(lean.x * right {{#green_is_down}}+{{/green_is_down}}{{^green_is_down}}-{{/green_is_down}} lean.y * down + sqrt(max(1.0 - dot(lean, lean), 0.0)) * normal);
}
