// Taps become requests, and each answer replaces the page's main part. So the page keeps its place,
// and no form enters the history, where Back would offer to send it again. No rule is here.
import { keepForm } from "./start.js";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const selectedCards = () => all("[data-card][aria-pressed=true]").map((card) => card.dataset.card);
const seatUrl = location.pathname;
const trouble = one("#trouble");
const isSending = () => document.body.hasAttribute("aria-busy");
const TAPPABLE = "#table:not([data-over]) :is([role=button], #buttons button)";

// In milliseconds
const NOTICE_TIME = 8000; // for which a notice outlasts other players' moves
const REQUEST_TIMEOUT = 15000;
const DOUBLE_TAP_TIME = 250; // in which a second tap is ignored
const POLL_INTERVAL = 400;

let noticedAt = 0;

// Shows the banner for a failure, or hides it. Its texts are in its data attributes.
function showTrouble(failure) {
  let text = failure ? trouble.dataset[failure] : "";
  const willRetry = ["away", "offline"].includes(failure) && one("#table");
  if (willRetry) text += ` ${trouble.dataset.retrying}`;
  trouble.firstElementChild.textContent = text;
  trouble.lastElementChild.hidden = failure !== "gone";
  trouble.hidden = !failure;
}

function showNotice(text) {
  one("#news [role=alert]")?.remove();
  const line = Object.assign(document.createElement("p"), { textContent: text });
  line.setAttribute("role", "alert");
  one("#news").prepend(line);
}

// Gives { text, url, refused }, or { failure } with the key of a banner's text.
async function ask(url, body) {
  const timeout = new AbortController(); // iOS 15 has no AbortSignal.timeout
  setTimeout(() => timeout.abort(), REQUEST_TIMEOUT);
  try {
    const answer = await fetch(url, { method: body ? "POST" : "GET", body, signal: timeout.signal });
    const text = await answer.text();
    if (answer.ok || answer.status === 422) return { text, url: answer.url, refused: !answer.ok };
    return { failure: { 404: "gone", 503: "busy" }[answer.status] ?? "away" };
  } catch {
    return { failure: navigator.onLine ? "away" : "offline" };
  }
}

function show(html) {
  const rulesWereOpen = one("#how")?.open;
  const focusedData = JSON.stringify(document.activeElement.dataset); // a control is known by its data
  one("main").replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("main"));
  if (rulesWereOpen) one("#how").open = true;
  const wasFocused = (control) => JSON.stringify(control.dataset) === focusedData;
  all(TAPPABLE).find(wasFocused)?.focus({ preventScroll: true });
  decorate();
}

function decorate() {
  if (one("#start")) return keepForm(one("#start"));
  // Bella's steps light up in turn.
  const squares = all("svg [data-action]");
  const path = one("#table")?.dataset.path.split(" ").filter(Boolean) ?? [];
  path.forEach((square, step) => {
    squares[square].classList.add("trail");
    squares[square].style.animationDelay = `${step * 0.15}s`;
  });
}

async function send(url, fields, mayLeave = false) {
  if (isSending()) return;
  document.body.setAttribute("aria-busy", "true");
  one("#sending").hidden = false;
  const answer = await ask(url, fields && new URLSearchParams(fields));
  one("#sending").hidden = true;
  showTrouble(answer.failure);
  if (answer.failure && one("#news")) {
    showNotice(trouble.dataset[answer.failure === "busy" ? "busy" : "lost"]);
  } else if (answer.text) {
    const leadsElsewhere = !answer.refused && new URL(answer.url).pathname !== seatUrl;
    if (mayLeave && leadsElsewhere) location.assign(answer.url);
    else show(answer.text);
  }
  noticedAt = Date.now();
  setTimeout(() => document.body.removeAttribute("aria-busy"), DOUBLE_TAP_TIME);
  one("main [role=alert]")?.scrollIntoView({ block: "nearest" });
}

function tap(target) {
  const tapped = target.closest(TAPPABLE);
  if (!tapped) return;
  const { card, action, draw, hint } = tapped.dataset;
  const moment = ["moment", one("#table").dataset.moment];
  if (card) tapped.setAttribute("aria-pressed", !selectedCards().includes(card));
  else if (hint) send(`${seatUrl}?hint`);
  else if (action) send(seatUrl, [moment, ["action", action]]);
  else if (draw) send(seatUrl, [moment, ["draw", draw]]);
  else send(seatUrl, [moment, ...selectedCards().map((name) => ["card", name])]);
}

function copy(button) {
  // navigator.clipboard is missing on a home network, which has no HTTPS.
  getSelection().selectAllChildren(button.previousElementSibling);
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

// The seat's page, if it has changed since this version.
async function askForNewer(version) {
  const latest = await ask(`${seatUrl}/version`);
  if (latest.text && latest.text !== version) return ask(seatUrl);
  return { failure: latest.failure };
}

// Shows the other players' moves. The selection and a recent notice stay.
async function poll() {
  const table = one("#table");
  const answer = await askForNewer(table.dataset.version);
  if (answer.text && table === one("#table") && !isSending()) {
    const cards = selectedCards();
    const alert = one("#news [role=alert]");
    show(answer.text);
    for (const card of all("[data-card]")) card.setAttribute("aria-pressed", cards.includes(card.dataset.card));
    if (alert && Date.now() < noticedAt + NOTICE_TIME) one("#news").prepend(alert);
  }
  showTrouble(answer.failure);
  if (answer.failure !== "gone") setTimeout(poll, POLL_INTERVAL);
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
if (location.search) history.replaceState(null, "", seatUrl);
if (one("#table")) poll();
