"""The drawings of the sample files. Letters stand for indices in the Yoda Stories palette."""

INKS = {
    ".": 0, "k": 0x1E, "w": 0x10, "s": 0x14, "S": 0x18, "g": 0x21, "G": 0x25, "d": 0x2A,
    "b": 0x31, "B": 0x3B, "a": 0x41, "A": 0x43, "r": 0xA2, "R": 0xA8, "y": 0xB0, "o": 0xB4,
    "u": 0xE9, "U": 0xE5, "c": 0x70, "p": 0x55, "v": 0xD1, "e": 0x22,
}

DRAWINGS = {
    "grass": """
        eeeeeeee eeGeeeee eeeeeege eeeeeeee egeeeeee eeeeeGee eeeeeeee eeeeeeee""",
    "sand": """
        aaaaaaaa aAaaaaaa aaaaaAaa aaaaaaaa aaaaaaaa aaAaaaaa aaaaaaaA aaaaaaaa""",
    "water": """
        UUUUUUUU UuuUUUUU uUUuUUUU UUUUUUUU UUUUUUUU UUUUUccU UUUUuUUu UUUUUUUU""",
    "boards": """
        bbbbbBbb bbbbbBbb bbbbbBbb BBBBBBBB bBbbbbbb bBbbbbbb bBbbbbbb BBBBBBBB""",
    "wall": """
        sssSssss sssSssss sssSssss SSSSSSSS sssssssS sssssssS sssssssS SSSSSSSS""",
    "door": """
        sSSSSSSs SBbbbbBS SbbBbbbS SbbBbbbS SbbBbybS SbbBbbbS SbbBbbbS SbbBbbbS""",
    "roof": """
        rrrRrrrR rrrRrrrR rrRRrrRR RRRRRRRR rRrrrRrr rRrrrRrr RRrrRRrr RRRRRRRR""",
    "tree": """
        ......dddd...... ....ddGGGGdd.... ...dGGggggGGd... ..dGggggggggGd..
        ..dGggrgggggGd.. .dGggggggrggGGd. .dGgggggggggGGd. .dGGgrgggggGGGd.
        ..dGGggggGGGGd.. ...ddGGGGGGdd... .....ddBBdd..... .......bB.......
        .......bB....... .......bB....... ......bbBB...... ....dddddddd....""",
    "flowers": """
        ........ .w...... wyw..v.. .w..vyv. .d...v.. .d...d.. .....d.. ........""",
    "key": """
        ........ .yyy.... y...y... y...yyyy y...o.oy .ooo..o. ........ ........""",
    "wand": """
        .....y.. ....ywy. .....y.. ....b... ...b.... ..b..... .B...... B.......""",
    "spark": """
        ........ ...y.... ...w.... .ywwwy.. ...w.... ...y.... ........ ........""",
    "shell": """
        ........ ..wwww.. .wvwvww. wwvwvwvw wwvwvwvw .wwvvvw. ..wwww.. ...vv...""",
    "lantern": """
        ...kk... ..k..k.. ..kkkk.. ..kyyk.. ..kywk.. ..koyk.. ..kkkk.. ........""",
    "gem": """
        ........ ..cccc.. .cwccuc. cccccuuc .cuuuuc. ..cuuc.. ...cc... ........""",
    "oar": """
        .......b ......b. .....b.. ....b... .bbb.... bbbB.... bbB..... .B......""",
    "axe": """
        ...ssb.. ..wssbS. ..wssbS. ...s.b.. .....b.. .....b.. .....b.. .....B..""",
    "map": """
        ........ aaaaaaa. aGGaara. aGaaraa. aaaraaa. arraaua. aaaaaaa. ........""",
    "robot": """
        .......rr....... .......kk....... ....kkkkkkkk.... ...kswwwwwwsk...
        ...kwUkwwUkwk... ...kwUUwwUUwk... ...kswwwwwwsk... ....kkkkkkkk....
        ..kkkooooookkk.. .kskoyyyyyyoksk. .kskoyyrryyoksk. .kkkooooooookkk.
        ....kkkkkkkk.... ....kSk..kSk.... ....kSk..kSk.... ...kkkk..kkkk...""",
    "crab": """
        ................ ................ ................ .rr..........rr.
        r..r..k..k..r..r rrrr..w..w..rrrr .rr...r..r...rr. ..r.rrrrrrrr.r..
        ...rrrrrrrrrr... ..rrrrkrrkrrrr.. ..RrrrrkkrrrrR.. ...RRrrrrrrRR...
        ..R..RRRRRR..R.. .R..R......R..R. ................ ................""",
}

LETTERS = {
    "R": "##. #.# ##. #.# #.#", "E": "### #.. ##. #.. ###", "T": "### .#. .#. .#. .#.",
    "O": ".#. #.# #.# #.# .#.", "A": ".#. #.# ### #.# #.#", "C": ".## #.. #.. #.. .##",
}

ISLAND = """
    ~~~~~~~~~ ~~.....~~ ~.,T^^^.~ ~.,,#D#.~ ~.*,,.,T~ ~.T,,.*.~ ~~.....~~ ~~~~~=~~~ ~~~~~=~~~"""
HOUSE = """
    ######### #=======# #=======# #==k====# #=======# #=====w=# #=======# #=======# #####D###"""
ORCHARD = """
    TTTT,TTTT T,,,.,,,T T,T,.,T,T T*,,.,,*T ,........ T,,,.,~~T T,T,.,~~T T,*,.,,,T TTTT.TTTT"""

# Each letter is a sector; sample_world.py says what is in it.
WORLD = """
    .......... .......... .......oj. ..ko...Gu. ..oooo....
    ..oaToBot. ...omo.... ...Jor.... .......... .........."""

# Each letter of a map as its floor, object and roof.
LEGEND = {
    "~": ("water", "", ""), ".": ("sand", "", ""), ",": ("grass", "", ""),
    "=": ("boards", "", ""), "#": ("boards", "wall", ""), "D": ("boards", "door", ""),
    "^": ("grass", "", "roof"), "T": ("grass", "tree", ""), "*": ("grass", "flowers", ""),
    "k": ("boards", "key", ""), "w": ("boards", "wand", ""),
}
