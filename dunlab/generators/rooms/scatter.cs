// Scattered rooms: the largest first, most of them in line with one that is already there.
public sealed partial class DunlabMap
{
    const int Throws = 64, WholeShare = 1024;
    const long MostTaken = 72; // the percentage of the map that rooms and gaps can take at ease

    Box[] scattered; // by room; null until it is placed
    bool[,] underRoom; // by x and y of the order's map

    // Whether every room fits. The higher the squeeze, the fewer are large. A picky try also gives
    // up on a crowded map, where small rooms would line the edge like beads.
    bool ScatterRooms(int squeeze, bool isPicky)
    {
        if (isPicky && IsCrowded(squeeze)) return false;
        scattered = new Box[order.Count];
        underRoom = new bool[order.Size[0], order.Size[1]];
        int missesLeft = isPicky ? order.Count / 16 : order.Count;
        int hosts = (order.Count - order.Annexes + 1) / 2;
        int swept = 0, crossings = order.Lanes.Crossings[0] * order.Lanes.Crossings[1];
        for (int room = 0; room < order.Count; room++)
        {
            if (room == hosts) AddAnnexes(hosts, squeeze); // while there is space beside them
            if (scattered[room] != null) continue;
            Box box = ThrowRoom(room, WantedSize(room, squeeze));
            if (box == null && --missesLeft < 0) return false;
            // A room that misses with every throw takes the first place where the smallest fits.
            while (box == null && swept < crossings) box = SmallestRoomAt(swept++);
            if (box == null) return false;
            ClaimBox(room, box);
        }
        CentreRooms();
        return true;
    }

    bool IsCrowded(int squeeze)
    {
        long needed = 0, gap = order.Gap;
        for (int room = 0; room < order.Count; room++)
        {
            int side = UsualSide(room, squeeze);
            needed += (side + gap) * (side + (room < order.Count - order.Annexes ? gap : 1));
        }
        return 100 * needed > MostTaken * (order.Size[0] - 2 + gap) * (order.Size[1] - 2 + gap);
    }

    // Sizes fall from the first room to the last, so each map has its great hall and its cells.
    int UsualSide(int room, int squeeze)
    {
        int share = WholeShare;
        for (int turn = 0; turn < squeeze; turn++)
            share = share * (order.Count - room) / order.Count;
        if (room < order.Count - order.Annexes) // The very smallest are left to annexes.
            share = Math.Max(share, WholeShare / (3 + squeeze / 2));
        return order.Smallest + (order.Largest - order.Smallest) * share / WholeShare;
    }

    int[] WantedSize(int room, int squeeze)
    {
        int side = UsualSide(room, squeeze), stretch = Between(-(side + 2) / 4, (side + 2) / 4);
        return new[] { Centrable(side + stretch, 0), Centrable(side - stretch, 1) };
    }

    // As its throws miss, a room first asks for less rock around it, and then for less floor.
    Box ThrowRoom(int room, int[] size)
    {
        const int half = Throws / 2;
        int least = order.Smallest + (order.Largest - order.Smallest) / 6, evenGap = EvenGap();
        var shrunk = new int[2];
        for (int miss = 0; miss < Throws; miss++)
        {
            int gap = Math.Max(evenGap - (evenGap - order.Gap) * miss / half, order.Gap);
            for (int axis = 0; axis < 2; axis++)
            {
                int loss = Math.Max(size[axis] - least, 0) * Math.Max(miss - half, 0) / half;
                shrunk[axis] = Centrable(size[axis] - loss, axis);
            }
            var box = new Box(0, 0, shrunk[0], shrunk[1]);
            if (room > 0 && Between(0, 3) > 0)
            {
                Box other = scattered[Between(0, room - 1)];
                box = BoxBeside(other, Between(0, 3), Between(gap, 2 * gap), shrunk);
            }
            else
            {
                box.X = Between(1, order.Size[0] - 1 - box.Width);
                box.Y = Between(1, order.Size[1] - 1 - box.Height);
            }
            box.X = OnLane(box.X, box.Width, 0);
            box.Y = OnLane(box.Y, box.Height, 1);
            if (IsBoxFree(box, gap)) return box;
        }
        return null;
    }

    // The rock between rooms of middling size that are spread evenly over the map.
    int EvenGap()
    {
        int plots = Math.Max(order.Count - order.Annexes / 2, 1);
        int plotSide = (int)Math.Sqrt(order.Size[0] * order.Size[1] / plots);
        return Math.Max(plotSide - (order.Smallest + order.Largest) / 2, order.Gap);
    }

    // Null if that place is taken.
    Box SmallestRoomAt(int crossing)
    {
        int side = order.Smallest, columns = order.Lanes.Crossings[0], pitch = order.Lanes.Pitch;
        int x = 1 + crossing % columns * pitch, y = 1 + crossing / columns * pitch;
        var box = new Box(OnLane(x, side, 0), OnLane(y, side, 1), side, side);
        return IsBoxFree(box, order.Gap) ? box : null;
    }

    // Wall to wall with the middle of a larger room. Some get a twin on its far side.
    void AddAnnexes(int hosts, int squeeze)
    {
        int room = order.Count - order.Annexes;
        for (int left = order.Annexes * Throws / 4; left > 0 && room < order.Count; left--)
        {
            Box host = scattered[Between(0, hosts - 1)];
            int side = Between(0, 3);
            int[] size = WantedSize(room, squeeze);
            for (int twins = Between(1, 2); twins > 0 && room < order.Count; twins--, side ^= 2)
            {
                Box box = BoxBeside(host, side, 1, size);
                if (!SuitsAnnexe(box, side)) break;
                ClaimBox(room++, box);
            }
        }
    }

    // It is on the map, and the usual gap away from all rooms but its host.
    bool SuitsAnnexe(Box box, int side)
    {
        if (box.X < 1 || box.X + box.Width >= order.Size[0]) return false;
        if (box.Y < 1 || box.Y + box.Height >= order.Size[1]) return false;
        // Trimmed on the host's side, the search for other rooms stops just short of the host.
        int trim = order.Gap - 1;
        Box trimmed = side % 2 == 1
            ? new Box(box.X + (side == WayEast ? trim : 0), box.Y, box.Width - trim, box.Height)
            : new Box(box.X, box.Y + (side == WaySouth ? trim : 0), box.Width, box.Height - trim);
        return IsBoxFree(trimmed, order.Gap);
    }

    // South, west, north or east of another box, middle to middle.
    static Box BoxBeside(Box other, int side, int away, int[] size)
    {
        int x = other.X + ((other.Width - size[0] + 1) >> 1);
        int y = other.Y + ((other.Height - size[1] + 1) >> 1);
        if (side % 2 == 1) x = other.X + (side == WayEast ? other.Width + away : -away - size[0]);
        else y = other.Y + (side == WaySouth ? other.Height + away : -away - size[1]);
        return new Box(x, y, size[0], size[1]);
    }

    // Move a room on to the map, and then a little, so that a lane runs through its middle.
    int OnLane(int wanted, int length, int axis)
    {
        int pitch = order.Lanes.Pitch, latest = order.Size[axis] - 1 - length;
        int at = Math.Min(Math.Max(wanted, 1), latest);
        at -= (at + (length - order.Lanes.Width) / 2 + pitch - order.Lanes.First[axis]) % pitch;
        return at >= 1 ? at : Math.Min(at + pitch, latest);
    }

    // No room can lie between tiles that are only its least side apart, so just those are read.
    bool IsBoxFree(Box box, int gap)
    {
        int step = order.Smallest;
        int right = Math.Min(box.X + box.Width + gap, order.Size[0]) - 1;
        int bottom = Math.Min(box.Y + box.Height + gap, order.Size[1]) - 1;
        for (int y = Math.Max(box.Y - gap, 0); y < bottom + step; y += step)
            for (int x = Math.Max(box.X - gap, 0); x < right + step; x += step)
                if (underRoom[Math.Min(x, right), Math.Min(y, bottom)]) return false;
        return true;
    }

    void ClaimBox(int room, Box box)
    {
        scattered[room] = box;
        for (int y = box.Y; y < box.Y + box.Height; y++)
            for (int x = box.X; x < box.X + box.Width; x++) underRoom[x, y] = true;
    }

    // Move all the rooms by whole lanes, so that opposite margins of the map are alike.
    void CentreRooms()
    {
        int left = order.Size[0], top = order.Size[1], right = 0, bottom = 0;
        foreach (Box box in scattered)
        {
            left = Math.Min(left, box.X);
            top = Math.Min(top, box.Y);
            right = Math.Max(right, box.X + box.Width);
            bottom = Math.Max(bottom, box.Y + box.Height);
        }
        int pitch = order.Lanes.Pitch;
        foreach (Box box in scattered)
        {
            box.X += (order.Size[0] - right - left) / (2 * pitch) * pitch;
            box.Y += (order.Size[1] - bottom - top) / (2 * pitch) * pitch;
        }
    }
}
