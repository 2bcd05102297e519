// dunlab: uses core/connectivity
// dunlab: uses core/walks
// The rooms of a floor that comes with none. Slide a square about the floor. Where a large one
// fits, but cannot get to the next such place without shrinking by a third, there is a chamber.
// A square is named by its south-east cell.
public sealed partial class DunlabMap
{
    const int LargestPillar = 6; // tiles
    const int NarrowestChamber = 3, WidestPassage = 3, DeepestNook = 3;
    const int LongestNarrowChamber = 5; // times its width, if it is no wider than a passage may be

    // Each cell's chamber, from 1, or 0.
    int[] FindChambers()
    {
        int[] squares = LargestSquares(WithoutPillars());
        int[] chambers = CoverSquares(Hearts(squares), squares);
        int[] tooWide = Array.ConvertAll(squares, side => side > WidestPassage ? 1 : 0);
        GrowChambers(chambers, Array.ConvertAll(CoverSquares(tooWide, squares), mark => mark > 0));
        for (int cell = 0; cell < cellCount; cell++)
            if (!floor[cell]) chambers[cell] = 0;
        GrowChambers(chambers, Fringes(chambers));
        GrowChambers(chambers, Nooks(chambers));
        return chambers;
    }

    // The floor, and every small island that stands in the open: pillars do not divide a hall.
    bool[] WithoutPillars()
    {
        int[] islands = SolidSets(floor), sizes = NewGrid(0);
        int[] openness = NewGrid(0); // an island's open sides, less those in a passage
        for (int cell = 0; cell < cellCount; cell++)
        {
            if (!floor[cell])
            {
                sizes[Find(islands, cell)]++;
                continue;
            }
            foreach (int step in sides)
                if (!floor[cell + step])
                    openness[Find(islands, cell + step)] += IsInTheOpen(cell) ? 1 : -1;
        }
        var clear = new bool[cellCount];
        for (int cell = 0; cell < cellCount; cell++)
        {
            int island = Find(islands, cell);
            int least = sizes[island] == 1 ? -2 : 0; // One of a close row has one open side.
            bool isPillar = sizes[island] <= LargestPillar && openness[island] >= least;
            clear[cell] = floor[cell] || isPillar;
        }
        return clear;
    }

    bool IsInTheOpen(int cell)
    {
        for (int side = 0; side < 4; side++)
        {
            int one = sides[side], next = sides[(side + 1) % 4];
            if (floor[cell + one] && floor[cell + next] && floor[cell + one + next]) return true;
        }
        return false;
    }

    // The side of the largest square that has its corner at each cell.
    int[] LargestSquares(bool[] clear)
    {
        int[] squares = NewGrid(0);
        for (int cell = 0; cell < cellCount; cell++)
        {
            if (!clear[cell]) continue;
            int above = Math.Min(squares[cell - stride], squares[cell - stride - 1]);
            squares[cell] = 1 + Math.Min(squares[cell - 1], above);
        }
        return squares;
    }

    // The chamber of each square that is too large to leave it.
    int[] Hearts(int[] squares)
    {
        List<int> order = AllCells()
            .Where(cell => squares[cell] > 1).OrderByDescending(cell => squares[cell]).ToList();
        int[] necks = Necks(squares, order), hearts = NewGrid(0);
        foreach (int peak in order)
        {
            int side = squares[peak];
            if (necks[peak] == 0 || side < NarrowestChamber) continue;
            int least = Math.Max(Math.Max(necks[peak], side / 2) + 1, NarrowestChamber);
            var heart = new List<int> { peak };
            hearts[peak] = peak;
            for (int head = 0; head < heart.Count; head++)
            {
                foreach (int step in ring)
                {
                    int beside = heart[head] + step;
                    if (squares[beside] < least || hearts[beside] != 0) continue;
                    hearts[beside] = peak;
                    heart.Add(beside);
                }
            }
            int most = (side - least + 1) * (LongestNarrowChamber * side - least + 1);
            bool isASwelling = necks[peak] == side - 1 && heart.Count == 1;
            if (side <= WidestPassage && (heart.Count > most || isASwelling))
                foreach (int member in heart) hearts[member] = 0;
        }
        return hearts;
    }

    // At each chamber's largest square, the side of the largest that can leave it. 0 elsewhere.
    // Squares are added from the largest down, in sets that can slide into one another. The root of
    // a set is its largest square. When two sets meet, the lesser is a chamber or a mere bulge.
    int[] Necks(int[] squares, List<int> order)
    {
        int[] sets = NewGrid(0), necks = NewGrid(0), around = ring.OrderBy(to => to).ToArray();
        foreach (int cell in order)
        {
            int side = squares[cell];
            sets[cell] = cell;
            foreach (int step in around)
            {
                if (sets[cell + step] == 0) continue;
                int theirs = Find(sets, cell + step), ours = Find(sets, cell);
                int greater = squares[ours] > squares[theirs] ? ours : theirs;
                int lesser = ours + theirs - greater, widest = squares[lesser];
                bool isNarrow = 2 * widest >= 3 * side || side <= WidestPassage;
                if (greater != lesser && widest > side && isNarrow)
                {
                    necks[greater] = Math.Max(necks[greater], side);
                    necks[lesser] = Math.Max(necks[lesser], side);
                }
                sets[lesser] = greater;
            }
        }
        foreach (int cell in order)
            if (sets[cell] == cell && necks[cell] == 0) necks[cell] = 1;
        return necks;
    }

    // Spread each number in `corners` over its square.
    int[] CoverSquares(int[] corners, int[] squares)
    {
        int[] covered = corners.ToArray(), left = NewGrid(0), onward = { 1, stride, stride + 1 };
        for (int cell = cellCount - stride - 2; cell > stride; cell--)
        {
            left[cell] = corners[cell] > 0 ? squares[cell] : 0;
            foreach (int step in onward)
            {
                if (left[cell + step] - 1 <= left[cell]) continue;
                covered[cell] = covered[cell + step];
                left[cell] = left[cell + step] - 1;
            }
        }
        return covered;
    }

    // Give each allowed cell to the nearest chamber that can get there over such cells.
    void GrowChambers(int[] chambers, bool[] allowed)
    {
        var queue = new Queue<int>(AllCells().Where(source => chambers[source] > 0));
        while (queue.Count > 0)
        {
            int cell = queue.Dequeue();
            foreach (int step in sides)
            {
                if (!allowed[cell + step] || chambers[cell + step] != 0) continue;
                chambers[cell + step] = chambers[cell];
                queue.Enqueue(cell + step);
            }
        }
    }

    // The floor between a chamber and its wall, up to two deep, which squares are too blunt for.
    bool[] Fringes(int[] chambers)
    {
        var fringes = new bool[cellCount];
        for (int cell = 0; cell < cellCount; cell++)
        {
            if (!floor[cell] || chambers[cell] > 0) continue;
            foreach (int step in sides)
            {
                int across = Math.Abs(step) == 1 ? stride : 1;
                bool isWide = floor[cell - across] || floor[cell + across];
                if (chambers[cell - step] == 0 || !isWide) continue;
                if (!floor[cell + step]) fringes[cell] = true;
                else if (!floor[cell + 2 * step]) fringes[cell] = fringes[cell + step] = true;
            }
        }
        return fringes;
    }

    // Shallow leftovers that lead nowhere: off one chamber, or beside the seam between two.
    bool[] Nooks(int[] chambers)
    {
        bool[] leftover = FloorOutside(chambers), nooks = new bool[cellCount];
        int[] depths = Distances(leftover, AllCells().Where(cell => chambers[cell] > 0).ToArray());
        int[] seen = NewGrid(-1);
        for (int first = 0; first < cellCount; first++)
        {
            if (!leftover[first] || seen[first] >= 0) continue;
            List<int> patch = Spread(leftover, new[] { first }, seen);
            if (patch.Any(cell => depths[cell] < 0 || depths[cell] > DeepestNook)) continue;
            List<int> touched = patch
                .SelectMany(cell => NextTo(cell)).Where(cell => chambers[cell] > 0).ToList();
            bool leadsOn = touched.Any(cell => chambers[cell] != chambers[touched[0]]);
            if (!leadsOn || touched.Any(cell => TouchesAnother(chambers, cell)))
                foreach (int member in patch) nooks[member] = true;
        }
        return nooks;
    }

    bool TouchesAnother(int[] chambers, int cell)
    {
        return NextTo(cell).Any(other => chambers[other] != 0 && chambers[other] != chambers[cell]);
    }

    bool[] FloorOutside(int[] numbers)
    {
        return AllCells().Select(cell => floor[cell] && numbers[cell] == 0).ToArray();
    }
}
