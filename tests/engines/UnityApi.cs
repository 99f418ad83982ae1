// As much of Unity's API as the exported scripts use, and a program that tries them and prints the blocks' names.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public class ExecuteAlways : Attribute { }
    public class SerializeField : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class ContextMenu : Attribute { public ContextMenu(string text) { } }
    public enum HideFlags { DontSave }
    public enum FilterMode { Point, Bilinear, Trilinear }
    public enum TextureWrapMode { Repeat, Clamp, Mirror }
    public enum TextureFormat { RGBA32, RGBAFloat, DXT1, DXT5, BC4, BC5, BC7 }
    public struct Vector3 { public Vector3(float x, float y, float z) { } public static Vector3 one { get; set; } }
    public struct Vector4 { public Vector4(float x, float y, float z, float w) { } }
    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
        public static implicit operator Vector3(Vector3Int v) { return new Vector3(v.x, v.y, v.z); }
    }
    public struct Quaternion { public static Quaternion LookRotation(Vector3 forward, Vector3 upwards) { return new Quaternion(); } }
    public struct Matrix4x4
    {
        public static Matrix4x4 TRS(Vector3 position, Quaternion rotation, Vector3 scale) { return new Matrix4x4(); }
        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) { return a; }
    }
    public class Object { public string name { get; set; } public HideFlags hideFlags { get; set; } }
    public class Transform { public Matrix4x4 localToWorldMatrix { get; set; } }
    public class MonoBehaviour : Object { public Transform transform = new Transform(); }
    public class Shader : Object { }
    public class Texture : Object
    {
        public FilterMode filterMode { get; set; }
        public TextureWrapMode wrapMode { get; set; }
        public int anisoLevel { get; set; }
    }
    public class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat format, int mipCount, bool linear) { }
        public void SetPixelData<T>(T[] data, int mipLevel, int sourceDataStartIndex) { }
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) { }
    }
    public class Texture2DArray : Texture
    {
        public Texture2DArray(int width, int height, int depth, TextureFormat format, int mipCount, bool linear) { }
        public void SetPixelData<T>(T[] data, int mipLevel, int element, int sourceDataStartIndex) { }
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) { }
    }
    public class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }
        public Vector3[] vertices { get; set; }
        public int[] triangles { get; set; }
        public void SetUVs(int channel, List<Vector3> uvs) { }
        public void RecalculateNormals() { }
    }
    public class Material : Object
    {
        public Material(Shader shader) { }
        public bool enableInstancing { get; set; }
        public int renderQueue { get; set; }
        public void SetFloat(string name, float value) { }
        public void SetTexture(string name, Texture value) { }
    }
    public class MaterialPropertyBlock { public void SetVectorArray(string name, Vector4[] values) { } }
    public static class Graphics
    {
        public static void DrawMeshInstanced(Mesh mesh, int submeshIndex, Material material, Matrix4x4[] matrices, int count,
                                             MaterialPropertyBlock properties) { }
    }
}

namespace UnityEngine
{
    public static class QualitySettings { public static int antiAliasing { get; set; } }
    public enum RenderingPath { Forward, DeferredShading }
    public class RenderTexture { public int antiAliasing { get; set; } }
    public class Camera
    {
        public static Camera[] allCameras { get; set; }
        public RenderTexture targetTexture { get; set; }
        public bool allowMSAA { get; set; }
        public RenderingPath actualRenderingPath { get; set; }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public enum RenderQueue { Geometry, Transparent }
    public enum BlendMode { Zero, One, SrcAlpha, OneMinusSrcAlpha }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string extension) { } }
    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext context); }
    public class AssetImportContext
    {
        public string assetPath { get; set; }
        public void AddObjectToAsset(string identifier, UnityEngine.Object asset) { }
        public void SetMainObject(UnityEngine.Object asset) { }
    }
}

static class Trial
{
    static int Main()
    {
        new Mipwright.BlockTextureImporter().OnImportAsset(new UnityEditor.AssetImporters.AssetImportContext { assetPath = "atlas.ktx2" });
        var blocks = new Mipwright.BlockRenderer { shader = new UnityEngine.Shader() };
        blocks.ShowDemo();
        int added = blocks.AddInstance(new UnityEngine.Vector3Int(1, 2, 3));
        bool works = blocks.GetBlock(added) == 0 && blocks.SetBlock(added, (int)Mipwright.BlockId.CLASS)
            && blocks.GetBlock(added) == 3 && blocks.GetBlock(added + 1) == -1;
        foreach (long[] row in Console.In.ReadToEnd().Trim().Split('\n').Select(line => line.Split(' ').Select(long.Parse).ToArray()))
            works &= Mipwright.BlockTable.Blocks[0].IndexAt((int)row[0], (int)row[1], (int)-row[2]) == (row[3] % 4 > 0 ? 1 : 0);
        var names = Mipwright.BlockTable.Blocks.Select(block => string.Concat(block.Name.Select(letter => "\\u" + ((int)letter).ToString("x4"))));
        Console.WriteLine("[\"" + string.Join("\",\"", names) + "\"]");
        return works ? 0 : 1;
    }
}
