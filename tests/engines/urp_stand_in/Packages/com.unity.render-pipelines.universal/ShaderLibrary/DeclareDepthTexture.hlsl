float SampleSceneDepth(float2 screen) { return screen.x; }
