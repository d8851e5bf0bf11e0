"""Judging an answer that is a formula, by its values on small instances."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers.check import formula_parts, steps
from helpers.check.formula_parts import Answer, head
from helpers.check.notation import instances
from helpers.check.remarks import without_bold, without_remark
from helpers.check.verdicts import Mark, Setting, unreadable
from helpers.formula import tree
from helpers.formula.arithmetic import agree
from helpers.formula.errors import NoMeaning, Unbound, Undefined, Unreadable
from helpers.formula.evaluation import CONSTANTS, Entry, Scope, Trace
from helpers.formula.printing import plain, shown, tex
from helpers.formula.tree import Chain, Node, Operation, Symbol, letter


def _aligned(asked: Node, left: Node, scope: Scope) -> Scope:
    """The scope in which the student's left side is the entry that we ask for.

    If we ask for ε_{n+1} at n = 2 and they give ε_m, then m is 3.
    """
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
    chains = tree.of_kind(Chain, result)
    if isinstance(result, tree.Logic) and not all(any(map(letter, c.sides)) for c in chains):
        raise Unreadable("it is a condition that is not solved yet; give the bound itself")
    bounds = [side for chain in chains for side in chain.sides]
    for call in tree.of_kind(tree.Call, result):
        if call.name in ("max", "min"):
            bounds += call.arguments
    for node in tree.walk(result):
        if _is_beyond_testing(node, node in bounds, scope):
            raise Unreadable(f"small examples cannot tell what “{plain(node)}” does to it")


def _is_beyond_testing(node: Node, is_bound: bool, scope: Scope) -> bool:
    """Whether a node is a constant whose effect may not show, as the 7 of min(k, 7) may not."""
    if tree.names(node) or isinstance(node, tree.Group):
        return False
    size = abs(scope.values(node)[0])
    has_many_digits = isinstance(node, tree.Number) and size != round(size, 5)
    return bool(has_many_digits or 0 < size < 1e-4 or size > (2 if is_bound else 1e4))


def _is_aside(operation: Operation, scope: Scope) -> bool:
    """Whether a factor may be a remark, as in p w(p = 1/2). That of I[y = y_i] has indices."""
    factor = tree.bare(operation.right)
    is_claim = operation.operator == "*" and isinstance(factor, Chain)
    return is_claim and not tree.names(factor) & scope.vocabulary.indices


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


def _is_only_rounded(result: Node, trials: list[Trial]) -> bool:
    """Whether a formula has decimals in it, and comes within 1% of the truth in every trial."""
    has_decimals = any(isinstance(value, float) for value in tree.numbers(result))
    return has_decimals and all(agree(trial.found, trial.truth, share=0.01) for trial in trials)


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
        """A side beside the truth, on each instance and for each entry that is asked for."""
        for instance in self.scopes:
            for scope, _ in instance.everywhere(lambda scope: scope.value(self.asked)):
                yield from self._trials_of_entry(side, scope.values(truth)[0], scope)

    def _trials_of_entry(self, side: Node, truth: Any, scope: Scope) -> list[Trial]:
        left = self.answer.lefts[0] if self.answer.lefts else Symbol("")
        _, theirs = next(self._theirs(scope).everywhere(partial(_aligned, self.asked, left)))

        def value(where: Scope) -> Any:
            return where.value(side) if head(left).places else _with_any_index(side, where)

        with scope.trace.noting() as entries:
            results = list(theirs.everywhere(value))
        return [Trial(scope, where, found, truth, entries) for where, found in results]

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

    @property
    def _offered(self) -> str:
        return ", ".join(map(plain, self.uses))

    def _trials_of_result(self) -> list[Trial]:
        """The trials, unless the result is a comparison, or multiplies what may not be vectors."""
        first = self.scopes[0]
        first.trace.has_bare_product = False
        trials = list(self.trials(self.answer.result, self.asked))
        if isinstance(trials[0].found, bool) and not trials[0].fits:
            raise Unreadable(f"it is a comparison; give a formula in {self._offered}")
        offers_vectors = (np.ndim(first.values(symbol)[0]) for symbol in self.uses)
        if first.trace.has_bare_product and not any(offers_vectors):
            raise Unreadable("its letters may be vectors or entries; write w·x, or a sum")
        return trials

    def _require_the_rest(self) -> None:
        """The left side must be what is asked for, and each condition must always hold."""
        for left in self.answer.lefts:
            if not self.equals(left, self.asked):
                raise Unreadable(f"“{plain(left)}” is not what is asked for; solve for that")
        for condition in self.answer.conditions:
            if not all(all(self._theirs(scope).values(condition)) for scope in self.scopes):
                raise Unreadable(f"“{plain(condition)}” does not always hold; answer for all cases")

    def _require_meant(self, trials: list[Trial], failure: Trial) -> None:
        """A result that fails is sent back, and not called wrong, if it may only be badly put."""
        result, lefts = self.answer.result, self.answer.lefts
        if _is_only_rounded(result, trials):
            raise Unreadable("it may be right but for rounding; write its numbers as fractions")
        if self.answer.is_equation and tree.bare(result) == tree.Number(0):
            raise Unreadable("it ends in “= 0”; give the formula alone")
        for operation in tree.of_kind(Operation, result):
            if _is_aside(operation, failure.scope):  # a remark that was read as a factor
                raise Unreadable(f"“{plain(operation.right)}” stands as a factor; write cases")
        # On either side, a sum may lack its index (Σ_i x) or stop short of it (Σ_j a_j + b_j).
        left = lefts[0] if lefts else self.asked
        if complaint := steps.sum_complaint(result, left, failure.theirs):
            raise Unreadable(complaint)

    def _slips(self, mistakes: Mapping[str, str]) -> Iterator[tuple[str, Node]]:
        """Each hint, and the formula that its mistake gives."""
        yield from steps.usual_slips(self.asked, mistakes, self.scopes[0])
        for symbol in filter(letter, self.uses):
            yield f"A factor of 1/{plain(symbol)} is lost.", Operation("*", self.asked, symbol)
            yield f"A factor of {plain(symbol)} is lost.", Operation("/", self.asked, symbol)

    def _wrong(self, failure: Trial, mistakes: Mapping[str, str]) -> Mark:
        result = self.answer.result
        fitting = (hint for hint, slip in self._slips(mistakes) if self.equals(result, slip))
        mistake = next(fitting, "")
        letters = list(filter(letter, tree.symbols(result)))
        instance = steps.described(failure.theirs, tree.symbols(*self.uses) + letters)
        example = f"With {instance}, yours is {shown(failure.found)}, and the answer is not."
        return Mark("wrong", f"{mistake} {example}".strip(), mistake=mistake)

    def mark(self, mistakes: Mapping[str, str]) -> Mark:
        """Right if the result is in the symbols offered, and equals the truth in every trial."""
        answer, trials = self.answer, self._trials_of_result()
        self._require_the_rest()
        unoffered = self._unoffered(trials)
        if unoffered & self._keys(self.asked) and answer.is_one_step:  # it restates the question
            hint = f"Work it out further, until it uses only {self._offered}."
            return Mark("wrong", hint, mistake=hint)
        if unoffered or tree.of_kind(tree.Derivative, answer.result, *answer.definitions.values()):
            raise Unreadable(f"it uses symbols that are not offered; write it in {self._offered}")
        failure = next((trial for trial in trials if trial.fails), None)
        if not failure:
            return Mark("right")
        self._require_meant(trials, failure)
        return self._wrong(failure, mistakes)


@dataclass
class Question:
    """The texts of an `asks.Formula`, in the setting of its part."""

    left: str  # each form that the answer may take, such as one entry or the whole vector
    uses: str
    also: str
    mistakes: Mapping[str, str]
    setting: Setting
    trace: Trace = field(default_factory=Trace)

    def _judges(self, answer: Answer, side: Node) -> list[Judge]:
        """One for each form. If the question sets p = ½ and a side has no p, it is tried at ½."""
        defined = {symbol.name for symbol in answer.definitions}
        written = tree.names(side, *answer.definitions.values()) - defined
        given = {name: value for name, value in self.setting.given.items() if name not in written}
        scopes = instances(self.setting.notation, given, self.trace)
        uses, also, forms = map(scopes[0].read, (self.uses, self.also, self.left))
        return [Judge(answer, form, uses, also, scopes) for form in forms]

    def mark(self, answer: Answer) -> Mark:
        """Compare the result with each form of its shape, or with the first if none has that.

        One match makes it right, provided that each earlier side of its chain matches too.
        """
        *earlier, result = answer.sides  # of "L = a = b", these are [a] and b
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
        text, asked = without_bold(text).strip(), scope.read(self.left)[0]
        formula = without_remark(text, units=False)
        aside = re.match(r"\s*[(\\].*", text[len(formula) :])  # a remark in brackets or \text
        for reading in formula_parts.readings(formula, scope.vocabulary):
            try:
                mark = self.mark(formula_parts.taken_apart(reading, asked, scope))
            except (Unreadable, Undefined) as error:
                mark = unreadable(error)
            if mark.verdict == "wrong" and aside:
                mark = unreadable(Unreadable(f"“{aside[0].strip()}” may be a factor; use symbols"))
            yield mark._replace(reading=tex(reading))
