// The start, for a generator whose centre is always floor.
public sealed partial class DunlabMap
{
    void StartAtCentre() { startCell = Centre(); }
}
