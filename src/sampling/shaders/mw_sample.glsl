// Written by mipwright. Reads a texture without moire, in at most {{read_count}}.
// Give the texture mips and a trilinear, repeating sampler without anisotropy. In a fragment shader:
//
{{#glsl}}
//     vec4 base = mw_sample(albedo, uv);
//
// three.js: put this text before a material's fragmentShader in onBeforeCompile, and replace
//     #include <map_fragment>   with   diffuseColor *= mw_sample(map, vMapUv);
{{/glsl}}
{{#godot}}
//     #include "{{file}}"
//     uniform sampler2D albedo : source_color, filter_linear_mipmap, repeat_enable;
//     void fragment() { ALBEDO = mw_sample(albedo, UV).rgb; }
//
// Godot 3 has no #include: paste this text instead.
{{/godot}}
{{#hlsl}}
// Unity:   #include "{{file}}"
//          Texture2D _BaseMap; SamplerState sampler_BaseMap;
//          float4 base = mw_sample(_BaseMap, sampler_BaseMap, uv);
// Unreal:  in a Custom node with a Texture Object input named Base, and an input UV:
//          struct Filter { /* this text */ }; Filter filter; return filter.mw_sample(Base, BaseSampler, UV);
{{/hlsl}}
{{#dithers}}
//
// Alpha is dithered, for {{#covers_samples}}alpha to coverage with 4x MSAA{{/covers_samples}}{{^covers_samples}}an alpha test{{/covers_samples}}.
// Make the mips with --reads {{reads_flag}}, which gives them the alpha for it.
{{/dithers}}
vec4 mw_sample({{page_parameters}}, vec2 uv) {
{{#own_filter}}
    {{get_size}}
    vec2 extent = size;
    vec2 dx = dFdx(uv);
    vec2 dy = dFdy(uv);
    float by_alpha = {{by_alpha}};
{{filter}}{{#dithers}}    float samples = {{#covers_samples}}4.0{{/covers_samples}}{{^covers_samples}}1.0{{/covers_samples}};
{{noise}}{{cutout}}{{/dithers}}    return result;
{{/own_filter}}
{{^own_filter}}
    return {{#hlsl}}page.SampleBias(filtering, uv, {{lod_bias}}){{/hlsl}}{{^hlsl}}texture(page, uv, {{lod_bias}}){{/hlsl}};
{{/own_filter}}
}
