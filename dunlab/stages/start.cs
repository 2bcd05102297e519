// dunlab: uses core/regions
// The start.
public sealed partial class DunlabMap
{
    // In a room's middle, or else in the largest region. A tie goes to the first in row order.
    void ChooseStart()
    {
        List<int> cells = roomMiddles.Count > 0 ? roomMiddles : Largest(Regions());
        cells.Sort();
        int best = 0;
        foreach (int cell in cells)
            if (best == 0 || StartCost(cell) < StartCost(best)) best = cell;
        startCell = best;
        if (StartMode != StartChoice.Far) return;
        int[] steps = StepsFrom(best);
        foreach (int cell in cells)
            if (steps[cell] > steps[startCell]) startCell = cell;
    }

    int StartCost(int cell)
    {
        if (StartMode != StartChoice.Centre) return XOf(cell);
        int across = XOf(cell) - MapWidth / 2, down = YOf(cell) - MapHeight / 2;
        return across * across + down * down;
    }
}
