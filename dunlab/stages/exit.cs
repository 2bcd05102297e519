// The exit.
public sealed partial class DunlabMap
{
    const int ExitStream = 2;

    void PlaceExit()
    {
        int[] steps = StepsFrom(startCell);
        // In another room's middle if there is one, or else on any floor.
        List<int> reached = roomMiddles.FindAll(middle => steps[middle] > 0);
        if (reached.Count == 0)
            for (int cell = 0; cell < cellCount; cell++)
                if (steps[cell] > 0) reached.Add(cell);
        int exit = 0;
        foreach (int cell in reached)
            if (steps[cell] > steps[exit]) exit = cell;
        if (ExitMode == ExitChoice.Random && exit != 0)
        {
            OpenStream(ExitStream);
            exit = reached[DrawBelow(reached.Count)];
        }
        Start = new Point { X = XOf(startCell), Y = YOf(startCell) };
        Exit = new Point { X = XOf(exit), Y = YOf(exit) };
    }
}
