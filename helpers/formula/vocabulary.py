"""Which symbols there are, and in which spellings."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from helpers.formula.tree import Node, Symbol, letter

EXPECTATIONS = "E", "Var", "Cov"
OUTCOMES = r"\text{outcomes}"  # the key of what they run over
NO_RANGE = range(0)  # that of an index which has not met a slot yet


class Form(NamedTuple):
    """One spelling of a symbol, such as p_u(w), in which w is a slot and u must be matched."""

    key: str  # among the meanings
    written: Symbol
    slots: tuple[str, ...]  # for each of its places: a letter, or nothing if it is no slot
    definition: Node | None = None  # a student's own, in place of a meaning

    def takes(self, sup: Node | None) -> bool:
        """Whether a superscript, if there is one, belongs to this form and so is no power."""
        if not sup or sup == self.written.sup:
            return True
        return bool(self.written.sup) and letter(sup) not in ("", "T")  # an index, as in x^(i)

    def fits(self, symbol: Symbol) -> bool:
        """Whether it has the same places, wherever they are written: x_i will do for x^(i)."""
        places = symbol.places
        if symbol.has_bar != self.written.has_bar and (self.written.has_bar or self.definition):
            return False
        if len(places) != len(self.slots) or all(self.slots):
            return len(places) == len(self.slots)
        pairs = zip(self.slots, self.written.places, places, strict=True)
        return all(slot or ours == theirs for slot, ours, theirs in pairs)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    forms: dict[str, list[Form]]  # by letter, in the order in which to try them
    indices: frozenset[str]

    @classmethod
    def of(cls, spellings: Iterable[tuple[str, Symbol]], indices: frozenset[str]) -> "Vocabulary":
        """The vocabulary of some keys, each with one way to write it."""
        vocabulary = cls({}, indices)
        forms = [vocabulary._form(key, symbol) for key, symbol in spellings]
        for form in sorted(forms, key=lambda form: sum(map(bool, form.slots))):
            vocabulary.forms.setdefault(form.written.name, []).append(form)
        return vocabulary

    def _form(self, key: str, symbol: Symbol, also: Iterable[str] = ()) -> Form:
        free = self.indices.union(map(letter, symbol.arguments), also)
        slots = (letter(place) if letter(place) in free else "" for place in symbol.places)
        return Form(key, symbol, tuple(slots))

    def knows(self, name: str) -> bool:
        """Whether any symbol has this letter."""
        return name in self.forms

    def find(self, symbol: Symbol) -> Form | None:
        """The form that a symbol is written in. Of several, one with as many subscripts is best."""
        found = None
        for form in self.forms.get(symbol.name, []):
            if form.takes(symbol.sup) and form.fits(symbol):
                if len(form.written.sub) == len(symbol.sub):
                    return form
                found = found or form
        return found

    def defining(self, symbol: Symbol, definition: Node) -> "Vocabulary":
        """With a student's own symbol, which may then go without its arguments too."""
        unused = set("ijklmnt") - self.forms.keys()
        spellings = dict.fromkeys([symbol, symbol.uncalled])
        own = [self._form("", each, unused)._replace(definition=definition) for each in spellings]
        return self.spelling(symbol.name, own + self.forms.get(symbol.name, []))

    def spelling(self, name: str, forms: list[Form]) -> "Vocabulary":
        """With a letter that has these forms instead, or no meaning if there are none."""
        changed = self.forms | {name: forms}
        return replace(self, forms={name: forms for name, forms in changed.items() if forms})

    @cached_property
    def functions(self) -> set[str]:
        """The letters that take the bracket after them."""
        called = (
            name for name, forms in self.forms.items() if any(f.written.arguments for f in forms)
        )
        return {*called, *EXPECTATIONS}

    def slots(self, name: str) -> set[str]:
        """The letters that stand in a letter's slots: i and t, for a y_it."""
        return {slot for form in self.forms.get(name, []) for slot in form.slots if slot}
