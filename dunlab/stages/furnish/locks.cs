// Locks for the doors that furnishing by tile has placed. A door can be locked if it is the only
// way to what lies behind it. A cell's zone is the last locked door before it, or else the start.
public sealed partial class DunlabMap
{
    void LockDoors()
    {
        int[] offRoute = Distances(walkable, route.ToArray());
        int[] steps = NewGrid(-1), zones = NewGrid(startCell);
        List<int> order = Spread(walkable, new[] { startCell }, steps);
        List<int> doors = order.FindAll(
            door => kinds[door] == Kind.Door && WouldCut(walkable, solids, door));

        for (int chosen = 0; chosen < Locks; chosen++)
        {
            // The door that splits its zone most evenly. The first guards the exit if it can.
            int[] space = SpaceForKeys(order, steps, zones);
            int best = 0, bestScore = 0;
            foreach (int door in doors)
            {
                int before = space[zones[door]] - space[door];
                int score = Math.Min(before, space[door] + 1);
                if (chosen == 0 && offRoute[door] == 0) score += order.Count;
                // With space for every key so far, the doors can be met in any order.
                if (before <= chosen || score <= bestScore) continue;
                best = door;
                bestScore = score;
            }
            if (best == 0) break;
            zones[best] = best;
            foreach (int cell in order)
                if (zones[cell] != cell) zones[cell] = zones[StepBack(steps, cell)];
        }

        // A key goes into the zone opened last, as far from the main route as it can.
        var opened = new List<int> { startCell };
        foreach (int locked in doors.FindAll(door => zones[door] == door))
        {
            int key = order.Where(cell => CanHoldKey(cell))
                .OrderBy(cell => opened.IndexOf(zones[cell])).ThenBy(cell => offRoute[cell])
                .ToList().Last();
            kinds[key] = Kind.Key;
            lockAt[key] = lockAt[locked] = opened.Count;
            opened.Add(locked);
        }
    }

    // For each cell, the places for a key at it and behind it, within its zone.
    int[] SpaceForKeys(List<int> order, int[] steps, int[] zones)
    {
        int[] space = NewGrid(0);
        foreach (int cell in Enumerable.Reverse(order))
        {
            if (CanHoldKey(cell)) space[cell]++;
            if (zones[cell] != cell) space[StepBack(steps, cell)] += space[cell];
        }
        return space;
    }

    // A key may take a torch's tile, so that the torch rate does not move keys.
    bool CanHoldKey(int cell) { return kinds[cell] == Kind.None || kinds[cell] == Kind.Torch; }
}
