// Where the start and the exit stand in a level that has rooms.
public sealed partial class DunlabMap
{
    // For each room, the cell nearest its centre of mass. In row order.
    List<int> FindRoomMiddles(int count)
    {
        var cellsByRoom = new List<List<int>>();
        while (cellsByRoom.Count < count) cellsByRoom.Add(new List<int>());
        for (int cell = 0; cell < cellCount; cell++)
            if (rooms[cell] > 0) cellsByRoom[rooms[cell] - 1].Add(cell);
        List<int> middles = cellsByRoom.ConvertAll<int>(MiddleOfRoom);
        middles.Sort();
        return middles;
    }

    // Measured in quarter tiles.
    int MiddleOfRoom(List<int> cells)
    {
        int sumX = 0, sumY = 0, middle = 0, nearest = int.MaxValue;
        foreach (int cell in cells)
        {
            sumX += XOf(cell);
            sumY += YOf(cell);
        }
        foreach (int cell in cells)
        {
            int across = 4 * XOf(cell) - 4 * sumX / cells.Count;
            int down = 4 * YOf(cell) - 4 * sumY / cells.Count;
            if (across * across + down * down >= nearest) continue;
            nearest = across * across + down * down;
            middle = cell;
        }
        return middle;
    }
}
