// The windows still possible round each tile, and how narrowing one tile narrows the others.
public sealed partial class DunlabMap
{
    // A set of options never changes, so cells share it, and it remembers what it was narrowed to.
    sealed class Options
    {
        public readonly List<int> Windows;
        public readonly ulong[] Edges = new ulong[4]; // by side: the edges of all its windows
        readonly Dictionary<ulong, Options>[] narrowed = new Dictionary<ulong, Options>[4];

        public Options(List<int> windows)
        {
            Windows = windows;
            foreach (int window in windows)
                for (int side = 0; side < 4; side++) Edges[side] |= EdgeOf(window, side);
        }

        public Options Where(Predicate<int> suits) { return new Options(Windows.FindAll(suits)); }

        // Those that have one of these edges on that side.
        public Options With(int side, ulong edges)
        {
            narrowed[side] = narrowed[side] ?? new Dictionary<ulong, Options>();
            if (!narrowed[side].ContainsKey(edges))
                narrowed[side][edges] = Where(window => (EdgeOf(window, side) & edges) != 0);
            return narrowed[side][edges];
        }
    }

    Options[] wave; // by cell
    bool[] isBound; // A cell that is not bound neither obeys its neighbours nor limits them.
    bool[] isQueued;
    // Cells whose neighbours have yet to hear of a change.
    readonly Queue<int> waveQueue = new Queue<int>();
    // What each cell had that has changed since the last choice.
    Dictionary<int, Options> waveBefore;

    // Call SettleWave after.
    void SetOptions(int cell, Options options)
    {
        if (!waveBefore.ContainsKey(cell)) waveBefore[cell] = wave[cell];
        wave[cell] = options;
        if (!isQueued[cell]) waveQueue.Enqueue(cell);
        isQueued[cell] = true;
    }

    // Drop each option that a neighbour rules out. If a cell is left with none, take all back.
    bool SettleWave()
    {
        bool isSound = true;
        while (waveQueue.Count > 0)
        {
            int cell = waveQueue.Dequeue();
            isQueued[cell] = false;
            isSound &= wave[cell].Windows.Count > 0;
            for (int side = 0; isSound && side < 4; side++)
            {
                int near = cell + sides[side];
                if (!isBound[near]) continue;
                ulong offered = wave[near].Edges[side ^ 2];
                ulong shared = offered & wave[cell].Edges[side];
                if (shared != offered) SetOptions(near, wave[near].With(side ^ 2, shared));
            }
        }
        if (isSound) return true;
        foreach (KeyValuePair<int, Options> change in waveBefore) wave[change.Key] = change.Value;
        AcceptWave();
        return false;
    }

    // A new dictionary, as clearing one takes as long as it was ever large.
    void AcceptWave() { waveBefore = new Dictionary<int, Options>(); }
}
