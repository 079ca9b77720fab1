using System.Collections.Generic;
using UnityEngine;

namespace Assetgen
{
    sealed class Footprint
    {
        public Vector3 position;
        public float radius, power, time;
    }

    /// <summary>Pushes plants aside and leaves a trail. Put it at a walker's feet.</summary>
    [ExecuteAlways, AddComponentMenu("assetgen/Interactor")]
    public sealed class Interactor : MonoBehaviour
    {
        // In radii. Every vertex near a trail reads the whole list, so footprints are sparse.
        const float Stride = 0.25f;

        [Min(0.001f)] public float radius = 1;
        [Min(0)] public float power = 1.5f;
        public bool leavesTrail = true;

        internal static readonly List<Interactor> All = new List<Interactor>();
        Footprint last;

        void OnEnable() => All.Add(this);

        void OnDisable() => All.Remove(this);

        void Reset()
        {
            if (SceneWind.Active == null) return;
            radius = SceneWind.Active.radius;
            power = SceneWind.Active.power;
        }

        internal void Tread(List<Footprint> trail)
        {
            if (!leavesTrail) return;
            Vector3 position = transform.position;
            if (!trail.Contains(last) || Vector3.Distance(position, last.position) > Stride * radius)
                trail.Add(last = new Footprint { position = position });
            last.radius = radius;
            last.power = power;
            last.time = Time.time;
        }
    }
}
