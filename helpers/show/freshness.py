"""Refusing to show results that other parameters, or a failed cell, left behind."""

import ast
import symtable
from contextlib import suppress
from numbers import Real
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.core.error import InputRejected

_ADVICE = "This needs a result that is out of date. Choose Run → Run All Cells."


class OutOfDate(InputRejected):
    """A cell needs a result that must be computed again."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def _failure(result: Any) -> str:
    """What later cells should say if this one did not finish, or else nothing."""
    if result is None or result.success:
        return ""
    error = result.error_in_exec or result.error_before_exec
    return f"An earlier cell stopped ({error}). Mend that, then choose Run → Run All Cells."


def _globals(table: symtable.SymbolTable) -> set[str]:
    """The global names that a block of code, or any block inside it, reads."""
    own = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return own.union(*map(_globals, table.get_children()))


class _Guard(ast.NodeTransformer):
    """Remembers, for each name, the state of every name that it was computed from."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.origins: dict[str, dict[str, str]] = {}
        self.failed: dict[str, str] = {}  # and what to do about it
        self.read: set[str] = set()
        self.written: set[str] = set()

    def state(self, name: str) -> str:
        """A parameter is a plain value, and counts by that value. Any name can have failed."""
        value = self.names.get(name)
        plain = isinstance(value, str | Real | Path)
        return "failed" if name in self.failed else repr(value) if plain else ""

    def trouble(self) -> str:
        """What to do if the running cell reads a stale name, or else nothing."""
        origins = [item for name in self.read for item in self.origins.get(name, {}).items()]
        changed = [source for source, was in origins if self.state(source) != was]
        failed = [
            self.failed[name] for name in sorted([*self.read, *changed]) if name in self.failed
        ]
        return max(failed, key=len, default=_ADVICE if changed else "")

    def visit_Module(self, cell: ast.Module) -> ast.Module:
        with suppress(SyntaxError):  # which IPython reports, or allows, as it does an await
            table = symtable.symtable(ast.unparse(cell), "cell", "exec")
            self.written = {s.get_name() for s in table.get_symbols() if s.is_assigned()}
            self.read = _globals(table) - self.written
        # A reader's own cells may compare old results with new ones, so only ours are stopped.
        functions = (name for name in self.read if callable(self.names.get(name)))
        used = self.read.union(*(self.origins.get(name, ()) for name in functions))
        if used & {"show", "check"} and self.trouble():
            raise OutOfDate(self.trouble())
        return cell

    def finish(self, result: Any) -> None:
        if trouble := self.trouble() or _failure(result):
            self.failed |= dict.fromkeys(self.written, trouble)
        else:
            sources = self.read.union(*(self.origins.get(name, ()) for name in self.read))
            self.failed = {k: v for k, v in self.failed.items() if k not in self.written}
            states = {source: self.state(source) for source in sources}
            self.origins |= dict.fromkeys(self.written, states)
        self.read, self.written = set(), set()


def keep_fresh() -> None:
    """From here on, a cell that would show an out-of-date result asks for Run All instead."""
    shell = get_ipython()
    if shell and not any(isinstance(step, _Guard) for step in shell.ast_transformers):
        shell.ast_transformers.append(guard := _Guard(shell.user_ns))
        shell.events.register("post_run_cell", guard.finish)
