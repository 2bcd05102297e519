using System;
using System.Collections.Generic;
using System.Linq;

[Serializable] // Unity's Inspector then shows the settings.
public sealed partial class {{class}} {
    public enum Tile { Void, Floor, Wall, Obstacle }
    public enum Surface { None, Shallows, Water, Lava, Chasm, Grass, Bridge }
    public enum Faces { South, Wall, Out, AnyWay }

    public struct Point {
        public int X, Y;
    }

    public struct Entity {
        public string Kind; // as dunlab spells it, such as "secret_door", or your own piece's name
        public int X, Y;
        public int Lock; // A locked door and its key share a number, from 1. Otherwise it is 0.
        public string Facing; // "south", "west", "north" or "east"
        public int Look; // which of its kind's pictures, from 0
        public bool Blocks;
    }

    /// <summary>A room or a corridor.</summary>
    public sealed class Area {
        public int Id; // its place in Areas
        public string Kind; // "room" or "corridor"
        public string Role; // "start", "exit", "main_path", "side_branch" or "dead_end"
        public List<int> Neighbours; // the ids of the areas that it touches
        public int Depth; // the fewest borders between it and the start's area, or -1
        public List<int> Locks; // those that every walk to it from the start must pass
        public int Size; // in tiles
        public Point Centre; // its tile that is nearest to its middle
        public List<string> Tags; // its name in a plan, its vault's name and its decor's theme
    }

    [Serializable]
    public sealed class OwnPiece {
        public string Name = "", Where = "anywhere";
        // At -1 a count is not given. A Least alone is then also the Most.
        public int Least = -1, Most = -1;
        public int Weight = 0, Cost = 1; // With a weight, it is bought from the budget.
        public string Group = "1", CountsAs = "auto";
        public int Spacing = 0;
        // The depths count only while this is on. Unity's Inspector adds a piece with it off,
        // and with a MaxDepth of 0, which would keep the piece in the start's room.
        public bool LimitDepth = true;
        public int MinDepth = 0, MaxDepth = -1;
        public bool Blocks = false;
        public Faces Faces = Faces.South;
        public string Letter = "", Floors = "";
    }

    {{settings}}

    // These are of the last map that Generate made. A missing start or exit is (-1, -1).
    public int MapWidth { get; private set; }
    public int MapHeight { get; private set; }
    public Point Start { get; private set; }
    public Point Exit { get; private set; }
    public List<Entity> Entities { get; private set; } // all that stands on the floor, in row order

    // These characters are trimmed from a word seed.
    const string Blanks =
        "\t\n\v\f\r\u001c\u001d\u001e\u001f \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004"
        + "\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

    [NonSerialized] Core.Draft draft;
    [NonSerialized] List<Area> areas;

    /// <summary>Make the map for the seed that was chosen in dunlab.</summary>
    public void Generate() { Generate(DefaultSeed); }

    /// <summary>Make the map for text as typed into dunlab's seed box.</summary>
    public void Generate(string seed) { Generate(SeedNumber(seed)); }

    /// <summary>Make the map for a number seed.</summary>
    /// <exception cref="ArgumentException">A setting is out of range.</exception>
    public void Generate(long seed) {
        Core.Settings settings = CheckedSettings();
        Show(Core.MakeLevel(settings, seed), settings);
    }

    /// <summary>x grows to the right and y downward. Outside the map all is Void.</summary>
    public Tile TileAt(int x, int y) {
        return draft == null ? Tile.Void : (Tile)Core.ReadTile(draft, x, y);
    }

    /// <summary>What lies on a floor tile. Water, Lava and Chasm cannot be walked on.</summary>
    public Surface SurfaceAt(int x, int y) {
        return draft == null ? Surface.None : (Surface)Core.ReadSurface(draft, x, y);
    }

    /// <summary>Whether the generator carved this tile, before any repair.</summary>
    public bool InLayout(int x, int y) { return draft != null && Core.ReadLayout(draft, x, y); }

    /// <summary>The id of a tile's area, or -1 off the floor.</summary>
    public int AreaAt(int x, int y) { return draft == null ? -1 : (int)Core.ReadArea(draft, x, y); }

    /// <summary>The last map's rooms and corridors, in the order of their first tiles.</summary>
    public List<Area> Areas {
        get {
            if (draft == null) return new List<Area>();
            return areas = areas ?? Core.ListAreas(draft).Select((row, id) => new Area {
                Id = id, Kind = row.kind, Role = row.role, Depth = (int)row.depth,
                Neighbours = row.neighbours.ConvertAll(each => (int)each),
                Locks = row.locks.ConvertAll(each => (int)each),
                Size = (int)row.size, Centre = PointAt(row.centre), Tags = row.tags,
            }).ToList();
        }
    }

    /// <summary>The number for a word. Text that spells a whole number is that number.</summary>
    public static long SeedNumber(string seed) {
        string word = seed.Trim(Blanks.ToCharArray());
        int signs = word.Length > 1 && (word[0] == '+' || word[0] == '-') ? 1 : 0;
        long number = 0;
        for (int index = signs; index < word.Length; index++) {
            int digit = word[index] - '0';
            if (digit < 0 || digit > 9) return Core.WordNumber(word);
            number = unchecked(number * 10 + (word[0] == '-' ? -digit : digit));
        }
        return number;
    }
    {{floors}}

    void Show(Core.Draft made, Core.Settings settings) {
        draft = made;
        areas = null;
        MapWidth = (int)made.width;
        MapHeight = (int)made.height;
        Start = PointAt(Core.PointOf(made, made.start));
        Exit = PointAt(Core.PointOf(made, made.exit));
        Entities = Core.ListEntities(made, settings).ConvertAll(row => new Entity {
            Kind = row.kind, X = (int)row.x, Y = (int)row.y, Lock = (int)row.lock_,
            Facing = row.facing, Look = (int)row.look, Blocks = row.blocks,
        });
    }

    static Point PointAt(Core.Point point) {
        return new Point { X = (int)point.x, Y = (int)point.y };
    }

    Core.Settings CheckedSettings() {
        var settings = new Core.Settings();
        {{checks}}
        settings.pieces = Pieces.Select(piece => Core.CompletedPiece(new Core.OwnRule(
            piece.Name ?? "", piece.Where ?? "",
            piece.Least == -1 ? Core.NOT_GIVEN : piece.Least,
            piece.Most == -1 ? Core.NOT_GIVEN : piece.Most,
            piece.Spacing,
            piece.LimitDepth ? piece.MinDepth : 0, piece.LimitDepth ? piece.MaxDepth : -1,
            piece.Blocks, (int)piece.Faces, piece.Letter ?? "", piece.Floors ?? "",
            piece.Weight, piece.Cost, piece.Group ?? "", piece.CountsAs ?? ""))).ToArray();
        Refuse(Core.FaultIn(settings));
        return settings;
    }

    static double InRange(string setting, double value, double low, double high) {
        if (!(value >= low && value <= high))
            Refuse(string.Format(
                "{0} must be from {1} to {2}, not {3}.", setting, low, high, value));
        return value;
    }

    static string Choice(string setting, int value, string[] choices) {
        return choices[(int)InRange(setting, value, 0, choices.Length - 1)];
    }

    static void Refuse(string fault) {
        if (fault != "") throw new ArgumentException("dunlab: " + fault);
    }

    static class Core {
        {{core}}
    }
}
