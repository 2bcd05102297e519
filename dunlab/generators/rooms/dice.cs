// Dice for the layout.
public sealed partial class DunlabMap
{
    // Start the stream from a seed that was itself drawn.
    void OpenDice(ulong seed) { state = unchecked((Increment + seed) * Multiplier + Increment); }

    // Both ends are included.
    int Between(int low, int high) { return low + (int)(Draw() * (high - low + 1L) >> 32); }
}
