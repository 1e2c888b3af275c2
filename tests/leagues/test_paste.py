"""A pasted sheet gives the right table, a question, or a refusal with its row and cause."""

from pathlib import Path

import pytest

from companion.leagues.paste.spreadsheet import MOST_ROWS
from companion.rules.errors import Refusal
from tests.support.pasting import Asked, games_in, read

CLEAN = ["2024-03-04 Ann+3 Bob-3", "2024-03-25 Cai+1200 Bob-1200"]
BY_GAME = "Date,Ann,Bob,Cai\n2024-03-04,3,-3,\n2024-03-25,,-1200,1200\n"
BY_PLAYER = (
    "Date,Player,Net chips\n"
    "2024-03-04,Ann,3\n2024-03-04,Bob,-3\n2024-03-25,Bob,-1200\n2024-03-25,Cai,1200\n"
)
ACROSS = "Player,2024-03-04,2024-03-25\nAnn,3,\nBob,-3,-1200\nCai,,1200\n"
TWO_GAMES = "2024-03-04,5,-5\n2024-03-11,-2,2\n"
IVY_AND_JOE = ["2024-03-04 Ivy+5 Joe-5", "2024-03-11 Joe+2 Ivy-2"]


def lines(text):
    return text.replace(" / ", "\n")


@pytest.mark.parametrize("text", [BY_GAME, BY_PLAYER, ACROSS], ids=["game", "player", "across"])
def test_each_shape_reads_the_same_however_it_was_saved(text):
    changes = [
        *((",", separator) for separator in (",", "\t", ";", " , ")),
        *(("\n", ending) for ending in ("\r\n", "\r", ",,\n", "\n\n,,\n")),
        *((text[:4], start + text[:4]) for start in ("\ufeff", "sep=,\n", "The club, 2024\n\n")),
        *((",3", f",{three}") for three in ("+3", " 3.0", "3.00", "003")),
        *((",\n", f",{away}\n") for away in ("-", "n/a", "–")),
        *(("-1200", net) for net in ("−1200", '"-1,200"', "-1\u00a0200", "(1200)")),
        *(("2024-03-04", day) for day in ("4 March 2024", '"Mar 4, 2024"', "04-Mar-24")),
        *(("2024-03-04", day) for day in ("Monday 4th of March 2024", "2024/3/4")),
        *(("2024-03-04", day) for day in ("2024-03-04 19:30:00", "2024-03-04T19:30")),
    ]
    for old, new in changes:
        assert games_in(text.replace(old, new)) == CLEAN, new


@pytest.mark.parametrize(
    "text",
    [
        "Datum;Ivy;Joe / 4.3.2024;5;-5 / 11.3.2024;-2;2 / 25.3.2024;;  / 26.3.2024;Abgesagt",
        "Week,Date,Ivy,Joe,Check / 1,2024-03-04,5,-5,0 / 2,2024-03-11,-2,2,0",
        "Date,Ivy,Joe,Ivy total,Joe total / 2024-03-04,5,-5,5,-5 / 2024-03-11,-2,2,3,-3",
        "Date,Ivy,Joe,Ivy so far,Joe so far / 2024-03-04,5,-5,5,-5 / 2024-03-11,-2,2,3,-3",
        "Date,Ivy,Joe / Total,3,-3 / 2024-03-11,-2,2 / 2024-03-04,5,-5",
        f"Date,Ivy,Joe / {TWO_GAMES}Total,3,-3 / Average,1.5,-1.5 / Best,5,2",
        "Week,Date,Ivy,Joe / 1,2024-03-04,5,-5 / 2,2024-03-11,-2,2 / Average,,2,-2",
        "Date,Player,Net / 2024-03-04,Ivy,5 / ,Joe,-5 / 2024-03-11,Ivy,-2 / ,Joe,2 / ,Total,0",
        ",2024-03-04,2024-03-11 / Ivy,5,-2 / Joe,-5,2 / Total,0,0 / Average,0,0",
        f"Date,Ivy,Joe / {TWO_GAMES}Total 2023/24,3,-3",
        "Date,Ivy,Joe / 2024-03-01,Snowed,off / 2024-03-04,5,-5 / Date,Ivy,Joe / 2024-03-11,-2,2",
        "Player,Total,Games,4 Mar 2024,11 Mar 2024 / Ivy,3,2,5,-2 / Joe,-3,2,-5,2 / Total,0,4,0,0",
        ",2024-03-04,2024-03-11,Summe / Ivy,5,-2,3 / Joe,-5,2,-3",
        "Session Date,Player,Buy-in,Cash-out,Net / 2024-03-04,Ivy,10,15,5 / 2024-03-04,Joe,10,5,-5"
        " / 2024-03-11,Ivy,10,8,-2 / 2024-03-11,Joe,10,12,2 / 2024-03-11,Kit,,, / Total,,40,40,0",
        "Date,Member,Place,Net chips / 2024-03-04,Ivy,1,5 / 2024-03-04,Joe,2,-5"
        " / 2024-03-11,Ivy,2,-2 / 2024-03-11,Joe,1,2 / All,Ivy,,3 / All,Joe,,-3",
    ],
)
def test_what_is_no_result_is_left_out(text):
    assert games_in(lines(text), order="day_first") == IVY_AND_JOE


def test_what_was_left_out_is_listed():
    text = "The club / Date,Winner,Ivy,Joe / 2024-03-04,Ivy,5,-5 / 2024-03-11 / Total 2024,,5,-5"
    assert read(lines(f"{text} / Average,,2.5,-2.5")).skipped == [
        "Row 1, above the headings",
        "Row 4, which has no chips",
        "Row 6, which has no date",
        "Row 5, a total",
        "The column “Winner”",
    ]


def test_the_menus_read_headings_in_any_language():
    text = lines("Jour;Joueur;Gain / 2024-03-04;Ivy;5 / 2024-03-04;Joe;-5")
    with pytest.raises(Refusal, match="Use the menus"):
        read(text)
    assert games_in(text, menus={1: "player", 2: "net"}) == IVY_AND_JOE[:1]


def test_a_game_column_makes_two_games_of_one_date_and_given_places_stand():
    text = lines(
        "game_id,date,player,net,Rank / 7,2024-03-04,Ann,0,2nd / 8,2024-03-04,'=Cai,1,=1"
        " / 7,2024-03-04,Bob,0,1 / 8,2024-03-04,'Dee,-1,1"
    )
    assert [(result.title, [*map(tuple, result.scores)]) for result in read(text).results] == [
        ("Game id 7", [("Bob", 0, 1), ("Ann", 0, 2)]),
        ("Game id 8", [("=Cai", 1, 1), ("'Dee", -1, 1)]),
    ]


def test_games_of_one_date_keep_their_order_even_in_a_sheet_that_runs_newest_first():
    text = lines("Date,Ivy,Joe / 2024-03-11,3,-3 / 2024-03-11,7,-7 / 2024-03-04,1,-1")
    assert [result.scores[0].net for result in read(text).results] == [1, 7, 3]


def dated(*days):
    return "Date,Ivy,Joe\n" + "".join(f"{day},{3**n},{-(3**n)}\n" for n, day in enumerate(days))


@pytest.mark.parametrize(
    ("text", "question", "answer", "first_game"),
    [
        (
            dated("24/03/05", "24/03/19", "24/04/02"),
            "Which date is “24/03/05”. 24 March 2005 / 5 March 2024",
            {"order": "year_first"},
            "2024-03-05 Ivy+1 Joe-1",
        ),
        (
            dated("4/3/2024", "11/3/2024", "3/18/2024"),
            "Which date is “4/3/2024”. 4 March 2024 / 3 April 2024",
            {"order": "month_first"},
            "2024-03-18 Ivy+9 Joe-9",
        ),
        (
            "Date,Ivy,Joe,Kit / 2024-03-04,15,8,7",
            "Row 2 adds up to .30",
            {"started_with": 10},
            "2024-03-04 Ivy+5 Joe-2 Kit-3",
        ),
        (
            "Date,Ivy,Joe / 2024-03-04,1,-4",
            "adds up to −3.* These are right",
            {"sums": "right"},
            "2024-03-04 Ivy+1 Joe-4",
        ),
        (
            "Date,Ivy,Joe / 2024-03-04,5,-5 / 2024-03-01,5,-5",
            "Row 3 is the sum of the games above",
            {"total_1": "game"},
            "2024-03-01 Ivy+5 Joe-5",
        ),
        (
            f"Date,Ivy,Joe / {TWO_GAMES}2024-03-01,3,-3",
            "Row 4 is the sum of the games above",
            {"total_2": "total"},
            IVY_AND_JOE[0],
        ),
        (
            "Date,Tisch,Player,Net / 2024-03-04,A,Ivy,5 / 2024-03-04,A,Joe,-5"
            " / 2024-03-04,B,Kit,1 / 2024-03-04,B,Lou,-1",
            "Does the column “Tisch” tell games apart",
            {"splits_1": "yes"},
            IVY_AND_JOE[0],
        ),
        (
            "Date,Ivy,Joe,Probe / 2024-03-04,5,-5,0",
            "Is “Probe” a player, or the total",
            {"line_-1": "total"},
            IVY_AND_JOE[0],
        ),
        (
            "Date,Player,Net / 2024-03-04,Ivy,5 / ,Joe,-5 / 2024-03-11,Ivy,-2 / ,Joe,2 / ,Gesamt,0",
            "Is “Gesamt” a player, or the total",
            {"line_-1": "total"},
            IVY_AND_JOE[0],
        ),
        (
            "Date,Ivy,Joe / 2024-03-12,3,-3 / 2024-03-11,-2,2 / 2024-03-04,5,-5",
            "Row 2 is the sum of the games below",
            {"total_below_2": "total"},
            IVY_AND_JOE[0],
        ),
        *(
            (text, "Row . has the same date.* tell games apart", {"gaps": "yes"}, IVY_AND_JOE[0])
            for text in (
                "Date,Player,Net / 2024-03-04,Ivy,5 / 2024-03-04,Joe,-5 / ,,"
                " / 2024-03-04,Kit,1 / 2024-03-04,Lou,-1",
                "Date,Player,Net / 2024-03-04,Ivy,5 / ,Joe,-5 / 2024-03-04,Ivy,1 / ,Lou,-1",
                "Date,Tisch,Player,Net / 2024-03-04,A,Ivy,5 / ,,Joe,-5 / ,B,Kit,1 / ,,Lou,-1",
            )
        ),
    ],
)
def test_a_doubtful_sheet_waits_for_an_answer(text, question, answer, first_game):
    with pytest.raises(Asked, match=question):
        read(lines(text))
    assert games_in(lines(text), **answer)[0] == first_game


def test_it_asks_what_the_figures_are_and_refuses_running_totals():
    text = lines("Date,Ivy,Joe,Kit / 2024-03-04,5,-2,-3 / 2024-03-11,9,-6,-3 / 2024-03-18,7,-3,-4")
    example = "Ivy has .5 on 4 March 2024, and then .9 on 11 March 2024.* up 14 if .* up 9 if"
    with pytest.raises(Asked, match=f"{example}.* Each game’s own / Running totals"):
        read(text, figures=None)
    with pytest.raises(Refusal, match="Paste each game’s own chips in their place"):
        read(text, figures="running")
    one_each = lines("Date,Ivy,Joe,Kit,Lou / 2024-03-04,5,-5,, / 2024-03-11,,,1,-1")
    assert len(games_in(one_each, figures=None)) == 2


def test_the_games_that_do_not_add_up_are_counted_and_the_worst_three_named():
    rows = "".join(f"2024-03-0{n},{chips},-5\n" for n, chips in enumerate((4, 6, 55, 5, 2), 1))
    worst = "Row 4 adds up to .50. Row 6 adds up to −3. Row 2 adds up to −1. Mend"
    with pytest.raises(Asked, match=f"The chips of 4 games .* {worst}"):
        read(f"Date,Ivy,Joe\n{rows}")


@pytest.mark.parametrize("headings", ["Result,Season net", "Chips,Profit (p)"])
def test_of_two_columns_that_could_be_the_chips_the_banker_chooses(headings):
    text = lines(f"Date,Player,{headings} / 2024-03-04,Ivy,5,50 / 2024-03-04,Joe,-5,-50")
    with pytest.raises(Refusal, match=r"Use the menus to say what is under “.+” and “.+”"):
        read(text)
    assert games_in(text, menus={2: "net", 3: "ignore"}) == IVY_AND_JOE[:1]


@pytest.mark.parametrize(
    ("text", "doubtful"),
    [
        ("Date,Ivy,Joe,Σ I,Σ J / 2024-03-04,5,-5,5,-5 / 2024-03-11,-2,2,3,-3", "“Σ I” and “Σ J”"),
        ("Date,Ivy,Joe,Σ I,Σ J / 2024-03-11,-2,2,3,-3 / 2024-03-04,5,-5,5,-5", "“Σ I” and “Σ J”"),
        ("Date,Al,Jo,Al Day,Jo Day / 2024-03-04,5,-5,1,-1", "“Al Day” and “Jo Day”"),
        ("Date,Ivy,Kitty,Joe / 2024-03-04,5,1,-6", "“Kitty”"),
        ("Date,Al,Jo,Sam" + "".join(f" / 2024-03-0{n},{n},-{n},0" for n in (1, 2, 4, 8)), "“Sam”"),
    ],
)
def test_a_column_that_may_be_no_player_is_neither_used_nor_ignored_unasked(text, doubtful):
    with pytest.raises(Refusal, match=f"Use the menus to say what is under {doubtful}"):
        read(lines(text))


def test_players_whose_chips_add_up_to_another_s_by_chance_are_still_players():
    text = lines("Date,Ivy,Joe,Kit,Lou / 2024-03-04,2,2,-2,-2 / 2024-03-11,-1,1,1,-1")
    assert [len(result.scores) for result in read(text).results] == [4, 4]


@pytest.mark.parametrize("separator", "\t,;")
def test_a_ditto_mark_means_the_cell_above(separator):
    text = 'Date,Game,Ivy,Joe / 2024-03-04,Red Lion,5,-5 / 2024-03-11,",-2,2 / ",",6,-6'
    results = read(lines(text).replace(",", separator)).results
    assert [(each.date.day, each.title, each.scores[0].net) for each in results] == [
        (4, "Red Lion", 5),
        (11, "Red Lion", 2),
        (11, "Red Lion", 6),
    ]


def test_a_cell_with_a_line_break_is_read_as_excel_puts_it_on_the_clipboard():
    text = 'Date\tGame\tIvy\tJoe\r\n2024-03-04\t"The ""big""\nfinal"\t5\t-5\r\n'
    assert [result.title for result in read(text).results] == ['The "big" final']


def copied(name):
    """What LibreOffice Calc 7.4 put on the clipboard for a sheet."""
    return (Path(__file__).with_name("clipboard") / f"{name}.txt").read_text("utf-8")


def test_merged_dates_and_tables_are_read_from_a_real_clipboard():
    assert games_in(copied("merged")) == [
        '2024-03-04 "Big" Dave+5 Ivy-2 "Ace"-3',
        '2024-03-04 Joe+1 Kit "the Cat"-1',
        '2024-03-11 Ivy+4 "Big" Dave-4',
    ]


def test_ditto_marks_and_an_average_are_read_from_a_real_clipboard():
    assert games_in(copied("ditto")) == [
        '2024-03-04 "Big" Dave+5 Ivy-2 "Ace"-3',
        '2024-03-04 Ivy+3 "Big" Dave-1 "Ace"-2',
        '2024-03-11 "Big" Dave+2 Ivy+2 "Ace"-4',
        '2024-03-18 "Ace"+6 Ivy+1 "Big" Dave-7',
    ]


def test_the_accounting_format_is_read_from_a_real_clipboard_and_its_dashes_pointed_out():
    assert games_in(copied("accounting")) == [
        '2024-03-04 "Big" Dave+5 Ivy-5',
        '2024-03-04 "Big" Dave+1200 Joe-1 Ivy-1199',
        "2024-03-11 Ivy+2 Joe-2",
    ]
    assert read(copied("accounting")).away == {'"Big" Dave': 1, "Joe": 1}


def test_an_order_that_two_dates_settle_or_that_changes_nothing_is_not_asked_about():
    assert games_in(dated("4/3/2024", "18/3/2024", "25/3/2024"))[0].startswith("2024-03-04")
    assert games_in(dated("3/3/2024", "2/24/2026"))[1].startswith("2026-02-24")


REFUSALS = {
    "": "The first row must have a heading",
    "2024-03-04,3,-3": "The first row must have a heading",
    "Date,Ann,Bob / 2024-03-04,3,-3 / 2042-03-04,1,-1": "Row 3: 4 March 2042 is in the future",
    "Date,Player,Net / 2024-03-04,Ann,x1": "not a whole number",
    "Date,Ann,Bob": "Row 1: There are no results",
    "Date,Ann,Bob / 2024-03-04,3E+00,-3": "“3E.00” for Ann is not a whole number",
    "Date,Player,Net / Total,,0": "Row 1: There are no results",
    "Date,Player,Money / 2024-03-04,Ann,3": "Use the menus",
    "Date,Date paid,Ann,Bob / 2024-03-04,2024-03-05,3,-3": "Only one column can be Date",
    "Date,Name,Final chips / 2024-03-04,Ann,13 / 2024-03-04,Bob,7": "everyone started with",
    "Date,John,JOHN / 2024-03-04,3,-3": "Row 1: Two columns are headed “JOHN”",
    "Date,Ivy,Joe,Kit / 2024-03-04,1,200,-700,-500": "Row 2: It has more cells",
    "Date,A,B,C,D / 2024-03-04,1,000,-1,000,,": "Row 2: It has more cells",
    "Player,5 Jan 2025,12 Jan / Ann,1,2 / Bob,-1,-2": "The column “12 Jan”: “12 Jan” is not a date",
    **{
        f"Date,Ann,Bob /  / {day},3,-3 / 2024-03-25,1,-1": "Row 3: .* is not a date with a day"
        for day in ("March 2024", "4 March", "4/3", "2024-02-30", "45355", "4/3/0024")
    },
    "Date,Ann,Bob / ,3,-3 / 2024-03-25,1,-1": "Row 2: It has no date",
    f"{BY_GAME}4 April,1,-1": "Row 4: “4 April” is not a date with a day",
    copied("german"): "Row 2: “4. März 2024” has no English month. Write the dates in figures",
    "Fecha;Ana;Luz / 4 de marzo de 2024;1;-1": "Write the dates in figures",
    f"{ACROSS}{'x' * 25},0,0 / Dee,1,1": "Row 5: “x+” cannot be a player.* 24 characters at most",
    BY_GAME.replace("Bob", "x" * 25): "Row 1: “x+” cannot be a player",
    **{f"{BY_GAME}2024-04-01,{x},1": "Row 4: .* for Ann is money" for x in ("£3", "-$3.50", "30p")},
    **{
        f"{BY_GAME}2024-04-01,{cell},1": "Row 4: .* for Ann is not a whole number"
        for cell in ("2.5", "3.50", "3.000", "1.200", "1/2", "x", "1E+03")
    },
    f"{BY_GAME}2024-04-01,{'9' * 15},1": "is more chips than any game has",
    f'{BY_GAME}2024-04-01,"1,-1 / 2024-04-08,1,-1': "Row 4: It has a quotation mark",
    f"{BY_GAME}2024-04-01,1": "Row 4: The game has 1 player",
    f"{BY_GAME}Date,Dee,Eve / 2024-04-01,1,-1": "Row 4: It looks like new headings",
    f"{BY_PLAYER}2024-03-04,ann,1": "Row 6: ann is on 4 March 2024 twice.* column headed Game",
    f"{BY_PLAYER}2024-03-04,,1": "Row 6: A name cannot be empty",
    f"{BY_PLAYER}2024-03-04,{'x' * 25},1": "24 characters at most",
    BY_PLAYER
    + "".join(f"2024-03-04,P{n},1\n" for n in range(15)): "17 players.* column headed Game",
    "Date,Name,Net,Place / 2024-03-04,A,1,1 / 2024-03-04,B,-1": "Row 2: B has no place",
    "Date,Name,Net,Place / 2024-03-04,A,1,1 / 2024-03-04,B,-1,last": "“last” is not a place",
    BY_GAME + "x" * 2**20: "more than 1 MiB",
    BY_GAME + "1,2\n" * MOST_ROWS: "more than 20,000 rows",
    "Date" + ",x" * 100_000: "Row 1: It has more than 500 columns",
}


@pytest.mark.parametrize("text", REFUSALS, ids=range(len(REFUSALS)))
def test_a_refusal_names_the_row_and_the_cause(text):
    with pytest.raises(Refusal, match=REFUSALS[text]):
        read(lines(text))


def test_a_negative_final_stack_is_refused():
    with pytest.raises(Refusal, match="Bob cannot have ended with −3 chips"):
        read(BY_GAME, started_with=10)
