import pandas as pd
import pytest

from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.maxent import read as table

ROWS = "red,1.5,yes\nblue,2.5,yes\nred,2.5,nope\nblue,1.5,nope\n"
ROWS += "red,1.5,yes\nblue,2.5,nope\nred,2.5,yes\n"
HEADER = "colour,size,sold\n"


def cells(path, label=""):
    examples, *_ = table.read(path, label)
    return pd.concat(examples, axis=1).to_csv(header=False, index=False, lineterminator="\n")


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        HEADER + ROWS,
        "\ufeff" + (HEADER + ROWS).replace("\n", "\r\n\r\n,,\r\n"),
        (HEADER + ROWS).replace(",", " ; "),
        (HEADER + ROWS).replace(",", "\t"),
        ROWS.replace(",", "  "),
        (HEADER + ROWS).replace("\n", ",\n"),
        "Sales, by colour\n\n" + HEADER + ROWS,
        "Sales,,\n" + ROWS,
        "Sales, wave 2, 2020\n" + HEADER + ROWS,
        HEADER + "---,---,---\n" + ROWS,
        HEADER + ROWS.replace("red,2.5,yes", "RED,2.5,Yes"),
        HEADER + ROWS.replace("blue,1.5", HEADER + "blue,1.5"),
    ],
)
def test_tables_as_people_save_them(write, text):
    assert cells(write(text)) == ROWS


def test_a_first_row_that_often_repeats_is_no_header(write):
    assert cells(write("a,p\nb,q\n" * 3)) == "a,p\nb,q\n" * 3


def test_accents_are_spelled_one_way(write):
    assert cells(write(ROWS.replace("red", "re\u0301d"))) == ROWS.replace("red", "r\xe9d")


def test_decimal_commas_do_not_split_a_cell(write):
    assert cells(write(ROWS.replace(",", ";").replace(".", ","))).startswith('red,"1,5",yes')


@pytest.mark.parametrize("label", ["colour", "Colour ", 1])
def test_the_label_by_name_or_position(write, label):
    assert cells(write(HEADER + ROWS), label).startswith("1.5,yes,red\n")


def test_ucis_headerless_file_is_the_bundled_table(write):
    rows = (DATA / "nursery.csv").read_text().split("\n", 1)[1]
    assert cells(write(rows + "\n", "nursery.data")) == cells("nursery") == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + ROWS.replace("nope", "yes"), "column 'sold' has one class only"),
        (
            "id," + HEADER + "".join(f"{i},{row}\n" for i, row in enumerate(ROWS.split())),
            "'id' has 7 different",
        ),
        (HEADER + ROWS + "red,1.5\n", "line 9: expected 3 values, found 2"),
        ("red,1.5\n" + ROWS, "line 1: expected 3 values, found 2"),
        (HEADER + ROWS + "red,1.5,yes,no\n", "line 9: expected 3 values, found 4"),
        (HEADER + ROWS + "red,1.5,\n", "line 9: the label in column 'sold' is missing"),
        ("green,1.5,yes\n" + ROWS, "line 1: this could be a header or an example"),
        (HEADER + ROWS.replace("red", "Aa").replace("blue", "aa"), "both 'Aa' and 'aa'"),
        ("colour,colour,sold\n" + ROWS, "two columns are both named 'colour'"),
        ("green,9.5,yes\n" + ROWS, "line 1: this could be a header"),
        (
            "0,1,2\n" + "0,1,2\n1,0,1\n0,0,1\n1,1,2\n" + "1,0,2\n" * 3,
            "line 1: this could be a header",
        ),
        ("colour,size\n" + ROWS, "line 1: this header is one name short"),
        (HEADER + ROWS + "Total,,7\n", "line 9: a row of totals"),
        (HEADER + ROWS + 'red,1.5,"yes\n' + ROWS, "line 9: a quotation mark is not closed"),
        (HEADER + "red,1.5,yes\n", "found 1 rows"),
        ("\n", "the file is empty"),
    ],
)
def test_bad_tables(write, text, message):
    with pytest.raises(InputError, match=f"input.csv.*{message}"):
        table.read(write(text))


def test_an_unknown_label_a_limit_and_a_foreign_encoding(write, monkeypatch):
    path = write(HEADER + ROWS)
    with pytest.raises(InputError, match="the columns are colour, size, sold"):
        table.read(path, "price")
    monkeypatch.setattr(table, "MAX_WEIGHTS", 9)
    with pytest.raises(InputError, match="10 weights"):
        table.read(path)
