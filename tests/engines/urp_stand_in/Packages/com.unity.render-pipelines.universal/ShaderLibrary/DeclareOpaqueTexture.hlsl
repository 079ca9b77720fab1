float3 SampleSceneColor(float2 screen) { return screen.xyy; }
