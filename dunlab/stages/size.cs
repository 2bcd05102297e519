// The map's size, fixed or drawn from the seed.
public sealed partial class DunlabMap
{
    const int SizeStream = 1;

    void PickSize()
    {
        OpenStream(SizeStream);
        MapWidth = RandomSize ? DrawSide(Math.Min(MinWidth, Width), Width) : Width;
        MapHeight = RandomSize ? DrawSide(Math.Min(MinHeight, Height), Height) : Height;
        stride = MapWidth + 2;
        cellCount = stride * (MapHeight + 2);
        sides = new[] { stride, -1, -stride, 1 };
        ring = new[] { -stride, 1 - stride, 1, stride + 1, stride, stride - 1, -1, -stride - 1 };
    }

    int DrawSide(int least, int most) { return least + DrawBelow(most - least + 1); }
}
