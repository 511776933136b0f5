// Brings pictures alive. Every tap goes to the library in a worker, so no rule is here.
(() => {
  const workerUrl = new URL("try-worker.js", document.currentScript.src);
  const root = document.documentElement.dataset.content_root;
  const VERDICTS = { allowed: "✓ Allowed. ", refused: "✗ Refused. ", unread: "✗ Can't read that: " };
  let worker;

  function ask(request, onProgress) {
    return new Promise((resolve) => {
      worker ??= new Worker(workerUrl, { type: "module" });
      worker.onmessage = ({ data }) => onProgress(data);
      worker.onerror = () => resolve({ failure: "its script did not load" });
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      worker.postMessage({ pyodide: SITE.pyodide, request }, [port2]);
    }).catch((error) => ({ failure: error.message }));
  }

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function bringAlive(figure, board) {
    const start = JSON.parse(figure.dataset.try);
    const one = (selector) => figure.querySelector(selector);
    const selected = () => [...figure.querySelectorAll("[aria-pressed=true]")].map((c) => c.dataset.card);
    const button = (textContent, onclick, hidden = true) => make("button", { textContent, onclick, hidden });
    const source = one("textarea");
    const first = source ? "Referee it" : start.state ? "Try it" : "Start a game";
    const begin = button(first, () => send(source ? { transcript: source.value } : start), false);
    const cardButtons = [
      button("Play", () => send({ action: selected().join(" ") || "nothing" })),
      button("Pass", () => send({ action: "pass" })),
    ];
    const stepButtons = [button("← Back", () => send({ step: -1 })), button("Next →", () => send({ step: 1 }))];
    const typed = make("input", { placeholder: "or type a move", ariaLabel: "Type a move", hidden: true });
    typed.onkeydown = ({ key }) => key === "Enter" && typed.value && send({ action: typed.value });
    const [status, note] = [make("p", { className: "status" }), make("p", { className: "note", role: "status" })];
    const controls = make("div", { className: "controls" });
    controls.append(...cardButtons, ...stepButtons, typed, begin, status, note);
    figure.append(controls);

    async function send(request) {
      if (figure.ariaBusy) return;
      figure.ariaBusy = true;
      const answer = await ask({ ...request, board }, ({ progress, text }) => {
        note.replaceChildren(make("progress", { max: 4, value: progress }), ` ${text}`);
      });
      if (answer.failure) fail(answer.failure);
      else show(answer, "bot" in request);
      if (answer.botIsNext) await new Promise((done) => setTimeout(done, 500));
      figure.ariaBusy = null;
      if (answer.botIsNext) send({ bot: true });
    }

    function fail(cause) {
      worker?.terminate();
      worker = null;
      const from = SITE.pyodide ? ` from ${SITE.pyodide}` : "";
      const hint = location.protocol === "file:" ? "It needs a web server, such as python -m http.server" : cause;
      note.textContent = `Python could not be loaded${from}, so this stays a picture. All the rules are still on these pages. (${hint})`;
    }

    function show({ picture, verdict = "", text = "", clauses = [], ...table }, isBots) {
      const kept = verdict === "refused" || isBots ? selected() : [];
      const focused = [...figure.querySelectorAll("[role=button]")].indexOf(document.activeElement);
      one("svg")?.remove();
      if (picture) controls.insertAdjacentHTML("beforebegin", picture); // the library escapes all text
      for (const card of figure.querySelectorAll("[data-card]")) card.ariaPressed = kept.includes(card.dataset.card);
      figure.querySelectorAll("[role=button]")[focused]?.focus({ preventScroll: true });
      const link = (id) => [" ", make("a", { href: root + SITE.links[id], textContent: id })];
      const said = [make("span", { className: "verdict", textContent: VERDICTS[verdict] ?? "" }), text];
      if (isBots) note.append(make("br"), text);
      else note.replaceChildren(...said, ...clauses.flatMap(link));
      if (!isBots) figure.dataset.verdict = verdict;
      figure.classList.add("alive");
      status.textContent = table.status ?? "";
      for (const each of cardButtons) each.hidden = !table.hasCards;
      for (const each of stepButtons) each.hidden = !(source && picture);
      typed.hidden = !start.state;
      if (verdict === "allowed") typed.value = "";
      if (!source) begin.textContent = "Start again";
    }

    function tap(event) {
      const target = event.target.closest("[role=button]");
      if (!target || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
      event.preventDefault();
      const { card, action } = target.dataset;
      if (card) target.ariaPressed = !selected().includes(card);
      else send(action ? { action } : { draw: true });
    }
    figure.addEventListener("click", tap);
    figure.addEventListener("keydown", tap);
  }

  // Sphinx marks the words of a search in the page, and breaks on a picture's.
  for (const each of document.querySelectorAll("svg :is(title, desc, text)")) each.classList.add("nohighlight");
  document.querySelectorAll("[data-try]").forEach(bringAlive);
})();
