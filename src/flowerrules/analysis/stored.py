"""The reason that an older pickle of a rating holds, and the fact that it stands for."""

from attrs import frozen

from flowerrules.analysis import facts
from flowerrules.bots.ranking import Kind


@frozen
class Reason:
    """A fact in its pickled form. ``kind`` names the fact, and decides what the numbers mean."""

    kind: str
    count: int
    size: int
    number: int
    kept: tuple[int, int]

    def as_fact(self) -> facts.Fact:
        cards = Kind(self.size, self.number)
        best_left = Kind(*self.kept)
        by_kind: dict[str, facts.Fact] = {
            "out": facts.GoesOut(),
            "then out": facts.ThenGoesOut(cards, cards_left=self.count),
            "then forced": facts.Forces(unbeaten=cards),
            "forced": facts.Forces(unbeaten=None),
            "unbeaten": facts.KeepsTheLead(cards, plays_left=self.count),
            "may lose": facts.MayLetOut(cards, last_cards=self.count),
            "leaves": facts.Leaves(cards, best_left, plays_left=self.count),
            "must pass": facts.MustPass(to_beat=cards),
            "keeps": facts.PassKeeps(best_left, plays_left=self.count),
            "out of reach": facts.OutOfReach(tower=self.count, may_be_shared=False),
            "last flowers": facts.TakesTheLast(flowers=self.count, is_tie=False),
            "takes": facts.Takes(flowers=self.count, sides=self.size, good_rolls=self.number),
        }
        return by_kind[self.kind]
