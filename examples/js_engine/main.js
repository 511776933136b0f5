// The protocol loop: a JSON request on each line in, a JSON answer on each line out.
import { createInterface } from "node:readline";
import * as bella from "./bella.js";
import * as kota from "./kota.js";

const GAMES = { "kota-bunga": kota, "bella-bluemchen": bella };

function answer({ ask, game: name, rules, position, action, seat }) {
  const game = GAMES[name];
  if (!game?.[ask]) return { unsupported: `no ${ask} for ${name}` };
  if (ask === "legal") return { actions: game.legal(rules, position) };
  if (ask !== "apply") return { [ask]: game[ask](rules, position) }; // deck, odds and winners
  const clause = game.refusal(rules, position, action, seat);
  if (clause) return { refused: true, clause };
  return { position: game.apply(rules, position, action) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ id: request.id, ...answer(request) }));
}
