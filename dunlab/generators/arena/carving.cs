// dunlab: uses core/connectivity
// The arena: obstacles in shuffled places, none of which may cut floor off.
public sealed partial class DunlabMap
{
    void Carve(int stream = 0)
    {
        OpenStream(stream);
        Scatter();
        layout = floor;
    }

    void Scatter()
    {
        var cells = new List<int>();
        int[] sets = NewGrid(0); // Solid cells that touch are one set. The outside is set 0.
        floor = new bool[cellCount];
        for (int x = 0; x < MapWidth; x++)
        {
            for (int y = 0; y < MapHeight; y++)
            {
                int cell = Cell(x, y);
                cells.Add(cell);
                sets[cell] = cell;
                floor[cell] = true;
            }
        }
        Shuffle(cells);

        int wanted = (int)(MapWidth * MapHeight * Density), placed = 0;
        for (int index = 0; placed < wanted && index < (TopUp ? cells.Count : wanted); index++)
        {
            int candidate = cells[index];
            if (candidate == Centre()) continue;
            if (KeepConnected && WouldCut(floor, sets, candidate)) continue;
            MakeSolid(floor, sets, candidate);
            placed++;
        }
    }

    void Shuffle(List<int> items)
    {
        for (int last = items.Count - 1; last > 0; last--)
        {
            int other = DrawBelow(last + 1), held = items[last];
            items[last] = items[other];
            items[other] = held;
        }
    }
}
