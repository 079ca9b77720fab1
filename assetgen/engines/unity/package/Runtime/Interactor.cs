using System.Collections.Generic;
using UnityEngine;

namespace Assetgen
{
    /// <summary>Pushes plants aside and leaves a trail. Put it at a walker's feet.</summary>
    [ExecuteAlways, AddComponentMenu("assetgen/Interactor")]
    public sealed class Interactor : MonoBehaviour
    {
        [Min(0.001f)] public float radius = 1;
        [Min(0)] public float power = 1.5f;
        public bool leavesTrail = true;

        internal static readonly List<Interactor> All = new List<Interactor>();
        Footprint last;

        void OnEnable()
        {
            All.Add(this);
            if (All.Count > Policy.MaxInteractors)
                Debug.LogWarning($"{name} pushes nothing for now: a scene has up to {Policy.MaxInteractors} interactors.", this);
        }

        void OnDisable() => All.Remove(this);

        void Reset()
        {
            if (SceneWind.Active == null) return;
            radius = SceneWind.Active.radius;
            power = SceneWind.Active.power;
        }

        internal void Tread(Trail trail)
        {
            if (!leavesTrail) return;
            Vector3 at = transform.position;
            var step = new Footprint { x = at.x, y = at.y, z = at.z, radius = radius, power = power, time = Time.time };
            last = trail.Tread(last, step);
        }
    }
}
