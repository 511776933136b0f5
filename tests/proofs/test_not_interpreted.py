"""The constructors of rules and cards are not interpreted. The proofs cover what they take."""

from itertools import product

from flowerrules import InvalidSetupError
from flowerrules import kota_bunga as kota
from proofs.kota import spec as kota_spec


def accepts(make, *arguments, **keywords):
    try:
        make(*arguments, **keywords)
    except InvalidSetupError:
        return False
    return True


def test_kota_bunga_has_the_cards_and_players_of_the_specification():
    numbers = range(-1, 13)
    for a, b in product(numbers, repeat=2):
        assert accepts(kota.Card, a, b) == kota_spec.is_card(kota_spec.Card(*sorted((a, b))))
    for n, size in product(numbers, range(-1, 25)):
        model = kota_spec.Rules(n, False, size, True, False)
        has_valid_options = n in kota_spec.PLAYERS and kota_spec.has_valid_options(model)
        assert accepts(kota.Rules, n, hand_size=size or None) == has_valid_options
