// One copy of a field's plant, read from the records of the transforms file. Field.cs sets these.

struct FieldRecord {
    float x, y, z;
    int turnXY, turnZW;
    float scale;
    uint tint;
};

StructuredBuffer<FieldRecord> _FieldRecords;
float4x4 _FieldToWorld;
float4 _FieldEye;        // the camera, in the records' space
float4 _FieldSpan;       // in the chunk: the first copy drawn, and the count; the level, the last level
float4 _FieldDistances;  // detail, fine, shadow; the least share kept
float4 _FieldPlant;      // fullness, leaf area, height
int _FieldChunkStart;

struct FieldCopy {
    bool drawn;
    float4x4 pose;
    float3 tint;
    FieldShape shape;
};

FieldCopy PlaceCopy(uint instance, float height, bool shadowPass) {
    uint place = (uint)_FieldSpan.x + instance;
    FieldRecord record = _FieldRecords[_FieldChunkStart + place];
    float3 root = float3(record.x, record.y, record.z);
    float rank = (place + 0.5) / _FieldSpan.y;
    float away = distance(root, _FieldEye.xyz);
    FieldChoice choice = field_choose(
        away, rank, _FieldDistances.xyz, float2(_FieldDistances.w, 2.0), _FieldSpan.w);

    int4 halves = int4(record.turnXY << 16, record.turnXY, record.turnZW << 16, record.turnZW);
    float4 turn = normalize((float4)(halves >> 16));
    float4x4 columns = float4x4(
        float4(field_rotate(turn, float3(record.scale, 0, 0)), 0),
        float4(field_rotate(turn, float3(0, record.scale, 0)), 0),
        float4(field_rotate(turn, float3(0, 0, record.scale)), 0),
        float4(root, 1));

    FieldCopy copy;
    copy.drawn = field_draws(choice, rank, _FieldSpan.z, shadowPass);
    copy.pose = mul(AssetgenMirrorPose(_FieldToWorld), transpose(columns));
    copy.tint = (float3)(uint3(record.tint, record.tint >> 8, record.tint >> 16) & 255u) / 128.0;
    copy.shape = field_shape(
        choice, away, rank, _FieldDistances.xyz, _FieldPlant.x, _FieldPlant.y, height / _FieldPlant.z);
    return copy;
}
