using UnityEngine;
using UnityEngine.Tilemaps;

// Drop this on an empty GameObject, and press Play.
public class {{class}}View : MonoBehaviour {
    // The scene keeps these settings. After getting new code from dunlab, Reset this component.
    public {{class}} settings = new {{class}}();
    // These may all stay empty. Tiles are then plain colours, and no player is moved.
    public TileBase floor = null, wall = null, obstacle = null;
    public Transform player = null;

    void Start() {
        {{make}}
        gameObject.AddComponent<Grid>();
        var layer = new GameObject("Level", typeof(Tilemap), typeof(TilemapRenderer));
        layer.transform.SetParent(transform, false);
        var tilemap = layer.GetComponent<Tilemap>();
        TileBase[] palette = {
            null,
            floor ? floor : Plain(new Color(0.82f, 0.71f, 0.55f)),
            wall ? wall : Plain(new Color(0.41f, 0.41f, 0.41f)),
            obstacle ? obstacle : Plain(new Color(0.63f, 0.32f, 0.18f)),
        };
        // Unity's y grows upward, and dunlab's downward.
        int top = level.MapHeight - 1;
        for (int y = 0; y < level.MapHeight; y++)
            for (int x = 0; x < level.MapWidth; x++)
                tilemap.SetTile(new Vector3Int(x, top - y, 0), palette[(int)level.TileAt(x, y)]);
        var start = new Vector3Int(level.Start.X, top - level.Start.Y, 0);
        if (player) player.position = tilemap.GetCellCenterWorld(start);
        else if (Camera.main) Frame(Camera.main, level.MapWidth, level.MapHeight);
    }

    static TileBase Plain(Color colour) {
        var tile = ScriptableObject.CreateInstance<Tile>();
        var whole = new Rect(0, 0, 4, 4);
        tile.sprite = Sprite.Create(Texture2D.whiteTexture, whole, new Vector2(0.5f, 0.5f), 4);
        tile.color = colour;
        return tile;
    }

    void Frame(Camera view, int width, int height) {
        view.orthographic = true;
        view.orthographicSize = Mathf.Max(height, width / view.aspect) / 2;
        view.transform.position = transform.position + new Vector3(width / 2f, height / 2f, -10);
    }
}
