// Taps become requests, and each answer replaces the page's main part. So the page keeps its place,
// and no form enters the history, where Back would offer to send it again. No rule is here.
import { keepForm } from "./start.js";

const one = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const selectedCards = () => all("[data-card][aria-pressed=true]").map((card) => card.dataset.card);
const pageUrl = location.pathname;
const lowScreen = matchMedia("(orientation: landscape) and (max-height: 32rem)");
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
  const willRetry = ["away", "offline"].includes(failure) && one("[data-version]");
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
    const headers = lowScreen.matches ? { "X-Wide": "1" } : {};
    const answer = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: timeout.signal });
    const text = await answer.text();
    if (answer.ok || answer.status === 422) return { text, url: answer.url, refused: !answer.ok };
    return { failure: { 404: "gone", 503: "busy" }[answer.status] ?? "away" };
  } catch {
    return { failure: navigator.onLine ? "away" : "offline" };
  }
}

function show(html) {
  const rulesWereOpen = one("#how")?.open;
  const resultScroll = one("[data-over] #news")?.scrollTop ?? 0;
  const focusedData = JSON.stringify(document.activeElement.dataset); // a control is known by its data
  one("main").replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector("main"));
  if (rulesWereOpen) one("#how").open = true;
  one("[data-over] #news")?.scrollTo(0, resultScroll);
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
    const leadsElsewhere = !answer.refused && new URL(answer.url).pathname !== pageUrl;
    if (mayLeave && leadsElsewhere) location.assign(answer.url);
    else show(answer.text);
  }
  noticedAt = Date.now();
  setTimeout(() => document.body.removeAttribute("aria-busy"), DOUBLE_TAP_TIME);
  const alert = one("main [role=alert]");
  alert?.closest(".list")?.scrollIntoView({ block: "nearest" }); // a list, with its error below it
  alert?.scrollIntoView({ block: "nearest" });
}

function tap(target) {
  const tapped = target.closest(TAPPABLE);
  if (!tapped) return;
  const { card, action, draw, hint } = tapped.dataset;
  // A square is deaf while no move is due, so a second tap on it is no mistake, however late.
  if (action && !one("[data-may-move]")) return;
  const moment = ["moment", one("#table").dataset.moment];
  if (card) tapped.setAttribute("aria-pressed", !selectedCards().includes(card));
  else if (hint) send(`${pageUrl}?hint`);
  else if (action) send(pageUrl, [moment, ["action", action]]);
  else if (draw) send(pageUrl, [moment, ["draw", draw]]);
  else send(pageUrl, [moment, ...selectedCards().map((name) => ["card", name])]);
}

function copy(button) {
  // navigator.clipboard is missing on a home network, which has no HTTPS.
  getSelection().selectAllChildren(button.previousElementSibling);
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

// The page, if it has changed since this version, or the phone was turned.
async function askForNewer(version) {
  const latest = await ask(`${pageUrl}/version`);
  const wasTurned = one("[data-cards]") && lowScreen.matches !== Boolean(one(".low"));
  if (latest.text && (latest.text !== version || wasTurned)) return ask(pageUrl);
  return { failure: latest.failure };
}

// Shows the other players' moves, or a review's news. The selection and a recent notice stay.
async function poll() {
  const shown = one("[data-version]");
  const answer = await askForNewer(shown.dataset.version);
  if (answer.text && shown.isConnected && !isSending()) {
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
if (location.search) history.replaceState(null, "", pageUrl);
if (one("[data-version]")) poll();
