// The few Unity types that the example uses, and a Main that starts it as Unity would.
using System;
using System.Reflection;
using UnityEngine;
using UnityEngine.Tilemaps;

namespace UnityEngine
{
    public class MonoBehaviour { }

    public class Transform { public Vector3 position; }

    public struct Vector3 { public float x, y; }

    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase { public string name; }

    public class Tile : TileBase { } // It must not clash with the port's own Tile.

    public class Tilemap
    {
        public void SetTile(Vector3Int position, TileBase tile)
        {
            if (tile != null) Console.WriteLine("tile {0} {1} {2}", position.x, position.y, tile.name);
        }

        public Vector3 GetCellCenterWorld(Vector3Int position)
        {
            return new Vector3 { x = position.x, y = position.y };
        }
    }
}

static class RunExample
{
    static void Main()
    {
        var script = new PaintLevel
        {
            tilemap = new Tilemap(),
            player = new Transform(),
            floor = new Tile { name = "0" },
            wall = new Tile { name = "1" },
            obstacle = new Tile { name = "2" },
        };
        typeof(PaintLevel).GetMethod("Start", BindingFlags.NonPublic | BindingFlags.Instance).Invoke(script, null);
        Console.WriteLine("player {0} {1}", script.player.position.x, script.player.position.y);
    }
}
