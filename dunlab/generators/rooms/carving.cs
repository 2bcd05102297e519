// dunlab: uses core/regions
// dunlab: uses generators/rooms/layout
// dunlab: uses generators/rooms/shapes
// dunlab: uses generators/rooms/corridors
// dunlab: uses stages/room_middles
// Rooms and corridors: the first try in which every room is built and joined, or else the fullest.
public sealed partial class DunlabMap
{
    void Carve()
    {
        LayLanes(CorridorWidth);
        order = new Order
        {
            Size = new[] { MapWidth, MapHeight },
            Lanes = lanes,
            Count = Rooms,
            Smallest = Math.Min(RoomMin, RoomMax),
            Largest = RoomMax,
            Gap = RoomGap,
            Annexes = (int)(Rooms * RollLimit(Annexes) >> 32),
        };
        int mostBuilt = -1;
        int[] bestRooms = null;
        foreach (Placement placement in Placements(LayoutMode == LayoutChoice.Scatter))
        {
            int built = BuildRooms(placement);
            if (built > mostBuilt)
            {
                mostBuilt = built;
                bestRooms = rooms;
                layout = floor;
            }
            if (built == placement.Boxes.Length) break;
        }
        rooms = bestRooms;
        floor = layout;
        roomMiddles = FindRoomMiddles(mostBuilt);
    }

    // Draw the rooms and join them, and return how many stay.
    int BuildRooms(Placement placement)
    {
        int count = placement.Boxes.Length;
        rooms = NewGrid(0);
        OpenDice(placement.Seed);
        for (int index = 0; index < count; index++) DrawRoom(placement.Boxes[index], index + 1);
        rockSeed = placement.Seed;
        firstAnnexe = count - placement.Annexes + 1;
        while (true)
        {
            DigCorridors(count);
            // Some rooms may be hemmed in where no lane meets them. Only the largest group stays.
            List<int> kept = LargestRoomSet();
            if (kept.Count == count) return count;
            count = kept.Count;
            rooms = Array.ConvertAll(rooms, room => Math.Max(kept.BinarySearch(room) + 1, 0));
        }
    }

    List<int> LargestRoomSet()
    {
        var groups = new List<List<int>> { new List<int>() };
        for (int room = 1; room < roomSets.Length; room++)
        {
            groups.Add(new List<int>());
            groups[Find(roomSets, room)].Add(room);
        }
        return Largest(groups);
    }
}
