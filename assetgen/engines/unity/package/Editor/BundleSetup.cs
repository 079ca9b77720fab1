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
        internal const string DescriptionFile = "assetgen.unity.json";

        readonly string folder;
        readonly Dictionary<string, Texture2D> textures;
        readonly Description bundle;
        readonly Dictionary<string, Material> materials;

        [MenuItem("Tools/assetgen/Set Up Bundles")]
        public static void SetUpAll()
        {
            string[] files = AssetDatabase.GetAllAssetPaths()
                .Where(path => Path.GetFileName(path) == DescriptionFile).ToArray();
            foreach (string file in files) SetUp(file);
            Debug.Log($"assetgen set up {files.Length} bundles. It finds those built with --engine unity.");
        }

        internal static void SetUp(string file)
        {
            new BundleSetup(file).SavePrefabs();
            AssetDatabase.SaveAssets();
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
            textures = bundle.textures.ToDictionary(each => each.file, each => MaterialSetup.Import(folder, each));
            materials = bundle.materials.ToDictionary(each => each.key, each => MaterialSetup.Make(folder, each, textures));
        }

        void SavePrefabs()
        {
            Save(bundle.name, root =>
            {
                var models = bundle.models.ToDictionary(each => each.file, each => AddModel(root, each));
                foreach (GroupEntry each in bundle.groups) AddGroup(root, each, models);
                foreach (FieldEntry each in bundle.fields) AddField(root, each);
                if (bundle.collider != "") root.AddComponent<MeshCollider>().sharedMesh = MeshIn(bundle.collider);
            });
            if (bundle.scene.Length > 0) Save($"{bundle.name} wind", AddWind);
            if (bundle.materials.Any(each => each.readsScene))
                Debug.Log($"{bundle.name} needs Depth Texture and Opaque Texture on in the URP asset.");
        }

        Mesh MeshIn(string file) => Load<GameObject>($"{folder}/{file}").GetComponentInChildren<MeshFilter>().sharedMesh;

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
                // A skinned renderer has bounds of its own, and cannot share an object with a mesh renderer.
                if (model.padding <= 0 || !(each is MeshRenderer)) continue;
                Vector3 scale = each.transform.lossyScale;
                var bounds = each.gameObject.AddComponent<SwayBounds>();
                bounds.padding = model.padding;
                bounds.nodeScale = Mathf.Min(Mathf.Abs(scale.x), Mathf.Abs(scale.y), Mathf.Abs(scale.z));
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
            field.pace = entry.pace;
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
            if (entry.collider != "") child.AddComponent<FieldColliders>().shape = MeshIn(entry.collider);
        }

        void AddWind(GameObject root)
        {
            var wind = root.AddComponent<SceneWind>();
            if (bundle.windMap != "") wind.map = textures[bundle.windMap];
            foreach (ValueEntry each in bundle.scene) wind.SetControl(each.name, MaterialSetup.VectorOf(each.value));
        }
    }
}
