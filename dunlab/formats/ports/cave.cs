// The cave: noise, then loops in which lonely floor dies and sheltered rock opens.
public sealed partial class DunlabMap
{
    const int MostTries = 50, RetryStream = 100;

    void Build(long seed)
    {
        List<List<int>> regions = null;
        for (int thrownAway = 0; thrownAway < MostTries; thrownAway++)
        {
            OpenStream(seed, thrownAway > 0 ? RetryStream + thrownAway : 0);
            ScatterNoise();
            for (int loop = 0; loop < Loops; loop++) Smooth();
            regions = Regions();
            if (ConnectMode != ConnectChoice.Reject || regions.Count == 1) break;
        }
        layout = (bool[])floor.Clone();
        if (ConnectMode != ConnectChoice.None && regions.Count > 1)
            DigTunnels(FillPockets(regions));
        RaiseWalls(WallCorners);
        PlaceEnds(ChooseStart(), seed);
    }

    void ScatterNoise()
    {
        floor = new bool[cellCount];
        for (int x = 0; x < MapWidth; x++)
            for (int y = 0; y < MapHeight; y++)
                floor[Cell(x, y)] = Chance(Density) && IsInside(x, y, 2);
    }

    void Smooth()
    {
        var after = new bool[cellCount];
        for (int x = 1; x < MapWidth - 1; x++)
        {
            for (int y = 1; y < MapHeight - 1; y++)
            {
                int cell = Cell(x, y), neighbours = 0;
                foreach (int step in ring)
                    if (floor[cell + step]) neighbours++;
                if (!floor[cell])
                    after[cell] = neighbours >= Birth;
                else if (neighbours > Kill && neighbours <= Overpop)
                    after[cell] = true;
                else if (UpdateMode == UpdateChoice.Sweep)
                    floor[cell] = false; // The cells still to come see this death at once.
            }
        }
        floor = after;
    }

    // The cells of each separate piece of floor, in the row order of their first cells.
    List<List<int>> Regions()
    {
        var regions = new List<List<int>>();
        int[] steps = NewGrid(-1);
        for (int cell = 0; cell < cellCount; cell++)
            if (floor[cell] && steps[cell] < 0) regions.Add(Flood(cell, steps));
        return regions;
    }

    // The first of the largest regions, or no cells if there is no floor.
    static List<int> Largest(List<List<int>> regions)
    {
        var largest = new List<int>();
        foreach (List<int> region in regions)
            if (region.Count > largest.Count) largest = region;
        return largest;
    }

    // Fill in the regions that are not to be joined, and return the others.
    List<List<int>> FillPockets(List<List<int>> regions)
    {
        var kept = new List<List<int>>();
        List<int> largest = Largest(regions);
        int smallest = ConnectMode == ConnectChoice.Largest ? cellCount : MinRegion;
        foreach (List<int> region in regions)
        {
            if (region == largest || region.Count >= smallest) kept.Add(region);
            else foreach (int cell in region) floor[cell] = false;
        }
        return kept;
    }

    // Grow all regions into the rock at one pace, and dig where two that are apart first meet.
    void DigTunnels(List<List<int>> regions)
    {
        int[] owners = NewGrid(-1), cameFrom = NewGrid(0), sets = new int[regions.Count];
        for (int index = 0; index < regions.Count; index++)
        {
            sets[index] = index;
            foreach (int member in regions[index]) owners[member] = index;
        }
        var queue = new Queue<int>();
        for (int source = 0; source < cellCount; source++)
            if (floor[source]) queue.Enqueue(source);

        int apart = regions.Count;
        while (apart > 1)
        {
            int cell = queue.Dequeue();
            foreach (int step in sides)
            {
                int beside = cell + step;
                if (owners[beside] < 0)
                {
                    if (!IsInside(XOf(beside), YOf(beside), 1)) continue;
                    owners[beside] = owners[cell];
                    cameFrom[beside] = cell;
                    queue.Enqueue(beside);
                }
                else if (Find(sets, owners[cell]) != Find(sets, owners[beside]))
                {
                    sets[Find(sets, owners[cell])] = Find(sets, owners[beside]);
                    apart--;
                    DigBack(cell, cameFrom);
                    DigBack(beside, cameFrom);
                }
            }
        }
    }

    void DigBack(int end, int[] cameFrom)
    {
        for (int cell = end; !floor[cell]; cell = cameFrom[cell]) floor[cell] = true;
    }

    // In the largest region. A tie goes to the first cell in row order.
    int ChooseStart()
    {
        List<int> cells = Largest(Regions());
        cells.Sort();
        int best = 0;
        foreach (int cell in cells)
            if (best == 0 || StartCost(cell) < StartCost(best)) best = cell;
        int farEnd = StartMode == StartChoice.Far ? Farthest(StepsFrom(best)) : 0;
        return farEnd != 0 ? farEnd : best;
    }

    int StartCost(int cell)
    {
        if (StartMode != StartChoice.Centre) return XOf(cell);
        int across = XOf(cell) - MapWidth / 2, down = YOf(cell) - MapHeight / 2;
        return across * across + down * down;
    }
}
