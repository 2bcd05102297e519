// What the example teaches: its 3 x 3 windows, how often each occurs, and which may overlap.
// A window is a number with a bit for each tile that is floor, in row order.
public sealed partial class DunlabMap
{
    const int WindowCount = 512, WindowCentre = 1 << 4;
    const long WholeWeight = 1 << 20;

    int[] windowWeights;

    // The example's windows in rising order. If it is walled, it stands in solid rock.
    List<int> LearnWindows(bool isWalled)
    {
        int[] counts = CountWindows(isWalled);
        int total = 0;
        foreach (int count in counts) total += count;
        // Each floor tile in a window makes it this many per cent as likely.
        long favour = 55 + (RollLimit(Density) * 90 >> 32);
        var windows = new List<int>();
        windowWeights = new int[WindowCount];
        for (int window = 0; window < WindowCount; window++)
        {
            if (counts[window] == 0) continue;
            long weight = counts[window] * WholeWeight / total;
            for (int tile = 0; tile < 9; tile++)
                if ((window & 1 << tile) != 0) weight = weight * favour / 100;
            windowWeights[window] = (int)Math.Max(weight, 1);
            windows.Add(window);
        }
        return windows;
    }

    // One of 64 bits, which stands for the six tiles that a window shares with the next one to the
    // south, west, north or east.
    static ulong EdgeOf(int window, int side)
    {
        if (side % 2 == 0) return 1UL << (side == 0 ? window >> 3 : window & 63);
        int tiles = side == 1 ? window : window >> 1;
        return 1UL << ((tiles & 3) | (tiles >> 1 & 12) | (tiles >> 2 & 48));
    }

    // By window. One with a tile that is not drawn is left out, unless such tiles count as rock.
    int[] CountWindows(bool isWalled)
    {
        string[] rows = Array.ConvertAll(Example.Trim().Split('\n'), line => line.Trim());
        int columns = 0, margin = isWalled ? 3 : 0;
        foreach (string row in rows) columns = Math.Max(columns, row.Length);
        var counts = new int[WindowCount];
        for (int top = -margin; top < rows.Length + margin - 2; top++)
        {
            for (int left = -margin; left < columns + margin - 2; left++)
            {
                string glyphs = PatchOf(rows, left, top);
                if (!isWalled && glyphs.IndexOf('?') >= 0) continue;
                for (int view = 0; view < (Turns ? 8 : 1); view++) counts[WindowOf(glyphs, view)]++;
            }
        }
        return counts;
    }

    static string PatchOf(string[] rows, int left, int top)
    {
        var glyphs = new char[9];
        for (int tile = 0; tile < 9; tile++)
        {
            int x = left + tile % 3, y = top + tile / 3;
            bool isDrawn = y >= 0 && y < rows.Length && x >= 0 && x < rows[y].Length;
            glyphs[tile] = isDrawn ? rows[y][x] : '?';
        }
        return new string(glyphs);
    }

    // The three bits of the view mirror the patch across, down and about its diagonal.
    static int WindowOf(string glyphs, int view)
    {
        int window = 0;
        for (int tile = 0; tile < 9; tile++)
        {
            if ("#~O?".IndexOf(glyphs[tile]) >= 0) continue;
            int column = (view & 1) != 0 ? 2 - tile % 3 : tile % 3;
            int row = (view & 2) != 0 ? 2 - tile / 3 : tile / 3;
            window |= 1 << ((view & 4) != 0 ? 3 * column + row : 3 * row + column);
        }
        return window;
    }
}
