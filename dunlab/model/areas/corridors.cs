// dunlab: uses model/areas/chambers
// The floor between the rooms, cut where the way forks. A wave is sent down each network of
// passages. However wide a passage is, the wave fills it with one front, which parts at a fork.
public sealed partial class DunlabMap
{
    const int ShortestBranch = 3; // A shorter one is part of the corridor that it leaves.

    // A number above 0 for each corridor's cells, and 0 elsewhere.
    int[] FindCorridors(int[] roomOf)
    {
        bool[] passages = FloorOutside(roomOf);
        int[] steps = NewGrid(-1);
        var order = new List<int>();
        for (int cell = 0; cell < cellCount; cell++)
            if (passages[cell] && steps[cell] < 0)
                order.AddRange(Spread(passages, new[] { cell }, steps));
        int[] fronts = WaveFronts(steps, order);

        // These are kept at the cell that stands for each front.
        int[] parents = NewGrid(0), branches = NewGrid(0);
        int[] lengths = NewGrid(1); // how far the way goes on
        foreach (int cell in order)
            if (steps[cell] > 0 && parents[fronts[cell]] == 0)
                parents[fronts[cell]] = fronts[StepBack(steps, cell)];
        foreach (int cell in Enumerable.Reverse(order))
        {
            int front = fronts[cell];
            foreach (int step in sides)
                if (steps[cell + step] == steps[cell] + 1)
                    lengths[front] = Math.Max(lengths[front], lengths[fronts[cell + step]] + 1);
        }
        foreach (int cell in order)
            if (fronts[cell] == cell && lengths[cell] >= ShortestBranch) branches[parents[cell]]++;

        int[] corridorOf = NewGrid(0);
        foreach (int cell in order)
        {
            int front = fronts[cell];
            // A wave may set out from a niche or the middle of a passage, which is no fork.
            bool forks = branches[parents[front]] > (steps[cell] < ShortestBranch ? 2 : 1);
            // A front that forks at once would be a corridor of tiles that touch only at corners.
            bool goesOn = lengths[front] >= ShortestBranch && branches[front] < 2;
            bool begins = steps[cell] == 0 || (forks && goesOn);
            corridorOf[cell] = begins ? front : corridorOf[StepBack(steps, cell)];
        }
        JoinAtMouths(corridorOf, roomOf, order);
        return corridorOf;
    }

    // For each cell, the first cell of its front. A front is linked corner to corner over floor.
    int[] WaveFronts(int[] steps, List<int> order)
    {
        int[] fronts = AllCells().ToArray();
        foreach (int cell in order)
        {
            for (int side = -1; side <= 1; side += 2)
            {
                bool isOpen = steps[cell + side] >= 0 && steps[cell + stride] >= 0;
                if (isOpen && steps[cell + stride + side] == steps[cell])
                    Unite(fronts, cell, cell + stride + side);
            }
        }
        foreach (int cell in order) fronts[cell] = Find(fronts, cell);
        return fronts;
    }

    // Make one corridor of two that enter a room side by side, which would look like a loop.
    void JoinAtMouths(int[] corridorOf, int[] roomOf, List<int> order)
    {
        foreach (int cell in order)
        {
            foreach (int across in sides)
            {
                int side = cell + across, along = Math.Abs(across) == 1 ? stride : 1;
                bool isOpen = corridorOf[cell + along] > 0 && floor[side] && floor[side + along];
                if (isOpen && roomOf[side] + roomOf[side + along] > 0)
                    Unite(corridorOf, cell, cell + along);
            }
        }
        foreach (int cell in order) corridorOf[cell] = Find(corridorOf, cell);
    }
}
