// {{mark}}. For the built-in render pipeline, in linear colour space.
Shader "Mipwright/Blocks"
{
    Properties
    {
        _lookup ("Lookup", 2D) = "black" {}
{{#planes}}
        _{{role}} ("{{role}}", 2D{{#array}}Array{{/array}}) = "" {}
{{/planes}}
        _Cutoff ("Alpha cutoff", Float) = -1
        [HideInInspector] _SrcBlend ("", Float) = 1
        [HideInInspector] _DstBlend ("", Float) = 0
        [HideInInspector] _ZWrite ("", Float) = 1
        [HideInInspector] _AlphaToMask ("", Float) = 0
    }
    SubShader
    {
        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]
            AlphaToMask [_AlphaToMask]

            CGPROGRAM
            #pragma target 3.5
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_instancing
            #include "UnityCG.cginc"
            #include "BlockLookup.hlsl"

            Texture2D _lookup;
{{#planes}}
            Texture2D{{#array}}Array{{/array}} _{{role}};
{{/planes}}
            SamplerState sampler_colour;
            float _Cutoff;
            float _AlphaToMask;
            float4 _LightColor0;

            UNITY_INSTANCING_BUFFER_START(Blocks)
                UNITY_DEFINE_INSTANCED_PROP(float4, _BlockIndex)
            UNITY_INSTANCING_BUFFER_END(Blocks)

            struct Corner
            {
                float4 vertex : POSITION;
                float3 normal : NORMAL;
                float3 uv_and_face : TEXCOORD0;
                UNITY_VERTEX_INPUT_INSTANCE_ID
            };

            struct Spot
            {
                float4 position : SV_POSITION;
                float3 place : TEXCOORD0;
                float4 bounds : TEXCOORD1;
                float3 tint : TEXCOORD2;
                float3 normal : TEXCOORD3;
                float3 world : TEXCOORD4;
                float3 anchor : TEXCOORD5;
            };

            Spot vert(Corner corner)
            {
                UNITY_SETUP_INSTANCE_ID(corner);
                float4 index = UNITY_ACCESS_INSTANCED_PROP(Blocks, _BlockIndex);
                Spot spot;
                mw_lookup(_lookup, index.x, corner.uv_and_face.z, corner.uv_and_face.xy, _Time.y, spot.place, spot.bounds, spot.tint);
                bool hidden = ((uint(index.y + 0.5) >> uint(min(corner.uv_and_face.z + 0.5, 30.0))) & 1) != 0;
                spot.position = UnityObjectToClipPos(hidden ? float3(0, 0, 0) : corner.vertex.xyz);
                spot.normal = UnityObjectToWorldNormal(corner.normal);
                spot.world = mul(unity_ObjectToWorld, corner.vertex).xyz;
                spot.anchor = mul(unity_ObjectToWorld, float4(0.37 * corner.normal, 1)).xyz;
                return spot;
            }

            #define READ(page) mw_read_map(page, sampler_colour, spot.place, spot.bounds, dx, dy)

            float4 frag(Spot spot) : SV_Target
            {
                float2 dx = ddx(spot.place.xy), dy = ddy(spot.place.xy);
                float4 base = mw_colour(mw_read_dithered(_colour, sampler_colour, spot.place, spot.bounds, dx, dy,
                    mw_noise(spot.position.xy, spot.anchor), 1 + 3 * _AlphaToMask), spot.tint);
                float3 normal = normalize(spot.normal);
{{#normal}}
                normal = mw_bend(normal, 2 * READ(_normal).xy - 1, ddx(spot.world), ddy(spot.world), dx, dy);
{{/normal}}
                float metal = {{#metallic}}READ(_metallic).r{{/metallic}}{{^metallic}}0{{/metallic}};
                float3 sun = _LightColor0.rgb * saturate(dot(normal, _WorldSpaceLightPos0.xyz));
                float3 sky = unity_AmbientSky.rgb{{#occlusion}} * READ(_occlusion).r{{/occlusion}};
                float3 light = base.rgb * (sun * (1 - metal) + sky);
{{#roughness}}
                float power = 2 / max(pow(READ(_roughness).r, 4), 0.004) - 2;
                float3 halfway = normalize(_WorldSpaceLightPos0.xyz + normalize(_WorldSpaceCameraPos - spot.world));
                light += sun * lerp(0.04, base.rgb, metal) * (power + 8) / 8 * pow(max(dot(normal, halfway), 0.0001), power);
{{/roughness}}
{{#emissive}}
                float4 glow = READ(_emissive);
                light += glow.rgb * glow.a;
{{/emissive}}
                if (base.a <= _Cutoff) discard;
                return float4(light, base.a);
            }
            ENDCG
        }
    }
}
