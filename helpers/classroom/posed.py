"""A problem as it is handed out: its questions, the rows that they ask for, and their data."""

from urllib.parse import quote

from nbformat import NotebookNode

from helpers.bundled import DATA
from helpers.check import marking
from helpers.classroom import sheet
from helpers.errors import InputError
from helpers.report import views
from helpers.report.inputs import Problem
from helpers.show.literal import literal
from helpers.show.recorded import facts, solved


class Posed:
    """Only `solved` and the kinds of the `asks` hold answers."""

    def __init__(self, problem: Problem, executed: NotebookNode) -> None:
        self.problem, self.name = problem, sheet.notebook_name(problem)
        self.fingerprint = sheet.fingerprint(executed)
        self.questions = views.cut(executed, "questions")
        self.solved = solved(executed)
        self.asks: dict[str, list[marking.Ask]] = problem.chosen(marking.asked(self.solved))
        self.data: dict[str, bytes] = {}  # by path in the hand-out
        self._folder = f"data/{problem.path.stem}"
        self._own = f"{self._folder}/input"  # apart, since a parameter may name their whole folder
        for cell in self.questions.cells:
            for output in cell.get("outputs", []):
                self._hand_out_data(output)

    def _hand_out_data(self, output: NotebookNode) -> None:
        """Copy the files that an output tells of, and link to the copies from it."""
        noted = facts(output)
        sources = [(self._own, self.problem.home / path) for path in noted.get("paths", [])]
        sources += [(self._folder, DATA / path) for path in noted.get("bundled", [])]
        files = [(f"{folder}/{path.name}", path.read_bytes()) for folder, path in sources]
        files += [(f"{self._folder}/{n}", t.encode()) for n, t in noted.get("made", {}).items()]
        for path, content in files:
            if self.data.setdefault(path, content) != content:
                raise InputError(f"{self.problem.name}: two data files have one name; rename one")
        if links := [f"[{literal(path)}]({quote(path)})" for path, _ in files]:
            output.data["text/markdown"] += f"\n\nData: {', '.join(links)}."

    @property
    def parameters(self) -> dict[str, object]:
        """Those that were set, with the path of any data led to its copy."""
        values = dict(self.questions.metadata.ml_report["parameters"])
        for name, path in sheet.data_parameters(self.questions).items():
            copy = f"{self._own}/{path.name}"
            values[name] = copy if copy in self.data else self._own
        return {name: values[name] for name in self.problem.given}
