"""The page of `playout serve`, in Chromium."""

import random

import pytest

import playout
from support import HOSTILE, needs_browser

pytestmark = needs_browser

PERSON = ""
MY_TURN_OR_THE_END = "#table[data-may-move=true], #why"


def start(page, game, *seats, position="", **options):
    page.check(f"input[value={game}]")
    page.wait_for_selector(f"#options[data-game={game}]", state="attached")
    page.click("summary:text('Options')")
    for name, value in options.items():
        field = page.locator(f"#option-{name}")
        with page.expect_response("**/catalogue*"):
            if isinstance(value, str):
                field.select_option(value)
            else:
                field.fill(str(value))
                field.blur()
    page.fill("#position", position)
    for number, seat in enumerate(seats):
        page.select_option(f"#seat-{number}", seat)
    page.click("#start")
    page.wait_for_selector("#table:not([hidden])")


def kept(server):
    (record,) = playout.read_games(max(server.folder.glob("*.jsonl"), key=lambda path: path.stat().st_mtime_ns))
    return record


def plies(page):
    return int(page.get_attribute("#table", "data-plies"))


def click(page, selector):
    """With the mouse, but without waiting two frames to see that the element stands still."""
    page.click(selector, force=True)


def moved(page, *selectors):
    before = plies(page)
    for selector in selectors:
        click(page, selector)
    page.wait_for_selector(f"#table:not([data-plies='{before}'])")


def spot(*place):
    return f"[data-spot='{','.join(map(str, place))}']"


def play_by_clicks(page, state, path):
    if state.game.hides_information:
        return moved(page, f"#hand [data-card={path.move}] >> nth=0")
    if not path.places:
        return moved(page, f"#prompts button:text-is('{path.move.capitalize()}')")
    from_above = state.game.options.get("gravity") and state.game.options["depth"] > 1
    return moved(page, *(spot(*place[:2], 0) if from_above else spot(*place) for place in path.places))


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("tic_tac_toe_3d", {"cubes": 4, "draw_after": 6}),
        ("checkers", {}),
        ("tic_tac_toe", {}),
        ("tapatan", {}),
        ("pong_hau_ki", {"draw_after": 20}),
        ("einsperren", {"draw_after": 20}),
        ("null_und_nichtig", {"players": 3, "deals": 2}),
        ("connect_four", {}),
        ("qubic", {}),
    ],
)
def test_a_game_is_played_to_its_end_by_clicking(page, server, game, options):
    start(page, game, PERSON, "engine:level=4", **options)
    rng, mine = random.Random(1), []
    while page.wait_for_selector(MY_TURN_OR_THE_END).get_attribute("id") == "table":
        state = kept(server).end()
        path = rng.choice(state.legal_paths())
        mine.append(path.move)
        play_by_clicks(page, state, path)
    record = kept(server)
    assert record.game == playout.load(game, **options)
    assert [move.move for move in record.end().moves() if move.player == 0] == mine
    assert page.inner_text("#status") == record.verdict != "No result."
    assert bool(page.locator(".winning").count()) == (record.reason == "row")
    if game == "tic_tac_toe_3d":
        assert sum("-" in move for move in mine) == 3
    if game == "null_und_nichtig":
        assert page.locator("#sheet tr").last.inner_text().split() == ["Total", *map(str, record.scores)]
        assert page.locator("#gone s").count() == 39
        assert page.locator(".earlier .card").count() == 3
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_double_capture_shows_its_path_and_takes_two_clicks_or_three(page, server):
    start(page, "checkers", PERSON, PERSON, position="W:Wa1,c3,g1:Bd4,f6,b8,h8")
    assert page.locator(".movable").count() == 1
    for clicks in [(2, 2), (4, 4), (6, 6)], [(2, 2), (6, 6)]:
        click(page, spot(*clicks[0]))
        assert page.locator(".possible .cross").count() == 2
        moved(page, *(spot(*place) for place in clicks[1:]))
        assert kept(server).moves == ("c3xe5xg7",)
        moved(page, "#undo")


def test_a_missed_capture_is_shown_and_huffed(page, server):
    start(page, "checkers", PERSON, PERSON, position="W:Wa1,c3,g3,h2:Bd4,b8,h8", huffing="true")
    moved(page, spot(6, 2), spot(7, 3))
    assert "c3xe5" in page.inner_text("#missed")
    assert page.locator("#prompts button").all_inner_texts() == ["Huff c3", "Correct", "Accept"]
    moved(page, spot(2, 2))
    assert kept(server).moves == ("g3-h4", "huff c3")


def test_the_cube_board_turns_previews_marks_threats_and_shows_one_level(page, server):
    start(page, "score_four", PERSON, PERSON, position="a1.1 b1.1 c1.1/a1.2 b1.2/1")
    assert page.locator(".solid .threat").count() == page.locator(".plans .threat").count() == 1
    corner = page.locator(".solid .tile[data-cell='3,3,0']")
    before, box = corner.get_attribute("points"), corner.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 90, box["y"] + 40, steps=3)
    page.mouse.up()
    assert (corner.get_attribute("points") != before, plies(page)) == (True, 0)

    page.hover(spot(0, 0, 0))
    assert page.locator(".solid .ghost").count() == 1
    assert page.locator(".plans .overlay .storeys").text_content() == "3"
    page.click("#level-1")
    assert (page.locator(".solid .faded").count(), page.locator(".plans .cube").count()) == (3, 2)
    page.click("#level-all")
    page.click(".solid .tile[data-cell='3,2,0']", button="right")
    moved(page, ".solid .tile[data-cell='3,3,0']")
    assert kept(server).moves == ("d4",)


def test_the_keyboard_plays_and_undoes(page, server):
    start(page, "tapatan", PERSON, PERSON, position="a1 b1 b3/a3 c3 c1/0")
    page.focus(spot(0, 0))
    for key in "Enter", "Escape", "ArrowRight", "Enter", "ArrowUp", "Enter":
        page.keyboard.press(key)
    page.wait_for_selector("#table[data-plies='1']")
    assert page.evaluate("document.activeElement.ariaLabel") == "b2, Player 0 (X)"
    page.fill("#typed", "c1 - c2")
    page.keyboard.press("Enter")
    page.wait_for_selector("#table[data-plies='2']")
    assert kept(server).moves == ("b1-b2", "c1-c2")
    page.focus(spot(0, 0))
    page.keyboard.press("u")
    page.wait_for_selector("#table[data-plies='1']")


def test_people_who_share_a_screen_uncover_their_cards_in_turn(page, server):
    start(page, "null_und_nichtig", PERSON, PERSON, "engine:level=1", players=3)
    for player in 0, 1:
        assert (page.locator("#hand").count(), page.is_editable("#typed")) == (0, False)
        page.click(f"#uncover-{player}")
        page.wait_for_selector("#hand")
        shown = [card.get_attribute("data-card") for card in page.locator("#hand .card").all()]
        assert tuple(shown) == kept(server).end().view(player).hand
        for _ in range(3):
            moved(page, "#hand .card >> nth=0")
    page.wait_for_selector("#uncover-0")
    assert page.locator("#hand").count() == 0


def test_a_hint_a_review_and_another_try(page, server):
    start(page, "tic_tac_toe", PERSON, PERSON)
    for place in (1, 1), (1, 0):
        moved(page, spot(*place))
    page.click("#hint")
    page.wait_for_selector("#note:has-text('wins in 3')")
    assert page.locator(".frame.advised").count() == 1
    for place in (0, 0), (2, 2), (0, 2), (0, 1), (2, 0):
        moved(page, spot(*place))
    page.click("#why")
    page.click("#mistakes button:has-text('2. b1??')")
    page.wait_for_selector("#again")
    assert (page.locator("#board .cube").count(), page.locator(".frame.advised").count()) == (1, 1)
    assert page.locator("#graph .mistake").count() == 1
    page.click("#again")
    page.wait_for_selector("#table[data-plies='1'][data-may-move=true]")
    assert kept(server).moves == ("b2",)
    assert len(list(server.folder.glob("*.jsonl"))) == 2


def test_a_draw_a_resignation_a_rematch_and_a_file(page, server, tmp_path):
    page.fill("#seats input >> nth=0", HOSTILE[:60])
    start(page, "checkers", PERSON, PERSON)
    moved(page, spot(2, 2), spot(3, 3))
    page.click("#draw")
    page.click("dialog button:text('Accept')")
    page.wait_for_selector("#status:text('Draw: by agreement.')")
    page.click("#undo")
    page.wait_for_selector("#table[data-may-move=true]")
    page.click("#resign")
    page.click("dialog button:text('Resign')")
    page.wait_for_selector("#status:text('White wins by resignation.')")

    page.click("#save")
    with page.expect_download() as download:
        page.click("dialog button:text('PDN')")
    (saved,) = playout.read_games(download.value.path())
    assert (saved.moves, saved.winners, saved.players[0]) == (("c3-d4",), (0,), HOSTILE[:60])
    page.click("#rematch")
    page.wait_for_selector("#table[data-plies='0']")
    assert kept(server).players == saved.players[::-1]

    (tmp_path / "club.pdn").write_text(f'[GameType "21"]\n1. 11-15 {{{HOSTILE}}} 23-19 *')
    page.click("#home")
    page.wait_for_selector("#games li >> nth=1")
    page.set_input_files("#upload", tmp_path / "club.pdn")
    page.wait_for_selector("#table[data-plies='2']")
    assert page.inner_text("#moves em") == HOSTILE
    assert page.evaluate("[window.ran, document.images.length]") == [None, 1]


def test_an_engine_is_stopped_and_a_restart_loses_nothing(page, server):
    page.select_option("#seat-1", "other")
    page.fill("#seats input >> nth=1", "mcts:time=30")
    start(page, "checkers", PERSON)
    moved(page, spot(2, 2), spot(3, 3))
    page.click("#stop")
    page.wait_for_selector("#resume")
    server.stop()
    server.start()
    page.reload()
    page.wait_for_selector("#stop")
    assert page.locator("#moves button").all_inner_texts() == ["start", "1. c3-d4"]
    moved(page, "#undo")
    assert kept(server).moves == ()


def test_a_refusal_is_shown(page):
    page.select_option("#seat-1", "other")
    page.fill("#seats input >> nth=1", "engine:time=9999")
    page.click("#start")
    page.wait_for_selector("#alert:has-text('time is limited to 30')")
    assert ["400" in error for error in page.errors] == [True]
    page.errors.clear()
