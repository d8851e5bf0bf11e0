import pandas as pd
import pytest

from helpers.autoregression import read as prices
from helpers.errors import InputError

DAYS = pd.bdate_range("2000-12-20", "2001-01-16")
CLOSES = pd.Series([1000.25 + 7 * (i * i % 11) for i in range(len(DAYS))], DAYS)


def export(header, row, step=1):
    return header + "\n" + "".join(row.format(d=d, v=v) + "\n" for d, v in CLOSES[::step].items())


def read(source, max_order=2, column=""):
    found = prices.read(source, column, 2000, 2001)
    prices.require_fit(found, max_order, "log_return")
    return found


PLAIN = export("Date,Close", "{d:%Y-%m-%d},{v}")
EXPORTS = {
    "yahoo": export("Date,Open,High,Low,Close,Adj Close,Volume", "{d:%Y-%m-%d},1,2,3,5,{v},6")
    + "2001-01-17"
    + ",null" * 6,
    "yahoo page": export("Date\tOpen\tClose*\tAdj Close**", "{d:%b %d, %Y}\t1\t2\t{v:,}", -1),
    "nasdaq": export("Date,Close/Last,Volume,Open", '{d:%m/%d/%Y},"${v:,}",--,$1', -1),
    "stooq": export("Date,Open,High,Low,Close,Volume", "{d:%Y-%m-%d},1,2,3,{v},0"),
    "stooq bulk": export(
        "<TICKER>,<PER>,<DATE>,<TIME>,<OPEN>,<CLOSE>", "^NDQ,D,{d:%Y%m%d},000000,1,{v}"
    ),
    "fred": export("observation_date,NASDAQCOM", "{d:%Y-%m-%d},{v}")
    + "2001-01-17,\n2001-01-18,.\n",
    "yfinance": export(
        "Price,Close,High,Open\nTicker,^IXIC,^IXIC,^IXIC\nDate,,,",
        "{d:%Y-%m-%d} 00:00:00-05:00,{v},1,2",
    ),
    "german": export("Kurse 2000;\n\nDatum;Schluss", "{d:%d.%m.%Y};{v:_}")
    .replace(".25", ",25")
    .replace("_", "."),
    "windows": "\ufeffPrices, daily\r\n"
    + PLAIN.upper().replace(",", " , ").replace("\n", "\r\n\r\n"),
    "stooq without volume": export("Date,Open,Close,Volume", "{d:%Y-%m-%d},1,{v}"),
    "quantmod": export('"","Q.Open","Q.Close","Q.Adjusted"', '"{d:%Y-%m-%d}",1,2,{v}'),
    "r": export('"","date","rate"', '"{d:%j}",{d:%Y-%m-%d},{v}'),
    "live quote": export("date,close,volume\n16:00,7.5,12345678", "{d:%Y/%m/%d},{v},9", -1),
    "dividend": export("Date\tOpen\tClose", "{d:%b %d, %Y}\t1\t{v}") + "Jan 5, 2001\t0.1 Dividend",
    "footer": PLAIN + "Average,1020.5\nHighest: 1070,Lowest: 1000\nSource: an exchange",
    "holiday first": export("DATE,OIL\n2000-12-19,.", "{d:%Y-%m-%d},{v}") + "2020-04-20,-37.5",
    "pasted together": PLAIN.replace("2001-01-01", "Date,Close\n2001-01-01"),
    "no header": export("", "{d:%d-%b-%y},{v}"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_dated_files_as_sites_export_them(write, name):
    found = pd.concat(read(write(EXPORTS[name])).years.values())
    assert found.to_dict() == CLOSES.to_dict()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN + "2001-02-01,0", "line 22: the price 0 is at or below zero"),
        (PLAIN + "2001-01-16,5", "line 22: the date 2001-01-16 is listed twice"),
        (PLAIN + "2001-02-30,5", "line 22: '2001-02-30' is not a date"),
        (PLAIN + "2001-02-01,12x", "line 22: '12x' is not a number"),
        (PLAIN + "2001-02-01,1,234.5", "line 22: expected 2 values, found 3"),
        (
            "Date,Close\n01/02/2000,5\n01/03/2000,6",
            "line 2: the date '01/02/2000' could have its day and month",
        ),
        (
            "Date;Close\n2000-01-03;1.234\n2000-01-04;1.250",
            "line 2: the number '1.234' could have a decimal",
        ),
        (export("Date,Bid,Ask", "{d:%Y-%m-%d},{v},2"), "set column to"),
        (
            export("Price,Close,Close\nTicker,A,B\nDate,,", "{d:%Y-%m-%d},{v},2"),
            "set column to",
        ),
        (export("Date,Close", "{d:%Y-%m-%d},5"), "the price stands still in 2000"),
        ("Date,Close,Open\n2000-01-03,5,6\n2000-01-04,7", "line 3: expected 3 values, found 2"),
        (PLAIN + ",1020.5", "line 22: '' is not a date"),
        (PLAIN + "2001-2,1020.5", "line 22: '2001-2' is not a date"),
        (export("Date,Close,", "{d:%Y-%m-%d},{v:,}"), "line 2: expected 2 values, found 3"),
        (export("Date,Volume", "{d:%Y-%m-%d},{v}"), "set column to"),
        (PLAIN.replace("2000-", "1999-"), "no prices in 2000"),
        (PLAIN.split("2001-01-03")[0], "2 prices in 2001, but max_order=2 needs from 7"),
        ("1000.25\n1001.5\n", "set prices to their folder"),
    ],
)
def test_bad_dated_files(write, text, message):
    with pytest.raises(InputError, match=f"input.csv.*{message}"):
        read(write(text))


def test_the_column_parameter(write):
    path = write(export("Date,Bid,Close", "{d:%Y-%m-%d},{v},2"))
    for column in "bid", 2:
        assert list(read(path, column=column).years[2000]) == list(CLOSES["2000"])
    assert list(read("nasdaq", column="open").years[2001]) == list(read("course").years[2001])
    for source, column in (path, "Ask"), ("course", "Open"), ("nasdaq", "High"):
        with pytest.raises(InputError, match="column"):
            read(source, column=column)


def test_the_notes_name_what_was_skipped(write):
    assert read(write(EXPORTS["holiday first"])).notes == [
        "We skip line 2: no day's price.",
        "We leave out 2020, in which the price falls to zero or below.",
    ]


def test_a_series_that_cannot_fix_the_coefficients_is_refused(write):
    doubling = pd.Series([2**n for n in range(len(DAYS))], DAYS, name="Close")
    with pytest.raises(InputError, match="too regular to fix max_order=2"):
        read(write(doubling.to_csv()))


def test_undated_files_with_a_prefix_a_title_and_decimal_commas(write):
    write("NASDAQ 2000\r\n\r\n" + "\r\n".join(f"{n},5" for n in range(1, 6)), "hw4_nasdaq00.txt")
    folder = write("5\n4\n3\n2\n1", "HW4_NASDAQ01.TXT").parent
    years = read(folder, 1).years
    assert [list(values) for values in years.values()] == [
        [1.5, 2.5, 3.5, 4.5, 5.5],
        [5, 4, 3, 2, 1],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 301.5\n2 302.5\n", "numbered"),
        ("2000\n5\n6\n", "title or a price"),
        ("5\t6\n", "one price"),
    ],
)
def test_bad_undated_files(write, text, message):
    write(text, "nasdaq00.txt")
    with pytest.raises(InputError, match=message):
        read(write("5", "nasdaq01.txt").parent, 1)


def test_the_bundled_pair_is_the_courses(course):
    ours, theirs = (read(source).years for source in ("course", course))
    assert [list(values) for values in ours.values()] == [
        list(values) for values in theirs.values()
    ]
