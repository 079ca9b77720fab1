using UnityEngine;

namespace Assetgen
{
    /// <summary>Keeps a moving mesh from being culled. Unity does not save a renderer's bounds.</summary>
    [ExecuteAlways, RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public sealed class SwayBounds : MonoBehaviour
    {
        [Min(0)] public float padding;

        void OnEnable()
        {
            Mesh mesh = GetComponent<MeshFilter>().sharedMesh;
            if (mesh == null) return;
            Bounds bounds = mesh.bounds;
            bounds.Expand(2 * padding);
            GetComponent<MeshRenderer>().localBounds = bounds;
        }

        void OnDisable() => GetComponent<MeshRenderer>().ResetLocalBounds();
    }
}
