shader_type spatial;
render_mode cull_back;

uniform sampler2D lookup_rows{{^third}} : filter_nearest{{/third}};
uniform float alpha_cutoff = -1.0;
{{#planes}}
uniform sampler2D{{#array}}Array{{/array}} {{role}}_page{{#third}}{{#is_srgb}} : hint_albedo{{/is_srgb}}{{/third}}{{^third}} : {{#is_srgb}}source_color, {{/is_srgb}}filter_{{#nearest}}nearest{{/nearest}}{{^nearest}}linear{{/nearest}}_mipmap, repeat_{{#repeat}}enable{{/repeat}}{{^repeat}}disable{{/repeat}}{{/third}};
{{/planes}}

varying vec3 v_place;
varying flat vec4 v_bounds;
varying flat vec3 v_tint;
varying flat vec3 v_anchor;

{{lookup_code}}
// The index and the hidden faces come in two parts each, since some renderers keep custom data as half floats.
void vertex() {
    vec3 place;
    vec4 bounds;
    vec3 tint;
    mw_lookup(lookup_rows, floor(INSTANCE_CUSTOM.x + 0.5) + 1024.0 * floor(INSTANCE_CUSTOM.y + 0.5), UV2.x, UV, TIME,
              place, bounds, tint);
    v_place = place;
    v_bounds = bounds;
    v_tint = tint;
    v_anchor = {{#third}}float(INSTANCE_ID) * vec3(1.0, 0.0, 0.0){{/third}}{{^third}}MODEL_MATRIX[3].xyz{{/third}} + 0.37 * NORMAL;
    if ((((int(INSTANCE_CUSTOM.z + 0.5) + 1024 * int(INSTANCE_CUSTOM.w + 0.5)) >> int(min(UV2.x + 0.5, 30.0))) & 1) != 0) {
        VERTEX = vec3(0.0);
    }
}

void fragment() {
    vec2 dx = dFdx(v_place.xy);
    vec2 dy = dFdy(v_place.xy);
    vec4 base = mw_colour(mw_read_dithered(colour_page, v_place, v_bounds, dx, dy, mw_noise(FRAGCOORD.xy, v_anchor), 1.0), v_tint);
    ALBEDO = base.rgb;
    SPECULAR = {{#roughness}}0.5{{/roughness}}{{^roughness}}0.0{{/roughness}};
    ROUGHNESS = {{#roughness}}mw_read_map(roughness_page, v_place, v_bounds, dx, dy).r{{/roughness}}{{^roughness}}1.0{{/roughness}};
{{#normal}}
    NORMAL = mw_bend(NORMAL, mw_read_map(normal_page, v_place, v_bounds, dx, dy).xy, dFdx(VERTEX), dFdy(VERTEX), dx, dy);
{{/normal}}
{{#metallic}}
    METALLIC = mw_read_map(metallic_page, v_place, v_bounds, dx, dy).r;
{{/metallic}}
{{#occlusion}}
    AO = mw_read_map(occlusion_page, v_place, v_bounds, dx, dy).r;
{{/occlusion}}
{{#emissive}}
    vec4 glow = mw_read_map(emissive_page, v_place, v_bounds, dx, dy);
    EMISSION = glow.rgb * glow.a;
{{/emissive}}
{{#blend}}
    ALPHA = base.a;
{{/blend}}
    if (base.a <= alpha_cutoff) {
        discard;
    }
}
