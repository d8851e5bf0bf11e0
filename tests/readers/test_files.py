import csv
import gzip
import io
import random
import zipfile
from pathlib import Path

import pytest

from helpers.errors import InputError
from helpers.readers import files

TEXT = "café,prix\nthé,2 €\n"
ROWS = {1: ["café", "prix"], 2: ["thé", "2 €"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("name", "pack"), [("a.csv", bytes), ("a.csv.GZ", gzip.compress)])
def test_short_files_in_every_encoding(tmp_path, encoding, name, pack):
    (path := tmp_path / name).write_bytes(pack(TEXT.replace("\n", "\r\n").encode(encoding)))
    assert files.rows(path) == (ROWS, ",")
    with files.opened(path) as file:
        assert file.read() == TEXT


def workbook(**sheets):
    """An .xlsx file from each sheet's state and rows of XML. Style 1 is a date."""
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationship Id="{{0}}" Target="{{1}}" Type="{kind}/{{2}}"/>'.format
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="{name}"/>'
        for n, (name, (state, _)) in enumerate(sheets.items(), 1)
    )
    links = "".join(link(name, f"worksheets/{name}.xml", "worksheet") for name in sheets)
    main = link("r", "xl/workbook.xml", "officeDocument")
    parts = {
        "_rels/.rels": f"<Relationships>{main}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>',
    }
    for name, (_, rows) in sheets.items():
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    with zipfile.ZipFile(content := io.BytesIO(), "w") as book:
        for name, xml in parts.items():
            book.writestr(name, xml)
    return content.getvalue()


def test_a_workbook_is_read_as_a_person_sees_it(tmp_path):
    seen = """<row r="3"><c r="A3"><v>2</v></c><c r="B3"><v>2.2999999999999998</v></c>
        <c r="C3" t="inlineStr"><is><t xml:space="preserve">\nthé </t></is></c>
        <c r="D3" t="e"><v>#NAME?</v></c><c r="E3" s="1"><v>36528</v></c></row>"""
    draft = "".join(f'<row r="{n}"><c r="A{n}"><v>1</v></c></row>' for n in range(1, 9))
    other = '<row r="1"><c r="A1"><v>7</v></c></row>'
    content = workbook(old=("hidden", draft), new=("visible", seen), last=("visible", other))
    (path := tmp_path / "a.xlsx").write_bytes(content)
    assert files.rows(path) == ({3: ["2", "2.3", "thé", "#NAME?", "2000-01-03"]}, ",")
    assert files.sheets(Path("b.XLSX"), content) == {
        "new": {3: ["2", "2.3", "\nthé ", "#NAME?", "2000-01-03"]},
        "last": {1: ["7"]},
    }


def test_a_stray_cell_is_refused_before_it_takes_all_memory():
    rows = '<row r="1"><c r="A1"><v>1</v></c></row><row r="99999"><c r="XFD99999">{}</c></row>'
    with pytest.raises(InputError, match="far outside the table"):
        files.sheets(Path("a.xlsx"), workbook(a=("visible", rows.format("<v>2</v>"))))


@pytest.mark.parametrize("separator", ",;\t")
def test_a_long_cell_does_not_decide_the_separator(separator):
    table = [["part", "answer"], ["3a", "\n" + "P(y|x) = f(a, b); so\n" * 20]]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(table)
    found = files.sheets(Path("a.csv"), text.getvalue().encode("utf-16"))
    assert found == {"": {1: table[0], 2: table[1]}}


def test_arff_with_comments_and_quotes(write):
    text = "% note\n@RELATION r\n@attribute 'the sky' {'a, b', c}\n@ATTRIBUTE y{n,'it\\'s'}\n"
    text += "@data\n'a, b', n\n% it's a comment\n?,'it\\'s'\n"
    found, _ = files.rows(write(text, "a.arff"))
    assert found == {1: ["the sky", "y"], 6: ["a, b", "n"], 8: ["?", "it's"]}


def test_arff_with_a_comment_after_a_row(write):
    text = "@attribute a {x}\n@attribute b {y}\n@data\nx,y % it's, 'so'\n'5% off',y%again\n"
    found, _ = files.rows(write(text, "a.arff"))
    assert list(found.values()) == [["a", "b"], ["x", "y"], ["5% off", "y"]]


def test_a_cell_may_start_with_a_line_break_but_ditto_marks_are_refused(write):
    assert files.rows(write('a,b,"\nx = 1",c,d\n'))[0] == {1: ["a", "b", "x = 1", "c", "d"]}
    with pytest.raises(InputError, match="line 2: a quotation mark"):
        files.rows(write('a,b,c\n1,",2\n3,",4\n'))


def test_one_column_is_not_cut_at_spaces(write):
    found, _ = files.rows(write("variant\nGroup A\nGroup B\n"))
    assert list(found.values()) == [["variant"], ["Group A"], ["Group B"]]


@pytest.mark.parametrize("separator", ",;\t")
def test_whatever_the_csv_module_writes_is_read_back(write, separator):
    draw = random.Random(0)
    pieces = [r"\frac{a}{b}", "1,5", "P(y|x)", "a; b", '"so"', "x\ny, z", "λ", "'", "="]
    for _ in range(100):
        table = [["notebook", "part", "answer"]]
        for _ in range(draw.randint(1, 6)):
            table.append(["1", "1a", " ".join(draw.sample(pieces, draw.randint(0, 3)))])
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(table)
        assert list(files.rows(write(text.getvalue()))[0].values()) == table


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "the file is empty"),
        ("a.csv", b"\x89PNG\0\0\x81", "not plain text"),
        ("a.csv", b'a,b\n1,"2\n3,4\n', "line 2: a quotation mark is not closed"),
        ("a.csv.gz", gzip.compress(b"a,b\n" * 99)[:-9], "ended before"),
        ("a.xlsx", b"a,b\n", "not a workbook"),
        ("a.csv", b"a,b\n" * 1_002_000, "more rows than the limit"),
    ],
    ids=range(6),
)
def test_files_that_cannot_be_read(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        files.rows(tmp_path / name)


def test_a_spreadsheets_empty_rows_do_not_count_towards_the_limit(write, monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 1000)
    assert files.rows(write(TEXT + ",\n" * 2500))[0] == ROWS


def test_the_size_limit_counts_unpacked_bytes(tmp_path):
    (path := tmp_path / "a.gz").write_bytes(gzip.compress(b"a" * 1_000_001))
    with pytest.raises(InputError, match="limit of 1 MB"), files.opened(path, 1):
        pass
