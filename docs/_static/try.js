// Brings pictures alive. Every tap goes to the library in a worker, so no rule is here.
(() => {
  const root = document.documentElement.dataset.content_root;
  const BOTS_PAUSE = 500; // milliseconds, so that the reader can follow

  // As text even if it is damaged, so that two readings of it compare equal.
  function storedGame() {
    return storage.read("game")?.toString() ?? null;
  }

  // Words for the facts that browser.py answers with

  function describeVerdict(verdict) {
    const headings = {
      allowed: `✓ ${say("Allowed.")} `,
      refused: `✗ ${say("Refused.")} `,
      unread: `✗ ${say("Can't read that.")} `,
    };
    return headings[verdict] ?? "";
  }

  function describePlace({ line, action }) {
    if (line) return `${say("Line {number}:", { number: line })} `;
    return action ? `${say("Step {number}:", { number: action })} ` : "";
  }

  function describeRemark(remark) {
    const sentences = {
      legal: say("Every move is legal."),
      legalAsSeen: say("Every move is legal, as far as can be told without the hidden hands."),
      ignoredLines: say("Some lines were ignored."),
      assumedBox: say("The meadow and die are our assumptions."),
      badTranscript: say("Compare it with the example that was in the box."),
      noSuchMove: say("No move here fits what you typed."),
      severalMoves: say("That fits several moves. Type the one you mean in full."),
      damaged: say("The game that this browser has stored is damaged."),
      caughtUp: say("The game went on in another tab. This is how it stands now."),
    };
    return ` ${sentences[remark]}`;
  }

  function linkToClause({ id, title }) {
    return [" · ", make("a", { href: root + SITE.links[id] }, title)];
  }

  // A figure is a scene of the rulebook (it has a state), a transcript (it has a box), or a game
  // against the bot. Its number on the page tells browser.py which board is meant.
  function bringAlive(figure, board) {
    const start = JSON.parse(figure.dataset.try);
    const find = (selector) => figure.querySelector(selector);
    const selectedCards = () => [...figure.querySelectorAll("[aria-pressed=true]")].map((c) => c.dataset.card);
    const button = (text, onclick) => makeButton(text, onclick, { hidden: true });
    const transcriptBox = find("textarea");
    const hasBot = !transcriptBox && !start.state;
    const names = hasBot ? [say("Reader"), say("Bot")] : start.names;
    let knownGame = storedGame(); // the stored game as this tab last saw it

    let startButton;
    if (transcriptBox) startButton = button(say("Referee it"), () => send({ transcript: transcriptBox.value }));
    else startButton = button(hasBot ? say("Start a game") : say("Try it"), () => send(start));
    startButton.hidden = false; // the other controls appear with the library's first answer
    const lastGame = button(say("Back to the last game"), () => send({ saved: storage.read("last game") }));
    const changeSeat = button("", () => send({ changeSeat: true }));
    const wholeGame = make("a", { href: `${root}play-${start.game}.html`, hidden: true }, say("Play a whole game"));
    const cardButtons = [
      button(say("Play"), () => send({ action: selectedCards().join(" ") || "nothing" })),
      button(say("Pass"), () => send({ action: "pass" })),
    ];
    const stepButtons = [
      button(`← ${say("Back")}`, () => send({ step: -1 })),
      button(`${say("Next")} →`, () => send({ step: 1 })),
    ];
    const moveInput = make("input", { placeholder: say("or type a move"), ariaLabel: say("Type a move"), hidden: true });
    moveInput.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && moveInput.value) send({ action: moveInput.value });
    });
    const status = make("p", { className: "status" });
    const note = make("div", { className: "note", role: "status" });
    const controls = make("div", { className: "controls" });
    controls.append(...cardButtons, ...stepButtons, moveInput, changeSeat, startButton, lastGame, wholeGame, status, note);
    figure.append(controls);
    if (hasBot) {
      if (knownGame) send({ saved: knownGame });
      storage.watch("game", catchUp);
    }

    // Asking the library

    function ask(request) {
      return askPython({ ...request, board, names }, (progress) => note.replaceChildren(...progress));
    }

    async function send(request) {
      if (figure.ariaBusy) return;
      figure.ariaBusy = true;
      const answer = await ask(request);
      const isStale = hasBot && storedGame() !== knownGame;
      if (answer.failure) {
        note.replaceChildren(...answer.failure, " ", say("All the rules are still on these pages."));
      } else if (isStale && !replacesGame(request)) {
        // Another tab has played on, so this answer is about an older game and must not be saved.
        figure.ariaBusy = null;
        return catchUp();
      } else {
        show(answer, request);
      }

      // After catching up, the saving and the bot's turn are left to the tab that played.
      if (answer.saved && !request.catchesUp) save(answer, request);
      const playsBot = answer.botIsNext && !request.catchesUp;
      if (playsBot) await pause(BOTS_PAUSE);
      else if ("action" in request && answer.verdict === "allowed") await pause(DOUBLE_TAP);
      figure.ariaBusy = null;
      if (playsBot) send({ bot: true });
    }

    // The stored game

    function catchUp() {
      if (figure.ariaBusy) return; // the next answer is then found to be stale
      knownGame = storedGame();
      send(knownGame ? { saved: knownGame, catchesUp: true } : start);
    }

    function replacesGame(request) {
      if (request.catchesUp) return false;
      const resumesOther = "saved" in request && request.saved !== knownGame;
      return "game" in request || resumesOther;
    }

    // A game in which the reader has moved is not lost to another: it becomes the last game.
    function save({ saved, hasMoved }, request) {
      if (replacesGame(request) && storage.read("has moved")) storage.write("last game", storedGame());
      storage.write("game", saved);
      storage.write("has moved", hasMoved);
      knownGame = storedGame();
      lastGame.hidden = [null, saved].includes(storage.read("last game"));
    }

    // Showing an answer

    function show(answer, request) {
      const isBotsMove = "bot" in request;
      const keepsSelection = answer.verdict === "refused" || isBotsMove;
      showPicture(answer.picture, keepsSelection ? selectedCards() : []);
      if (isBotsMove) note.append(make("br"), answer.text);
      else showVerdict(answer);
      if (request.catchesUp && answer.saved) note.append(describeRemark("caughtUp"));
      showControls(answer);
      if (answer.verdict === "allowed") moveInput.value = "";
      if (answer.verdict) note.scrollIntoView({ block: "nearest" });
    }

    function showPicture(picture, stillPicked) {
      const focused = [...figure.querySelectorAll("[role=button]")].indexOf(document.activeElement);
      find("svg")?.remove();
      if (picture) controls.insertAdjacentHTML("beforebegin", picture); // the library escapes all text
      for (const card of figure.querySelectorAll("[data-card]")) card.ariaPressed = stillPicked.includes(card.dataset.card);
      figure.querySelectorAll("[role=button]")[focused]?.focus({ preventScroll: true });
      figure.classList.add("alive");
    }

    function showVerdict({ verdict = "", place = {}, text = "", remarks = [], clauses = [], detail }) {
      // From now on the caption is only a suggestion, and the verdict is that on the reader's move.
      find("figcaption .verdict")?.replaceWith(make("b", {}, say("Try this:")));
      const heading = make("span", { className: "verdict" }, describeVerdict(verdict));
      note.replaceChildren(heading, describePlace(place), text, ...remarks.map(describeRemark));
      note.append(...clauses.flatMap(linkToClause));
      if (detail) note.append(" ", englishDetail(detail));
      figure.dataset.verdict = verdict;
    }

    function showControls(table) {
      status.textContent = table.progress ? say("Step {step} of {steps}", table.progress) : (table.status ?? "");
      for (const element of cardButtons) element.hidden = !table.hasCards;
      for (const element of stepButtons) element.hidden = !table.progress;
      changeSeat.textContent = say("Play as {name}", { name: table.otherSeat });
      changeSeat.hidden = !table.otherSeat;
      wholeGame.hidden = !(start.state && table.isOver);
      moveInput.hidden = !start.state;
      if (!transcriptBox) startButton.textContent = say("Start again");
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
