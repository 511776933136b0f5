// The scoresheet's controls for entering a hand, and for correcting it later.
//
// A hand is a list with a place for each card, where null is a gap. `selected` is the index of a
// place, or null. Each tap calls onChange with the new hand and selection.
// Returns the elements of the deck, and those of the hand, which belong in the bar.
function handEditor({ deck, hand, selected, onChange }) {
  function tapDeckCard(card) {
    if (hand.includes(card)) return onChange(hand.with(hand.indexOf(card), null), null);
    const place = selected ?? hand.indexOf(null);
    if (place >= 0) onChange(hand.with(place, card), null);
  }

  function moveSelected(distance) {
    const place = selected + distance;
    onChange(hand.with(selected, hand[place]).with(place, hand[selected]), place);
  }

  function deckButton(card) {
    return makeButton(card, () => tapDeckCard(card), { value: card, ariaPressed: hand.includes(card) });
  }

  function placeButton(card, place) {
    const isSelected = place === selected;
    const properties = { id: `place-${place}`, value: card ?? "", ariaPressed: isSelected };
    if (!card) properties.ariaLabel = say("Empty place");
    return makeButton(card ?? "", () => onChange(hand, isSelected ? null : place), properties);
  }

  const count = `${hand.filter(Boolean).length}/${hand.length}`;
  const heading = make(
    "div",
    { className: "hand-heading" },
    make("span", {}, say("Your hand"), ` (${count})`),
    makeButton("←", () => moveSelected(-1), {
      id: "left",
      ariaLabel: say("Move the card left"),
      disabled: selected === null || selected === 0,
    }),
    makeButton("→", () => moveSelected(1), {
      id: "right",
      ariaLabel: say("Move the card right"),
      disabled: selected === null || selected === hand.length - 1,
    }),
  );
  return {
    deck: make("div", { id: "deck" }, ...deck.map(deckButton)),
    hand: [heading, make("div", { id: "places" }, ...hand.map(placeButton))],
  };
}
