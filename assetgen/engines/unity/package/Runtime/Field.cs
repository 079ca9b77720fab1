using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Assetgen
{
    /// <summary>Draws one plant of a field from its transforms file, a chunk and a level at a time.</summary>
    [ExecuteAlways, AddComponentMenu("assetgen/Field")]
    public sealed class Field : MonoBehaviour
    {
        const int HeaderBytes = 16, ChunkBytes = 32, RecordBytes = 28;

        [Serializable]
        public sealed class Piece
        {
            public Mesh mesh;
            public Material[] materials;
            public int level;
            public float fullness = 1;
            [HideInInspector] public float[] across;
        }

        struct Chunk
        {
            public int first, count;
            public Bounds bounds;
        }

        public TextAsset transforms;
        public Piece[] pieces = new Piece[0];
        [Min(0.01f), Tooltip("Plants drop a level at each doubling of this")] public float detailDistance = 5;
        [Min(0.01f), Tooltip("Blades thin out beyond this")] public float fineDistance = 5;
        [Min(0.01f)] public float shadowDistance = 30;
        [HideInInspector] public bool thins;
        [HideInInspector] public float leafArea, height = 1;

        readonly List<Piece> drawn = new List<Piece>();
        Chunk[] chunks;
        GraphicsBuffer records;
        MaterialPropertyBlock block;
        int lastLevel;

        void OnEnable()
        {
            if (transforms == null) return;
            byte[] data = transforms.bytes;
            int count = BitConverter.ToInt32(data, 12);
            if (count == 0) return;
            chunks = new Chunk[BitConverter.ToInt32(data, 8)];
            for (int i = 0; i < chunks.Length; i++)
            {
                int at = HeaderBytes + i * ChunkBytes;
                chunks[i].first = BitConverter.ToInt32(data, at);
                chunks[i].count = BitConverter.ToInt32(data, at + 4);
                chunks[i].bounds = new Bounds(MirroredPoint(data, at + 8), Vector3.zero);
                chunks[i].bounds.Encapsulate(MirroredPoint(data, at + 20));
            }
            records = new GraphicsBuffer(GraphicsBuffer.Target.Structured, count, RecordBytes);
            records.SetData(data, HeaderBytes + chunks.Length * ChunkBytes, 0, count * RecordBytes);
            block = new MaterialPropertyBlock();
            foreach (Piece piece in pieces) drawn.Add(ForDrawing(piece));
            lastLevel = pieces[pieces.Length - 1].level;
            RenderPipelineManager.beginCameraRendering += Draw;
        }

        void OnDisable()
        {
            RenderPipelineManager.beginCameraRendering -= Draw;
            records?.Release();
            records = null;
            foreach (Piece piece in drawn)
            {
                DestroyImmediate(piece.mesh);
                foreach (Material material in piece.materials) DestroyImmediate(material);
            }
            drawn.Clear();
        }

        static Vector3 MirroredPoint(byte[] data, int at) => new Vector3(
            -BitConverter.ToSingle(data, at), BitConverter.ToSingle(data, at + 4), BitConverter.ToSingle(data, at + 8));

        static Piece ForDrawing(Piece piece)
        {
            Mesh mesh = Instantiate(piece.mesh);
            mesh.hideFlags = HideFlags.DontSave;
            var across = new Vector4[mesh.vertexCount];
            if (piece.across?.Length == 3 * across.Length)
                for (int i = 0; i < across.Length; i++)
                    across[i] = new Vector3(piece.across[3 * i], piece.across[3 * i + 1], piece.across[3 * i + 2]);
            mesh.tangents = across;
            Material[] materials = Array.ConvertAll(piece.materials, each =>
                new Material(each) { enableInstancing = false, hideFlags = HideFlags.DontSave });
            foreach (Material material in materials) material.EnableKeyword("ASSETGEN_FIELD");
            return new Piece { mesh = mesh, materials = materials, level = piece.level, fullness = piece.fullness };
        }

        void Draw(ScriptableRenderContext context, Camera viewer)
        {
            if (viewer.cameraType == CameraType.Preview) return;
            Vector3 eye = transform.InverseTransformPoint(viewer.transform.position);
            float leastKept = thins ? 0.0625f : 2;
            block.SetBuffer("_FieldRecords", records);
            block.SetMatrix("_FieldToWorld", transform.localToWorldMatrix);
            block.SetVector("_FieldEye", new Vector3(-eye.x, eye.y, eye.z));
            block.SetVector("_FieldDistances", new Vector4(detailDistance, fineDistance, shadowDistance, leastKept));
            foreach (Chunk chunk in chunks)
            {
                float nearest = Mathf.Max(Mathf.Sqrt(chunk.bounds.SqrDistance(eye)), 0.001f);
                float furthest = Vector3.Distance(eye, chunk.bounds.center) + chunk.bounds.extents.magnitude;
                float kept = Mathf.Clamp01(Mathf.Max(fineDistance / nearest, leastKept));
                Bounds bounds = InWorld(chunk.bounds);
                block.SetInteger("_FieldChunkStart", chunk.first);
                foreach (Piece piece in drawn)
                {
                    // The ranks that may be at this level. The shader decides for each copy.
                    float start = Mathf.Max(piece.level - Doublings(furthest), 0);
                    float end = piece.level == lastLevel ? kept : Mathf.Min(piece.level + 1 - Doublings(nearest), kept);
                    if (end <= start) continue;
                    int first = (int)(start * chunk.count);
                    block.SetVector("_FieldSpan", new Vector4(first, chunk.count, piece.level, lastLevel));
                    block.SetVector("_FieldPlant", new Vector3(piece.fullness, leafArea, height));
                    for (int i = 0; i < piece.materials.Length; i++)
                    {
                        var how = new RenderParams(piece.materials[i])
                        {
                            camera = viewer,
                            layer = gameObject.layer,
                            matProps = block,
                            worldBounds = bounds,
                            receiveShadows = true,
                            shadowCastingMode = nearest < shadowDistance ? ShadowCastingMode.On : ShadowCastingMode.Off,
                        };
                        Graphics.RenderMeshPrimitives(how, piece.mesh, i, Mathf.CeilToInt(end * chunk.count) - first);
                    }
                }
            }
        }

        float Doublings(float away) => Mathf.Log(Mathf.Max(away / detailDistance, 1), 2);

        Bounds InWorld(Bounds local)
        {
            Vector3 size = Vector3.zero;
            Matrix4x4 pose = transform.localToWorldMatrix;
            for (int row = 0; row < 3; row++)
                for (int column = 0; column < 3; column++)
                    size[row] += Mathf.Abs(pose[row, column]) * local.size[column];
            return new Bounds(pose.MultiplyPoint3x4(local.center), size);
        }
    }
}
