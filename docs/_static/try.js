// Brings pictures alive. Every tap goes to the library in a worker, so no rule is here.
(() => {
  const root = document.documentElement.dataset.content_root;
  const VERDICTS = { allowed: "✓ Allowed. ", refused: "✗ Refused. ", unread: "✗ Can't read that: " };

  function bringAlive(figure, board) {
    const start = JSON.parse(figure.dataset.try);
    const one = (selector) => figure.querySelector(selector);
    const selected = () => [...figure.querySelectorAll("[aria-pressed=true]")].map((c) => c.dataset.card);
    const button = (textContent, onclick, hidden = true) => make("button", { textContent, onclick, hidden });
    const source = one("textarea");
    const first = source ? "Referee it" : start.state ? "Try it" : "Start a game";
    const begin = button(first, () => send(source ? { transcript: source.value } : start), false);
    const hasBot = !source && !start.state;
    const lastGame = button("Back to the last game", () => send({ saved: kept.read("last game") }));
    const changeSeat = button("", () => send({ changeSeat: true }));
    const wholeGame = make("a", { href: `${root}play-${start.game}.html`, hidden: true }, "Play a whole game");
    const cardButtons = [
      button("Play", () => send({ action: selected().join(" ") || "nothing" })),
      button("Pass", () => send({ action: "pass" })),
    ];
    const stepButtons = [button("← Back", () => send({ step: -1 })), button("Next →", () => send({ step: 1 }))];
    const typed = make("input", { placeholder: "or type a move", ariaLabel: "Type a move", hidden: true });
    typed.addEventListener("keydown", ({ key }) => key === "Enter" && typed.value && send({ action: typed.value }));
    const [status, note] = [make("p", { className: "status" }), make("p", { className: "note", role: "status" })];
    const controls = make("div", { className: "controls" });
    controls.append(...cardButtons, ...stepButtons, typed, changeSeat, begin, lastGame, wholeGame, status, note);
    figure.append(controls);
    if (hasBot && kept.read("game")) send({ saved: kept.read("game") });

    async function send(request) {
      if (figure.ariaBusy) return;
      figure.ariaBusy = true;
      const answer = await askPython({ ...request, board }, ({ progress, text }) => {
        note.replaceChildren(make("progress", { max: 4, value: progress }), ` ${text}`);
      });
      if (answer.failure) fail(answer.failure);
      else show(answer, "bot" in request);
      if (answer.saved) save(answer, "game" in request || ("saved" in request && request.saved !== kept.read("game")));
      if (answer.verdict) note.scrollIntoView({ block: "nearest" });
      if (answer.botIsNext) await new Promise((done) => setTimeout(done, 500));
      figure.ariaBusy = null;
      if (answer.botIsNext) send({ bot: true });
    }

    function save({ saved, hasMoved }, isAnother) {
      if (isAnother && kept.read("has moved")) kept.write("last game", kept.read("game"));
      kept.write("game", saved);
      kept.write("has moved", hasMoved);
      lastGame.hidden = [null, saved].includes(kept.read("last game"));
    }

    function fail(cause) {
      const from = SITE.pyodide ? ` from ${SITE.pyodide}` : "";
      note.textContent = `Python could not be loaded${from}, so this stays a picture. All the rules are still on these pages. (${cause})`;
    }

    function show({ picture, verdict = "", text = "", clauses = [], ...table }, isBots) {
      const stillPicked = verdict === "refused" || isBots ? selected() : [];
      const focused = [...figure.querySelectorAll("[role=button]")].indexOf(document.activeElement);
      one("svg")?.remove();
      if (picture) controls.insertAdjacentHTML("beforebegin", picture); // the library escapes all text
      for (const card of figure.querySelectorAll("[data-card]")) card.ariaPressed = stillPicked.includes(card.dataset.card);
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
      changeSeat.textContent = `Play as ${table.otherSeat}`;
      changeSeat.hidden = !table.otherSeat;
      wholeGame.hidden = !(start.state && table.isOver);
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
