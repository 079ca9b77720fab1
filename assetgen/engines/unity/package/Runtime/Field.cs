using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Assetgen
{
    /// <summary>Draws one plant of a field from its transforms file, in one call for each part of each level.</summary>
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

        struct Chosen
        {
            public TransformsFile.Chunk chunk;
            public Bounds bounds;
            public float nearest, furthest;
            public bool seen, casts;
        }

        // Plants out of sight cast shadows into it from this many of their sizes away.
        const float ShadowLength = 3;

        public TextAsset transforms;
        public Piece[] pieces = new Piece[0];
        [Min(0.01f), Tooltip("2 keeps detail out to twice the distance")] public float detailBias = 1;
        [Min(0.01f)] public float shadowDistance = Policy.ShadowDistance;
        [HideInInspector] public bool thins;
        [HideInInspector] public float leafArea, height = 1, size = 1, width = 0.02f, pace = 1;

        readonly List<Piece> drawn = new List<Piece>();
        TransformsFile.Chunk[] chunks;
        readonly List<Chosen> chosen = new List<Chosen>();
        readonly Plane[] planes = new Plane[6];
        // For each level, the picture's spans and then the shadows'. Field.hlsl describes a row.
        readonly List<GraphicsBuffer> spans = new List<GraphicsBuffer>();
        int[] rows;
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
            rows = new int[4 * chunks.Length];
            while (spans.Count < 2 * (lastLevel + 1))
                spans.Add(new GraphicsBuffer(GraphicsBuffer.Target.Structured, chunks.Length, 4 * sizeof(int)));
            RenderPipelineManager.beginCameraRendering += Draw;
        }

        void OnDisable()
        {
            RenderPipelineManager.beginCameraRendering -= Draw;
            records?.Release();
            records = null;
            foreach (GraphicsBuffer each in spans) each.Release();
            spans.Clear();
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
            // Nothing shrinks with distance in an orthographic view.
            float lens = viewer.orthographic ? 1e-6f : Detail.Lens(viewer.fieldOfView) / detailBias;
            var detail = new Detail
            {
                detailDistance = Detail.DetailDistance(size, lens, viewer.pixelHeight),
                fineDistance = Detail.FineDistance(width, lens, viewer.pixelHeight),
                shadowDistance = shadowDistance,
                leastKept = thins ? Policy.FewestKept : Policy.AllKept,
                pace = pace,
            };
            Choose(viewer, eye, detail.detailDistance * Policy.EndRatio);
            block.SetBuffer("_FieldRecords", records);
            block.SetMatrix("_FieldToWorld", transform.localToWorldMatrix);
            block.SetVector("_FieldEye", new Vector3(-eye.x, eye.y, eye.z));
            DrawPass(viewer, detail, false);
            detail.detailDistance *= Policy.ShadowDetail;
            DrawPass(viewer, detail, true);
        }

        void Choose(Camera viewer, Vector3 eye, float end)
        {
            GeometryUtility.CalculateFrustumPlanes(viewer, planes);
            chosen.Clear();
            foreach (TransformsFile.Chunk chunk in chunks)
            {
                Bounds local = BoundsOf(chunk), bounds = InWorld(local, transform), shading = bounds;
                shading.Expand(2 * ShadowLength * size * transform.lossyScale.y);
                float nearest = Mathf.Max(Mathf.Sqrt(local.SqrDistance(eye)), 0.001f);
                var each = new Chosen
                {
                    chunk = chunk,
                    bounds = bounds,
                    nearest = nearest,
                    furthest = Vector3.Distance(eye, local.center) + local.extents.magnitude,
                    seen = nearest < end && GeometryUtility.TestPlanesAABB(planes, bounds),
                    casts = nearest < shadowDistance && GeometryUtility.TestPlanesAABB(planes, shading),
                };
                if (each.seen || each.casts) chosen.Add(each);
            }
            // Front to back, so that the depth test spares most of the far blades.
            chosen.Sort((a, b) => a.nearest.CompareTo(b.nearest));
        }

        void DrawPass(Camera viewer, Detail detail, bool shadows)
        {
            block.SetVector("_FieldDistances",
                new Vector4(detail.detailDistance, detail.fineDistance, shadowDistance, detail.leastKept));
            for (int level = 0; level <= lastLevel; level++)
            {
                int spanCount = 0, copies = 0;
                var bounds = new Bounds();
                foreach (Chosen each in chosen)
                {
                    if (!(shadows ? each.casts : each.seen) || !detail.Span(
                        each.nearest, each.furthest, each.chunk.count, level, lastLevel, shadows, out int first, out int end))
                        continue;
                    if (spanCount == 0) bounds = each.bounds;
                    bounds.Encapsulate(each.bounds);
                    int at = 4 * spanCount++;
                    (rows[at], rows[at + 1], rows[at + 2], rows[at + 3]) = (copies, first, each.chunk.first, each.chunk.count);
                    copies += end - first;
                }
                if (copies == 0) continue;
                GraphicsBuffer buffer = spans[2 * level + (shadows ? 1 : 0)];
                buffer.SetData(rows, 0, 0, 4 * spanCount);
                block.SetBuffer("_FieldSpans", buffer);
                block.SetVector("_FieldLevels", new Vector4(level, lastLevel, spanCount, pace));
                foreach (Piece piece in drawn)
                    if (piece.level == level) DrawPiece(viewer, piece, bounds, copies, shadows);
            }
        }

        void DrawPiece(Camera viewer, Piece piece, Bounds bounds, int copies, bool shadows)
        {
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
                    shadowCastingMode = shadows ? ShadowCastingMode.ShadowsOnly : ShadowCastingMode.Off,
                };
                Graphics.RenderMeshPrimitives(how, piece.mesh, i, copies);
            }
        }

        internal static Bounds BoundsOf(TransformsFile.Chunk chunk)
        {
            var local = new Bounds(Mirrored(chunk.low), Vector3.zero);
            local.Encapsulate(Mirrored(chunk.high));
            return local;
        }

        internal static Bounds InWorld(Bounds local, Transform owner)
        {
            Vector3 extent = Vector3.zero;
            Matrix4x4 pose = owner.localToWorldMatrix;
            for (int row = 0; row < 3; row++)
                for (int column = 0; column < 3; column++)
                    extent[row] += Mathf.Abs(pose[row, column]) * local.size[column];
            return new Bounds(pose.MultiplyPoint3x4(local.center), extent);
        }
    }
}
