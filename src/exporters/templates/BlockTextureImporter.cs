// {{mark}}.
#if UNITY_EDITOR
using System;
using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Mipwright
{
    // Takes each level of a KTX2 as it is, so Unity neither makes mips nor compresses nor flips.
    [ScriptedImporter(1, "ktx2")]
    public class BlockTextureImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            byte[] file = File.ReadAllBytes(context.assetPath);
            Func<int, int> field = at => BitConverter.ToInt32(file, at);
            int code = field(12), width = field(20), height = field(24), layers = field(32), levels = field(40);
            bool linear = Array.IndexOf(new[] { 43, 134, 138, 146 }, code) < 0;
            Texture texture;
            if (layers == 0)
            {
                var page = new Texture2D(width, height, FormatOf(code), levels, linear);
                for (int level = 0; level < levels; level++) page.SetPixelData(file, level, field(80 + 24 * level));
                page.Apply(false, true);
                texture = page;
            }
            else
            {
                var array = new Texture2DArray(width, height, layers, FormatOf(code), levels, linear);
                for (int level = 0; level < levels; level++)
                {
                    for (int layer = 0; layer < layers; layer++)
                    {
                        array.SetPixelData(file, level, layer, field(80 + 24 * level) + layer * (field(88 + 24 * level) / layers));
                    }
                }
                array.Apply(false, true);
                texture = array;
            }
            texture.filterMode = FormatOf(code) == TextureFormat.RGBAFloat ? FilterMode.Point : FilterMode.{{#nearest}}Point{{/nearest}}{{^nearest}}Trilinear{{/nearest}};
            texture.wrapMode = TextureWrapMode.{{wrap}};
            texture.anisoLevel = 0;
            context.AddObjectToAsset("texture", texture);
            context.SetMainObject(texture);
        }

        // By Vulkan's numbers.
        static TextureFormat FormatOf(int code)
        {
            switch (code)
            {
                case 37: case 43: return TextureFormat.RGBA32;
                case 109: return TextureFormat.RGBAFloat;
                case 133: case 134: return TextureFormat.DXT1;
                case 137: case 138: return TextureFormat.DXT5;
                case 139: return TextureFormat.BC4;
                case 141: return TextureFormat.BC5;
                case 145: case 146: return TextureFormat.BC7;
                default: throw new InvalidDataException("this KTX2 is not from mipwright's Unity export");
            }
        }
    }
}
#endif
