"""Refusing to show stale results. Running a cell again makes all that came from it stale."""

import ast
import symtable
from contextlib import suppress
from typing import Any

from IPython import get_ipython
from IPython.core.error import InputRejected

_ADVICE = "This needs a result that is out of date. Choose Run → Run All Cells."


class OutOfDate(InputRejected):
    """A cell needs a result that must be computed again."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def _globals(table: symtable.SymbolTable) -> set[str]:
    """The global names that a block of code, or any block inside it, reads."""
    own = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(_globals, table.get_children()))


class _Guard(ast.NodeTransformer):
    """Sees each cell before it runs, and again when it has finished."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.sources: dict[str, set[str]] = {}  # all that each name was computed from
        self.stale: dict[str, str] = {}  # with what to do about each
        self.read: set[str] = set()
        self.written: set[str] = set()

    def advice(self) -> str:
        """What to do if the running cell reads a stale name. The longest advice names a cause."""
        return max((self.stale.get(name, "") for name in self.read), key=len, default="")

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        with suppress(SyntaxError):  # which IPython reports, or allows, as it does an await
            table = symtable.symtable(ast.unparse(cell), "cell", "exec")
            self.written = {s.get_name() for s in table.get_symbols() if s.is_assigned()}
            self.read = _globals(table) - self.written
        # A reader's own cells may compare old results with new ones, so only ours are stopped.
        functions = [name for name in self.read if callable(self.names.get(name))]
        used = self.read.union(*(self.sources.get(name, ()) for name in functions))
        if used & {"show", "check"} and self.advice():
            raise OutOfDate(self.advice())
        return cell

    def finish(self, result: Any) -> None:
        advice = self.advice()
        if not advice and result and not result.success:
            error = result.error_in_exec or result.error_before_exec
            advice = (
                f"An earlier cell stopped ({error}). Mend that, then choose Run → Run All Cells."
            )
        for name, sources in self.sources.items():
            if sources & self.written:
                self.stale[name] = advice or _ADVICE
        sources = self.read.union(*(self.sources.get(name, ()) for name in self.read))
        self.sources |= dict.fromkeys(self.written, sources)
        self.stale |= dict.fromkeys(self.written, advice)  # which is empty if they are fresh
        self.read, self.written = set(), set()


def keep_fresh() -> None:
    """From here on, a cell that would show an out-of-date result asks for Run All instead."""
    shell = get_ipython()
    if shell and not any(isinstance(step, _Guard) for step in shell.ast_transformers):
        shell.ast_transformers.append(guard := _Guard(shell.user_ns))
        shell.events.register("post_run_cell", guard.finish)
