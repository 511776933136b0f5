// Kota Bunga. A card is a string such as "3/7". No function changes its arguments.
const OPENING_CARD = "1/2";

const numbers = (card) => card.split("/").map(Number);

// kota.setup.cards, kota.setup.deck
export function deck({ players }) {
  const highest = { 2: 8, 3: 9, 4: 10, 5: 10 }[players];
  const cards = [];
  for (let low = 1; low < highest; low++) {
    for (let high = low + 1; high <= highest; high++) cards.push(`${low}/${high}`);
  }
  return players === 4 ? cards.filter((card) => card !== "9/10") : cards;
}

// kota.set.worth, kota.set.lone-card. Undefined if the cards share no number.
function worth(cards) {
  return numbers(cards[0]).findLast((number) => cards.every((card) => numbers(card).includes(number)));
}

// kota.set.from-hand
function fromHand(hand, cards) {
  return cards.length > 0 && hand.filter((card) => cards.includes(card)).length === cards.length;
}

// kota.set.adjacent
function adjacent(hand, cards) {
  const places = cards.map((card) => hand.indexOf(card));
  return Math.max(...places) - Math.min(...places) === cards.length - 1;
}

// kota.opening.card, kota.ruling.opening-alone
function mayOpen(rules, cards) {
  return cards.includes(OPENING_CARD) && (!rules.opening_alone || cards.length === 1);
}

// The first clause that the action breaks, or null.
export function refusal(rules, position, { type, cards }, seat) {
  const latest = position.trick.at(-1);
  if (position.to_act === null) return "kota.end.first-out";
  if (position.passed.includes(seat)) return "kota.pass.binding";
  if (seat !== position.to_act) return "kota.turn.order";
  if (type === "pass") return latest ? null : "kota.lead.must-play";
  if (!fromHand(position.hands[seat], cards)) return "kota.set.from-hand";
  if (!adjacent(position.hands[seat], cards)) return "kota.set.adjacent";
  if (!worth(cards)) return "kota.set.same-number";
  if (position.opening && !mayOpen(rules, cards)) return "kota.opening.card";
  if (!latest || cards.length > latest.cards.length) return null;
  if (cards.length < latest.cards.length) return "kota.beat.more-cards";
  return worth(cards) > latest.number ? null : "kota.beat.higher-number";
}

// Every unbroken part of a hand.
function stretches(hand) {
  const beginnings = (cards) => cards.map((_, last) => cards.slice(0, last + 1));
  return hand.flatMap((_, start) => beginnings(hand.slice(start)));
}

export function legal(rules, position) {
  const seat = position.to_act;
  if (seat === null) return [];
  const plays = stretches(position.hands[seat]).map((cards) => ({ type: "play", cards }));
  return [{ type: "pass" }, ...plays].filter((action) => !refusal(rules, position, action, seat));
}

// kota.turn.order, kota.pass.binding
function nextSeat(rules, seat, passed) {
  const next = (seat + 1) % rules.players;
  return passed.includes(next) ? nextSeat(rules, next, passed) : next;
}

// kota.hand.order, kota.hand.gap-closes, kota.end.first-out
function play(rules, position, chosen) {
  const { hands, to_act: seat, trick, passed } = position;
  const cards = hands[seat].filter((card) => chosen.includes(card));
  const remaining = hands[seat].filter((card) => !chosen.includes(card));
  return {
    ...position,
    hands: hands.with(seat, remaining),
    to_act: remaining.length > 0 ? nextSeat(rules, seat, passed) : null,
    trick: [...trick, { seat, cards, number: worth(cards) }],
    opening: false,
  };
}

// kota.trick.won
function clearTable(position) {
  const { trick, out_of_play } = position;
  return {
    ...position,
    to_act: trick.at(-1).seat,
    trick: [],
    passed: [],
    out_of_play: [...out_of_play, ...trick.flatMap((set) => set.cards)],
  };
}

// kota.pass.binding
function pass(rules, position) {
  const passed = [...position.passed, position.to_act];
  if (passed.length === rules.players - 1) return clearTable(position);
  return { ...position, passed, to_act: nextSeat(rules, position.to_act, passed) };
}

// The position after an action that has no refusal.
export function apply(rules, position, { type, cards }) {
  return type === "pass" ? pass(rules, position) : play(rules, position, cards);
}

// Chance has no part after the deal.
export const odds = () => [];

// kota.end.first-out
export function winners(rules, { hands }) {
  return [...hands.keys()].filter((seat) => hands[seat].length === 0);
}
