"""What ``to_json`` writes."""

from attrs import fields_dict

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.core import limits
from flowerrules.core.options import Listing, Number, Option, options_of
from flowerrules.records.envelope import FORMAT
from tools.schema.shapes import (
    BOOLEAN,
    NULL,
    TEXT,
    Named,
    Schema,
    any_of,
    array,
    closed,
    described,
    integer,
    map_of,
    one_of,
    ref,
    set_of,
    word,
)

# Each game's id, by the word that starts the names of its definitions.
GAME_IDS = {"kota": kota_bunga.ID, "bella": bella_bluemchen.ID}

WRITTEN = (
    *("kota-action", "bella-action", "event", "violation", "step", "scoresheet"),
    *("kota-rules-document", "kota-state", "kota-view", "kota-match"),
    *("bella-rules-document", "bella-state", "bella-view", "bella-match"),
)

_SEAT = ref("seat")
_SEAT_OR_NULL = any_of(_SEAT, NULL)
_SQUARE = ref("square")
_CARDS = ref("cards")
_SET = {"seat": _SEAT, "cards": _CARDS, "number": integer(1, 10)}
_VIEWER = {"seat": _SEAT_OR_NULL, "winners": ref("seats")}


def definitions() -> Named:
    return _values() | _actions() | _events() | _kota() | _bella() | _either_game()


def envelope(game: str, tag: str) -> Named:
    """The fields with which every document starts."""
    return {"format": ref("format"), "game": word(GAME_IDS[game]), "type": word(tag)}


def _values() -> Named:
    flower_and_count = [ref("name"), ref("count")]
    meadow_square = {
        "type": "array",
        "prefixItems": flower_and_count,
        # It checks nothing more, but a generator that ignores prefixItems needs it for a type.
        "items": any_of(*flower_and_count),
        "minItems": 2,
        "maxItems": 2,
    }
    return {
        "format": integer(1, FORMAT),
        "whole": integer(0, limits.MAX_WHOLE),
        "seat": integer(0, limits.MAX_PLAYERS - 1),
        "seats": set_of(_SEAT),
        "name": TEXT | {"minLength": 1, "maxLength": limits.MAX_NAME},
        "names": array(ref("name"), 2, limits.MAX_PLAYERS),
        "card": described(
            "The lower number comes first.", TEXT | {"pattern": "^[1-9]/([2-9]|10)$"}
        ),
        "cards": array(ref("card"), most=45),
        "hand-size": integer(0, 14),
        "square": integer(0, limits.MAX_SQUARES - 1),
        "dots": integer(1, limits.MAX_DOTS),
        "face": any_of(ref("dots"), word("bella")),
        "die": array(ref("face"), 1, limits.MAX_FACES),
        "count": integer(0, limits.MAX_FLOWERS),
        "counts": described(
            "One count for each square.", array(ref("count"), 2, limits.MAX_SQUARES)
        ),
        "meadow-square": described("A flower, and how many there are of it.", meadow_square),
        "meadow": array(ref("meadow-square"), 2, limits.MAX_SQUARES),
        "next-step": TEXT | {"enum": [step.value for step in bella_bluemchen.NextStep]},
        "clause": TEXT | {"pattern": r"^(kota|bella)\.[a-z.-]+$"},
        "digits": TEXT | {"pattern": "^[0-9]{1,155}$"},
        "seed": described("Decimal digits, or null for real dice.", any_of(ref("digits"), NULL)),
    }


def _actions() -> Named:
    # An action may be illegal, so its numbers need not fit any board.
    fields = {
        "play": {"cards": _CARDS},
        "pass": {},
        "roll": {"face": any_of(ref("whole"), word("bella"))},
        "move": {"square": ref("whole")},
        "reveal": {"square": ref("whole")},
    }
    return {tag: closed({"type": word(tag)} | own) for tag, own in fields.items()} | {
        "kota-action": one_of("play", "pass"),
        "bella-action": one_of("roll", "move", "reveal"),
    }


def _events() -> Named:
    kota = {
        "set-played": _SET,
        "passed": {"seat": _SEAT},
        "trick-won": {"seat": _SEAT},
    }
    bella = {
        "rolled": {"seat": _SEAT, "face": ref("face")},
        "moved": {"seat": _SEAT, "path": array(_SQUARE, 1, limits.MAX_DOTS)},
        "took": {"seat": _SEAT, "square": _SQUARE, "count": integer(1, limits.MAX_FLOWERS)},
        "missed": {"seat": _SEAT},
        "revealed": {"square": _SQUARE},
    }
    both = {"game-won": {"seats": ref("seats")}}
    by_house_rules = {"set-played": {"place": integer(1, 7)}, "trick-won": {"leader": _SEAT}}
    events = {
        tag: closed({"type": word(tag), **own, "clause": ref("clause")}, by_house_rules.get(tag))
        for tag, own in (kota | bella | both).items()
    }
    return events | {
        "kota-event": one_of(*kota, *both),
        "bella-event": one_of(*bella, *both),
        "event": one_of(*events),
    }


def _kota() -> Named:
    table = {
        "to_act": _SEAT_OR_NULL,
        "trick": array(ref("kota-set")),
        "passed": ref("seats"),
        "out_of_play": set_of(ref("card")),
        "opening": BOOLEAN,
    }
    by_house_rules = {"finished": ref("seats")}
    position = {"hands": array(_CARDS, 2, 8)} | table
    view = {"hand": _CARDS, "hand_sizes": array(ref("hand-size"), 2, 8)} | table
    scoresheet = {
        "rules": ref("kota-rules"),
        "first": _SEAT,
        "seat": _SEAT_OR_NULL,
        "hand": _CARDS,
        "names": ref("names"),
        "actions": array(ref("kota-action"), most=limits.MAX_STEPS),
    }
    return {
        "kota-set": closed(_SET),
        **_rules("kota", kota_bunga.Rules),
        **_documents("kota", position, view, by_house_rules),
        "scoresheet": closed(envelope("kota", "scoresheet") | scoresheet),
    }


def _bella() -> Named:
    position = {
        "square": _SQUARE,
        "turn": _SEAT,
        "step": ref("next-step"),
        "face": any_of(ref("face"), NULL),
        "face_up": ref("counts"),
        "face_down": ref("counts"),
        "collected": array(ref("counts"), 2, limits.MAX_PLAYERS),
    }
    view = position | {"to_act": any_of(_SEAT, word("chance"), NULL)}
    return _rules("bella", bella_bluemchen.Rules) | _documents("bella", position, view, {})


def _either_game() -> Named:
    details = map_of(any_of(ref("whole"), TEXT, array(ref("whole")), array(TEXT)))
    told = {"clause": ref("clause"), "reason": TEXT, "message": TEXT, "details": ref("details")}
    return {
        "step": one_of("kota-step", "bella-step"),
        "details": described("The facts of a violation's message, by name.", details),
        "violation": closed({"type": word("violation")} | told),
    }


def _rules(game: str, rules_class: type) -> Named:
    """A game's rules as a field, and as a document. JSON may leave out a keyword-only option."""
    required: Named = {}
    optional: Named = {}
    for option in options_of(rules_class):
        group = optional if fields_dict(rules_class)[option.name].kw_only else required
        group[option.name] = _option(option)
    return {
        f"{game}-rules": closed(required, optional),
        f"{game}-rules-document": closed(envelope(game, "rules") | required, optional),
    }


def _option(option: Option) -> Schema:
    if isinstance(option, Number):
        return integer(option.least, option.most)
    return ref(option.name) if isinstance(option, Listing) else BOOLEAN


def _documents(game: str, position: Named, view: Named, by_house_rules: Named) -> Named:
    """What both games have, given the fields of this one's position and view."""
    rules = {"rules": ref(f"{game}-rules")}
    action = ref(f"{game}-action")
    choices = {"legal_actions": array(action)}
    match = {
        "start": ref(f"{game}-position"),
        "names": ref("names"),
        "seed": ref("seed"),
        "actions": array(action, most=limits.MAX_STEPS),
    }
    step = {
        "actor": any_of(_SEAT, word("chance")),
        "action": action,
        "events": array(ref(f"{game}-event")),
    }
    return {
        f"{game}-position": closed(position, by_house_rules),
        f"{game}-state": closed(envelope(game, "state") | rules | position, by_house_rules),
        f"{game}-view": closed(
            envelope(game, "view") | rules | _VIEWER | view | choices, by_house_rules
        ),
        f"{game}-match": closed(envelope(game, "match") | rules | match, {"auto_chance": BOOLEAN}),
        f"{game}-step": closed(envelope(game, "step") | step),
    }
