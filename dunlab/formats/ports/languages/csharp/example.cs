using UnityEngine;
using UnityEngine.Tilemaps;

// Drop this on an empty GameObject, and press Play.
public class {{class}}View : MonoBehaviour {
    // The scene keeps these settings. After getting new code from dunlab, Reset this component.
    public {{class}} settings = new {{class}}();
    // These may all stay empty. Tiles are then plain colours, and no player is moved.
    public TileBase floor = null, wall = null, obstacle = null;
    public TileBase shallows = null, water = null, lava = null;
    public TileBase chasm = null, grass = null, bridge = null;
    public Transform player = null;

    void Start() {
        {{make}}
        gameObject.AddComponent<Grid>();
        var layer = new GameObject("Level", typeof(Tilemap), typeof(TilemapRenderer));
        layer.transform.SetParent(transform, false);
        var tilemap = layer.GetComponent<Tilemap>();
        TileBase[] palette = {
            null, Or(floor, 0.82f, 0.71f, 0.55f), Or(wall, 0.41f, 0.41f, 0.41f),
            Or(obstacle, 0.63f, 0.32f, 0.18f), Or(shallows, 0.53f, 0.81f, 0.92f),
            Or(water, 0.27f, 0.51f, 0.71f), Or(lava, 1, 0.27f, 0), Or(chasm, 0, 0, 0),
            Or(grass, 0.42f, 0.56f, 0.14f), Or(bridge, 0.8f, 0.52f, 0.25f),
        };
        // Unity's y grows upward, and dunlab's downward.
        int top = level.MapHeight - 1;
        for (int y = 0; y < level.MapHeight; y++)
            for (int x = 0; x < level.MapWidth; x++) {
                int surface = (int)level.SurfaceAt(x, y);
                TileBase tile = palette[surface > 0 ? 3 + surface : (int)level.TileAt(x, y)];
                tilemap.SetTile(new Vector3Int(x, top - y, 0), tile);
            }
        var start = new Vector3Int(level.Start.X, top - level.Start.Y, 0);
        if (player) player.position = tilemap.GetCellCenterWorld(start);
        else if (Camera.main) Frame(Camera.main, level.MapWidth, level.MapHeight);
    }

    static TileBase Or(TileBase given, float red, float green, float blue) {
        if (given) return given;
        var tile = ScriptableObject.CreateInstance<Tile>();
        var whole = new Rect(0, 0, 4, 4);
        tile.sprite = Sprite.Create(Texture2D.whiteTexture, whole, new Vector2(0.5f, 0.5f), 4);
        tile.color = new Color(red, green, blue);
        return tile;
    }

    void Frame(Camera view, int width, int height) {
        view.orthographic = true;
        view.orthographicSize = Mathf.Max(height, width / view.aspect) / 2;
        view.transform.position = transform.position + new Vector3(width / 2f, height / 2f, -10);
    }
}
