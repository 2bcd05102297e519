// Whether filling a cell would cut the floor in two, answered without a flood fill.
public sealed partial class DunlabMap
{
    // Sets of the solid cells that touch, by a side or a corner. The outside is set 0.
    int[] SolidSets(bool[] passable)
    {
        int[] sets = NewGrid(0), earlier = { -1, -stride - 1, -stride, 1 - stride };
        for (int cell = stride + 1; cell < cellCount; cell++)
        {
            sets[cell] = cell;
            if (passable[cell]) continue;
            foreach (int step in earlier)
                if (!passable[cell + step]) Unite(sets, cell, cell + step);
        }
        return sets;
    }

    // A cell's open sides split the solid round it into arcs. If two arcs are one set already,
    // filling the cell would close a ring with floor on both sides of it.
    bool WouldCut(bool[] passable, int[] sets, int cell)
    {
        var arcs = new List<int>(4);
        for (int side = 0; side < 8; side += 2)
        {
            int beside = cell + ring[side + 1];
            if (passable[beside]) beside = cell + ring[(side + 2) % 8];
            if (!passable[cell + ring[side]] || passable[beside]) continue;
            int arc = Find(sets, beside);
            if (arcs.Contains(arc)) return true;
            arcs.Add(arc);
        }
        return false;
    }

    void MakeSolid(bool[] passable, int[] sets, int cell)
    {
        passable[cell] = false;
        foreach (int step in ring)
            if (!passable[cell + step]) Unite(sets, cell, cell + step);
    }

    // Merge two members' sets. The lower root stands for both.
    static void Unite(int[] sets, int one, int other)
    {
        int root = Find(sets, one), otherRoot = Find(sets, other);
        sets[Math.Max(root, otherRoot)] = Math.Min(root, otherRoot);
    }
}
