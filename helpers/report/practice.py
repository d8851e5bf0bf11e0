"""The call under each question of a practice notebook."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

from helpers import show
from helpers.check import marking
from helpers.report import execution, inputs
from helpers.show.markup import TeX
from helpers.show.recorded import solved


class Practice:
    """Marks answers to one problem. A path among its parameters starts from this folder."""

    def __init__(self, notebook: str, /, **parameters: Any) -> None:
        self.problems = inputs.parameterise(inputs.named([notebook]), parameters, Path())

    @cached_property
    def asks(self) -> dict[str, list[marking.Ask]]:
        done: list[Any] = []
        with ThreadPoolExecutor(1) as aside:  # the kernel's own thread has an event loop already
            solving = self.problems, "key", lambda _, notebook: done.append(notebook)
            aside.submit(execution.execute, *solving).result()
        return marking.asked(solved(*done))

    def __call__(self, part: str, name: str, answer: object) -> None:
        """Show the verdict on an answer, a hint, and how the answer was read."""
        mark = marking.mark(self.asks[part], name, str(answer))
        reading = "\n\nRead as $<<tex>>$" if mark.reading else ""
        verdict, tex = mark.verdict.capitalize(), TeX(mark.reading)
        show.markdown(f"**{verdict}.** <<hint>>{reading}", hint=mark.hint, tex=tex)
