    // With no pixel to go by, the dither follows the surface.
    float area = dx.x * dy.y - dx.y * dy.x;
    vec2 pixel = vec2(uv.x * dy.y - uv.y * dy.x, uv.y * dx.x - uv.x * dx.y) / (abs(area) + 0.000000000001);
    float noise = fract(dot(pixel, vec2(0.7548777, 0.5698403)) + dot(fract(uv), vec2(10946.0, 17711.0)));
