using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Assetgen.Editor
{
    /// <summary>Makes a bundle's prefabs from what glTFast has imported.</summary>
    public sealed class BundleSetup
    {
        readonly string folder;
        readonly Description bundle;
        readonly Dictionary<string, Material> materials;

        [MenuItem("Tools/assetgen/Set Up Bundles")]
        public static void SetUpAll()
        {
            string[] files = AssetDatabase.GetAllAssetPaths()
                .Where(path => Path.GetFileName(path) == "assetgen.unity.json").ToArray();
            foreach (string file in files) new BundleSetup(file).SavePrefabs();
            AssetDatabase.SaveAssets();
            Debug.Log($"assetgen set up {files.Length} bundles. It finds those built with --engine unity.");
        }

        internal static T Load<T>(string path) where T : Object
        {
            var asset = AssetDatabase.LoadAssetAtPath<T>(path);
            if (asset == null) throw new FileNotFoundException($"{path} is not imported. GLBs need glTFast.");
            return asset;
        }

        BundleSetup(string file)
        {
            folder = file.Substring(0, file.LastIndexOf('/'));
            bundle = JsonUtility.FromJson<Description>(Load<TextAsset>(file).text);
            foreach (TextureEntry each in bundle.textures) MaterialSetup.Import(folder, each);
            materials = bundle.materials.ToDictionary(each => each.key, each => MaterialSetup.Make(folder, each));
        }

        void SavePrefabs()
        {
            Save(bundle.name, root =>
            {
                AddLevels(root);
                foreach (FieldEntry each in bundle.fields) AddField(root, each);
                if (bundle.collider == "") return;
                var collider = Load<GameObject>($"{folder}/{bundle.collider}").GetComponentInChildren<MeshFilter>();
                root.AddComponent<MeshCollider>().sharedMesh = collider.sharedMesh;
            });
            if (bundle.windMap != "") Save($"{bundle.name} wind", AddWind);
            if (bundle.materials.Any(each => each.shader == "assetgen/Water"))
                Debug.Log($"{bundle.name}: water needs Depth Texture and Opaque Texture on in the URP asset.");
        }

        void Save(string name, Action<GameObject> fill)
        {
            var root = new GameObject(name);
            try
            {
                fill(root);
                PrefabUtility.SaveAsPrefabAsset(root, $"{folder}/{name}.prefab");
            }
            finally { Object.DestroyImmediate(root); }
        }

        Material[] MaterialsOf(Renderer imported, ModelEntry model) => Array.ConvertAll(
            imported.sharedMaterials, old => materials[model.materials.First(link => link.name == old.name).target]);

        void AddLevels(GameObject root)
        {
            var levels = new LOD[bundle.levels.Length];
            for (int i = 0; i < levels.Length; i++)
            {
                ModelEntry model = bundle.levels[i];
                GameObject level = Object.Instantiate(Load<GameObject>($"{folder}/{model.file}"), root.transform);
                level.name = $"LOD{i}";
                Renderer[] renderers = level.GetComponentsInChildren<Renderer>();
                foreach (Renderer each in renderers)
                {
                    each.sharedMaterials = MaterialsOf(each, model);
                    if (model.padding > 0) each.gameObject.AddComponent<SwayBounds>().padding = model.padding;
                }
                // The share of the screen's height down to which it shows. The last never goes.
                levels[i] = new LOD(i == levels.Length - 1 ? 0 : 0.25f / (1 << i), renderers);
            }
            if (levels.Length < 2) return;
            var group = root.AddComponent<LODGroup>();
            group.SetLODs(levels);
            group.RecalculateBounds();
        }

        void AddField(GameObject root, FieldEntry entry)
        {
            // Unity loads raw data only from a .bytes file.
            string bytes = $"{folder}/{entry.file}.bytes";
            File.Copy($"{folder}/{entry.file}", bytes, true);
            AssetDatabase.ImportAsset(bytes);

            var child = new GameObject(entry.name);
            child.transform.SetParent(root.transform, false);
            var field = child.AddComponent<Field>();
            field.transforms = Load<TextAsset>(bytes);
            field.thins = entry.thins;
            field.detailDistance = entry.detailDistance;
            field.fineDistance = entry.fineDistance;
            field.leafArea = entry.leafArea;
            field.height = entry.height;
            field.pieces = entry.levels.SelectMany((model, level) =>
                Load<GameObject>($"{folder}/{model.file}").GetComponentsInChildren<Renderer>().Select(each =>
                    new Field.Piece
                    {
                        mesh = each.GetComponent<MeshFilter>().sharedMesh,
                        materials = MaterialsOf(each, model),
                        level = level,
                        fullness = model.fullness,
                        across = model.across,
                    })).ToArray();
        }

        void AddWind(GameObject root)
        {
            var wind = root.AddComponent<SceneWind>();
            wind.map = Load<Texture2D>($"{folder}/{bundle.windMap}");
            // u_wind_speed is the field `speed`, and u_push_radius is `radius`.
            foreach (ValueEntry each in bundle.scene)
                typeof(SceneWind).GetField(each.name.Split('_')[2]).SetValue(wind, each.value[0]);
        }
    }
}
