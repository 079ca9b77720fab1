using System;

// The shape of a bundle's assetgen.unity.json. Paths lead from its folder; "" means none.
namespace Assetgen.Editor
{
    [Serializable]
    public sealed class Description
    {
        public string name, collider, windMap, skipped;
        public TextureEntry[] textures;
        public MaterialEntry[] materials;
        public ModelEntry[] models;
        public GroupEntry[] groups;
        public FieldEntry[] fields;
        public ValueEntry[] scene;
    }

    [Serializable]
    public sealed class TextureEntry
    {
        // `shared` names its copy, by its contents.
        public string file, shared;
        public bool srgb, tiles, greenDown;
    }

    [Serializable]
    public sealed class MaterialEntry
    {
        public string key, title, shader, shaderFile;
        public bool transparent, castsShadows, readsScene;
        public ValueEntry[] values, blanks;
        public LinkEntry[] textures;
    }

    [Serializable]
    public sealed class ModelEntry
    {
        public string file;
        public float padding, fullness;
        public LinkEntry[] materials;
    }

    [Serializable]
    public sealed class GroupEntry
    {
        public string name;
        public float size;
        public float[] centre;
        public LevelEntry[] levels;
    }

    [Serializable]
    public sealed class LevelEntry
    {
        public string file;
        // None means the whole file.
        public string[] nodes;
    }

    [Serializable]
    public sealed class FieldEntry
    {
        // The hash makes this file change with the transforms.
        public string name, file, hash, collider;
        public bool thins;
        public float size, width, shadowDistance, leafArea, height, pace;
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
