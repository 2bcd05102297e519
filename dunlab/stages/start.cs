// dunlab: uses core/regions
// The start.
public sealed partial class DunlabMap
{
    // In the largest region. A tie goes to the first cell in row order.
    void ChooseStart()
    {
        List<int> cells = Largest(Regions());
        cells.Sort();
        int best = 0;
        foreach (int cell in cells)
            if (best == 0 || StartCost(cell) < StartCost(best)) best = cell;
        int farEnd = StartMode == StartChoice.Far ? Farthest(StepsFrom(best)) : 0;
        startCell = farEnd != 0 ? farEnd : best;
    }

    int StartCost(int cell)
    {
        if (StartMode != StartChoice.Centre) return XOf(cell);
        int across = XOf(cell) - MapWidth / 2, down = YOf(cell) - MapHeight / 2;
        return across * across + down * down;
    }
}
