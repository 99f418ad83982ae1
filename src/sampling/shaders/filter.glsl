    // The footprint is an ellipse in texels. Its radii are the singular values of the derivatives.
    vec2 gu = vec2(dx.x, dy.x) * size.x;
    vec2 gv = vec2(dx.y, dy.y) * size.y;
    float mean = 0.5 * (dot(gu, gu) + dot(gv, gv)) + 0.00000001;
    float lean = 0.5 * (dot(gu, gu) - dot(gv, gv)) + 0.001 * mean;
    float skew = dot(gu, gv);
    float stretch = sqrt(lean * lean + skew * skew);
    float major = sqrt(mean + stretch);
    float minor = min(abs(gu.x * gv.y - gu.y * gv.x) / major, major);
    vec2 axis = vec2(lean + stretch + 0.0001 * mean, skew);
    if (lean < 0.0) {
        axis = vec2(skew, stretch - lean);
    }
    axis = normalize(axis / mean);

    // The reads lie along the long axis, with Gaussian weights. They leave out the blur that each has by itself.
    float spread = 1.1 + 0.42 * log2({{reads}});
    float own = {{#square_texels}}0.4 * min(3.0 * minor * minor, 1.0){{/square_texels}}{{^square_texels}}0.15{{/square_texels}};
    float span = spread * sqrt(max(major * major - own, 0.0));
    float width = max(minor, 1.0);
    float count = clamp(ceil(3.0 * span / width), 1.0, {{reads}});
    // One is enough up close, and where the whole picture is one texel.
    if (major < 0.4 || exp2(min(log2(width) + ({{lod_bias}}), {{max_lod}})) >= max(extent.x, extent.y)) {
        count = 1.0;
    }
    width = max(width, 0.75 * span / count);
    float level = clamp(log2(width) + ({{lod_bias}}), 0.0, {{max_lod}});{{#preview}} level_read = level;{{/preview}}
    float side = count > 2.5 ? 0.55 * sqrt(max(minor * minor - width * width + 1.0 - own, 0.0)) : 0.0;
{{#square_texels}}
    // Each read's bilinear ramp is only as wide as its share of the footprint: texels are square, with smooth edges.
    vec2 ramp = 1.65 * sqrt(minor * minor + axis * axis * (major * major - minor * minor) / (count * count));
    ramp = clamp(ramp + level, 0.001, 1.0);
{{/square_texels}}
{{#cells}}
    // A read keeps this far inside the cell, so that it takes no texel of a neighbour.
    vec2 margin = min(0.5 * extent, max({{texel_reach}} * exp2(ceil(level)) - {{gutter}}, 0.0078125)){{#layers_repeat}} * (1.0 - seamless){{/layers_repeat}};
{{/cells}}

    vec4 sum = vec4(0.0, 0.0, 0.0, 0.0);
    vec2 total = vec2(0.0, 0.0);
    for (int index = 0; index < int(count); index++) {
        float along = (float(index) + 0.5) / count - 0.5;
        vec2 at = uv * size + axis * (along * span) + vec2(-axis.y, axis.x) * side;
        side = -side;
{{#cells}}
        // A read wraps inside a seamless cell. In any other it turns back at the edge, which keeps the mean.
        vec2 phase = (at - corner) / extent;
        at = corner + extent * mix(1.0 - abs(2.0 * fract(0.5 * phase) - 1.0), fract(phase), seamless);
{{/cells}}
{{#square_texels}}
        vec2 edge = floor(at + 0.5);
        at = edge + clamp((at - edge) / ramp, -0.5, 0.5);
{{/square_texels}}
{{#cells}}
        at = clamp(at, corner + margin, corner + extent - margin);
{{/cells}}
        vec4 texel = {{read}};
        float weight = exp(-2.0 * spread * spread * along * along);
        float shown = weight * mix(1.0, texel.a + 0.001, by_alpha);
        sum += vec4(texel.rgb * shown, texel.a * weight);
        total += vec2(shown, weight);
    }
    vec4 result = sum / total.xxxy;
