using UnityEngine;

namespace Assetgen
{
    /// <summary>Keeps a moving mesh from being culled. Unity does not save a renderer's bounds.</summary>
    [ExecuteAlways, RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public sealed class SwayBounds : MonoBehaviour
    {
        [Min(0)] public float padding;
        [HideInInspector] public float nodeScale = 1;

        void OnEnable()
        {
            Mesh mesh = GetComponent<MeshFilter>().sharedMesh;
            if (mesh == null) return;
            Bounds bounds = mesh.bounds;
            // The padding is in the model's metres, and a node within it may be scaled.
            bounds.Expand(2 * padding / Mathf.Max(nodeScale, 1e-9f));
            GetComponent<MeshRenderer>().localBounds = bounds;
        }

        void OnDisable() => GetComponent<MeshRenderer>().ResetLocalBounds();
    }
}
