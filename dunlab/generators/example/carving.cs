// dunlab: uses generators/example/windows
// dunlab: uses generators/example/collapse
// More of the same: each 3 x 3 patch of the map is a patch of the example.
public sealed partial class DunlabMap
{
    void Carve(int stream = 0)
    {
        CollapseWithinWalls(new int[0], stream);
        int centre = Centre(), above = centre - stride;
        if (!HasFloorSideBySide()) // Make room for a start and an exit.
            CollapseWithinWalls(new[] { centre, centre - 1, above, above - 1 }, stream);
        layout = floor;
        wave = openingWave = null;
    }

    // An example that stands in rock always allows an outer wall.
    void CollapseWithinWalls(int[] forced, int stream)
    {
        if (!Collapse(LearnWindows(false), forced, stream))
            Collapse(LearnWindows(true), forced, stream);
    }

    bool HasFloorSideBySide()
    {
        for (int cell = 0; cell < cellCount; cell++)
            if (floor[cell] && (floor[cell + 1] || floor[cell + stride])) return true;
        return false;
    }
}
