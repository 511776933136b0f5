// A client that tells every action and event apart. Each switch must cover all of its cases, or
// its function would lack a return.

import type { Case } from "./cases";
import type {
  BellaAction,
  BellaView,
  Event,
  KotaAction,
  KotaView,
  Meadow,
  Step,
  Violation,
} from "./records";

export function describeAction(action: KotaAction | BellaAction): string {
  switch (action.type) {
    case "play":
      return `play ${action.cards.join(" ")}`;
    case "pass":
      return "pass";
    case "roll":
      return action.face === "bella" ? "roll Bella" : `roll ${action.face.toFixed()}`;
    case "move":
      return `move to ${action.square.toFixed()}`;
    case "reveal":
      return `reveal ${action.square.toFixed()}`;
  }
}

export function describeEvent(event: Event, names: string[]): string {
  switch (event.type) {
    case "set-played":
      return `${names[event.seat]} plays ${event.cards.join(" ")}, worth ${event.number}`;
    case "passed":
      return `${names[event.seat]} passes`;
    case "trick-won":
      return `${names[event.seat]} wins the trick, and ${names[event.leader ?? event.seat]} leads`;
    case "rolled":
      return `${names[event.seat]} rolls ${event.face}`;
    case "moved":
      return `${names[event.seat]} moves along ${event.path.join(", ")}`;
    case "took":
      return `${names[event.seat]} takes ${event.count} from square ${event.square}`;
    case "missed":
      return `${names[event.seat]} finds nothing`;
    case "revealed":
      return `A flower of square ${event.square} turns up`;
    case "game-won":
      return `The game goes to ${event.seats.map((seat) => names[seat]).join(" and ")}`;
  }
}

export function describeStep(step: Step, names: string[]): string[] {
  const actor = step.actor === "chance" ? "Chance" : names[step.actor];
  const events = step.events.map((event) => describeEvent(event, names));
  return [`${actor}: ${describeAction(step.action)}`, ...events];
}

export function describeMeadow(meadow: Meadow): string[] {
  return meadow.map(([flower, count]) => `${count.toString()} of ${flower.toString()}`);
}

export function describeView(view: KotaView | BellaView): string[] {
  const choices = view.legal_actions.map(describeAction);
  switch (view.game) {
    case "kota-bunga":
      return [...view.hand, ...view.trick.flatMap((set) => set.cards), ...choices];
    case "bella-bluemchen":
      return [...describeMeadow(view.rules.meadow), view.step, ...choices];
  }
}

export function fill(template: string, violation: Violation): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => {
    const fact = violation.details[name];
    return Array.isArray(fact) ? fact.join(" or ") : fact.toString();
  });
}

export function describeCase(test: Case): string {
  switch (test.ask) {
    case "apply":
      return "refused" in test.expect ? test.expect.clause : describeAction(test.action);
    case "legal":
      return test.expect.actions.map(describeAction).join(", ");
    case "winners":
      return test.expect.winners.join(", ");
    case "deck":
      return test.expect.deck.join(" ");
    case "odds":
      return test.expect.odds.map((each) => `${each.numerator}/${each.denominator}`).join(", ");
  }
}
