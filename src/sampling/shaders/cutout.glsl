    // A cut-out that covers a fifth of a pixel shows in a fifth of the pixels, or of their samples. Up close, its
    // edge is that of an alpha test.
    float texels = max(length(dx * size), length(dy * size));
    float softness = clamp(samples > 1.5 ? {{#square_texels}}max(texels, 0.5){{/square_texels}}{{^square_texels}}1.5 * texels{{/square_texels}} : 1.5 * texels - 0.5, 0.001, 1.0);
    float cover = clamp((result.a - {{alpha_cutoff}}) / softness + mix(0.5, {{alpha_cutoff}}, softness), 0.0, 1.0);
    // Layers of leaves would all cover the same samples, and stay see-through. So dense ones take whole pixels too.
    float steps = cover > 0.625 && texels > 1.0 ? min(samples, 2.0) : samples;
    cover = floor(cover * steps + 0.005 + 0.99 * noise) / steps;
    result = vec4(result.rgb{{#premultiplied}} * cover / max(result.a, 0.001){{/premultiplied}}, cover);
