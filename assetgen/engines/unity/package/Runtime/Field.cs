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
        [Serializable]
        public sealed class Piece
        {
            public Mesh mesh;
            public Material[] materials;
            public int level;
            public float fullness = 1;
        }

        public TextAsset transforms;
        public Piece[] pieces = new Piece[0];
        [Min(0.01f), Tooltip("2 keeps detail out to twice the distance")] public float detailBias = 1;
        [Min(0.01f)] public float shadowDistance = Policy.ShadowDistance;
        [HideInInspector] public bool thins;
        [HideInInspector] public float leafArea, height = 1, size = 1, width = 0.02f;

        readonly List<Piece> drawn = new List<Piece>();
        TransformsFile.Chunk[] chunks;
        GraphicsBuffer records;
        MaterialPropertyBlock block;
        int lastLevel;

        void OnEnable()
        {
            if (transforms == null) return;
            byte[] data = transforms.bytes;
            var file = new TransformsFile(data);
            if (file.count == 0) return;
            chunks = file.chunks;
            records = new GraphicsBuffer(GraphicsBuffer.Target.Structured, file.count, TransformsFile.RecordBytes);
            records.SetData(data, file.recordsStart, 0, file.count * TransformsFile.RecordBytes);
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
                foreach (Material material in piece.materials) DestroyImmediate(material);
            drawn.Clear();
        }

        static Vector3 Mirrored(float[] point) => new Vector3(-point[0], point[1], point[2]);

        static Piece ForDrawing(Piece piece)
        {
            Material[] materials = Array.ConvertAll(piece.materials, each =>
                new Material(each) { enableInstancing = false, hideFlags = HideFlags.DontSave });
            foreach (Material material in materials) material.EnableKeyword("ASSETGEN_FIELD");
            return new Piece { mesh = piece.mesh, materials = materials, level = piece.level, fullness = piece.fullness };
        }

        void Draw(ScriptableRenderContext context, Camera viewer)
        {
            if (viewer.cameraType == CameraType.Preview) return;
            Vector3 eye = transform.InverseTransformPoint(viewer.transform.position);
            float lens = Detail.Lens(viewer.fieldOfView) / detailBias;
            var detail = new Detail
            {
                detailDistance = Detail.DetailDistance(size, lens, viewer.pixelHeight),
                fineDistance = Detail.FineDistance(width, lens, viewer.pixelHeight),
                leastKept = thins ? Policy.FewestKept : Policy.AllKept,
            };
            block.SetBuffer("_FieldRecords", records);
            block.SetMatrix("_FieldToWorld", transform.localToWorldMatrix);
            block.SetVector("_FieldEye", new Vector3(-eye.x, eye.y, eye.z));
            block.SetVector("_FieldDistances",
                new Vector4(detail.detailDistance, detail.fineDistance, shadowDistance, detail.leastKept));
            foreach (TransformsFile.Chunk chunk in chunks)
            {
                var local = new Bounds(Mirrored(chunk.low), Vector3.zero);
                local.Encapsulate(Mirrored(chunk.high));
                float nearest = Mathf.Max(Mathf.Sqrt(local.SqrDistance(eye)), 0.001f);
                float furthest = Vector3.Distance(eye, local.center) + local.extents.magnitude;
                Bounds bounds = InWorld(local);
                block.SetInteger("_FieldChunkStart", chunk.first);
                foreach (Piece piece in drawn)
                {
                    if (!detail.Span(nearest, furthest, chunk.count, piece.level, lastLevel, out int first, out int end))
                        continue;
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
                        Graphics.RenderMeshPrimitives(how, piece.mesh, i, end - first);
                    }
                }
            }
        }

        Bounds InWorld(Bounds local)
        {
            Vector3 extent = Vector3.zero;
            Matrix4x4 pose = transform.localToWorldMatrix;
            for (int row = 0; row < 3; row++)
                for (int column = 0; column < 3; column++)
                    extent[row] += Mathf.Abs(pose[row, column]) * local.size[column];
            return new Bounds(pose.MultiplyPoint3x4(local.center), extent);
        }
    }
}
