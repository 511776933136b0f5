// Taps become requests, and each answer replaces the page's main part. So the page keeps its place,
// and no form enters the history, where Back would offer to send it again. No rule is here.
const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const selected = () => all("[data-card][aria-pressed=true]").map((card) => card.dataset.card);
const seat = location.pathname;
const trouble = one("#trouble");
const sending = () => document.body.hasAttribute("aria-busy");
let botSeenAt = null;
let isTapLost = false; // until the next tap, or until the game moves on

function tell(failure) {
  const keys = [failure, failure === "away" && one("#table") && "retrying", isTapLost && "lost"];
  trouble.textContent = keys.filter(Boolean).map((key) => trouble.dataset[key]).join(" ");
  trouble.hidden = !trouble.textContent;
}

async function ask(url, body) {
  const patience = new AbortController(); // iOS 15 has no AbortSignal.timeout
  setTimeout(() => patience.abort(), 15000);
  try {
    const options = { method: body ? "POST" : "GET", body, signal: patience.signal };
    const answer = await fetch(url, options);
    const text = await answer.text();
    if (answer.ok || answer.status === 422) return { text, url: answer.url, refused: !answer.ok };
    return { failure: answer.status === 503 ? "busy" : "away" };
  } catch {
    return { failure: "away" };
  }
}

function show(html) {
  const [cards, open, focus] = [selected(), one("#how")?.open, document.activeElement.dataset];
  one("main").replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("main"));
  for (const each of all("[data-card]")) each.ariaPressed = cards.includes(each.dataset.card);
  if (open) one("#how").open = true;
  const wasFocused = (each) => JSON.stringify(each.dataset) === JSON.stringify(focus);
  all("#table [role=button], #buttons button").find(wasFocused)?.focus({ preventScroll: true });
  showFields();
}

async function send(url, fields, leave = false) {
  if (sending()) return;
  document.body.ariaBusy = true;
  const answer = await ask(url, new URLSearchParams(fields));
  isTapLost = Boolean(answer.failure);
  tell(answer.failure);
  if (answer.text && leave && !answer.refused) location.assign(answer.url);
  else if (answer.text) show(answer.text);
  setTimeout(() => (document.body.ariaBusy = null), 250); // the second half of a double tap
  one("main [role=alert]")?.scrollIntoView({ block: "nearest" });
}

function tap(target) {
  const data = target.closest("[data-card], [data-action], [data-draw], [data-play]")?.dataset;
  if (!data) return;
  const steps = ["steps", one("#table").dataset.steps];
  if (data.card) target.closest("[data-card]").ariaPressed = !selected().includes(data.card);
  else if (data.action) send(seat, [steps, ["action", data.action]]);
  else if (data.draw) send(seat, [steps, ["draw", data.draw]]);
  else send(seat, [steps, ...selected().map((card) => ["card", card])]);
}

function copy(button) {
  // navigator.clipboard is missing on a home network, which has no HTTPS.
  getSelection().selectAllChildren(button.previousElementSibling);
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

function showFields() {
  const form = one("#start");
  if (!form) return;
  for (const each of all("[data-game]")) each.hidden = each.dataset.game !== form.game.value;
  for (const each of all("[data-seat]")) each.hidden = +each.dataset.seat > +form.seats.value;
}

async function follow() {
  const table = one("#table");
  const steps = table.dataset.steps;
  let answer = await ask(`${seat}/steps`);
  if (answer.text && answer.text !== steps) answer = await ask(seat);
  else if (answer.text && "bot" in table.dataset && botSeenAt === steps) {
    answer = await ask(`${seat}/bot`, new URLSearchParams({ steps }));
  } else answer.text = null;
  botSeenAt = steps; // so a bot waits for one more round, and people can follow it
  if (answer.text && table === one("#table") && !sending()) {
    isTapLost = false;
    show(answer.text);
  }
  // Reading works while the database is busy, so a poll says nothing about that.
  if (answer.failure || !trouble.textContent.startsWith(trouble.dataset.busy) || !isTapLost) tell(answer.failure);
  setTimeout(follow, 600);
}

addEventListener("click", ({ target }) => (target.dataset.copied ? copy(target) : tap(target)));
addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches("[role=button]")) return;
  event.preventDefault();
  tap(event.target);
});
addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target.action, new FormData(event.target), true);
});
addEventListener("change", showFields);
addEventListener("pageshow", showFields);
showFields();
if (location.search) history.replaceState(null, "", seat);
if (one("#table")) follow();
