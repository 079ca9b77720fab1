using System;

// The shape of a bundle's assetgen.unity.json. Paths lead from its folder; "" means none.
namespace Assetgen.Editor
{
    [Serializable]
    public sealed class Description
    {
        public string name, collider, windMap;
        public TextureEntry[] textures;
        public MaterialEntry[] materials;
        public ModelEntry[] levels;
        public FieldEntry[] fields;
        public ValueEntry[] scene;
    }

    [Serializable]
    public sealed class TextureEntry
    {
        public string file;
        public bool srgb, tiles, greenDown;
    }

    [Serializable]
    public sealed class MaterialEntry
    {
        public string key, shader;
        public bool transparent, castsShadows;
        public ValueEntry[] values;
        public LinkEntry[] textures;
    }

    [Serializable]
    public sealed class ModelEntry
    {
        public string file;
        public float padding, fullness;
        public float[] across;
        public LinkEntry[] materials;
    }

    [Serializable]
    public sealed class FieldEntry
    {
        public string name, file;
        public bool thins;
        public float detailDistance, fineDistance, leafArea, height;
        public ModelEntry[] levels;
    }

    [Serializable]
    public sealed class ValueEntry
    {
        public string name;
        public float[] value;
    }

    [Serializable]
    public sealed class LinkEntry
    {
        public string name, target;
    }
}
