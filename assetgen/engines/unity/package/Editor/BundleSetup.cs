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
            // glTFast fails on a GLB that it meets before the textures which that GLB refers to.
            if (AssetDatabase.LoadAssetAtPath<T>(path) == null && File.Exists(path))
                AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceUpdate);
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
                var models = bundle.models.ToDictionary(each => each.file, each => AddModel(root, each));
                foreach (GroupEntry each in bundle.groups) AddGroup(root, each, models);
                foreach (FieldEntry each in bundle.fields) AddField(root, each);
                if (bundle.collider == "") return;
                var collider = Load<GameObject>($"{folder}/{bundle.collider}").GetComponentInChildren<MeshFilter>();
                root.AddComponent<MeshCollider>().sharedMesh = collider.sharedMesh;
            });
            if (bundle.scene.Length > 0) Save($"{bundle.name} wind", AddWind);
            if (bundle.materials.Any(each => each.readsScene))
                Debug.Log($"{bundle.name} needs Depth Texture and Opaque Texture on in the URP asset.");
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

        Material[] MaterialsOf(Renderer imported, ModelEntry model) => Array.ConvertAll(imported.sharedMaterials, old =>
        {
            LinkEntry link = model.materials.FirstOrDefault(each => old != null && each.name == old.name);
            return link == null ? old : materials[link.target];
        });

        GameObject AddModel(GameObject root, ModelEntry model)
        {
            GameObject copy = Object.Instantiate(Load<GameObject>($"{folder}/{model.file}"), root.transform);
            copy.name = $"LOD{Array.IndexOf(bundle.models, model)}";
            // These show a cover in viewers that lack our shaders.
            foreach (Transform each in copy.GetComponentsInChildren<Transform>())
                if (each != null && each.name.EndsWith("-noimp")) Object.DestroyImmediate(each.gameObject);
            foreach (Renderer each in copy.GetComponentsInChildren<Renderer>())
            {
                each.sharedMaterials = MaterialsOf(each, model);
                if (model.padding > 0) each.gameObject.AddComponent<SwayBounds>().padding = model.padding;
            }
            return copy;
        }

        void AddGroup(GameObject root, GroupEntry entry, Dictionary<string, GameObject> models)
        {
            GameObject holder = bundle.groups.Length == 1 ? root : new GameObject(entry.name);
            if (holder != root) holder.transform.SetParent(root.transform, false);
            var group = holder.AddComponent<LODGroup>();
            group.SetLODs(entry.levels.Select((each, level) => new LOD(
                Detail.ShareOfScreen(level, entry.levels.Length, ScreenSizeLods.UsualRows),
                RenderersOf(models[each.file], each))).ToArray());
            group.localReferencePoint = new Vector3(-entry.centre[0], entry.centre[1], entry.centre[2]);
            group.size = entry.size;
            holder.AddComponent<ScreenSizeLods>();
        }

        // glTFast may put some of a node's primitives on children, so a renderer is its nearest node's.
        Renderer[] RenderersOf(GameObject model, LevelEntry level)
        {
            var known = new HashSet<string>(bundle.groups.SelectMany(each => each.levels)
                .Where(each => each.file == level.file).SelectMany(each => each.nodes));
            return model.GetComponentsInChildren<Renderer>().Where(each =>
            {
                Transform node = each.transform;
                while (node != model.transform && !known.Contains(node.name)) node = node.parent;
                return level.nodes.Length == 0 || level.nodes.Contains(node.name);
            }).ToArray();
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
            field.size = entry.size;
            field.width = entry.width;
            field.shadowDistance = entry.shadowDistance;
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
                    })).ToArray();
        }

        void AddWind(GameObject root)
        {
            var wind = root.AddComponent<SceneWind>();
            if (bundle.windMap != "") wind.map = Load<Texture2D>($"{folder}/{bundle.windMap}");
            foreach (ValueEntry each in bundle.scene) wind.SetControl(each.name, MaterialSetup.VectorOf(each.value));
        }
    }
}
