using System.Collections.Generic;
using UnityEngine;

namespace Assetgen
{
    /// <summary>Makes a field's copies solid while playing: all of a few, or the chunks near a body.</summary>
    [RequireComponent(typeof(Field)), AddComponentMenu("assetgen/Field Colliders")]
    public sealed class FieldColliders : MonoBehaviour
    {
        const int Few = 2000;

        public Mesh shape;
        [Min(0), Tooltip("From the main camera, each interactor and each of the bodies")] public float reach = 20;
        public List<Transform> bodies = new List<Transform>();

        TransformsFile file;
        byte[] data;
        GameObject[] live;

        void OnEnable()
        {
            data = GetComponent<Field>().transforms.bytes;
            file = new TransformsFile(data);
            live = new GameObject[file.chunks.Length];
            FixedUpdate();
        }

        void OnDisable()
        {
            foreach (GameObject each in live) Destroy(each);
        }

        void FixedUpdate()
        {
            var points = new List<Vector3>();
            if (Camera.main != null) points.Add(Camera.main.transform.position);
            foreach (Interactor each in Interactor.All) points.Add(each.transform.position);
            foreach (Transform each in bodies) if (each != null) points.Add(each.position);
            for (int i = 0; i < live.Length; i++)
            {
                Bounds bounds = Field.InWorld(Field.BoundsOf(file.chunks[i]), transform);
                // Further for a live chunk, so that a body on the border does not toggle it.
                float within = live[i] == null ? reach : 1.5f * reach;
                bool wanted = file.count <= Few;
                foreach (Vector3 point in points) wanted |= bounds.SqrDistance(point) <= within * within;
                if (wanted && live[i] == null) live[i] = Solid(file.chunks[i]);
                else if (!wanted && live[i] != null) Destroy(live[i]);
            }
        }

        GameObject Solid(TransformsFile.Chunk chunk)
        {
            var holder = new GameObject("Colliders");
            holder.transform.SetParent(transform, false);
            for (int i = chunk.first; i < chunk.first + chunk.count; i++)
            {
                float[] pose = file.Pose(data, i);
                var copy = new GameObject(name) { layer = gameObject.layer };
                copy.transform.SetParent(holder.transform, false);
                // Mirrored in X, as glTFast has the meshes.
                copy.transform.localPosition = new Vector3(-pose[0], pose[1], pose[2]);
                copy.transform.localRotation = new Quaternion(pose[3], -pose[4], -pose[5], pose[6]).normalized;
                copy.transform.localScale = Vector3.one * pose[7];
                copy.AddComponent<MeshCollider>().sharedMesh = shape;
            }
            return holder;
        }
    }
}
