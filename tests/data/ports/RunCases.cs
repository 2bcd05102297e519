// Reads cases.txt (namespace, class, kind of seed, seed; tab-separated) and prints a line for each.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;

static class RunCases
{
    static void Main()
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        foreach (string line in File.ReadAllLines("cases.txt"))
        {
            string[] fields = line.Split(new[] { '\t' }, 4);
            object level = Activator.CreateInstance(Type.GetType(fields[0] + "." + fields[1]));
            if (fields[2] == "default")
            {
                try { Call(level, "Generate"); }
                catch (System.Reflection.TargetInvocationException error)
                {
                    Console.WriteLine("map refused: " + ((ArgumentException)error.InnerException).Message);
                    continue;
                }
            }
            else if (fields[2] == "floors")
            {
                level = PrintFloors(level, fields[3]);
            }
            else
            {
                Call(level, "Generate", "another map first");
                Call(level, "Generate", fields[2] == "number" ? (object)long.Parse(fields[3]) : fields[3]);
            }
            Console.WriteLine("map " + Describe(level));
        }
    }

    // Each floor on the way down from the first. Returns the last, made anew.
    static object PrintFloors(object stack, string seed)
    {
        Func<object, int, object> make = (maker, number) =>
            seed == "" ? Call(maker, "MakeFloor", number) : Call(maker, "MakeFloor", number, seed);
        object level = make(stack, 1), last = level;
        while (level != null)
        {
            object below = Call(level, "FloorBelow");
            Console.WriteLine("map " + Describe(level));
            last = level;
            level = below;
        }
        int count = (int)Call(last, "get_FloorNumber");
        return make(stack, 0) == null && make(stack, count + 1) == null ? make(last, count) : stack;
    }

    static string Describe(object level)
    {
        int width = (int)Call(level, "get_MapWidth"), height = (int)Call(level, "get_MapHeight");
        StringBuilder tiles = new StringBuilder(), layout = new StringBuilder();
        var areaMap = new List<object>();
        for (int y = 0; y < height; y++)
        {
            for (int x = 0; x < width; x++)
            {
                int surface = Convert.ToInt32(Call(level, "SurfaceAt", x, y));
                tiles.Append(surface > 0 ? surface + 3 : Convert.ToInt32(Call(level, "TileAt", x, y)));
                layout.Append(Convert.ToInt32(Call(level, "InLayout", x, y)));
                areaMap.Add(Call(level, "AreaAt", x, y));
            }
        }
        var ends = Fields<int>(Call(level, "get_Start")).Concat(Fields<int>(Call(level, "get_Exit")));
        var bits = Fields<double>(level).Select(BitConverter.DoubleToInt64Bits);
        var contents = Rows(Call(level, "get_Entities"), "Kind X Y Lock Facing Look Blocks")
            .Concat(Rows(Call(level, "get_Areas"), "Id Kind Role Depth Size Centre Neighbours Locks Tags"))
            .Concat(new[] { string.Join(",", areaMap), "bits" });
        return string.Join(
            " ", width, height, string.Join(" ", ends), tiles, layout, string.Join(" ", contents), string.Join(" ", bits));
    }

    static IEnumerable<string> Rows(object items, string members)
    {
        foreach (object item in (IEnumerable)items)
            yield return string.Join(":", members.Split(' ').Select(name => Text(item, name)));
    }

    static string Text(object owner, string member)
    {
        var field = owner.GetType().GetField(member);
        object value = field == null ? Call(owner, "get_" + member) : field.GetValue(owner);
        if (value is bool) return (bool)value ? "1" : "0";
        if (value is List<string>) return string.Join(",", (List<string>)value);
        if (value is List<int>) return string.Join(",", (List<int>)value);
        return value is int || value is string ? value.ToString() : string.Join(":", Fields<int>(value));
    }

    static T[] Fields<T>(object owner)
    {
        return owner.GetType().GetFields().Select(field => field.GetValue(owner)).OfType<T>().ToArray();
    }

    static object Call(object owner, string method, params object[] arguments)
    {
        return owner.GetType().GetMethod(method, Type.GetTypeArray(arguments)).Invoke(owner, arguments);
    }
}
