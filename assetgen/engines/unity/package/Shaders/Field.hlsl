// One copy of a field's plant, read from the records of the transforms file. Field.cs sets these.

struct FieldRecord {
    float x, y, z;
    int turnXY, turnZW;
    float scale;
    uint tint;
};

StructuredBuffer<FieldRecord> _FieldRecords;
// For each run of copies: its first instance, its place in its chunk, that chunk's first record and count.
StructuredBuffer<uint4> _FieldSpans;
float4x4 _FieldToWorld;
float4 _FieldEye;        // the camera, in the records' space
float4 _FieldLevels;     // the one being drawn, and the last; the number of spans; the pace
float4 _FieldDistances;  // detail, fine, shadow; the least share kept
float4 _FieldPlant;      // fullness, leaf area, height

struct FieldCopy {
    bool drawn;
    float4x4 pose;
    float3 tint;
    FieldShape shape;
};

uint4 SpanOf(uint instance) {
    uint low = 0u, high = (uint)_FieldLevels.z;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (_FieldSpans[middle].x <= instance) low = middle;
        else high = middle;
    }
    return _FieldSpans[low];
}

FieldCopy PlaceCopy(uint instance, float height, bool shadowPass) {
    uint4 span = SpanOf(instance);
    uint place = span.y + instance - span.x;
    FieldRecord record = _FieldRecords[span.z + place];
    float3 root = float3(record.x, record.y, record.z);
    float rank = (place + 0.5) / span.w;
    float away = distance(root, _FieldEye.xyz);
    FieldChoice choice = field_choose(
        away, rank, _FieldDistances.xyz, float2(_FieldDistances.w, 2.0), _FieldLevels.y);
    float paced = pow(max(away / _FieldDistances.x, 1.0), _FieldLevels.w);
    choice.level = field_level(paced, 1.0, rank, _FieldLevels.y);

    int4 halves = int4(record.turnXY << 16, record.turnXY, record.turnZW << 16, record.turnZW);
    float4 turn = normalize((float4)(halves >> 16));
    float4x4 columns = float4x4(
        float4(field_rotate(turn, float3(record.scale, 0, 0)), 0),
        float4(field_rotate(turn, float3(0, record.scale, 0)), 0),
        float4(field_rotate(turn, float3(0, 0, record.scale)), 0),
        float4(root, 1));

    FieldCopy copy;
    copy.drawn = field_draws(choice, rank, _FieldLevels.x, shadowPass);
    copy.pose = mul(AssetgenMirrorPose(_FieldToWorld), transpose(columns));
    copy.tint = (float3)(uint3(record.tint, record.tint >> 8, record.tint >> 16) & 255u) / 128.0;
    copy.shape = field_shape(
        choice, away, rank, _FieldDistances.xyz, _FieldPlant.x, _FieldPlant.y, height / _FieldPlant.z);
    return copy;
}
