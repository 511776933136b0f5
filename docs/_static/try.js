// Brings pictures alive. Every tap goes to the library in a worker, so no rule is here.
(() => {
  const root = document.documentElement.dataset.content_root;
  const VERDICTS = { allowed: "✓ Allowed. ", refused: "✗ Refused. ", unread: "✗ Can't read that: " };

  const BOTS_PAUSE = 500; // milliseconds, so that the reader can follow

  // A figure is a scene of the rulebook (it has a state), a transcript (it has a box), or a game
  // against the bot. Its number on the page tells browser.py which board is meant.
  function bringAlive(figure, board) {
    const start = JSON.parse(figure.dataset.try);
    const find = (selector) => figure.querySelector(selector);
    const selectedCards = () => [...figure.querySelectorAll("[aria-pressed=true]")].map((c) => c.dataset.card);
    const button = (textContent, onclick) => make("button", { textContent, onclick, hidden: true });
    const transcriptBox = find("textarea");
    const hasBot = !transcriptBox && !start.state;

    let startButton;
    if (transcriptBox) startButton = button("Referee it", () => send({ transcript: transcriptBox.value }));
    else startButton = button(hasBot ? "Start a game" : "Try it", () => send(start));
    startButton.hidden = false; // the other controls appear with the library's first answer
    const lastGame = button("Back to the last game", () => send({ saved: storage.read("last game") }));
    const changeSeat = button("", () => send({ changeSeat: true }));
    const wholeGame = make("a", { href: `${root}play-${start.game}.html`, hidden: true }, "Play a whole game");
    const cardButtons = [
      button("Play", () => send({ action: selectedCards().join(" ") || "nothing" })),
      button("Pass", () => send({ action: "pass" })),
    ];
    const stepButtons = [button("← Back", () => send({ step: -1 })), button("Next →", () => send({ step: 1 }))];
    const moveInput = make("input", { placeholder: "or type a move", ariaLabel: "Type a move", hidden: true });
    moveInput.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && moveInput.value) send({ action: moveInput.value });
    });
    const status = make("p", { className: "status" });
    const note = make("p", { className: "note", role: "status" });
    const controls = make("div", { className: "controls" });
    controls.append(...cardButtons, ...stepButtons, moveInput, changeSeat, startButton, lastGame, wholeGame, status, note);
    figure.append(controls);
    if (hasBot && storage.read("game")) send({ saved: storage.read("game") });

    async function send(request) {
      if (figure.ariaBusy) return;
      figure.ariaBusy = true;
      const answer = await askPython({ ...request, board }, ({ progress, text }) => {
        note.replaceChildren(make("progress", { max: LOADING_STEPS, value: progress }), ` ${text}`);
      });
      if (answer.failure) fail(answer.failure);
      else show(answer, "bot" in request);
      if (answer.saved) save(answer, request);
      if (answer.verdict) note.scrollIntoView({ block: "nearest" });
      if (answer.botIsNext) await new Promise((done) => setTimeout(done, BOTS_PAUSE));
      figure.ariaBusy = null;
      if (answer.botIsNext) send({ bot: true });
    }

    // A game in which the reader has moved is not lost to another: it becomes the last game.
    function save({ saved, hasMoved }, request) {
      const resumesOther = "saved" in request && request.saved !== storage.read("game");
      const replacesGame = "game" in request || resumesOther;
      if (replacesGame && storage.read("has moved")) storage.write("last game", storage.read("game"));
      storage.write("game", saved);
      storage.write("has moved", hasMoved);
      lastGame.hidden = [null, saved].includes(storage.read("last game"));
    }

    function fail(cause) {
      const from = SITE.pyodide ? ` from ${SITE.pyodide}` : "";
      note.textContent = `Python could not be loaded${from}, so this stays a picture. All the rules are still on these pages. (${cause})`;
    }

    function show({ picture, verdict = "", text = "", clauses = [], ...table }, isBotsMove) {
      const keepsSelection = verdict === "refused" || isBotsMove;
      showPicture(picture, keepsSelection ? selectedCards() : []);
      if (isBotsMove) note.append(make("br"), text);
      else showVerdict(verdict, text, clauses);
      showControls(table, Boolean(picture));
      if (verdict === "allowed") moveInput.value = "";
    }

    function showPicture(picture, stillPicked) {
      const focused = [...figure.querySelectorAll("[role=button]")].indexOf(document.activeElement);
      find("svg")?.remove();
      if (picture) controls.insertAdjacentHTML("beforebegin", picture); // the library escapes all text
      for (const card of figure.querySelectorAll("[data-card]")) card.ariaPressed = stillPicked.includes(card.dataset.card);
      figure.querySelectorAll("[role=button]")[focused]?.focus({ preventScroll: true });
      figure.classList.add("alive");
    }

    function showVerdict(verdict, text, clauses) {
      const link = (id) => [" ", make("a", { href: root + SITE.links[id], textContent: id })];
      const label = make("span", { className: "verdict", textContent: VERDICTS[verdict] ?? "" });
      note.replaceChildren(label, text, ...clauses.flatMap(link));
      figure.dataset.verdict = verdict;
    }

    function showControls(table, hasPicture) {
      status.textContent = table.status ?? "";
      for (const element of cardButtons) element.hidden = !table.hasCards;
      for (const element of stepButtons) element.hidden = !(transcriptBox && hasPicture);
      changeSeat.textContent = `Play as ${table.otherSeat}`;
      changeSeat.hidden = !table.otherSeat;
      wholeGame.hidden = !(start.state && table.isOver);
      moveInput.hidden = !start.state;
      if (!transcriptBox) startButton.textContent = "Start again";
    }

    function tap(event) {
      const target = event.target.closest("[role=button]");
      if (!target) return;
      if (event.type === "keydown" && !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      const { card, action } = target.dataset;
      if (card) target.ariaPressed = !selectedCards().includes(card);
      else send(action ? { action } : { draw: true });
    }
    figure.addEventListener("click", tap);
    figure.addEventListener("keydown", tap);
  }

  // Sphinx marks the words of a search in the page, and breaks on a picture's.
  for (const element of document.querySelectorAll("svg :is(title, desc, text)")) element.classList.add("nohighlight");
  document.querySelectorAll("[data-try]").forEach(bringAlive);
})();
