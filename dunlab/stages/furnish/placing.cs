// Where each kind of piece goes when furnishing by role.
public sealed partial class DunlabMap
{
    // Rules for one kind that follow each other fill one allowance, so the first is preferred.
    sealed class Rule
    {
        public Kind Kind;
        public Tag Needs, Avoids; // all of these tags, and none of those
        public int Most = NoLimit; // The allowance in one area is this...
        public int PerTen; // ...and this many for every ten tiles that the area is across.
        public Tag Marks; // for all cells within Reach steps of each piece
        public int Reach;
        public int Theme; // only in areas with this theme
    }

    // dunlab: rules

    int[] themes; // by area

    // Serve the areas in turn, up to a total, and return how many pieces were placed. Quotas are by
    // area, and are counted down.
    int PlacePieces(Rule[] rules, List<Area> inTurn, int total = NoLimit, int[] quotas = null)
    {
        int placed = 0;
        foreach (Area area in inTurn)
        {
            int most = Math.Min(total - placed, quotas == null ? NoLimit : quotas[area.Id]);
            int count = most > 0 ? FurnishArea(rules, area, most) : 0;
            if (quotas != null) quotas[area.Id] -= count;
            placed += count;
        }
        return placed;
    }

    int FurnishArea(Rule[] rules, Area area, int most)
    {
        int across = (int)Math.Sqrt(area.Size), placed = 0, hadOfKind = 0;
        Kind kind = Kind.None;
        foreach (Rule rule in rules)
        {
            if (rule.Theme != 0 && rule.Theme != themes[area.Id]) continue;
            if (rule.Kind != kind) hadOfKind = 0;
            kind = rule.Kind;
            int wanted = Math.Min(rule.Most + rule.PerTen * across / 10 - hadOfKind, most - placed);
            int count = wanted > 0 ? FollowRule(rule, area.Cells, wanted) : 0;
            hadOfKind += count;
            placed += count;
        }
        return placed;
    }

    // Try the cells that suit a rule, in a rolled order, and return how many took a piece.
    int FollowRule(Rule rule, List<int> cells, int wanted)
    {
        Tag asked = rule.Needs | rule.Avoids;
        List<int> suited = cells.FindAll(candidate => (tags[candidate] & asked) == rule.Needs);
        int reach = rule.Kind == Kind.Torch ? TorchSpacing - 1 : rule.Reach, placed = 0;
        for (int count = suited.Count; count > 0 && placed < wanted; count--)
        {
            int pick = (int)(RollFor(rule.Kind, suited[0] + count) * count >> 32);
            int cell = suited[pick];
            suited[pick] = suited[count - 1];
            if (kinds[cell] != Kind.None || HasTag(cell, rule.Avoids)) continue;
            if (PieceOf(rule.Kind).Blocks && !TryToBlock(cell)) continue;
            kinds[cell] = rule.Kind;
            placed++;
            if (rule.Marks != 0) TagCells(Within(floor, cell, reach), rule.Marks);
        }
        return placed;
    }
}
