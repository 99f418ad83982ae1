// As much of Unity's include as the exported shader uses.
#define UNITY_INSTANCING_BUFFER_START(name) cbuffer name {
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_INSTANCING_BUFFER_END(name) };
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name
#define UNITY_VERTEX_INPUT_INSTANCE_ID uint instanceID : SV_InstanceID;
#define UNITY_SETUP_INSTANCE_ID(input)
float4 _Time, _WorldSpaceLightPos0, unity_AmbientSky;
float3 _WorldSpaceCameraPos;
float4x4 unity_ObjectToWorld;
float4 UnityObjectToClipPos(float3 position) { return float4(position, 1); }
float3 UnityObjectToWorldNormal(float3 normal) { return normal; }
