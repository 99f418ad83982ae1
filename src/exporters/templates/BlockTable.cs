// {{mark}}.
namespace Mipwright
{
    public enum BlockId
    {
{{#blocks}}
        {{identifier}} = {{id}},
{{/blocks}}
    }

    public enum BlockAlpha { Opaque, Cutout, Blend, Coverage }

    public sealed class Block
    {
        public readonly int Id, Shape, Page, Index, Variants;
        public readonly string Name;
        public readonly BlockAlpha Alpha;

        public Block(int id, string name, int shape, int page, int alpha, int index, int variants)
        {
            Id = id; Name = name; Shape = shape; Page = page; Alpha = (BlockAlpha)alpha; Index = index; Variants = variants;
        }

        // The index that the shader needs, with the variant that mipwright's editor shows. Its Z runs the other way.
        public int IndexAt(int x, int y, int z)
        {
            unchecked
            {
                uint draw = (uint)x * 0x2C1B3C6Du + (uint)y * 0x297A2D39u + (uint)(-z) * 0x1B873593u;
                for (int round = 0; round < 2; round++) draw = (draw ^ draw >> 16) * 0x045D9F3Bu;
                uint total = 0;
                for (int variant = 0; variant < Variants; variant++) total += BlockTable.Weights[Index + variant];
                draw = (draw ^ draw >> 16) % total;
                int index = Index;
                while (draw >= BlockTable.Weights[index]) draw -= BlockTable.Weights[index++];
                return index;
            }
        }
    }

    public static class BlockTable
    {
        public const int Pages = {{page_count}};
        public const float AlphaCutoff = {{alpha_cutoff}}f;

        public static readonly Block[] Blocks =
        {
{{#blocks}}
            new Block({{id}}, {{name}}, {{shape}}, {{page}}, {{alpha_mode}}, {{index}}, {{variants}}),
{{/blocks}}
        };

        public static readonly uint[] Weights = { {{weights}} };

        // For each corner of each triangle: x, y, z, u, v from the top left, and its face.
        public static readonly float[][] Shapes =
        {
{{shapes}}        };

        // For each: where up points, then where forward does.
        public static readonly int[] Orientations =
        {
{{orientations}}        };

        // The project's grid: x, y, z with north at -Z, the block's ID, the orientation, and a bit for each hidden face.
        public static readonly int[] Demo =
        {
{{grid}}
        };
    }
}
