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
            if (candidate == Centre() || (KeepConnected && WouldCut(sets, candidate))) continue;
            floor[candidate] = false;
            placed++;
            foreach (int step in ring)
                if (!floor[candidate + step])
                    sets[Find(sets, candidate)] = Find(sets, candidate + step);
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

    // A cell's open sides split the solid round it into arcs. If two arcs are one set already, an
    // obstacle here would close a ring with floor on both sides of it.
    bool WouldCut(int[] sets, int cell)
    {
        var arcs = new List<int>(4);
        for (int side = 0; side < 8; side += 2)
        {
            int beside = cell + ring[side + 1];
            if (floor[beside]) beside = cell + ring[(side + 2) % 8];
            if (!floor[cell + ring[side]] || floor[beside]) continue;
            int arc = Find(sets, beside);
            if (arcs.Contains(arc)) return true;
            arcs.Add(arc);
        }
        return false;
    }
}
