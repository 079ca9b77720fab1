using System.Collections.Generic;
using UnityEngine;

namespace Assetgen
{
    /// <summary>The wind, interactors and trails of every plant. Keep one in a scene.</summary>
    [ExecuteAlways, AddComponentMenu("assetgen/Scene Wind")]
    public sealed class SceneWind : MonoBehaviour
    {
        // Their sum is the length of the arrays in Plant.hlsl.
        const int MostInteractors = 32, MostFootprints = 128;

        [Tooltip("Degrees. 0 blows towards -X, and 90 towards -Z")] public float direction;
        [Min(0), Tooltip("Metres a second")] public float speed = 3;
        [Min(0.01f), Tooltip("Metres that the map covers")] public float scale = 12;
        public Texture2D map;
        [Min(0), Tooltip("Seconds until trodden plants are upright")] public float recovery = 5;
        [Tooltip("What a new Interactor starts with")] public float radius = 1, power = 1.5f;

        public static SceneWind Active { get; private set; }

        readonly Vector4[] spheres = new Vector4[MostInteractors + MostFootprints];
        readonly Vector4[] states = new Vector4[MostInteractors + MostFootprints];
        readonly List<Footprint> trail = new List<Footprint>();
        int count;
        Vector2 low, high;

        void OnDisable()
        {
            if (Active != this) return;
            Active = null;
            Shader.SetGlobalVector("_AssetgenCounts", Vector4.zero);
        }

        void LateUpdate()
        {
            if (Active == null) Active = this;
            if (Active != this) return;
            count = 0;
            low = Vector2.one * 1e30f;
            high = -low;
            int live = Mathf.Min(Interactor.All.Count, MostInteractors);
            for (int i = 0; i < live; i++)
            {
                Interactor each = Interactor.All[i];
                Add(each.transform.position, each.radius, each.power, 0);
                if (Application.isPlaying) each.Tread(trail);
            }
            ForgetOldFootprints();
            foreach (Footprint each in trail)
                Add(each.position, each.radius, each.power, (Time.time - each.time) / recovery);

            Shader.SetGlobalFloat("u_wind_direction", direction);
            Shader.SetGlobalFloat("u_wind_speed", speed);
            Shader.SetGlobalFloat("u_wind_scale", Mathf.Max(scale, 0.01f));
            Shader.SetGlobalTexture("u_wind_map", map != null ? map : Texture2D.linearGrayTexture);
            Shader.SetGlobalVectorArray("_AssetgenSpheres", spheres);
            Shader.SetGlobalVectorArray("_AssetgenStates", states);
            Shader.SetGlobalVector("_AssetgenCounts", new Vector4(live, count, 1, 0));
            Shader.SetGlobalVector("_AssetgenReach", new Vector4(low.x, low.y, high.x, high.y));
        }

        void ForgetOldFootprints()
        {
            while (trail.Count > 0)
            {
                int oldest = 0;
                for (int i = 1; i < trail.Count; i++)
                    if (trail[i].time < trail[oldest].time) oldest = i;
                if (trail.Count <= MostFootprints && Time.time - trail[oldest].time < recovery) return;
                trail.RemoveAt(oldest);
            }
        }

        void Add(Vector3 position, float reach, float strength, float risen)
        {
            reach = Mathf.Max(reach, 0.001f);
            var at = new Vector2(-position.x, position.z);
            spheres[count] = new Vector4(at.x, position.y, at.y, reach);
            states[count++] = new Vector4(strength, risen, 0, 0);
            low = Vector2.Min(low, at - Vector2.one * reach);
            high = Vector2.Max(high, at + Vector2.one * reach);
        }
    }
}
