// The separate pieces of the floor.
public sealed partial class DunlabMap
{
    // The cells of each separate piece of floor, in the row order of their first cells.
    List<List<int>> Regions()
    {
        var regions = new List<List<int>>();
        int[] steps = NewGrid(-1);
        for (int cell = 0; cell < cellCount; cell++)
            if (floor[cell] && steps[cell] < 0) regions.Add(Spread(floor, new[] { cell }, steps));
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
}
