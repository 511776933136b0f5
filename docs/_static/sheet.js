// The scoresheet's page. It keeps the form and the saved game, and sheet.py judges everything.
// It has three screens: the players, the deal, and the game. Each change draws the screen anew.
(() => {
  const page = document.querySelector("#sheet");
  if (!page) return;

  const ONLOOKER = -1; // in place of a seat
  const BLANK_FORM = { names: "", size: "", switches: [], seat: null, hand: [], isDealing: false };

  let stored = load({ language: preferredLanguage(), form: BLANK_FORM, saved: null, last: null });
  let answer = {}; // the library's latest
  let pickedCards = [];

  // What outlasts a reload

  function preferredLanguage() {
    const codes = navigator.languages.map((tag) => tag.slice(0, 2));
    return codes.find((code) => code in SITE.sheet) ?? "en";
  }

  function load(otherwise) {
    const fields = storage.read("sheet") ?? otherwise;
    return fields.language in SITE.sheet ? fields : { ...fields, language: preferredLanguage() };
  }

  // Returns whether the browser stored it.
  function store(fields) {
    stored = { ...stored, ...fields };
    return storage.write("sheet", stored);
  }

  function editForm(fields) {
    store({ form: { ...stored.form, ...fields } });
  }

  // Words. Babel collects the English from the calls, so give it as a literal.

  const say = (english, facts = {}, language = stored.language) => {
    const template = SITE.sheet[language][english] || english;
    return template.replace(/{(\w+)}/g, (_, name) => facts[name]);
  };

  function refusal() {
    if (answer.hasTooManyPlayers) return say("Give two to eight names.");
    if (!answer.largestHand) return answer.refusal;
    return say("Under “Options”, set “Cards each” to a number from 2 to {most}.", { most: answer.largestHand });
  }

  // Asking the library

  async function send(request = {}) {
    if (page.hasAttribute("aria-busy")) return;
    page.setAttribute("aria-busy", "true");
    const reply = await askPython({ sheet: stored, ...request }, showProgress);
    page.removeAttribute("aria-busy");
    if (reply.failure) return showFailure(reply.failure);
    if (!reply.refusal && reply.saved !== stored.saved) pickedCards = [];
    answer = reply;
    answer.isUnsaved = !store({ saved: answer.saved });
    draw();
    if (answer.isMyTurn) await addAdvice(answer);
  }

  async function addAdvice(turn) {
    const { advice } = await askPython({ sheet: stored, advise: true });
    if (answer !== turn) return; // the game has moved on meanwhile
    answer.advice = advice ? say("Try: {advice}", { advice }) : "";
    page.querySelector("#advice").textContent = answer.advice;
  }

  function showProgress({ progress }) {
    const bar = make("progress", { max: LOADING_STEPS, value: progress });
    page.replaceChildren(line(say("Loading, about 13 MB the first time…")), bar);
  }

  function showFailure(cause) {
    const message = say("Python could not be loaded. Your game is kept.");
    page.replaceChildren(line(`${message} (${cause})`), button(say("Try again"), () => send()));
  }

  // Parts of a screen

  function button(text, onclick, properties = {}) {
    return make("button", { type: "button", onclick, ...properties }, text);
  }

  function line(text, properties = {}) {
    return make("p", properties, text ?? "");
  }

  function toggled(list, item) {
    return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
  }

  // A row of buttons, one for each [value, text].
  function choices(id, items, pressedValues, onChoice) {
    const row = make("div", { id, className: "choices" });
    for (const [value, text] of items) {
      const choice = button(text, () => onChoice(value), { value });
      choice.setAttribute("aria-pressed", pressedValues.includes(value));
      row.append(choice);
    }
    return row;
  }

  function cardChoices(id, cards, pressedCards, onChoice) {
    return choices(id, cards.map((card) => [card, card]), pressedCards, onChoice);
  }

  function rulingLine() {
    const ruling = line(refusal() ?? answer.lastMove, { id: "ruling", className: refusal() ? "refused" : "" });
    ruling.setAttribute("role", "status");
    return ruling;
  }

  function textField(name, label, properties) {
    const oninput = (event) => editForm({ [name]: event.target.value });
    return make("label", {}, label, make("input", { name, value: stored.form[name], oninput, ...properties }));
  }

  function checkbox(name, label) {
    const checked = stored.form.switches.includes(name);
    const onchange = () => editForm({ switches: toggled(stored.form.switches, name) });
    return make("label", {}, make("input", { type: "checkbox", name, checked, onchange }), ` ${label}`);
  }

  // The screens

  function playersScreen() {
    function startDealing() {
      editForm({ isDealing: true, hand: [], seat: null });
      send();
    }
    function onkeyup(event) {
      if (event.key === "Enter") startDealing();
    }
    function resumeLastGame() {
      store({ saved: stored.last, last: null });
      send();
    }

    const options = make(
      "details",
      { open: stored.form.size !== "" || stored.form.switches.length > 0 },
      make("summary", {}, say("Options")),
      checkbox("opening_alone", say("1/2 must open alone")),
      line(say("Our house rules, not the publisher's:")),
      textField("size", say("Cards each"), { inputMode: "numeric" }),
      checkbox("free_passes", say("Passes don't bind")),
      checkbox("play_on", say("Play on for places")),
    );
    const parts = [
      line(say("A referee and an adviser for Kota Bunga with real cards.")),
      textField("names", say("Who plays? The names, clockwise"), { placeholder: "Ana, Ben, Cleo", onkeyup }),
      options,
      rulingLine(),
      button(say("Next"), startDealing, { id: "next" }),
    ];
    if (stored.last) parts.push(button(say("Back to the last game"), resumeLastGame, { id: "last" }));
    return parts;
  }

  function dealScreen() {
    const { seat, hand } = stored.form;

    function chooseSeat(chosen) {
      editForm({ seat: chosen, hand: chosen === ONLOOKER ? [] : hand });
      send();
    }
    function toggleCard(card) {
      const newHand = toggled(hand, card);
      if (newHand.length > answer.size) return;
      editForm({ hand: newHand });
      answer.openers = [];
      if (newHand.length === answer.size) send(); // to learn who may open
      else draw();
    }
    function goBack() {
      editForm({ isDealing: false });
      send();
    }

    const players = [...answer.names.entries()];
    const seats = [...players, [ONLOOKER, say("I only watch")]];
    const parts = [line(say("Which of them are you?")), choices("seats", seats, [seat], chooseSeat)];
    const bar = make("div", { className: "bar" });
    if (seat !== null && seat !== ONLOOKER) {
      parts.push(line(say("Tap your cards, from left to right.")), cardChoices("deck", answer.deck, hand, toggleCard));
      const label = say("Your hand");
      bar.append(line(`${label} (${hand.length}/${answer.size}): ${hand.join(" ")}`));
    }
    if (answer.openers.length) {
      const openers = answer.openers.map((opener) => players[opener]);
      bar.append(line(say("To begin, tap who holds 1/2.")), choices("openers", openers, [], (first) => send({ first })));
    }
    return [...parts, button(say("Back"), goBack), bar];
  }

  function gameScreen() {
    function toggleCard(card) {
      pickedCards = toggled(pickedCards, card);
      draw();
    }
    function startNewGame() {
      store({ saved: null, last: stored.saved });
      editForm({ isDealing: false });
      send();
    }
    function describeSeat({ name, cards, hasPassed }) {
      return [`${name}: ${cards}`, ...(hasPassed ? [say("passed")] : [])].join(", ");
    }

    // The cards of whoever is to act can be tapped. The others are only listed.
    const hand = { id: "hand", label: say("Your hand"), cards: answer.hand };
    const unseen = { id: "unseen", label: say("Unseen"), cards: answer.unseen };
    let prompt = "";
    let tappable = [];
    let listed = [hand, unseen];
    if (answer.isMyTurn) {
      prompt = hand.label;
      tappable = hand.cards;
      listed = [unseen];
    } else if (!answer.isOver) {
      prompt = say("Tap what they play, among the unseen cards:");
      tappable = unseen.cards;
      listed = [hand];
    }

    return [
      line(answer.status, { id: "status" }),
      line(answer.seats.map(describeSeat).join(" · ")),
      line(answer.toBeat.length ? say("To beat: {cards}", { cards: answer.toBeat.join(" ") }) : ""),
      line(prompt),
      cardChoices("cards", tappable, pickedCards, toggleCard),
      actionBar(),
      // The advice comes late. Below the cards, it moves none of them under a finger.
      line(answer.isMyTurn ? (answer.advice ?? say("Thinking…")) : "", { id: "advice" }),
      ...listed.filter(({ cards }) => cards.length).map(({ id, label, cards }) => line(`${label}: ${cards.join(" ")}`, { id })),
      transcriptBox(),
      button(say("New game"), startNewGame, { id: "new" }),
    ];
  }

  function actionBar() {
    const warning = say("This browser stores nothing, so a reload would lose the game.");
    return make(
      "div",
      { className: "bar" },
      rulingLine(),
      line(answer.isUnsaved ? warning : "", { className: "refused" }),
      button(say("Play"), () => send({ action: pickedCards.join(" ") }), { id: "play", disabled: !pickedCards.length }),
      button(say("Pass"), () => send({ action: "pass" }), { id: "pass", disabled: answer.isOver }),
      button(say("Undo"), () => send({ undo: true }), { id: "undo", disabled: !answer.lastMove }),
    );
  }

  function transcriptBox() {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(answer.transcript)}`;
    return make(
      "details",
      { open: answer.isOver },
      make("summary", {}, say("Transcript")),
      make("textarea", { id: "transcript", readOnly: true, rows: 8, value: answer.transcript }),
      make("a", { href, download: "kota-bunga.txt" }, say("Save as a file")),
    );
  }

  function languageChoices() {
    // Each catalogue translates "English" as the name of its own language.
    const languages = Object.keys(SITE.sheet).map((code) => [code, say("English", {}, code)]);
    return choices("languages", languages, [stored.language], (language) => {
      store({ language });
      send();
    });
  }

  function currentScreen() {
    if (answer.saved) return gameScreen();
    return answer.deck ? dealScreen() : playersScreen();
  }

  function draw() {
    // The focused button is replaced, so its successor is found by id, or by row and value.
    const { id, value, parentElement } = document.activeElement;
    const hadFocus = (other) => (id ? other.id === id : other.value === value && other.parentElement.id === parentElement?.id);
    page.lang = stored.language;
    page.replaceChildren(...currentScreen(), languageChoices());
    [...page.querySelectorAll("button")].find(hadFocus)?.focus({ preventScroll: true });
  }

  // Another tab has changed the game.
  addEventListener("storage", () => {
    stored = load(stored);
    send();
  });
  send();
})();
