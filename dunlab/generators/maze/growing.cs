// The growing tree, and the braiding that opens its dead ends. A room counts as one place.
public sealed partial class DunlabMap
{
    // Reach every stop by just one way.
    void GrowMaze()
    {
        var reached = new bool[stops.Count];
        var trail = new List<Stop>(); // reached stops that may still have rock beside them
        if (doorwaysOf.Count > 1) ArriveAt(doorwaysOf[1], reached, trail);
        else if (stops.Count > 1)
            ArriveAt(stops.GetRange(Between(1, stops.Count - 1), 1), reached, trail);
        while (trail.Count > 0)
        {
            Stop stop = trail[trail.Count - 1];
            List<int> choices = WaysFrom(stop, other => !reached[other.Index]);
            if (choices.Count == 0)
            {
                trail.RemoveAt(trail.Count - 1);
                continue;
            }
            bool mustTurn = !choices.Remove(stop.Heading);
            bool turns = mustTurn || (choices.Count > 0 && Chance(Twist));
            int way = turns ? PickWay(choices) : stop.Heading;
            OpenWay(stop, way);
            Stop onto = stop.Beside[way];
            onto.Heading = way;
            List<Stop> arrivals = onto.Room > 0 ? doorwaysOf[onto.Room] : new List<Stop> { onto };
            ArriveAt(arrivals, reached, trail);
            if (Chance(Branching)) SwapWithLast(trail, Between(0, trail.Count - 1));
        }
    }

    // Add these stops to the trail in a random order.
    void ArriveAt(List<Stop> arrivals, bool[] reached, List<Stop> trail)
    {
        int first = trail.Count;
        foreach (Stop stop in arrivals)
        {
            reached[stop.Index] = true;
            trail.Add(stop);
            if (trail.Count > first + 1) SwapWithLast(trail, Between(first, trail.Count - 1));
        }
    }

    static void SwapWithLast(List<Stop> trail, int index)
    {
        Stop held = trail[index];
        trail[index] = trail[trail.Count - 1];
        trail[trail.Count - 1] = held;
    }

    // Those that are not dug yet, and lead to a stop that suits.
    static List<int> WaysFrom(Stop stop, Predicate<Stop> suits)
    {
        var ways = new List<int>(4);
        for (int way = 0; way < 4; way++)
        {
            Stop other = stop.Beside[way];
            if (other != null && (stop.Opened & 1 << way) == 0 && suits(other)) ways.Add(way);
        }
        return ways;
    }

    int PickWay(List<int> ways) { return ways[Between(0, ways.Count - 1)]; }

    // Give dead ends, and rooms with one door, a second way out.
    void BraidMaze()
    {
        foreach (Stop stop in stops)
        {
            if (!EndsBlindly(stop) || !Chance(Braid)) continue;
            // Joining two dead ends mends both, and a room is broken into only as a last resort.
            List<int> ways = WaysFrom(stop, EndsBlindly);
            if (ways.Count == 0) ways = WaysFrom(stop, other => other.Room == 0);
            if (ways.Count == 0) ways = WaysFrom(stop, other => true);
            if (ways.Count > 0) OpenWay(stop, PickWay(ways));
        }
        foreach (List<Stop> doorways in doorwaysOf)
        {
            int doors = 0, spares = 0;
            Stop spare = null;
            foreach (Stop doorway in doorways)
            {
                if (doorway.Opened != 0) doors++;
                else if (doorway.Beside[doorway.Facing] != null && Between(0, spares++) == 0)
                    spare = doorway;
            }
            if (doors == 1 && Chance(Braid) && spare != null) OpenWay(spare, spare.Facing);
        }
    }

    static bool EndsBlindly(Stop stop)
    {
        return stop.Room == 0 && stop.Opened != 0 && (stop.Opened & (stop.Opened - 1)) == 0;
    }
}
