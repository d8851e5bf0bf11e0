"""The settings in which a line may be true: in general, at the question's values, or solved."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from helpers.check.notation import Notation, instances
from helpers.check.steps import Step, counterexample
from helpers.check.working.claims import Claim
from helpers.formula import tree
from helpers.formula.errors import Undefined, Unreadable
from helpers.formula.evaluation import Scope, Trace
from helpers.formula.tree import Node, Symbol

MAX_STEPS, MAX_STEPS_A_LINK = 2_000_000, 200_000


class Worlds:
    """Each world is a list of instances, on all of which a true line holds."""

    def __init__(self, notations: Sequence[Notation], given: dict[str, float], regions: str):
        trace, settings = Trace(MAX_STEPS_A_LINK), [{}, given] if given else [{}]
        self.drawn = [instances(each, values, trace) for each in notations for values in settings]
        self.first = self.drawn[0][0]
        self.unsolved = len(settings)  # how many worlds the part's own notation has
        self.regions = self.first.read(regions)
        self.vocabulary = self.first.vocabulary  # and later the student's letters
        self.supposed: dict[str, Node] = {}  # by key, as after "with β = 0"
        self.premises: list[Node] = []  # the conditions in force, as after "if w > 0"
        self.reserve = MAX_STEPS
        self.latest = 0  # the special world that a line last needed, and so the one to show

    def __iter__(self) -> Iterator[tuple[int, list[Scope]]]:
        worlds = [[replace(s, vocabulary=self.vocabulary) for s in world] for world in self.drawn]
        yield from enumerate(worlds)
        for number, world in enumerate(worlds if self.supposed else []):
            with suppress(Unreadable, Undefined):
                yield number, list(map(self._supposing, world))

    def _supposing(self, scope: Scope) -> Scope:
        return scope.having({key: scope.values(value)[0] for key, value in self.supposed.items()})

    def refill(self) -> None:
        """Each link has its own allowance of steps, so that an endless one stops no other."""
        trace = self.first.trace
        added = min(MAX_STEPS_A_LINK - trace.steps_left, self.reserve)
        trace.steps_left, self.reserve = trace.steps_left + added, self.reserve - added

    def _attempts(self, step: Step) -> Iterator[tuple[int, list[Scope], Node | None]]:
        """Each world in which a step may be meant, by its number, with a premise or none."""
        if self.premises or tree.of_kind(tree.When, step.right):
            premises = self.premises
        elif step.relation in "=≈" or not self.regions:
            premises = list(self.regions)  # it may be meant for any one of them
        else:  # η < 3/α is not true just because it is so at η = 1/α
            yield *next(iter(self)), None
            return
        for premise, (number, world) in product([None, *premises], self):
            yield number, world, premise

    def failure(self, ways: list[Step]) -> tuple[Step, Scope] | None:
        """None if some way to take a step holds in some world. Otherwise, where the first fails.

        That is in the world which the lines above last needed, if it can be.
        """
        self.refill()
        examples, errors = dict[int, Scope](), []
        for (number, world, premise), way in product(self._attempts(ways[0]), ways):
            try:
                scope = counterexample(way._replace(premise=premise), world)
            except (Unreadable, Undefined) as error:
                errors.append(error)
                continue
            if not scope:
                self.latest = number or self.latest
                return None
            if way is ways[0] and (premise is None or self.premises):
                examples[number] = scope
        self.first.trace.charge(0)  # if the steps ran out, some worlds went untried
        if not examples:
            raise errors[0]
        return ways[0], examples.get(self.latest, examples[min(examples)])

    def hold(self, *ways: Step) -> bool:
        with suppress(Unreadable, Undefined):
            return not self.failure(list(ways))
        return False

    def hold_unsolved(self, step: Step) -> bool:
        """Whether a step holds in general or at the question's values, with nothing solved for."""
        with suppress(Unreadable, Undefined):
            return any(not counterexample(step, world) for _, world in islice(self, self.unsolved))
        return False

    def pick_out(self, conditions: list[Node], region: Node) -> bool:
        """Whether a condition holds just where a region does, in a world that is partly in it."""
        self.refill()
        for condition, (_, world) in product(conditions, self):
            with suppress(Unreadable, Undefined):
                is_split = len({scope.holds(region) for scope in world}) == 2
                if is_split and not counterexample(Step(condition, "=", region), world):
                    return True
        return False

    def is_setting(self, claim: Claim) -> bool:
        """Whether a claim gives a value to one of the question's inputs, as "β = 0" does."""
        match claim.sides:
            case (Symbol() as symbol, value) if claim.is_equation:
                form = self.vocabulary.find(symbol)
                is_ours = form and form in self.first.vocabulary.forms.get(symbol.name, [])
                is_input = form and is_ours and not callable(self.first.meanings[form.key])
                return bool(is_input and (claim.is_supposed or not tree.names(value)))
        return False

    def suppose(self, setting: Claim) -> bool:
        """From now on, a line may also hold with a setting's value. One entry cannot be set."""
        symbol, value = setting.sides
        form = self.vocabulary.find(tree.symbols(symbol)[0])
        if form and not any(form.slots) and form.key not in self.vocabulary.indices:
            self.supposed[form.key] = value
        return bool(form and not any(form.slots))
