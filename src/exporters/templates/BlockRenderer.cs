// {{mark}}.
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace Mipwright
{
    // Draws blocks by their IDs, instanced for each shape, page and alpha mode.
    [ExecuteAlways]
    public class BlockRenderer : MonoBehaviour
    {
        [Serializable]
        public class Instance
        {
            public Vector3Int place;
            public int id, orientation, hiddenFaces, state;
        }

        struct Piece
        {
            public Instance instance;
            public int shape, index, hiddenFaces;
        }

        class Batch
        {
            public Mesh mesh;
            public Material material;
            public Matrix4x4[] matrices;
            public MaterialPropertyBlock indices = new MaterialPropertyBlock();
        }

        // What one call of DrawMeshInstanced takes.
        const int BatchSize = 1023;
        static readonly string[] Maps = { {{#planes}}"{{role}}", {{/planes}}};
        static readonly Dictionary<int, Block> BlocksById = BlockTable.Blocks.ToDictionary(block => block.Id);

        public Shader shader;
        [Tooltip("Every .ktx2 of the export")]
        public Texture[] textures = new Texture[0];
        [SerializeField] List<Instance> instances = new List<Instance>();

        readonly List<Batch> batches = new List<Batch>();
        readonly Dictionary<int, Mesh> meshes = new Dictionary<int, Mesh>();
        readonly Dictionary<int, Material> materials = new Dictionary<int, Material>();
        Matrix4x4 placedWith;
        bool multisampled;

        // Returns the instance's number. It shows after the next refresh.
        public int AddInstance(Vector3Int place, int id = 0, int orientation = 0, int state = 0)
        {
            instances.Add(new Instance { place = place, id = id, orientation = orientation, state = state });
            return instances.Count - 1;
        }

        // False for an instance that does not exist. An ID that no block has shows nothing.
        public bool SetBlock(int instance, int id, bool refreshNow = true, int state = 0)
        {
            if (instance < 0 || instance >= instances.Count) return false;
            Instance one = instances[instance];
            if (one.id != id || one.state != state) one.hiddenFaces = 0;
            one.id = id;
            one.state = state;
            if (refreshNow) Refresh();
            return true;
        }

        // -1 for an instance that does not exist.
        public int GetBlock(int instance)
        {
            return instance >= 0 && instance < instances.Count ? instances[instance].id : -1;
        }

        public void Refresh()
        {
            batches.Clear();
            placedWith = transform.localToWorldMatrix;
            if (shader == null) return;
            var drawn = instances.Where(one => BlocksById.ContainsKey(one.id)).ToList();
            var places = new Dictionary<Vector3Int, Block>();
            foreach (Instance one in drawn) places[one.place] = BlocksById[one.id];
            var pieces = drawn.SelectMany(one => PiecesOf(one, places)).Where(piece => BlockTable.Shapes[piece.shape].Length > 0);
            foreach (var group in pieces.GroupBy(piece => new { Shape = piece.shape, BlocksById[piece.instance.id].Page, BlocksById[piece.instance.id].Alpha }))
            {
                List<Piece> members = group.ToList();
                for (int first = 0; first < members.Count; first += BatchSize)
                {
                    List<Piece> part = members.GetRange(first, Math.Min(BatchSize, members.Count - first));
                    var batch = new Batch { mesh = MeshOf(group.Key.Shape), material = MaterialOf(group.Key.Page, group.Key.Alpha) };
                    batch.matrices = part.Select(piece => MatrixOf(piece.instance)).ToArray();
                    batch.indices.SetVectorArray("_BlockIndex", part.Select(piece => new Vector4(piece.index, piece.hiddenFaces, 0, 0)).ToArray());
                    batches.Add(batch);
                }
            }
        }

        [ContextMenu("Show the project's grid")]
        public void ShowDemo()
        {
            int[] demo = BlockTable.Demo;
            instances.Clear();
            for (int at = 0; at < demo.Length; at += 6)
            {
                int added = AddInstance(new Vector3Int(demo[at], demo[at + 1], -demo[at + 2]), demo[at + 3], demo[at + 4]);
                instances[added].hiddenFaces = demo[at + 5];
                instances[added].state = added < BlockTable.DemoStates.Length ? BlockTable.DemoStates[added] : 0;
            }
            Refresh();
        }

        // A block that is turned does not join.
        static IEnumerable<Piece> PiecesOf(Instance one, Dictionary<Vector3Int, Block> places)
        {
            Func<int, int, int, Block> beside = (x, y, z) =>
            {
                Block other;
                return places.TryGetValue(new Vector3Int(one.place.x + x, one.place.y + y, one.place.z + z), out other) ? other : null;
            };
            Block block = BlocksById[one.id];
            int state = one.orientation == 0 ? block.JoinedState(one.state, beside) : one.state;
            int index = block.IndexAt(one.place.x, one.place.y, one.place.z, state);
            int hidden = state == one.state ? one.hiddenFaces : 0;
            if (block.TileIndex < 0 || one.orientation != 0 || BlockTable.RowShapes[index] != block.Shape)
            {
                yield return new Piece { instance = one, shape = BlockTable.RowShapes[index], index = index, hiddenFaces = hidden };
                yield break;
            }
            for (int side = 0; side < 6; side++)
            {
                index = (hidden >> side & 1) == 0 ? block.JoinedTileIndex(side, beside) : -1;
                if (index >= 0) yield return new Piece { instance = one, shape = Block.ShapeOfSide(side), index = index };
            }
        }

        void OnValidate()
        {
            materials.Clear();
            placedWith = default(Matrix4x4);
        }

        // Alpha to coverage would draw a fence as a wall for a camera that does not multisample.
        static bool Multisamples(Camera camera)
        {
            int samples = camera.targetTexture != null ? camera.targetTexture.antiAliasing : QualitySettings.antiAliasing;
            return samples >= 4 && camera.allowMSAA && camera.actualRenderingPath == RenderingPath.Forward;
        }

        void Update()
        {
            if (multisampled != Camera.allCameras.All(Multisamples))
            {
                multisampled = !multisampled;
                OnValidate();
            }
            if (!placedWith.Equals(transform.localToWorldMatrix)) Refresh();
            foreach (Batch batch in batches)
            {
                Graphics.DrawMeshInstanced(batch.mesh, 0, batch.material, batch.matrices, batch.matrices.Length, batch.indices);
            }
        }

        Matrix4x4 MatrixOf(Instance one)
        {
            int[] turns = BlockTable.Orientations;
            int at = 6 * one.orientation;
            var turn = Quaternion.LookRotation(new Vector3(turns[at + 3], turns[at + 4], turns[at + 5]),
                                               new Vector3(turns[at], turns[at + 1], turns[at + 2]));
            return placedWith * Matrix4x4.TRS(one.place, turn, Vector3.one);
        }

        Mesh MeshOf(int shape)
        {
            if (meshes.ContainsKey(shape)) return meshes[shape];
            float[] all = BlockTable.Shapes[shape];
            int[] corners = Enumerable.Range(0, all.Length / 6).ToArray();
            var mesh = new Mesh { hideFlags = HideFlags.DontSave, indexFormat = corners.Length > 65535 ? IndexFormat.UInt32 : IndexFormat.UInt16 };
            mesh.vertices = corners.Select(at => new Vector3(all[6 * at], all[6 * at + 1], all[6 * at + 2])).ToArray();
            mesh.SetUVs(0, corners.Select(at => new Vector3(all[6 * at + 3], all[6 * at + 4], all[6 * at + 5])).ToList());
            mesh.triangles = corners;
            mesh.RecalculateNormals();
            return meshes[shape] = mesh;
        }

        Material MaterialOf(int page, BlockAlpha alpha)
        {
            int key = 4 * page + (int)alpha;
            if (materials.ContainsKey(key)) return materials[key];
            bool blends = alpha == BlockAlpha.Blend;
            var material = new Material(shader) { enableInstancing = true, hideFlags = HideFlags.DontSave };
            material.renderQueue = (int)(blends ? RenderQueue.Transparent : RenderQueue.Geometry);
            material.SetFloat("_SrcBlend", (float)(blends ? BlendMode.SrcAlpha : BlendMode.One));
            material.SetFloat("_DstBlend", (float)(blends ? BlendMode.OneMinusSrcAlpha : BlendMode.Zero));
            material.SetFloat("_ZWrite", blends ? 0 : 1);
            bool cuts = !blends && alpha != BlockAlpha.Opaque;
            bool covers = cuts && multisampled{{^own_filter}} && alpha == BlockAlpha.Coverage{{/own_filter}};
            material.SetFloat("_AlphaToMask", covers ? 1 : 0);
            material.SetFloat("_Cutoff", covers ? 0 : cuts ? BlockTable.AlphaCutoff : -1);
            material.SetTexture("_lookup", TextureNamed("lookup"));
            foreach (string map in Maps)
            {
                material.SetTexture("_" + map, TextureNamed("atlas" + (page > 0 ? "_" + page : "") + (map == "colour" ? "" : "_" + map)));
            }
            return materials[key] = material;
        }

        Texture TextureNamed(string wanted)
        {
            return textures.FirstOrDefault(texture => texture != null && texture.name == wanted);
        }
    }
}
