// Every solid tile is an obstacle.
public sealed partial class DunlabMap
{
    void RaiseObstacles() { LayTiles(Tile.Obstacle); }
}
