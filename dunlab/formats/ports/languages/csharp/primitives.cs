// ---- The primitives, which are written by hand ----
// The stream is PCG32. It is written out here, so that the game's own is never touched.
const ulong Multiplier = 6364136223846793005, Increment = 2885390081777926815;
const ulong Golden = 0x9E3779B97F4A7C15;

// The seed of a later stage, so that no stage uses up another's draws.
static long Derive(long seed, long purpose) {
    return unchecked((long)((ulong)seed + (ulong)purpose * Golden));
}

// The seed of the floor that many under the first: SplitMix64's output, cut to 52 bits.
public static long SeedBelow(long seed, long floors) {
    ulong bits = Mixed(unchecked((ulong)Derive(seed, floors)));
    return (long)((bits ^ bits >> 31) >> 12);
}

static ulong[] OpenStream(long seed) {
    return new[] { unchecked((Increment + (ulong)seed) * Multiplier + Increment) };
}

// A number from 0 to 2^32 - 1.
static long Draw(ulong[] stream) {
    unchecked {
        ulong state = stream[0];
        uint mixed = (uint)(((state >> 18) ^ state) >> 27);
        int turn = (int)(state >> 59);
        stream[0] = state * Multiplier + Increment;
        return (mixed >> turn) | (mixed << (-turn & 31));
    }
}

// A number like a draw that depends on these three alone.
static long Roll(long seed, long topic, long cell) {
    unchecked {
        ulong place = (ulong)(cell * 64 + topic);
        return (long)(Mixed((ulong)seed * Multiplier + place * Golden) >> 32);
    }
}

// This is SplitMix64's mixer.
static ulong Mixed(ulong bits) {
    bits = unchecked((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9);
    return unchecked((bits ^ bits >> 27) * 0x94D049BB133111EB);
}

// The share of `count` that a draw or a roll stands for, rounded down.
static long Scaled(long drawn, long count) { return drawn * count >> 32; }

// As in Python, a quotient is rounded down, and a remainder has the sign of the divisor.
static long Div(long value, long divisor) {
    long quotient = value / divisor;
    return (value ^ divisor) < 0 && quotient * divisor != value ? quotient - 1 : quotient;
}

static long Mod(long value, long divisor) { return value - Div(value, divisor) * divisor; }

static long Bit(bool isSet) { return isSet ? 1 : 0; }

public static long BytesPerWord() { return 7; }

static bool[] NewMask(long size) { return new bool[size]; }

static long[] NewBytes(long size) { return new long[size]; }

static long[] NewInts(long size) { return new long[size]; }

static long[] NewLongs(long size) { return new long[size]; }

static T[] Part<T>(T[] items, long first, long end) {
    var part = new T[Math.Max(Math.Min(end, items.Length) - first, 0)];
    Array.Copy(items, Math.Min(first, items.Length), part, 0, part.Length);
    return part;
}

static string Part(string text, long first, long end) {
    return new string(Part(text.ToCharArray(), first, end));
}

public static T Pop<T>(List<T> items) {
    T last = items[items.Count - 1];
    items.RemoveAt(items.Count - 1);
    return last;
}

static List<string> SplitText(string text, string gap) {
    return text.Split(new[] { gap }, StringSplitOptions.None).ToList();
}

static List<long> CodePoints(string text) {
    var codes = new List<long>();
    for (int index = 0; index < text.Length; index++) {
        bool isPair = char.IsSurrogatePair(text, index);
        codes.Add(isPair ? char.ConvertToUtf32(text, index++) : text[index]);
    }
    return codes;
}

public static void Fail(string message) {
    throw new ArgumentException("dunlab: " + message);
}
