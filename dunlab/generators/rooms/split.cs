// Binary space partition: the map is cut in two, again and again, until each room has a plot.
public sealed partial class DunlabMap
{
    // Counted in lanes. A plot keeps the gap at its far sides.
    sealed class Plot
    {
        public int[] At = { 0, 0 }, Size = { 0, 0 };
        public int Count; // of its rooms

        public Plot Part(int axis, int offset, int length, int count)
        {
            var part = new Plot { At = (int[])At.Clone(), Size = (int[])Size.Clone() };
            part.At[axis] += offset;
            part.Size[axis] = length;
            part.Count = count;
            return part;
        }
    }

    // Boxes for as many of the rooms as fit.
    Box[] SplitIntoPlots()
    {
        int pitch = order.Lanes.Pitch, least = (order.Smallest + order.Gap + pitch - 1) / pitch;
        var whole = new Plot();
        for (int axis = 0; axis < 2; axis++)
            whole.Size[axis] = (order.Size[axis] - 1 - order.Lanes.First[axis] + order.Gap) / pitch;
        whole.Count = Math.Min(order.Count, (whole.Size[0] / least) * (whole.Size[1] / least));
        var boxes = new List<Box>();
        var plots = new Queue<Plot>(new[] { whole });
        while (boxes.Count < whole.Count)
        {
            Plot plot = plots.Dequeue();
            if (plot.Count > 1)
            {
                foreach (Plot part in CutPlot(plot, least)) plots.Enqueue(part);
                continue;
            }
            int width, height, x = RoomInPlot(plot, 0, out width);
            int y = RoomInPlot(plot, 1, out height);
            boxes.Add(new Box(x, y, width, height));
        }
        return boxes.ToArray();
    }

    // Its two parts, each with rooms that it has space for.
    Plot[] CutPlot(Plot plot, int least)
    {
        int axis = plot.Size[0] * Between(80, 125) >= plot.Size[1] * 100 ? 0 : 1;
        if (plot.Size[axis] < 2 * least) axis = 1 - axis;
        int length = plot.Size[axis], ranks = plot.Size[1 - axis] / least;
        int share = Math.Max(plot.Count * Between(35, 65) / 100, 1);
        // A cut off the fair place gives one side larger rooms than the other.
        int fair = (int)(100L * length * share / plot.Count);
        int cut = (fair + length * Between(-12, 12) + 50) / 100;
        cut = Math.Min(Math.Max(cut, least), length - least);
        if ((cut / least + (length - cut) / least) * ranks < plot.Count) cut -= cut % least;
        share = Math.Max(share, plot.Count - (length - cut) / least * ranks);
        share = Math.Min(share, cut / least * ranks);
        Plot near = plot.Part(axis, 0, cut, share);
        return new[] { near, plot.Part(axis, cut, length - cut, plot.Count - share) };
    }

    // Where the plot's room starts along one axis.
    int RoomInPlot(Plot plot, int axis, out int length)
    {
        int pitch = order.Lanes.Pitch, edge = order.Lanes.First[axis] + plot.At[axis] * pitch;
        int space = plot.Size[axis] * pitch - order.Gap;
        length = space;
        if (order.Gap == 1 && space <= order.Largest) return edge; // wall to wall with the next
        // A narrow plot would otherwise get a sliver of a room.
        int breadth = plot.Size[1 - axis] * pitch - order.Gap;
        int most = Math.Min(Math.Min(space, order.Largest), 2 * breadth - 1);
        length = Between(Math.Max(most * 3 / 4, order.Smallest), most);
        length = Math.Min(Centrable(length, axis), space);
        // As near the middle of the plot as it can be with a lane through its own middle.
        int offset = (space - length + pitch - 1) / 2;
        offset -= (offset + (length - order.Lanes.Width) / 2) % pitch;
        return edge + Math.Min(Math.Max(offset, 0), space - length);
    }
}
