// The few Unity types that the examples use, and a Main that starts each as Unity would in an empty
// scene, with no field filled in.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace UnityEngine
{
    public class Object { public static implicit operator bool(Object found) { return found != null; } }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform { get { return gameObject.transform; } }
    }

    public class GameObject : Object
    {
        public readonly Transform transform = new Transform();
        readonly List<Component> components = new List<Component>();

        public GameObject(string name, params Type[] types)
        {
            transform.gameObject = this;
            foreach (Type type in types) AddComponent(type);
        }

        public Component AddComponent(Type type)
        {
            var added = (Component)Activator.CreateInstance(type);
            added.gameObject = this;
            components.Add(added);
            return added;
        }

        public T AddComponent<T>() where T : Component { return (T)AddComponent(typeof(T)); }

        public T GetComponent<T>() { return components.OfType<T>().FirstOrDefault(); }
    }

    public class Transform : Component
    {
        public Vector3 position;
        public Transform parent;
        public void SetParent(Transform above, bool keepsPlace) { parent = above; }
    }

    public class MonoBehaviour : Component { }

    public class Grid : Component { }

    public class Camera : Component
    {
        public static readonly Camera main = new GameObject("Main Camera").AddComponent<Camera>();
        public bool orthographic;
        public float orthographicSize = 5, aspect = 16f / 9;
    }

    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : new() { return new T(); } }

    public class Texture2D { public static readonly Texture2D whiteTexture = new Texture2D(); }

    public class Sprite
    {
        public static Sprite Create(Texture2D texture, Rect part, Vector2 pivot, float pixelsPerUnit) { return new Sprite(); }
    }

    public static class Mathf { public static float Max(float one, float other) { return Math.Max(one, other); } }

    public struct Rect { public Rect(float x, float y, float width, float height) { } }

    public struct Vector2 { public Vector2(float x, float y) { } }

    public struct Color
    {
        public float r;
        public Color(float r, float g, float b) { this.r = r; }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) { return new Vector3(a.x + b.x, a.y + b.y, a.z + b.z); }
    }

    public struct Vector3Int
    {
        public int x, y, z;
        public Vector3Int(int x, int y, int z) { this.x = x; this.y = y; this.z = z; }
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase : ScriptableObject { }

    public class Tile : TileBase // It must not clash with the port's own Tile.
    {
        public Sprite sprite;
        public Color color;
    }

    public class TilemapRenderer : Component { }

    public class Tilemap : Component
    {
        // Unity draws a tile only if it has a sprite, under a Grid and beside a renderer.
        public void SetTile(Vector3Int position, TileBase tile)
        {
            bool isShown = tile && ((Tile)tile).sprite != null && gameObject.GetComponent<TilemapRenderer>()
                && transform.parent.gameObject.GetComponent<Grid>();
            if (isShown) Console.WriteLine("tile {0} {1} {2}", position.x, position.y, ((Tile)tile).color.r);
        }

        public Vector3 GetCellCenterWorld(Vector3Int position) { return new Vector3(position.x, position.y, 0); }
    }
}

static class RunExamples
{
    static void Main()
    {
        var types = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)));
        foreach (Type type in types.OrderBy(type => type.Name))
        {
            Component view = new GameObject("Empty").AddComponent(type);
            type.GetMethod("Start", BindingFlags.NonPublic | BindingFlags.Instance).Invoke(view, null);
            Camera camera = Camera.main;
            float reach = camera.orthographic ? camera.orthographicSize : 0;
            Vector3 middle = camera.transform.position;
            Console.WriteLine("camera {0} {1} {2} {3}", middle.x, middle.y, reach * camera.aspect, reach);
        }
    }
}
