using System;
using Mipwright;

// In Unity north is +Z.
static class UseJoining
{
    static void Main()
    {
        Block fence = BlockTable.Blocks[0], glass = BlockTable.Blocks[1], lamp = BlockTable.Blocks[2];
        Block stone = BlockTable.Blocks[3];
        Func<int, int, int, Block> roundGlass = (x, y, z) => z == 0 && x >= 0 && y >= 0 && x + y <= 1 ? glass : null;
        int lit = lamp.StateOf("lit=true");
        Console.WriteLine(string.Join(" ", fence.JoinedState(0, (x, y, z) => x < 0 ? stone : z > 0 ? fence : x > 0 ? lamp : null),
                                      lit, lamp.IndexAt(0, 0, 0, lit), glass.JoinedTileIndex(3, roundGlass),
                                      glass.JoinedTileIndex(4, roundGlass)));
    }
}
