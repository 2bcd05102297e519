
/// <summary>Of a level that MakeFloor or FloorBelow gave, from 1 at the top. Else 0.</summary>
public int FloorNumber { get; private set; }

[NonSerialized] {{class}} stack; // the generator that holds the first floor's settings
[NonSerialized] long stackSeed;
[NonSerialized] Core.Settings floorSettings;
[NonSerialized] Core.LaidFloor laid;

/// <summary>One floor for the seed that was chosen in dunlab.</summary>
public {{class}} MakeFloor(int number) { return MakeFloor(number, DefaultSeed); }

/// <summary>One floor for text as typed into dunlab's seed box.</summary>
public {{class}} MakeFloor(int number, string seed) {
    return MakeFloor(number, SeedNumber(seed));
}

/// <summary>
/// One floor of a seed's dungeon, as a new level with that floor's settings, or null if there
/// is no such floor. Each starts where the one above ends, so those are laid out on the way.
/// </summary>
public {{class}} MakeFloor(int number, long seed) {
    if (number < 1 || number > (stack ?? this).FloorCount) return null;
    {{class}} level = (stack ?? this).LaidOut(1, seed, null);
    while (level.FloorNumber < number) level = level.LaidOutBelow();
    return level.Finished();
}

/// <summary>The floor under this one, or null under the last. Quicker than MakeFloor.</summary>
public {{class}} FloorBelow() {
    return stack == null || FloorNumber >= stack.FloorCount ? null : LaidOutBelow().Finished();
}

{{class}} LaidOutBelow() { return stack.LaidOut(FloorNumber + 1, stackSeed, laid.wayDown); }

{{class}} LaidOut(int number, long seed, Core.Point arrival) {
    InRange("FloorCount", FloorCount, 1, 100);
    {{class}} level = Ramped(number - 1, FloorCount - 1);
    Core.Settings below = Ramped(number % FloorCount, FloorCount - 1).CheckedSettings();
    level.FloorNumber = number;
    level.stack = this;
    level.stackSeed = seed;
    level.floorSettings = level.CheckedSettings();
    level.laid = Core.LayOutNumbered(
        level.floorSettings, below, number, FloorCount, seed, arrival);
    return level;
}

{{class}} Finished() {
    Core.Furnish(laid.draft, floorSettings);
    Show(laid.draft, floorSettings);
    return this;
}

// A copy with the settings of the floor that is so many steps down from the first to the last.
{{class}} Ramped(int step, int steps) {
    var level = ({{class}})MemberwiseClone();
    level.Pieces = Pieces.ToList();
    {{ramp}}
    return level;
}
