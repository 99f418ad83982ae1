uniform vec3 u_eye;
uniform vec3 u_ray_bottom_left;
uniform vec3 u_ray_across;
uniform vec3 u_ray_up;
uniform vec2 u_viewport;

// Where a ray meets a plane, and how that point moves from one pixel to the next.
struct Hit {
    float depth;  // Not above 0 for a miss.
    vec3 point;
    vec3 dx;
    vec3 dy;
};

vec3 ray_at(vec2 screen) {
    return u_ray_bottom_left + u_ray_across * screen.x + u_ray_up * screen.y;
}

// The plane is where dot(point, normal) equals offset. The derivatives are exact, right up to the horizon.
Hit hit_plane(vec3 ray, vec3 normal, float offset) {
    float approach = dot(ray, normal);
    if (abs(approach) < 1e-7) {
        return Hit(0.0, vec3(0.0), vec3(0.0), vec3(0.0));
    }
    float depth = (offset - dot(u_eye, normal)) / approach;
    vec3 across = u_ray_across / u_viewport.x;
    vec3 up = u_ray_up / u_viewport.y;
    return Hit(depth, u_eye + ray * depth, depth * (across - ray * dot(across, normal) / approach),
               depth * (up - ray * dot(up, normal) / approach));
}
