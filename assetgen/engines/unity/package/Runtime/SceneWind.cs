using UnityEngine;

namespace Assetgen
{
    /// <summary>The wind, interactors and trails of every plant. Keep one in a scene.</summary>
    [ExecuteAlways, AddComponentMenu("assetgen/Scene Wind")]
    public sealed partial class SceneWind : MonoBehaviour
    {
        const int MostPushers = Policy.MaxInteractors + Policy.MaxFootprints;

        // The scene-wide controls are the rest of this class, in SceneControls.cs.
        public Texture2D map;

        public static SceneWind Active { get; private set; }

        // A texture, as arrays this long would pass the 256 uniforms that OpenGL ES 3 guarantees.
        readonly Vector4[] texels = new Vector4[2 * MostPushers];
        Texture2D pushers;
        readonly Trail trail = new Trail();
        readonly Steering steering = new Steering();
        int count;
        Vector2 low, high;

        void OnDisable()
        {
            DestroyImmediate(pushers);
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
            int live = Mathf.Min(Interactor.All.Count, Policy.MaxInteractors);
            for (int i = 0; i < live; i++)
            {
                Interactor each = Interactor.All[i];
                Add(each.transform.position, each.radius, each.power, 0);
                if (Application.isPlaying) each.Tread(trail);
            }
            trail.Forget(Time.time, recovery);
            foreach (Footprint each in trail.footprints)
                Add(new Vector3(each.x, each.y, each.z), each.radius, each.power, (Time.time - each.time) / recovery);

            SendControls();
            Steer();
            Shader.SetGlobalTexture("u_wind_map", map != null ? map : Texture2D.linearGrayTexture);
            if (pushers == null)
                pushers = new Texture2D(MostPushers, 2, TextureFormat.RGBAFloat, false, true)
                    { filterMode = FilterMode.Point, hideFlags = HideFlags.DontSave };
            pushers.SetPixelData(texels, 0);
            pushers.Apply();
            Shader.SetGlobalTexture("_AssetgenPushers", pushers);
            Shader.SetGlobalVector("_AssetgenCounts", new Vector4(live, count, 1, 0));
            Shader.SetGlobalVector("_AssetgenReach", new Vector4(low.x, low.y, high.x, high.y));
        }

        // The editor has no steady clock, so there the controls apply at once.
        void Steer()
        {
            Shader.SetGlobalVector("u_wind_travel", Vector4.zero);
            if (!Application.isPlaying) return;
            steering.Step(Time.timeAsDouble, strength, speed, direction, weather_cover, Mathf.Max(scale, 0.1f));
            Shader.SetGlobalFloat("u_wind_strength", (float)steering.strength);
            Shader.SetGlobalFloat("u_wind_speed", (float)steering.speed);
            Shader.SetGlobalFloat("u_wind_direction", (float)steering.direction);
            Shader.SetGlobalFloat("u_weather_cover", (float)steering.cover);
            Shader.SetGlobalVector("u_wind_travel",
                new Vector4((float)steering.along, (float)steering.across, (float)steering.lie, 1));
        }

        void Add(Vector3 position, float reach, float strength, float risen)
        {
            reach = Mathf.Max(reach, 0.001f);
            var at = new Vector2(-position.x, position.z);
            texels[count] = new Vector4(at.x, position.y, at.y, reach);
            texels[MostPushers + count++] = new Vector4(strength, risen, 0, 0);
            low = Vector2.Min(low, at - Vector2.one * reach);
            high = Vector2.Max(high, at + Vector2.one * reach);
        }
    }
}
