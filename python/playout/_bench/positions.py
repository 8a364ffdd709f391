"""An opening, a middle and a late position of each game. They are part of the suite's version."""

from playout._model.game import State, load

# A row's name for the game: its spec, then the positions that follow its start.
_GAMES = {
    "tic_tac_toe": ("tic_tac_toe", "c2/a2/0", "a2 c1/a3 c2/0"),
    "tapatan": ("tapatan", "c2 c3/a2 c1/0", "b2 b3 c1/a3 b1 c2/0/4"),
    "pong_hau_ki": ("pong_hau_ki", "a3 c1/a1 c3/1/3", "b2 c3/a1 c1/0/100"),
    "einsperren": ("einsperren", "a3 c1 c2/a1 b2 c3/1/7", "a1 b2 c1/a2 c2 c3/0/100"),
    "connect_four": (
        "connect_four",
        "b.1 b.2 e.1 e.3 f.2/b.3 c.1 e.2 f.1 f.3/0",
        "a.1 a.2 a.4 a.6 b.1 e.2 e.4 f.1 g.1 g.3/a.3 a.5 b.2 c.1 c.2 d.1 e.1 e.3 f.2 g.2/0",
    ),
    "tic_tac_toe_3d": (
        "tic_tac_toe_3d",
        "b3.1 d2.1 e8.1 f4.1 h1.1 h4.1/c8.1 e3.1 e8.2 f5.1 g3.1 g8.1/0",
        "a4.1 a5.1 a5.2 c3.1 c4.1 c4.2 e1.1 e8.2 e8.3 f4.1 g5.1 h2.1"
        "/a6.1 a8.1 b1.1 b2.1 b5.1 e4.1 e8.1 f1.1 f1.2 f3.1 g1.1 g3.1/0/6",
    ),
    "czech": (
        "checkers",
        "W:Wa1,a3,c1,c3,d2,f2,g1,h2:Ba7,b8,c7,f4,g5,g7,h6,h8",
        "W:Wa3,Kc1,e3,g3,h2:Ba5,b6,e7,Kf8,h6",
    ),
    "english": (
        "checkers:variant=english",
        "B:W5,17,22,26,29,30,31,32:B1,2,3,6,12,13,16,28",
        "B:WK2,21,23,27,28:B4,5,12,16,K30",
    ),
    "cards": (
        "null_und_nichtig",
        "B5 G1 G2 G10 P2 P4/B0 B6 B7 R4 R10 Y3 Y6/G5 G9 P9 P10 R3 R7 Y7/B4 G8 P3 R0 Y2 Y8/3"
        "/finished=1/totals=16 34 4 29/opener=2/piles=G0 P5 R0 Y10;B10 R11;G4 P0 Y0;B3 G0 P7 R1 Y1"
        "/covered=B1 B11 G11 P0 P1 P8 P11 R6 Y4 Y11/trick=R5 B9",
        "G3 G6 P4 R8 Y0 Y0/B1 B4 B5 B7 G4 P0/B0 G5 P1 R0 R2 Y2 Y11/G1 G7 G9 R10 Y3 Y7 Y9/0"
        "/finished=3/totals=67 58 35 69/opener=1/piles=B0 G8 P0 R6 Y5;B3 G10 P3 R0;B2 G2 R5 Y1;P5 Y4"
        "/covered=B6 B8 B11 G0 G11 P2 R1 R3 Y8/trick=B10 R7",
    ),
}


def positions(name: str) -> list[State]:
    spec, *later = _GAMES[name]
    game = load(spec)
    return [game.new_state(seed=0), *(game.parse(text, seed=0) for text in later)]
