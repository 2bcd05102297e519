// The exit.
public sealed partial class DunlabMap
{
    const int ExitStream = 2;

    void PlaceExit()
    {
        int[] steps = StepsFrom(startCell);
        int exit = Farthest(steps);
        if (ExitMode == ExitChoice.Random && exit != 0)
        {
            var reached = new List<int>();
            for (int cell = 0; cell < cellCount; cell++)
                if (steps[cell] > 0) reached.Add(cell);
            OpenStream(ExitStream);
            exit = reached[DrawBelow(reached.Count)];
        }
        Start = new Point { X = XOf(startCell), Y = YOf(startCell) };
        Exit = new Point { X = XOf(exit), Y = YOf(exit) };
    }
}
