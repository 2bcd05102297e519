using UnityEngine;
using UnityEngine.Tilemaps;

public class PaintLevel : MonoBehaviour
{
    // The scene keeps these settings. After getting new code from dunlab, Reset this component.
    public DunlabMap level = new DunlabMap();
    public Tilemap tilemap;
    public TileBase floor, wall, obstacle;
    public Transform player;

    void Start()
    {
        level.Generate(); // or level.Generate(42), or level.Generate("goblin")
        TileBase[] palette = { null, floor, wall, obstacle };
        for (int y = 0; y < level.MapHeight; y++)
            for (int x = 0; x < level.MapWidth; x++)
                tilemap.SetTile(Place(x, y), palette[(int)level.TileAt(x, y)]);
        player.position = tilemap.GetCellCenterWorld(Place(level.Start.X, level.Start.Y));
    }

    // Unity's y grows upward, and dunlab's downward.
    Vector3Int Place(int x, int y) { return new Vector3Int(x, level.MapHeight - 1 - y, 0); }
}
