using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Assetgen.Editor
{
    /// <summary>Stands in for glTFast on a field's main GLB, of whose every copy it would make a GameObject.</summary>
    [ScriptedImporter(1, new string[0], new[] { "glb" })]
    public sealed class SkippedModel : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var note = new TextAsset("This field is drawn by the prefab beside it.");
            context.AddObjectToAsset("note", note);
            context.SetMainObject(note);
        }
    }

    /// <summary>Sets a bundle up whenever a build changes it.</summary>
    sealed class Importing : AssetPostprocessor
    {
        void OnPreprocessAsset()
        {
            if (!assetPath.EndsWith(".glb")) return;
            string file = Path.Combine(Path.GetDirectoryName(assetPath), BundleSetup.DescriptionFile);
            if (!File.Exists(file)) return;
            bool skip = JsonUtility.FromJson<Description>(File.ReadAllText(file)).skipped == Path.GetFileName(assetPath);
            if (skip == assetImporter is SkippedModel) return;
            if (skip) AssetDatabase.SetImporterOverride<SkippedModel>(assetPath);
            else AssetDatabase.ClearImporterOverride(assetPath);
        }

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            // Later, as prefabs cannot be saved in the middle of an import.
            foreach (string file in imported.Where(path => Path.GetFileName(path) == BundleSetup.DescriptionFile))
                EditorApplication.delayCall += () => BundleSetup.SetUp(file);
        }
    }
}
