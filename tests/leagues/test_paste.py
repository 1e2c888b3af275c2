"""Reading pasted results: untidy text gives the clean result, or a refusal with its row."""

from datetime import date

import pytest

from companion.leagues.paste.dates import OrderUnknown
from companion.leagues.paste.grid import MOST_ROWS, read_grid
from companion.leagues.paste.shapes import Options, player_columns, read_results
from companion.leagues.types import PastResult, Score
from companion.rules.errors import Refusal

MARCH_4, APRIL_3 = date(2024, 3, 4), date(2024, 4, 3)
CLEAN = [
    PastResult(MARCH_4, "", (Score("Ann", 3, 1), Score("Bob", -3, 2))),
    PastResult(date(2024, 3, 25), "", (Score("Cai", 0, 1), Score("Bob", -1200, 2))),
]
BY_GAME = "Date,Ann,Bob,Cai\n2024-03-04,3,-3,\n2024-03-25,,-1200,0\n"
BY_PLAYER = (
    "Date,Player,Net chips\n"
    "2024-03-04,Ann,3\n2024-03-04,Bob,-3\n2024-03-25,Bob,-1200\n2024-03-25,Cai,0\n"
)


def read(text, **options):
    return read_results(read_grid(text), Options(**options))


@pytest.mark.parametrize("text", [BY_GAME, BY_PLAYER], ids=["by game", "by player"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        *((",", separator) for separator in (",", "\t", ";", " , ")),
        *(("\n", ending) for ending in ("\r\n", "\r", ",,\n", "\n\n,,\n")),
        *(("Date", start) for start in ("\ufeffDATE", "Friday club, 2024\n\ndate:", '"Date"')),
        *((",3", f",{three}") for three in ("+3", " 3.0", "003")),
        *(("-1200", net) for net in ("−1200", '"-1,200"', "-1\u00a0200", "(1200)")),
        *(
            ("2024-03-04", day)
            for day in (
                *("4 March 2024", '"Mar 4, 2024"', "Monday 4th of March 2024", "04-Mar-24"),
                *("2024/3/4", "2024-03-04 19:30:00", "2024-03-04T19:30"),
            )
        ),
    ],
)
def test_untidy_text_gives_the_clean_results(text, old, new):
    assert read(text.replace(old, new)).results == CLEAN


def test_what_is_no_result_is_skipped_and_listed():
    reading = read(
        "Friday club\nDate,Winner,Ann,Bob,Cai,Total\n2024-03-04,Ann,3,-3,,0\n"
        "2024-03-11\n2024-03-18,Snowed off\nDate,Winner,Ann,Bob,Cai,Total\n"
        "2024-03-25,Cai,,-1200,0,-1200\nSeason total:,,3,-1203,0\n"
    )
    assert reading.results == CLEAN
    assert reading.skipped == [
        "Row 1, above the headings: “Friday club”",
        "Row 4, which has only “2024-03-11”",
        "Row 6, the headings again",
        "Row 8, a total",
        "Row 5, which has nobody’s chips",
        "The column “Winner”",
        "The column “Total”",
    ]


def test_a_column_of_figures_is_a_player_unless_it_is_unticked():
    text = "Week,Date,Ann,Bob,Kitty,Notes\n1,2024-03-04,3,-3,£2.50,2 were late"
    assert [*player_columns(read_grid(text)).values()] == ["Week", "Ann", "Bob", "Kitty"]
    assert read(text, not_players={"Week", "Kitty"}).results == CLEAN[:1]


def test_rows_make_one_result_by_date_and_game_and_given_places_stand():
    text = (
        "name;NET_CHIPS;table;place;date;Chips\n"
        "Ann;9;1;2nd;2024-03-04;19\n'=Cai;1;Top;=1;2024-03-04;11\n"
        "Bob;-2;1;1;2024-03-04;8\n'Dee;1;top;1;2024-03-04;11\n"
    )
    assert read(text, started_with=10).results == [
        PastResult(MARCH_4, "Table 1", (Score("Bob", -2, 1), Score("Ann", 9, 2))),
        PastResult(MARCH_4, "Top", (Score("=Cai", 1, 1), Score("'Dee", 1, 1))),
    ]


@pytest.mark.parametrize(
    "text",
    ["Date,Ann,Bob\n2024-03-04,13,7", "Date,Name,Chips\n2024-03-04,Ann,13\n2024-03-04,Bob,7"],
)
def test_final_stacks_become_chips_up_or_down(text):
    assert read(text, started_with=10).results == CLEAN[:1]
    with pytest.raises(Refusal, match="Bob cannot have ended with −7 chips"):
        read(text.replace(",7", ",-7"), started_with=10)


def dates_of(*days, **options):
    text = "Date,Ann,Bob\n" + "".join(f"{day},1,-1\n" for day in days)
    return [result.date for result in read(text, **options).results]


def test_one_date_settles_the_order_for_all_and_otherwise_the_banker_is_asked():
    assert dates_of("04.03.24", "24/2/2026", order="month_first")[0] == MARCH_4
    assert dates_of("4/3/2024", "2/24/2026")[0] == APRIL_3
    assert dates_of("3/3/2024") == [date(2024, 3, 3)]
    with pytest.raises(OrderUnknown) as asked:
        dates_of("2024-03-25", "4/3/2024")
    assert (asked.value.day_first, asked.value.month_first) == (MARCH_4, APRIL_3)
    assert dates_of("4/3/2024", "2024-03-04", order="month_first") == [APRIL_3, MARCH_4]
    with pytest.raises(Refusal, match=r"Row 3: “2/24/2026” has its month first.* in row 2"):
        dates_of("24/2/2026", "2/24/2026")


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("", "No row of headings"),
        ("2024-03-04,3,-3", "No row of headings"),
        ("Date,Player,Net", "Row 1: There are no results"),
        ("Date,Player,Money\n2024-03-04,Ann,3", "Row 1: A column must be headed Net chips"),
        ("Date,Player,Net,net\n2024-03-04,Ann,3,3", "Row 1: Two columns are headed Net"),
        ("Date,Ann,Notes\n2024-03-04,3,Fine", "Row 1: .* two columns or more"),
        *(
            (
                f"Date,Ann,Bob\n\n{day},3,-3",
                "Row 3: .* is not a date with a day, a month and a year",
            )
            for day in ("March 2024", "4 March", "4/3", "2024-02-30", "45355", "4/3/0024")
        ),
        (BY_GAME.replace(",3,", ",1E+03,"), "Row 2: .* for Ann is not a whole number"),
        (BY_GAME + ",3,-3", "Row 4: It has no date"),
        *(
            (f"{BY_GAME}2024-04-01,{cell},1", f"Row 4: “.*” for Ann {cause}")
            for cell, cause in [
                *((cell, "is money") for cell in ("£3", "-$3.50", "30p")),
                *((cell, "is not a whole") for cell in ("2.5", "3.00", "1.200", "1/2", "-", "x")),
                ("9" * 15, "is more chips than any game has"),
            ]
        ),
        (BY_GAME + "2024-04-01,1,234,-1,-1", "Row 4: It has more cells than there are headings"),
        (BY_GAME + '2024-04-01,"1,-1\n2024-04-08,1,-1', "Row 4: It has a quotation mark"),
        (BY_GAME + "2024-04-01,1", "Row 4: The game of 1 April 2024 has 1 player"),
        ("Date,Game,Name,Net\n2024-03-04,Tpo,A,1", "Row 2: The game “Tpo” of 4 March 2024 has 1"),
        (BY_GAME.replace("Bob", "ANN"), "Row 2: ANN is in the game of 4 March 2024 twice"),
        (BY_PLAYER + "2024-03-04,ann,1", "Row 6: ann is in the game .* column headed Game"),
        (BY_PLAYER + "2024-03-04,Dee,", "Row 6: It has no chips for Dee"),
        (BY_PLAYER + "2024-03-04,,1", "Row 6: .* cannot be empty"),
        (BY_PLAYER + f"2024-03-04,{'x' * 25},1", "Row 6: .* 24 characters at most"),
        (BY_PLAYER + "".join(f"2024-03-04,P{n},1\n" for n in range(15)), "Row 20: .* 17 players"),
        ("Date,Name,Net,Place\n2024-03-04,A,1,1\n2024-03-04,B,1", "Row 3: B has no place"),
        ("Date,Name,Net,Place\n2024-03-04,A,1,won", "Row 2: “won” is not a place"),
        pytest.param(BY_GAME + "x" * 2**20, "more than 1 MiB", id="too large"),
        pytest.param(BY_GAME + "1,2\n" * MOST_ROWS, "Row 20,002: Only 20,000 rows", id="too long"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(text, refusal):
    with pytest.raises(Refusal, match=refusal):
        read(text)
