// Bella Blümchen. No function changes its arguments.
const sum = (counts) => counts.reduce((total, count) => total + count, 0);
const add = (counts, square, amount) => counts.with(square, counts[square] + amount);

// bella.turn.order
const toAct = ({ step, turn }) => (step === "move" ? turn : "chance");

// bella.move.dots, bella.variation.direction
function walks(rules, { square, face }) {
  const size = rules.meadow.length;
  const ahead = (square + face) % size;
  const behind = (square + size - (face % size)) % size;
  return rules.either_direction ? [ahead, behind] : [ahead];
}

// bella.move.free, bella.ruling.stay
function freeMoves(rules, { square }) {
  return [...rules.meadow.keys()].filter((target) => rules.may_stay || target !== square);
}

function moveRefusal(rules, position, square) {
  if (position.face === "bella") {
    return freeMoves(rules, position).includes(square) ? null : "bella.move.free";
  }
  if (walks(rules, position).includes(square)) return null;
  return rules.either_direction ? "bella.variation.direction" : "bella.move.dots";
}

// The first clause that the action breaks, or null.
export function refusal(rules, position, { type, face, square }, seat) {
  if (position.step === "over") return "bella.end.all-taken";
  if (seat !== toAct(position)) return "bella.turn.order";
  if (type !== position.step) return "bella.turn.steps";
  if (type === "roll") return rules.die.includes(face) ? null : "bella.die.faces";
  if (type === "move") return moveRefusal(rules, position, square);
  return position.face_down[square] > 0 ? null : "bella.reveal.face-down";
}

export function legal(rules, position) {
  const type = position.step;
  if (type === "roll") return [...new Set(rules.die)].map((face) => ({ type, face }));
  return [...rules.meadow.keys()]
    .map((square) => ({ type, square }))
    .filter((action) => !refusal(rules, position, action, toAct(position)));
}

// bella.die.faces
function rollOdds({ die }, { face }) {
  return { numerator: die.filter((side) => side === face).length, denominator: die.length };
}

// bella.ruling.random-tile
function revealOdds({ face_down }, { square }) {
  return { numerator: face_down[square], denominator: sum(face_down) };
}

export function odds(rules, position) {
  if (toAct(position) !== "chance") return [];
  return legal(rules, position).map((action) => ({
    action,
    ...(action.type === "roll" ? rollOdds(rules, action) : revealOdds(position, action)),
  }));
}

// bella.turn.order
function nextTurn(rules, position) {
  return { ...position, turn: (position.turn + 1) % rules.players, step: "roll" };
}

// bella.take.pile, bella.take.miss
function take(position) {
  const { square, turn, face_up, collected } = position;
  return {
    ...position,
    face_up: face_up.with(square, 0),
    collected: collected.with(turn, add(collected[turn], square, face_up[square])),
  };
}

// bella.end.all-taken
const allTaken = ({ face_up, face_down }) => sum(face_up) + sum(face_down) === 0;

// bella.reveal.due, bella.ruling.reveal-after-miss
function revealIsDue(rules, { face_up, face_down }, square) {
  return sum(face_down) > 0 && (face_up[square] > 0 || rules.reveal_after_miss);
}

// bella.turn.steps
function move(rules, position, square) {
  const after = take({ ...position, square, face: null });
  if (allTaken(after)) return { ...after, step: "over" };
  if (revealIsDue(rules, position, square)) return { ...after, step: "reveal" };
  return nextTurn(rules, after);
}

// bella.reveal.face-down
function reveal(rules, position, square) {
  return nextTurn(rules, {
    ...position,
    face_up: add(position.face_up, square, 1),
    face_down: add(position.face_down, square, -1),
  });
}

// The position after an action that has no refusal.
export function apply(rules, position, { type, face, square }) {
  if (type === "roll") return { ...position, step: "move", face };
  return type === "move" ? move(rules, position, square) : reveal(rules, position, square);
}

// bella.end.highest-tower
export function winners(rules, { step, collected }) {
  if (step !== "over") return [];
  const towers = collected.map(sum);
  return [...towers.keys()].filter((seat) => towers[seat] === Math.max(...towers));
}
