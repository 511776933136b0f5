// Taps become requests, and each answer replaces the page's main part. So the page keeps its place,
// and no form enters the history, where Back would offer to send it again. No rule is here.
import { keepForm } from "./start.js";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const selected = () => all("[data-card][aria-pressed=true]").map((card) => card.dataset.card);
const seat = location.pathname;
const trouble = one("#trouble");
const sending = () => document.body.hasAttribute("aria-busy");
const TO_READ = 8000; // milliseconds for which a notice outlasts other players' moves
let noticedAt = 0;

function tell(failure) {
  const keys = [failure, ["away", "offline"].includes(failure) && one("#table") && "retrying"];
  trouble.firstElementChild.textContent = keys.filter(Boolean).map((key) => trouble.dataset[key]).join(" ");
  trouble.lastElementChild.hidden = failure !== "gone";
  trouble.hidden = !failure;
}

function notice(text) {
  one("#news [role=alert]")?.remove();
  const line = Object.assign(document.createElement("p"), { textContent: text });
  line.setAttribute("role", "alert");
  one("#news").prepend(line);
}

async function ask(url, body) {
  const patience = new AbortController(); // iOS 15 has no AbortSignal.timeout
  setTimeout(() => patience.abort(), 15000);
  try {
    const answer = await fetch(url, { method: body ? "POST" : "GET", body, signal: patience.signal });
    const text = await answer.text();
    if (answer.ok || answer.status === 422) return { text, url: answer.url, refused: !answer.ok };
    return { failure: { 404: "gone", 503: "busy" }[answer.status] ?? "away" };
  } catch {
    return { failure: navigator.onLine ? "away" : "offline" };
  }
}

function show(html) {
  const [open, focus] = [one("#how")?.open, JSON.stringify(document.activeElement.dataset)];
  one("main").replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("main"));
  if (open) one("#how").open = true;
  const wasFocused = (each) => JSON.stringify(each.dataset) === focus;
  all("#table:not([data-over]) :is([role=button], #buttons button)").find(wasFocused)?.focus({ preventScroll: true });
  decorate();
}

function decorate() {
  if (one("#start")) return keepForm(one("#start"));
  const squares = all("svg [data-action]"); // Bella's steps light up one by one
  one("#table")?.dataset.path.split(" ").filter(Boolean).forEach((square, step) => {
    squares[square].classList.add("trail");
    squares[square].style.animationDelay = `${step * 0.15}s`;
  });
}

async function send(url, fields, leave = false) {
  if (sending()) return;
  document.body.setAttribute("aria-busy", "true");
  one("#sending").hidden = false;
  const answer = await ask(url, fields && new URLSearchParams(fields));
  one("#sending").hidden = true;
  tell(answer.failure);
  if (answer.failure && one("#news")) notice(trouble.dataset[answer.failure === "busy" ? "busy" : "lost"]);
  else if (leave && answer.text && !answer.refused && new URL(answer.url).pathname !== seat) location.assign(answer.url);
  else if (answer.text) show(answer.text);
  noticedAt = Date.now();
  setTimeout(() => document.body.removeAttribute("aria-busy"), 250); // the second half of a double tap
  one("main [role=alert]")?.scrollIntoView({ block: "nearest" });
}

function tap(target) {
  const tapped = target.closest("#table:not([data-over]) :is([role=button], #buttons button)");
  if (!tapped) return;
  const { card, action, draw, hint } = tapped.dataset;
  const now = [["moment", one("#table").dataset.moment]];
  if (card) tapped.setAttribute("aria-pressed", !selected().includes(card));
  else if (hint) send(`${seat}?hint`);
  else if (action) send(seat, [...now, ["action", action]]);
  else if (draw) send(seat, [...now, ["draw", draw]]);
  else send(seat, [...now, ...selected().map((each) => ["card", each])]);
}

function copy(button) {
  // navigator.clipboard is missing on a home network, which has no HTTPS.
  getSelection().selectAllChildren(button.previousElementSibling);
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

async function follow() {
  const table = one("#table");
  let answer = await ask(`${seat}/version`);
  answer = answer.text && answer.text !== table.dataset.version ? await ask(seat) : { failure: answer.failure };
  if (answer.text && table === one("#table") && !sending()) {
    const [cards, alert] = [selected(), one("#news [role=alert]")];
    show(answer.text);
    for (const each of all("[data-card]")) each.setAttribute("aria-pressed", cards.includes(each.dataset.card));
    if (alert && Date.now() < noticedAt + TO_READ) one("#news").prepend(alert);
  }
  tell(answer.failure);
  if (answer.failure !== "gone") setTimeout(follow, 400);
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
addEventListener("pageshow", decorate);
decorate();
if (location.search) history.replaceState(null, "", seat);
if (one("#table")) follow();
