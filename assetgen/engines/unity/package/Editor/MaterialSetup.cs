using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Assetgen.Editor
{
    static class MaterialSetup
    {
        // One material for each key, whichever bundles use it.
        const string Folder = "Assets/assetgen materials";

        public static Vector4 VectorOf(float[] numbers)
        {
            Vector4 vector = Vector4.zero;
            for (int i = 0; i < numbers.Length; i++) vector[i] = numbers[i];
            return vector;
        }

        /// <summary>A copy of the texture, since bundles share materials, and a rebuild changes a bundle's own.</summary>
        public static Texture2D Import(string bundle, TextureEntry entry)
        {
            string source = $"{bundle}/{entry.file}", path = $"{Folder}/textures/{entry.shared}";
            if (File.Exists(path)) return BundleSetup.Load<Texture2D>(path);
            if (!File.Exists(source)) throw new FileNotFoundException($"{source} is missing. Build the bundle again.");
            Directory.CreateDirectory($"{Folder}/textures");
            File.Copy(source, path);
            AssetDatabase.Refresh();
            var importer = (TextureImporter)AssetImporter.GetAtPath(path);
            // The shaders read normal maps as plain RGB, and compression would band data.
            importer.textureType = TextureImporterType.Default;
            importer.textureCompression =
                entry.srgb ? TextureImporterCompression.CompressedHQ : TextureImporterCompression.Uncompressed;
            importer.sRGBTexture = entry.srgb;
            importer.swizzleG = entry.greenDown ? TextureImporterSwizzle.OneMinusG : TextureImporterSwizzle.G;
            importer.wrapMode = entry.tiles ? TextureWrapMode.Repeat : TextureWrapMode.Clamp;
            importer.filterMode = FilterMode.Trilinear;
            importer.mipmapEnabled = true;
            importer.npotScale = TextureImporterNPOTScale.None;
            importer.maxTextureSize = 16384;
            importer.SaveAndReimport();
            return BundleSetup.Load<Texture2D>(path);
        }

        public static Material Make(string bundle, MaterialEntry entry, Dictionary<string, Texture2D> textures)
        {
            // Bundles may call one material by different titles.
            string known = Directory.Exists(Folder) ? Directory.GetFiles(Folder, $"*{entry.key}.mat").FirstOrDefault() : null;
            string path = $"{Folder}/{Path.GetFileName(known) ?? $"{entry.title} {entry.key}.mat"}";
            var material = AssetDatabase.LoadAssetAtPath<Material>(path);
            if (material == null)
            {
                if (!AssetDatabase.IsValidFolder(Folder)) AssetDatabase.CreateFolder("Assets", Path.GetFileName(Folder));
                material = Tuned(ShaderOf(bundle, entry), entry);
                AssetDatabase.CreateAsset(material, path);
                foreach (ValueEntry each in entry.blanks) AddBlank(material, each);
            }
            // An existing material keeps the user's edits, but the bundle with its files may be gone.
            if (material.shader == null || material.shader.name == "Hidden/InternalErrorShader")
                material.shader = ShaderOf(bundle, entry);
            foreach (LinkEntry each in entry.textures)
            {
                if (!material.HasProperty(each.name)) continue;
                Texture worn = material.GetTexture(each.name);
                if (worn == null || AssetDatabase.GetAssetPath(worn).EndsWith($"/{each.target}"))
                    material.SetTexture(each.name, textures[each.target]);
            }
            EditorUtility.SetDirty(material);
            return material;
        }

        // Several bundles may hold shaders of one name, so theirs are loaded by path.
        static Shader ShaderOf(string bundle, MaterialEntry entry) =>
            entry.shaderFile == "" ? Shader.Find(entry.shader) : BundleSetup.Load<Shader>($"{bundle}/{entry.shaderFile}");

        // For an empty slot whose colour none of Unity's built-in textures has.
        static void AddBlank(Material material, ValueEntry slot)
        {
            var blank = new Texture2D(1, 1, TextureFormat.RGBAHalf, false, true) { name = slot.name };
            blank.SetPixel(0, 0, new Color(slot.value[0], slot.value[1], slot.value[2]));
            blank.Apply();
            AssetDatabase.AddObjectToAsset(blank, material);
            material.SetTexture(slot.name, blank);
        }

        static Material Tuned(Shader shader, MaterialEntry entry)
        {
            var material = new Material(shader) { enableInstancing = true };
            foreach (ValueEntry each in entry.values)
            {
                int index = material.shader.FindPropertyIndex(each.name);
                if (index < 0) continue;
                Vector4 value = VectorOf(each.value);
                switch (material.shader.GetPropertyType(index))
                {
                    // The file's colours are linear, and a material's are sRGB.
                    case ShaderPropertyType.Color: material.SetColor(each.name, ((Color)value).gamma); break;
                    case ShaderPropertyType.Vector: material.SetVector(each.name, value); break;
                    default: material.SetFloat(each.name, value.x); break;
                }
            }
            material.SetShaderPassEnabled("ShadowCaster", entry.castsShadows);
            if (entry.transparent)
            {
                material.SetFloat("_SrcBlend", (float)BlendMode.SrcAlpha);
                material.SetFloat("_DstBlend", (float)BlendMode.OneMinusSrcAlpha);
                material.SetFloat("_ZWrite", 0);
                material.renderQueue = (int)RenderQueue.Transparent;
            }
            return material;
        }
    }
}
