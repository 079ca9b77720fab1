// For a Custom Function node in File mode, at single precision. It also brings in every effect's
// pure functions, for nodes of your own.
#ifndef ASSETGEN_SHADER_GRAPH_INCLUDED
#define ASSETGEN_SHADER_GRAPH_INCLUDED

#include "Plant.hlsl"
#include "GraphControls.hlsl"
#include "Stages/interface.hlsl"
#include "Stages/plant.hlsl"
#include "Stages/wind.hlsl"

// Positions and normals are in object space. The four UVs are the mesh's from the windmap's on.
void AssetgenPlant_float(
    float3 Position, float3 Normal, float2 Weight, float2 StemXZ, float2 StemY, float2 Curl,
    float BendStrength, float Lean, float MaxBend, float VerticalBend, float Flutter, float Unison,
    out float3 BentPosition, out float3 BentNormal
) {
    BentPosition = Position;
    BentNormal = Normal;
#ifndef SHADERGRAPH_PREVIEW
    if (_AssetgenCounts.z == 0.0) return;
    u_wind_bend_strength = BendStrength;
    u_wind_lean = Lean;
    u_wind_max_bend = MaxBend;
    u_wind_vertical_bend = VerticalBend;
    u_wind_flutter = Flutter;
    u_wind_unison = Unison;
    float4x4 columns = transpose(AssetgenMirrorPose(GetObjectToWorldMatrix()));
    Vertex bent = start_vertex(
        AssetgenMirror(Position), AssetgenMirror(Normal), (float2)0,
        columns[0].xyz, columns[1].xyz, columns[2].xyz, columns[3].xyz,
        float4(AssetgenFlip(Weight), AssetgenFlip(StemXZ)),
        float4(AssetgenFlip(StemY), AssetgenFlip(Curl)),
        (float4)0, false, _Time.y, AssetgenPeriod);
    wind_vertex(bent);
    BentPosition = TransformWorldToObject(AssetgenMirror(bent.position));
    BentNormal = TransformWorldToObjectNormal(AssetgenMirror(bent.normal));
#endif
}
#endif
