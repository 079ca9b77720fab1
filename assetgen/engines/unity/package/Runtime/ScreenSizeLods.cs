using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Assetgen
{
    /// <summary>Fits a LOD group to the main camera's height in pixels. Remove it to set your own thresholds.</summary>
    [RequireComponent(typeof(LODGroup)), AddComponentMenu("assetgen/Screen Size LODs")]
    public sealed class ScreenSizeLods : MonoBehaviour
    {
        /// <summary>What a prefab's thresholds are for.</summary>
        public const int UsualRows = 1080;

        static readonly HashSet<ScreenSizeLods> All = new HashSet<ScreenSizeLods>();
        static int rows = UsualRows;

        void OnEnable()
        {
            if (All.Count == 0) RenderPipelineManager.beginCameraRendering += Follow;
            All.Add(this);
            Fit();
        }

        void OnDisable()
        {
            All.Remove(this);
            if (All.Count == 0) RenderPipelineManager.beginCameraRendering -= Follow;
        }

        static void Follow(ScriptableRenderContext context, Camera viewer)
        {
            if (viewer.pixelHeight == rows || viewer != Camera.main) return;
            rows = viewer.pixelHeight;
            foreach (ScreenSizeLods each in All) each.Fit();
        }

        void Fit()
        {
            var group = GetComponent<LODGroup>();
            LOD[] levels = group.GetLODs();
            for (int i = 0; i < levels.Length; i++)
                levels[i].screenRelativeTransitionHeight = Detail.ShareOfScreen(i, levels.Length, rows);
            // SetLODs may measure the renderers again, sway and all.
            float size = group.size;
            Vector3 centre = group.localReferencePoint;
            group.SetLODs(levels);
            group.size = size;
            group.localReferencePoint = centre;
        }
    }
}
