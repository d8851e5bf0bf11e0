import random

import pandas as pd
import pytest

from helpers.bundled import DATA
from helpers.errors import InputError
from helpers.maxent import read as table

ROWS = "red,1.5,yes\nblue,2.5,yes\nred,2.5,nope\nblue,1.5,nope\n"
ROWS += "red,1.5,yes\nblue,2.5,nope\nred,2.5,yes\n"
HEADER = "colour,size,sold\n"


def numbered(layout):
    rows = enumerate(ROWS.split())
    return "".join(layout.format(i=i, half=i % 2, row=row) + "\n" for i, row in rows)


def cells(path, label="", header="auto"):
    examples, *_ = table.read(path, label, header)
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
        "," + HEADER + numbered("{i},{row}"),
        "," + HEADER + numbered("{half},{row}"),
        HEADER + numbered('"{i}",{row}'),
        "Sales, by colour\nid," + HEADER + numbered("D{i},{row}"),
        numbered("{i}.25,{row}"),
        HEADER + "---,---,---\n" + ROWS,
        HEADER + ROWS.replace("red,2.5,yes", "RED,2.5,Yes."),
        HEADER + ROWS.replace("blue,1.5", HEADER + "blue,1.5"),
    ],
)
def test_tables_as_people_save_them(write, text):
    assert cells(write(text)) == ROWS


def test_a_first_row_that_often_repeats_is_no_header(write):
    assert cells(write("a,p\nb,q\n" * 3)) == "a,p\nb,q\n" * 3


@pytest.mark.parametrize(
    ("first", "label", "header", "kept"),
    [
        ("green,9.5,maybe\n", "", "no", True),
        ("green,1.5,yes\n", "", "No", True),
        ("red,1.5,nope\n", "", "yes", False),
        ("red,1.5,yes\n", "yes", "auto", False),
    ],
)
def test_the_parameters_settle_a_doubtful_first_row(write, first, label, header, kept):
    assert cells(write(first + ROWS), label, header) == first * kept + ROWS


def test_an_arff_file_always_has_names(write):
    text = "@attribute red {red,blue}\n@attribute size real\n@attribute yes {yes,nope}\n@data\n"
    assert cells(write(text + ROWS, "sales.arff")) == ROWS


@pytest.mark.parametrize(("one", "other"), [("RrYy", "rryy"), ("Aa", "aa"), ("none", "-")])
def test_genotypes_and_signs_are_classes(write, one, other):
    rows = ROWS.replace("yes", one).replace("nope", other)
    assert cells(write(HEADER + rows)) == rows


def test_the_notes_name_all_that_was_changed(write):
    text = "Sales\nid," + HEADER + numbered("{i},{row}").replace("blue", "Blue", 1)
    assert table.read(write(text))[2] == [
        "We skip line 1: a title, a rule or a repeated header.",
        "We leave out column 'id', which is an ID or a measurement.",
        "In column 'colour' we read 'Blue' as 'blue'.",
    ]
    assert table.read("nursery")[2] == []


def test_random_tables_as_pandas_saves_them(write):
    draw = random.Random(0)
    for _ in range(25):
        values = draw.sample(["a b", "c,d", "é", "1", "2.5", 'x"y', "p;q", "+ 5"], 3)
        names = [f"name {j}" for j in range(draw.randint(2, 6))]
        frame = pd.DataFrame({name: draw.sample(values * 6, 18) for name in names})
        text = frame.to_csv(sep=draw.choice(",;\t"), index=draw.random() < 0.5)
        found = pd.concat(table.read(write(text))[0], axis=1)
        assert found.to_dict("list") == frame.to_dict("list")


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
        (HEADER + ROWS.replace("nope", "yes"), "label column 'sold', but found 1"),
        (numbered("{row},{i}"), "column '4' is an ID or a measurement; set label"),
        ("Sales, wave 2, 2020\n" + HEADER + ROWS, "line 2: no other row has any of these"),
        (HEADER + ROWS + "Mean,1.9,7\n", "line 9: no other row has any of these"),
        (HEADER + ROWS + "red total,1.5,4\n" + ROWS, "line 9: a row of totals"),
        (HEADER + ROWS + "red,1.5,Null\n", "line 9: the label in column 'sold' is missing"),
        (HEADER + ROWS + '",1.5,yes\n",2.5,yes\n', "line 9: a quotation mark is not closed"),
        (HEADER + ROWS.replace("red", "mRNA").replace("blue", "MRNA"), "both 'mRNA' and 'MRNA'"),
        (HEADER + ROWS + "red,1.5\n", "line 9: expected 3 values, found 2"),
        ("red,1.5\n" + ROWS, "line 1: expected 3 values, found 2"),
        (HEADER + ROWS + "red,1.5,yes,no\n", "line 9: expected 3 values, found 4"),
        (HEADER + ROWS + "red,1.5,\n", "line 9: the label in column 'sold' is missing"),
        ("green,1.5,yes\n" + ROWS, "line 1: this could be a header or an example"),
        (HEADER + ROWS.replace("red", "Co").replace("blue", "CO"), "both 'Co' and 'CO'"),
        ("colour,colour,sold\n" + ROWS, "two columns are both named 'colour'"),
        ("green,9.5,yes\n" + ROWS, "line 1: this could be a header"),
        (
            "0,1,2\n" + "0,1,2\n1,0,1\n0,0,1\n1,1,2\n" + "1,0,2\n" * 3,
            "line 1: this could be a header",
        ),
        ("colour,size\n" + ROWS, "line 1: this header is one name short"),
        (HEADER + ROWS + "Total,,7\n", "line 9: a row of totals"),
        (HEADER + ROWS + 'red,1.5,"yes\n' + ROWS, "line 9: a quotation mark is not closed"),
        (HEADER + "red,1.5,yes\n", "rows, but found 1"),
        ("\n", "the file is empty"),
    ],
)
def test_bad_tables(write, text, message):
    with pytest.raises(InputError, match=f"input.csv.*{message}"):
        table.read(write(text))


def test_an_unknown_label_and_a_limit(write, monkeypatch):
    path = write(HEADER + ROWS)
    with pytest.raises(InputError, match="the columns are colour, size, sold"):
        table.read(path, "price")
    monkeypatch.setattr(table, "MAX_WEIGHTS", 9)
    with pytest.raises(InputError, match="weights to fit, but found 10"):
        table.read(path)
