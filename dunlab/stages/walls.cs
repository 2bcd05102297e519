// Walls round the floor.
public sealed partial class DunlabMap
{
    void RaiseWalls()
    {
        LayTiles(Tile.Void);
        for (int cell = 0; cell < cellCount; cell++)
        {
            if (!floor[cell]) continue;
            foreach (int step in WallCorners ? ring : sides)
                if (!floor[cell + step]) tiles[cell + step] = Tile.Wall;
        }
    }
}
