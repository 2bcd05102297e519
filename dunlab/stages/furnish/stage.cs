// dunlab: uses stages/furnish/ground
// dunlab: uses stages/furnish/by_tile
// dunlab: uses stages/furnish/by_role
// Furniture, in the part of the map that the start can reach.
public sealed partial class DunlabMap
{
    const int FurnitureStream = 3;

    void PlaceFurniture()
    {
        int exit = Cell(Exit.X, Exit.Y);
        furnitureSeed = Derive(FurnitureStream);
        fromStart = StepsFrom(startCell);
        route = WayBack(fromStart, exit);
        walkable = floor.ToArray();
        pieceRows = OurPieces.ToList();
        areaOf = null;
        lockAt = NewGrid(0);
        kinds = new Kind[cellCount];
        kinds[startCell] = Kind.Start;
        kinds[exit] = Kind.Exit;
        kinds[0] = Kind.None;
        if (!Furnish || exit == 0) return;
        if (FurnishingMode == FurnishingChoice.Areas) FurnishByRole();
        else FurnishByTile();
    }
}
