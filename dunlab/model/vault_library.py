"""Our own vaults, to use as they are or to start from.

Their sides are odd and their doorways are an odd number of tiles from a corner, which puts them in
step with the passages of rooms and mazes.
"""

from dunlab.model.vaults import Vault, read_vaults, write_vaults

LIBRARY: tuple[Vault, ...] = read_vaults(
    """
    [Shrine] dead end
    ?#####?
    ##g$g##
    #!...!#
    #.....#
    #w...w#
    ##...##
    ?##+##?

    [Cell block]
    ###########
    #H.#&.&#.u#
    #..#...#m.#
    ##+##+###+#
    +...!.....+
    #+###+##+##
    #.m#...#..#
    #&.#.$.#.H#
    ###########

    [Treasury] locked
    #######
    #$.$.$#
    #.....#
    #!.m.!#
    #.....#
    #g.^.g#
    ###+###

    [Throne room] exit, dead end
    ??#######??
    ###g.>.g###
    #$.......$#
    #..#.m.#..#
    #!.......!#
    #..#...#..#
    #.m.....m.#
    #..#...#..#
    #!.......!#
    ####...####
    ???##+##???

    [Fountain court]
    ??###.###??
    ?##!...!##?
    ##.......##
    #g..w.w..g#
    #....g....#
    ....w.w....
    #.........#
    ##!.....!##
    ?####.####?

    [Guard post]
    ###+###
    #x...u#
    #..m.u#
    #!...!#
    #..m..#
    #x...$#
    ###+###

    [Gauntlet] dead end
    ?????????####
    ##########.$#
    +.^...^..#.!#
    #...^...m+..#
    #.^...^..#.!#
    ##########.$#
    ?????????####

    [False tomb]
    #########
    #$..m..$#
    #.......#
    #####:###
    #g!...!g#
    #.......#
    #...x...#
    #&.....&#
    ###+#####

    [Storeroom]
    #########
    #u.u!x.x#
    #.......#
    +...x...+
    #.......#
    #x.x!u.$#
    #########

    [Nest]
    ???#####???
    ?###.$.###?
    ##..m...w##
    #w...%....#
    ...#...m...
    ##..m..#.##
    ?##.....##?
    ??###.###??

    [Jailer's key]
    ###########
    #.a.#.$.$.#
    #m.m#!...!#
    #...#.....#
    #.#####A###
    #...!.....#
    #u.......x#
    #####+#####
    """
)


def ours(*names: str) -> str:
    """These vaults, as the `vaults` setting takes them."""
    by_name = {vault.name: vault for vault in LIBRARY}
    return write_vaults(by_name[name] for name in names)
