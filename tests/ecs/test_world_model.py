"""World against a plain dictionary."""

import copy
from dataclasses import make_dataclass

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from engine import World

KINDS = A, B, C = [make_dataclass(name, ["n"], slots=True) for name in "ABC"]
QUERIES = [((A,), ()), ((B, A), ()), ((A, B, C), ()), ((C,), (A,))]

kinds = st.sampled_from(KINDS)
numbers = st.integers(0, 9)
entities = st.integers(1, 8)  # living, dead or not yet born


class Model(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world, self.model, self.next_id, self.saved = World(), {}, 1, []
        self.neighbour = World()

    @rule(values=st.dictionaries(kinds, numbers))
    def spawn(self, values):
        assert self.world.spawn(*(kind(n) for kind, n in values.items())) == self.next_id
        self.model[self.next_id] = dict(values)
        self.next_id += 1

    @rule(entity=entities)
    def despawn(self, entity):
        self.world.despawn(entity)
        self.model.pop(entity, None)

    @rule(entity=entities, kind=kinds, n=numbers)
    def add(self, entity, kind, n):
        self.world.add(entity, kind(n))
        self.model.get(entity, {})[kind] = n

    @rule(entity=entities, kind=kinds)
    def remove(self, entity, kind):
        self.world.remove(entity, kind)
        self.model.get(entity, {}).pop(kind, None)

    @rule(kind=kinds)
    def assign(self, kind):
        for _, (component,) in self.world.query(kind):
            component.n += 1
        for values in self.model.values():
            if kind in values:
                values[kind] += 1

    @rule()
    def tick_and_use_another_world(self):
        self.world.tick()
        self.neighbour.spawn(A(0))

    @rule()
    def snapshot(self):
        self.saved.append((self.world.snapshot(), self.world.checksum(), copy.deepcopy(self.model), self.next_id))

    @precondition(lambda self: self.saved)
    @rule(which=numbers)
    def restore(self, which):
        snapshot, checksum, model, self.next_id = self.saved[which % len(self.saved)]
        self.world.restore(snapshot)
        self.model = copy.deepcopy(model)
        assert self.world.checksum() == checksum

    @invariant()
    def agrees(self):
        assert self.world.entities() == sorted(self.model)
        for wanted, without in QUERIES:
            assert list(self.world.query(*wanted, without=without)) == [
                (entity, tuple(kind(values[kind]) for kind in wanted))
                for entity, values in sorted(self.model.items())
                if values.keys() >= set(wanted) and values.keys().isdisjoint(without)
            ]

    @invariant()
    def gives_the_same_object_however_it_is_asked(self):
        for entity in range(1, self.next_id + 1):
            held = {type(component): component for component in self.world.components(entity)}
            assert {kind: component.n for kind, component in held.items()} == self.model.get(entity, {})
            for kind in KINDS:
                assert self.world.maybe(entity, kind) is held.get(kind)
                assert self.world.has(entity, kind) == (kind in held)


TestWorldAgreesWithADictionary = Model.TestCase
TestWorldAgreesWithADictionary.settings = settings(max_examples=100, stateful_step_count=40)
