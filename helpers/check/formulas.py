"""Judging an answer that is a formula, by its values on small instances."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers.check import answers, steps
from helpers.check.answers import Answer, head
from helpers.check.notation import instances
from helpers.check.verdicts import Mark, Setting, unreadable, without_bold, without_remark
from helpers.formula import tree
from helpers.formula.arithmetic import agree
from helpers.formula.errors import NoMeaning, Unbound, Undefined, Unreadable
from helpers.formula.printing import plain, shown, tex
from helpers.formula.scope import CONSTANTS, Entry, Scope, Trace
from helpers.formula.tree import Chain, Node, Operation, Symbol, letter


def _aligned(asked: Node, left: Node, scope: Scope) -> Scope:
    """The scope in which the student's ε_n, say, is the ε_{n+1} that we ask for."""
    indices = {}
    for ours, theirs in zip(head(asked).places[::-1], head(left).places[::-1], strict=False):
        free = [name for name in tree.names(theirs) if scope.unindexed().is_free(name)]
        if len(free) == 1 and tree.names(ours) & scope.indices.keys():
            shift = scope.at(**{free[0]: 0})(theirs)  # their place is their letter plus this
            indices[free[0]] = scope(ours) - shift
    return scope.unindexed().at(**indices) if indices else scope


def _with_any_index(side: Node, scope: Scope) -> Any:
    """A side's value. With no left side, it may call our one index by another letter."""
    try:
        return scope.value(side)
    except Unbound as free:
        if [scope.meanings.get(ours) for ours in scope.indices] == [free.values]:
            with suppress(Unbound):  # if it has our index too, then this one is no stand-in
                (value,) = scope.indices.values()
                return scope.unindexed().at(**{free.index: value}).value(side)
        raise


def _require_testable(result: Node, scope: Scope) -> None:
    """Refuse what agrees on every small instance, and may yet not be the answer."""
    nodes = list(tree.walk(result))
    chains = [node.sides for node in nodes if isinstance(node, Chain)]
    if isinstance(result, tree.Logic) and not all(any(map(letter, sides)) for sides in chains):
        raise Unreadable("it is a condition that is not solved yet; give the bound itself")
    calls = [n.arguments for n in nodes if isinstance(n, tree.Call) and n.name in ("max", "min")]
    bounds = [part for parts in chains + calls for part in parts]
    for constant in (n for n in nodes if not tree.names(n) and not isinstance(n, tree.Group)):
        size = abs(scope.values(constant)[0])
        is_slight = isinstance(constant, tree.Number) and size != round(size, 5)
        if is_slight or 0 < size < 1e-4 or size > (2 if constant in bounds else 1e4):  # min(k, 7)
            raise Unreadable(f"small examples cannot tell what “{plain(constant)}” does to it")


class Trial(NamedTuple):
    """One side of an answer on one instance."""

    scope: Scope
    theirs: Scope  # with the student's letters and indices
    found: Any
    truth: Any
    entries: set[Entry]  # that it used

    @property
    def fits(self) -> bool:
        """Whether both values are of one kind: numbers, vectors or truth values."""
        found, truth = ((isinstance(x, bool), np.size(x) > 1) for x in (self.found, self.truth))
        return found == truth

    @property
    def fails(self) -> bool:
        return not agree(self.found, self.truth)


@dataclass
class Judge:
    """Compares an answer with one of the forms that a question's result can take."""

    answer: Answer
    asked: Node
    uses: tuple[Node, ...]
    also: tuple[Node, ...]
    scopes: list[Scope]

    def _theirs(self, scope: Scope) -> Scope:
        return replace(scope, vocabulary=self.answer.vocabulary)

    def trials(self, side: Node, truth: Node) -> Iterator[Trial]:
        left = self.answer.lefts[0] if self.answer.lefts else Symbol("")
        value = (
            partial(Scope.value, node=side) if head(left).places else partial(_with_any_index, side)
        )
        for instance in self.scopes:
            for scope, _ in instance.everywhere(lambda scope: scope.value(self.asked)):
                true_value = scope.values(truth)[0]
                _, theirs = next(
                    self._theirs(scope).everywhere(partial(_aligned, self.asked, left))
                )
                with scope.trace.noting() as entries:
                    results = list(theirs.everywhere(value))
                for where, found in results:
                    yield Trial(scope, where, found, true_value, entries)

    def equals(self, side: Node, truth: Node) -> bool:
        with suppress(Undefined, NoMeaning):
            return not any(trial.fails for trial in self.trials(side, truth))
        return False

    def _keys(self, *nodes: Node) -> set[str]:
        forms = map(self.scopes[0].vocabulary.find, tree.symbols(*nodes))
        return {form.key for form in forms if form}

    def _unoffered(self, trials: list[Trial]) -> set[str]:
        """The keys used and not offered. Of the result's own, only some entries are: ε₀, say."""
        first, offers = self.scopes[0], self.uses + self.also
        limited = {key for key in self._keys(self.asked) if callable(first.meanings[key])}
        free = (self._keys(*offers) - limited) | CONSTANTS.keys() | first.vocabulary.indices
        own_offers = [symbol for symbol in offers if self._keys(symbol) & limited]
        found = set()
        for trial in trials:
            with trial.scope.trace.noting() as offered:
                for symbol in own_offers:
                    trial.scope.values(symbol)
            found |= {key for key, _ in trial.entries - offered}
        return found - free

    def _offers_vectors(self) -> bool:
        return any(np.ndim(self.scopes[0].values(symbol)[0]) for symbol in self.uses)

    def _require_the_rest(self) -> None:
        """The left side must be what is asked for, and each condition must always hold."""
        for left in self.answer.lefts:
            if not self.equals(left, self.asked):
                raise Unreadable(f"“{plain(left)}” is not what is asked for; solve for that")
        for condition in self.answer.conditions:
            if not all(all(self._theirs(scope).values(condition)) for scope in self.scopes):
                raise Unreadable(f"“{plain(condition)}” does not always hold; answer for all cases")

    def _wrong(self, failure: Trial, mistakes: Mapping[str, str]) -> Mark:
        *earlier, result = self.answer.lefts + self.answer.sides
        if earlier and tree.bare(result) == tree.Number(0):
            raise Unreadable("it ends in “= 0”; give the formula alone")
        left = self.answer.lefts[0] if self.answer.lefts else self.asked
        if escaped := steps.escaped_index(result, left, failure.theirs):
            raise Unreadable(escaped)
        slips = list(steps.usual_slips(self.asked, mistakes, self.scopes[0]))
        for symbol in filter(letter, self.uses):
            slips.append(
                (f"A factor of 1/{plain(symbol)} is lost.", Operation("*", self.asked, symbol))
            )
            slips.append(
                (f"A factor of {plain(symbol)} is lost.", Operation("/", self.asked, symbol))
            )
        hint = next((hint for hint, slip in slips if self.equals(result, slip)), "")
        letters = list(filter(letter, tree.symbols(result)))
        instance = steps.described(failure.theirs, tree.symbols(*self.uses) + letters)
        example = f"With {instance}, yours is {shown(failure.found)}, and the answer is not."
        return Mark("wrong", f"{hint} {example}".strip())

    def mark(self, mistakes: Mapping[str, str]) -> Mark:
        result, offered = self.answer.sides[-1], ", ".join(map(plain, self.uses))
        self.scopes[0].trace.has_bare_product = False
        trials = list(self.trials(result, self.asked))
        if isinstance(trials[0].found, bool) and not trials[0].fits:
            raise Unreadable(f"it is a comparison; give a formula in {offered}")
        if self.scopes[0].trace.has_bare_product and not self._offers_vectors():
            raise Unreadable("its letters may be vectors or entries; write w·x, or a sum")
        self._require_the_rest()
        others = self._unoffered(trials)
        is_alone = len(self.answer.sides) == 1 and not self.answer.lefts[1:]
        is_reversed = isinstance(tree.bare(result), Symbol | tree.Derivative) and self.answer.lefts
        if others & self._keys(self.asked) and is_alone and not is_reversed:  # … = A_ij
            return Mark("wrong", f"Work it out further, until it uses only {offered}.")
        written = (
            node for side in (result, *self.answer.definitions.values()) for node in tree.walk(side)
        )
        if others or any(isinstance(node, tree.Derivative) for node in written):
            raise Unreadable(f"it uses symbols that are not offered; write it in {offered}")
        if failure := next((trial for trial in trials if trial.fails), None):
            is_rounded = any(isinstance(value, float) for value in tree.numbers(result))
            if is_rounded and all(agree(trial.found, trial.truth, 0.01) for trial in trials):
                raise Unreadable("it may be right but for rounding; write its numbers as fractions")
            return self._wrong(failure, mistakes)
        return Mark("right")


@dataclass
class Question:
    """The texts of an `asks.Formula`, in the setting of its part."""

    left: str
    uses: str
    also: str
    mistakes: Mapping[str, str]
    setting: Setting
    trace: Trace = field(default_factory=Trace)

    def _judges(self, answer: Answer, side: Node) -> list[Judge]:
        """One for each form. A symbol that a side leaves out may have had its value put in."""
        defined = {symbol.name for symbol in answer.definitions}
        written = tree.names(side, *answer.definitions.values()) - defined
        given = {name: value for name, value in self.setting.given.items() if name not in written}
        scopes = instances(self.setting.notation, given, self.trace)
        uses, also, forms = map(scopes[0].read, (self.uses, self.also, self.left))
        return [Judge(answer, form, uses, also, scopes) for form in forms]

    def mark(self, answer: Answer) -> Mark:
        """The mark by the forms of its kind. Each earlier side of a right answer must agree."""
        *earlier, result = answer.sides
        judges = self._judges(answer, result)
        fitting = [judge for judge in judges if next(judge.trials(result, judge.asked)).fits]
        marks = [judge.mark(self.mistakes) for judge in fitting or judges[:1]]
        if all(mark.verdict != "right" for mark in marks):
            return marks[0]
        _require_testable(result, judges[0].scopes[0])
        for side in earlier:
            if not any(judge.equals(side, judge.asked) for judge in self._judges(answer, side)):
                raise Unreadable(f"“{plain(side)}” is not equal to the last side; give one of them")
        return Mark("right")

    def marks(self, text: str) -> Iterator[Mark]:
        """The mark of each reading of an answer."""
        scope = instances(self.setting.notation, {}, self.trace)[0]
        text = without_bold(text).strip()
        formula = without_remark(text, units=False)
        for reading in answers.readings(formula, scope.vocabulary):
            try:
                mark = self.mark(answers.taken_apart(reading, scope.read(self.left)[0], scope))
            except (Unreadable, Undefined) as error:
                mark = unreadable(error)
            if mark.verdict == "wrong" and (aside := re.match(r"\s*[(\\].*", text[len(formula) :])):
                mark = unreadable(Unreadable(f"“{aside[0].strip()}” may be a factor; use symbols"))
            yield mark._replace(reading=tex(reading))
