// The scoresheet's page. It keeps the form and the saved game, and sheet.py judges everything.
// Its screens are the players, the deal, the game, and the correction of a hand. Each change draws
// the screen anew.
(() => {
  const page = document.querySelector("#sheet");
  if (!page) return;

  const ONLOOKER = -1; // in place of a seat
  const BLANK_FORM = { names: "", size: "", switches: [], seat: null, hand: [], isDealing: false };

  let stored = load();
  let answer = {}; // the library's latest
  let pickedCards = [];
  let selectedPlace = null; // in the hand that is being entered or corrected
  let correctedHand = null; // while the hand of a game is being corrected
  let shownScreen = null;
  let isBehindOtherTab = false;

  // What outlasts a reload

  function load() {
    const fields = storage.read("sheet") ?? {};
    // The library will refuse a damaged text as a saved game, and say why.
    if (typeof fields !== "object") return { form: BLANK_FORM, saved: String(fields), last: null };
    const form = isForm(fields.form) ? fields.form : BLANK_FORM;
    return { form, saved: fields.saved ?? null, last: fields.last ?? null };
  }

  function isForm(form) {
    const hasTexts = typeof form?.names === "string" && typeof form.size === "string";
    return hasTexts && Array.isArray(form.switches) && Array.isArray(form.hand) && "isDealing" in form && "seat" in form;
  }

  // Returns whether the browser stored it.
  function store(fields) {
    stored = { ...stored, ...fields };
    return storage.write("sheet", stored);
  }

  function editForm(fields) {
    store({ form: { ...stored.form, ...fields } });
  }

  // Asking the library

  async function send(request = {}) {
    if (page.ariaBusy) return;
    page.ariaBusy = true;
    const reply = await askPython({ sheet: stored, ...request }, (progress) => page.replaceChildren(...progress));
    if (reply.failure) showFailure(reply.failure);
    else if (!isBehindOtherTab) accept(reply);
    await pause(DOUBLE_TAP);
    page.ariaBusy = null;
    if (isBehindOtherTab) catchUp();
  }

  function accept(reply) {
    const isSameGame = reply.saved === answer.saved;
    if (!isSameGame) pickedCards = [];
    if (!isSameGame || !reply.refusal) correctedHand = null;
    selectedPlace = null;
    answer = reply;
    if (answer.form) editForm(answer.form);
    answer.isUnsaved = !store({ saved: answer.saved });
    draw();
    if (!isSameGame) page.querySelector("#status")?.scrollIntoView({ block: "nearest", behavior: "instant" });
    if (answer.isMyTurn) addAdvice(answer);
  }

  async function addAdvice(turn) {
    const { advice } = await askPython({ sheet: stored, advise: true });
    if (answer !== turn) return; // the game has moved on meanwhile
    answer.advice = advice ? say("Try: {advice}", { advice }) : "";
    page.querySelector("#advice")?.replaceChildren(answer.advice);
  }

  // Another tab has changed the game. If an answer is on its way, it is dropped.
  function catchUp() {
    stored = load();
    isBehindOtherTab = Boolean(page.ariaBusy);
    send();
  }

  function showFailure(failure) {
    const kept = line(say("Your game is kept."));
    page.replaceChildren(make("div", {}, ...failure), kept, makeButton(say("Try again"), () => send()));
  }

  // Parts of a screen

  function refusal() {
    if (answer.hasTooManyPlayers) return say("Give two to eight names.");
    if (answer.largestHand) {
      return say("Under “Options”, set “Cards each” to a number from 2 to {most}.", { most: answer.largestHand });
    }
    if (answer.misfitStep) {
      return say("With that hand, step {step} does not fit: {why}", { step: answer.misfitStep, why: answer.refusal });
    }
    return answer.refusal;
  }

  function downloadLink(text, fileName) {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
    return make("a", { href, download: fileName }, say("Save as a file"));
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
      const choice = makeButton(text, () => onChoice(value), { value });
      choice.setAttribute("aria-pressed", pressedValues.includes(value));
      row.append(choice);
    }
    return row;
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
      editForm({ isDealing: true });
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
      makeButton(say("Next"), startDealing, { id: "next" }),
    ];
    if (stored.last) parts.push(makeButton(say("Back to the last game"), resumeLastGame, { id: "last" }));
    return parts;
  }

  function dealScreen() {
    const { seat, hand } = stored.form;

    function chooseSeat(chosen) {
      editForm({ seat: chosen });
      send();
    }
    function changeHand(newHand, selected) {
      const hasOtherCards = newHand.some((card) => !hand.includes(card));
      editForm({ hand: newHand });
      selectedPlace = selected;
      if (hasOtherCards) answer.openers = [];
      draw();
      if (hasOtherCards && !newHand.includes(null)) send(); // to learn who may open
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
      const editor = handEditor({ deck: answer.deck, hand, selected: selectedPlace, onChange: changeHand });
      parts.push(line(say("Tap your cards, from left to right.")), editor.deck);
      bar.append(...editor.hand);
    }
    if (answer.openers.length) {
      const openers = answer.openers.map((opener) => players[opener]);
      bar.append(line(say("To begin, tap who holds 1/2.")), choices("openers", openers, [], (first) => send({ first })));
    }
    return [...parts, makeButton(say("Back"), goBack, { id: "back" }), bar];
  }

  function correctionScreen() {
    function changeHand(newHand, selected) {
      correctedHand = newHand;
      selectedPlace = selected;
      answer.misfitStep = null;
      draw();
    }

    const editor = handEditor({ deck: answer.deck, hand: correctedHand, selected: selectedPlace, onChange: changeHand });
    const isIncomplete = correctedHand.includes(null);
    const bar = make(
      "div",
      { className: "bar" },
      ...editor.hand,
      line(answer.misfitStep ? refusal() : "", { id: "ruling", className: "refused", role: "status" }),
      makeButton(say("Done"), () => send({ hand: correctedHand }), { id: "done", disabled: isIncomplete }),
      makeButton(say("Cancel"), () => send(), { id: "cancel" }),
    );
    const instruction = say("Tap the wrong card in your hand, at the bottom. Then tap the right one in the deck, or move the card with the arrows.");
    return [line(instruction), editor.deck, bar];
  }

  function damageScreen() {
    const text = typeof stored.saved === "string" ? stored.saved : JSON.stringify(stored.saved);
    return [
      line(say("The game that this browser has stored is damaged."), { className: "refused" }),
      make("div", {}, englishDetail(answer.damage)),
      make("p", {}, downloadLink(text, "kota-bunga.json")),
      makeButton(say("New game"), () => startNewGame(stored.last), { id: "new" }),
    ];
  }

  function startNewGame(lastGame) {
    store({ saved: null, last: lastGame });
    editForm({ isDealing: false, hand: [], seat: null });
    send();
  }

  function gameScreen() {
    function toggleCard(card) {
      pickedCards = toggled(pickedCards, card);
      draw();
    }
    function startCorrecting() {
      // Before the first move, another hand may mean another opener. The deal's screen asks for both.
      if (!answer.lastMove) return send({ undo: true });
      correctedHand = answer.dealtHand;
      draw();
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
      choices("cards", tappable.map((card) => [card, card]), pickedCards, toggleCard),
      actionBar(),
      // The advice comes late. Below the cards, it moves none of them under a finger.
      line(answer.isMyTurn ? (answer.advice ?? say("Thinking…")) : "", { id: "advice" }),
      ...listed.filter(({ cards }) => cards.length).map(({ id, label, cards }) => line(`${label}: ${cards.join(" ")}`, { id })),
      transcriptBox(),
      makeButton(say("Correct my hand"), startCorrecting, { id: "correct", hidden: !answer.dealtHand.length }),
      makeButton(say("New game"), () => startNewGame(stored.saved), { id: "new" }),
    ];
  }

  function actionBar() {
    const warning = say("This browser stores nothing, so a reload would lose the game.");
    return make(
      "div",
      { className: "bar" },
      rulingLine(),
      line(answer.isUnsaved ? warning : "", { className: "refused" }),
      makeButton(say("Play"), () => send({ action: pickedCards.join(" ") }), { id: "play", disabled: !pickedCards.length }),
      makeButton(say("Pass"), () => send({ action: "pass" }), { id: "pass", disabled: answer.isOver }),
      makeButton(say("Undo"), () => send({ undo: true }), { id: "undo" }),
    );
  }

  function transcriptBox() {
    return make(
      "details",
      { open: answer.isOver },
      make("summary", {}, say("Transcript")),
      make("textarea", { id: "transcript", readOnly: true, rows: 8, value: answer.transcript }),
      downloadLink(answer.transcript, "kota-bunga.txt"),
    );
  }

  function currentScreen() {
    if (answer.damage) return damageScreen;
    if (answer.saved) return correctedHand ? correctionScreen : gameScreen;
    return answer.deck ? dealScreen : playersScreen;
  }

  function draw() {
    // The focused button is replaced, so its successor is found by id, or by row and value.
    const { id, value, parentElement } = document.activeElement;
    const hadFocus = (other) => (id ? other.id === id : other.value === value && other.parentElement.id === parentElement?.id);
    const screen = currentScreen();
    page.replaceChildren(...screen());
    [...page.querySelectorAll("button")].find(hadFocus)?.focus({ preventScroll: true });
    // A new screen is read from its top, however far the last one was scrolled.
    if (shownScreen && screen !== shownScreen) page.scrollIntoView({ behavior: "instant" });
    shownScreen = screen;
  }

  function ignoreWhileBusy(event) {
    if (page.ariaBusy && event.target.closest("button")) event.stopPropagation();
  }

  page.addEventListener("click", ignoreWhileBusy, { capture: true });
  storage.watch("sheet", catchUp);
  send();
})();
