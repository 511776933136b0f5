"""The reason that an older pickle of a rating holds, and the fact that it stands for."""

from attrs import frozen

from flowerrules.analysis import facts
from flowerrules.bots.ranking import Kind


@frozen
class Reason:
    """A fact in its pickled form.

    ``kind`` names the fact, and decides what the numbers mean. It is unrelated to ``Kind``, which
    is a kind of set.
    """

    kind: str
    count: int
    size: int
    number: int
    kept: tuple[int, int]

    def as_fact(self) -> facts.Fact:
        the_set = Kind(self.size, self.number)
        best_left = Kind(*self.kept)
        by_kind: dict[str, facts.Fact] = {
            "out": facts.GoesOut(),
            "then out": facts.ThenGoesOut(the_set, cards_left=self.count),
            "then forced": facts.Forces(unbeaten=the_set),
            "forced": facts.Forces(unbeaten=None),
            "unbeaten": facts.KeepsTheLead(the_set, plays_left=self.count),
            "may lose": facts.MayLetOut(the_set, last_cards=self.count),
            "leaves": facts.Leaves(the_set, best_left, plays_left=self.count),
            "must pass": facts.MustPass(to_beat=the_set),
            "keeps": facts.PassKeeps(best_left, plays_left=self.count),
            "out of reach": facts.OutOfReach(tower=self.count, may_be_shared=False),
            "last flowers": facts.TakesTheLast(flowers=self.count, is_tie=False),
            "takes": facts.Takes(flowers=self.count, sides=self.size, good_rolls=self.number),
        }
        return by_kind[self.kind]
