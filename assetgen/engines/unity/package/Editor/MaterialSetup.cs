using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Assetgen.Editor
{
    static class MaterialSetup
    {
        // One material for each key, whichever bundles use it.
        const string Folder = "Assets/assetgen materials";

        public static void Import(string bundle, TextureEntry entry)
        {
            string path = $"{bundle}/{entry.file}";
            if (!(AssetImporter.GetAtPath(path) is TextureImporter importer))
                throw new FileNotFoundException($"{path} is missing. Build the bundle again.");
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
        }

        public static Material Make(string bundle, MaterialEntry entry)
        {
            string path = $"{Folder}/{entry.key}.mat";
            var material = AssetDatabase.LoadAssetAtPath<Material>(path);
            if (material == null)
            {
                if (!AssetDatabase.IsValidFolder(Folder)) AssetDatabase.CreateFolder("Assets", Path.GetFileName(Folder));
                material = Tuned(entry);
                AssetDatabase.CreateAsset(material, path);
            }
            // An existing material keeps the user's edits, but the bundle with its textures may be gone.
            foreach (LinkEntry each in entry.textures)
                if (material.HasProperty(each.name) && material.GetTexture(each.name) == null)
                    material.SetTexture(each.name, BundleSetup.Load<Texture2D>($"{bundle}/{each.target}"));
            EditorUtility.SetDirty(material);
            return material;
        }

        static Material Tuned(MaterialEntry entry)
        {
            var material = new Material(Shader.Find(entry.shader)) { enableInstancing = true };
            foreach (ValueEntry each in entry.values)
            {
                int index = material.shader.FindPropertyIndex(each.name);
                if (index < 0) continue;
                Vector4 value = Vector4.zero;
                for (int i = 0; i < each.value.Length; i++) value[i] = each.value[i];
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
