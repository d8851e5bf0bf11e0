"""Giving a meaning to the letters that a student brings: their own, or one of ours."""

from dataclasses import replace

from helpers.check.steps import Step
from helpers.check.working.claims import ABOVE, Claim
from helpers.check.working.worlds import Worlds
from helpers.formula import tree
from helpers.formula.tree import Node, Symbol
from helpers.formula.vocabulary import EXPECTATIONS, OUTCOMES, Form, Vocabulary

_DEFINING = "let", "define", "write", "denote"


def _is_operator(symbol: Symbol) -> bool:
    """E[y] and f'(x) are worked out from other symbols, and are none themselves."""
    is_expectation = symbol.name in EXPECTATIONS and symbol.sub != (Symbol("i"),)  # E_i is defined
    return bool(symbol.arguments) and (is_expectation or symbol.name.endswith("'"))


def _is_letter(symbol: Symbol) -> bool:
    return symbol.name not in (ABOVE.name, "…") and not _is_operator(symbol)


def _values_in(step: Step) -> set[str]:
    """The letters that a step uses as values, and not as indices."""
    sums = tree.of_kind(tree.Big, *step.sides)
    below = [place for symbol in tree.symbols(*step.sides) for place in symbol.sub]
    limits = tree.names(*(big.above for big in sums if big.above))
    indices = {big.index for big in sums} | tree.names(*below) | {"T"}  # as in w^T
    return (tree.names(*step.sides) - indices) | limits


class Letters:
    """Extends the vocabulary of some worlds. The `spare` letters are ours, not the question's."""

    def __init__(self, worlds: Worlds, claims: list[Claim], spare: list[str]) -> None:
        self.worlds, self.claims, self.spare = worlds, claims, spare
        self.taken: dict[str, str] = {}  # the student's letters for ours
        self.unproven = set(spare)  # until a line holds with our meaning, or defines another
        self.guessed: set[str] = set()  # the student's letters that we could not place
        self.first_used: dict[str, int] = {}  # the line on which each letter is
        self.late: dict[str, Claim] = {}  # equations for new letters that were used before them
        for claim in claims:
            self._read_definition(claim)
            for symbol in filter(_is_letter, tree.symbols(*claim.sides)):
                self.first_used.setdefault(symbol.name, claim.line)
        self._place_unknown()

    def _read_definition(self, claim: Claim) -> None:
        """Define an equation's left side if that is new.

        If it was used above, the equation may be a result, as "λ = 1/3" is when λ is our c.
        """
        left = claim.sides[0] if claim.sides and claim.is_equation else None
        if not isinstance(left, Symbol) or left == ABOVE or _is_operator(left):
            return
        was_used = self.first_used.get(left.name, claim.line) < claim.line
        may_be_result = was_used and claim.statement.lead not in ("where", "with")
        if may_be_result and not self.worlds.vocabulary.knows(left.name):
            self.late.setdefault(left.name, claim)
        elif self._is_new(left, claim, may_be_result):
            self._define(claim)

    def _place_unknown(self) -> None:
        """Try each undefined letter as one of ours that is free. Failing that, define it late."""
        ours = self.worlds.first.vocabulary
        unwritten = [name for name in ours.forms if name not in {*self.first_used, *ours.indices}]
        unknown = [name for name in self.first_used if not self.worlds.vocabulary.knows(name)]
        for name in unknown + unknown[:-1]:  # again, since a line may need two of them
            self._take(name, self.spare + unwritten)
        for name, claim in self.late.items():
            if name not in self.taken:
                self._define(claim)
                self.guessed.add(name)

    def _form(self, left: Symbol) -> Form | None:
        """The known symbol that a left side is, if need be without its power or its arguments."""
        spellings = [left, replace(left, sup=None)]
        if not tree.names(*left.arguments) & self.worlds.vocabulary.indices:  # L(w) is L
            spellings.append(left.uncalled)
        return next(filter(None, map(self.worlds.vocabulary.find, spellings)), None)

    def _is_new(self, left: Symbol, claim: Claim, may_be_result: bool) -> bool:
        """Whether an equation defines its left side, and does not claim something about it."""
        form = self._form(left)
        if not form:
            return True
        if left.name in self.spare and not form.definition and not may_be_result:
            return True  # the question does not use this letter, so the student is free to
        return claim.statement.lead in _DEFINING and self._redefines(left, claim)

    def _redefines(self, left: Symbol, claim: Claim) -> bool:
        """A "let a = …" gives a known letter a new meaning, unless it makes sense with the old."""
        is_circular = left.name in tree.names(claim.sides[1])
        is_true = any(self.worlds.hold(*ways) for ways in claim.links())
        return not (is_circular or is_true or self.worlds.is_setting(claim))

    def _define(self, claim: Claim) -> None:
        symbol, definition = tree.symbols(claim.sides[0])[0], claim.sides[1]
        self.worlds.vocabulary = self.worlds.vocabulary.defining(symbol, definition)
        self.unproven.discard(symbol.name)

    def _options(self, name: str, candidates: list[str]) -> dict[str, Vocabulary]:
        """The vocabulary if a letter is each of ours. Under "", it has an arbitrary value."""
        arbitrary: Node = tree.Number(1.37 + ord(name[0]) % 29 / 10)  # another for each letter
        if OUTCOMES in self.worlds.first.meanings and name in "XYZz":  # a random variable
            arbitrary = tree.Operation("+", arbitrary, Symbol("y"))
        without, ours = self.worlds.vocabulary.spelling(name, []), self.worlds.first.vocabulary
        options = {"": without.defining(Symbol(name), arbitrary)}
        for other in sorted(candidates, key=lambda other: other.isupper() != name.isupper()):
            options[other] = without.spelling(name, ours.forms[other])
        return options

    def _holding(self, links: list[list[Step]], vocabulary: Vocabulary) -> int:
        """How many links hold in a vocabulary. Each is given as the ways to read one step."""
        self.worlds.vocabulary = vocabulary
        return sum(self.worlds.hold(*ways) for ways in links)

    def _take(self, name: str, candidates: list[str]) -> None:
        """Take a student's letter for that one of ours with which the most steps hold.

        If none does better than an arbitrary value, it keeps that, as in Var[a X] = a² Var[X].
        Unless one of ours makes half of its steps hold, its meaning counts as guessed.
        """
        links = (ways for claim in self.claims for ways in claim.links())
        using_it = [ways for ways in links if name in _values_in(ways[0])]
        if not using_it:
            return
        options = self._options(name, candidates)
        holding = {ours: self._holding(using_it, options[ours]) for ours in options}
        chosen = max(holding, key=holding.__getitem__)  # a tie goes to "", the arbitrary value
        self.worlds.vocabulary = options[chosen]
        if chosen and holding[chosen] >= len(using_it) / 2:
            self.taken[name] = chosen
            self.guessed.discard(name)  # as an earlier try may have left it
        else:
            self.guessed.add(name)
            self.taken.pop(name, None)
