"""The cells of a spreadsheet's workbook, as text."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetVisibleEnum

from helpers.errors import InputError

ENDINGS = ".xlsx", ".xlsm", ".xls", ".ods"
MAX_UNPACKED_MB = 1000
MAX_EMPTY_CELLS = 5_000_000


def sheets(path: Path, content: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet that a person sees."""
    found = {}
    try:
        if content.startswith(b"PK"):
            _require_compact(path, zipfile.ZipFile(io.BytesIO(content)))
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            for about in book.sheets_metadata:
                if about.visible == SheetVisibleEnum.Visible:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                    found[about.name] = [list(map(_text, row)) for row in rows]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"{path}: not a workbook that can be read ({error})") from None
    return found


def _require_compact(path: Path, parts: zipfile.ZipFile) -> None:
    """Calamine makes room for every cell up to the last, and ends the process if it cannot."""
    if sum(part.file_size for part in parts.infolist()) > MAX_UNPACKED_MB * 10**6:
        raise InputError(f"{path}: larger, unpacked, than the limit of {MAX_UNPACKED_MB:,} MB")
    for xml in map(parts.read, parts.namelist()):
        columns = set(re.findall(rb'<c r="([A-Z]{1,3})\d+"[^<>/]*>', xml))
        height = max(map(int, re.findall(rb'<row r="(\d{1,9})"[^<>/]*>', xml)), default=0)
        width = max(map(_column_number, columns), default=0)
        if width * height > MAX_EMPTY_CELLS + xml.count(b"<c "):
            raise InputError(f"{path}: a cell lies far outside the table; delete it")


def _column_number(letters: bytes) -> int:
    """A is 1, Z is 26, and AA is 27."""
    return sum((code - 64) * 26**place for place, code in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    """A date or a time is in ISO form, and an error as it is shown, such as #NAME?."""
    if isinstance(cell, CellError):
        return cell.value
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
