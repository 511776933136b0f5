// The scoresheet's page. It keeps the form and the saved game, and the library judges everything.
(() => {
  const page = document.querySelector("#sheet");
  if (!page) return;
  const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code in SITE.sheet);
  const blank = { names: "", size: "", switches: [], seat: null, hand: [], isDealing: false };
  let own = kept.read("sheet") ?? { language: spoken ?? "en", form: blank, saved: null, last: null };
  let shown = {}; // the library's latest answer
  let picked = [];

  const say = (key, ...facts) => SITE.sheet[own.language][key].replace(/{}/g, () => facts.shift());
  const button = (text, onclick, more = {}) => make("button", { type: "button", onclick, ...more }, text);
  const line = (text, more = {}) => make("p", more, text ?? "");
  const toggled = (list, item) => (list.includes(item) ? list.filter((x) => x !== item) : [...list, item]);
  const change = (fields) => ((own = { ...own, ...fields }), kept.write("sheet", own));
  const edit = (fields) => change({ form: { ...own.form, ...fields } });

  async function send(request = {}) {
    if (page.hasAttribute("aria-busy")) return;
    page.setAttribute("aria-busy", "true");
    const answer = await askPython({ sheet: own, ...request }, ({ progress }) =>
      page.replaceChildren(line(say("loading")), make("progress", { max: 4, value: progress })),
    );
    page.removeAttribute("aria-busy");
    if (answer.failure) return page.replaceChildren(line(`${say("failed")} (${answer.failure})`), button(say("retry"), () => send()));
    if (!answer.refusal && answer.saved !== own.saved) picked = [];
    shown = answer;
    shown.isUnsaved = !change({ saved: answer.saved });
    draw();
    if (!answer.isMine) return;
    const { advice } = await askPython({ sheet: own, advise: true });
    if (shown === answer) page.querySelector("#advice").textContent = shown.advice = advice ?? "";
  }

  function choices(id, items, isOn, onclick) {
    const row = make("div", { id, className: "choices" });
    for (const [value, text] of items) {
      row.append(button(text, () => onclick(value), { value }));
      row.lastChild.setAttribute("aria-pressed", isOn(value));
    }
    return row;
  }
  const cards = (id, list, ...more) => choices(id, list.map((card) => [card, card]), ...more);
  const ruling = () => line(shown.refusal ?? shown.told, { id: "ruling", className: shown.refusal ? "refused" : "" });

  function players() {
    const input = (name, more) =>
      make("label", {}, say(name), make("input", { name, value: own.form[name], oninput: (e) => edit({ [name]: e.target.value }), ...more }));
    const flip = (name) => () => edit({ switches: toggled(own.form.switches, name) });
    const box = (name) =>
      make("label", {}, make("input", { type: "checkbox", name, checked: own.form.switches.includes(name), onchange: flip(name) }), ` ${say(name)}`);
    const options = [box("opening_alone"), line(say("house")), input("size", { inputMode: "numeric" }), box("free_passes"), box("play_on")];
    const next = () => (edit({ isDealing: true, hand: [], seat: null }), send());
    return [
      line(say("about")),
      input("names", { placeholder: "Ana, Ben, Cleo", onkeyup: (e) => void (e.key === "Enter" && next()) }),
      make("details", { open: Boolean(own.form.size || own.form.switches.length) }, make("summary", {}, say("options")), ...options),
      ruling(),
      button(say("next"), next, { id: "next" }),
      own.last ? button(say("last"), () => (change({ saved: own.last, last: null }), send()), { id: "last" }) : "",
    ];
  }

  function deal() {
    const { seat, hand } = own.form;
    const named = (seats) => seats.map((at) => [at, shown.names[at]]);
    const seats = [...shown.names.keys()];
    const pick = (card) => {
      const cards = toggled(hand, card);
      if (cards.length > shown.size) return;
      edit({ hand: cards });
      shown.openers = [];
      cards.length === shown.size ? send() : draw();
    };
    const sit = (at) => (edit({ seat: at, hand: at < 0 ? [] : hand }), send());
    const parts = [line(say("who")), choices("seats", [...named(seats), [-1, say("onlooker")]], (at) => at === seat, sit)];
    if (seat !== null && seat >= 0) parts.push(line(say("tap_hand")), cards("deck", shown.deck, (card) => hand.includes(card), pick));
    const bar = [seat !== null && seat >= 0 ? line(`${say("hand")} (${hand.length}/${shown.size}): ${hand.join(" ")}`) : ""];
    if (shown.openers.length) bar.push(line(say("opener")), choices("openers", named(shown.openers), () => false, (first) => send({ first })));
    const back = button(say("back"), () => (edit({ isDealing: false }), send()));
    return [...parts, back, make("div", { className: "bar" }, ...bar)];
  }

  function game() {
    const pick = (card) => ((picked = toggled(picked, card)), draw());
    const play = (action) => () => send({ action });
    const tappable = shown.isOver ? [] : shown.isMine ? shown.hand : shown.unseen;
    const others = [["hand", shown.hand], ["unseen", shown.unseen]].filter(([, list]) => list !== tappable && list.length);
    const text = make("textarea", { id: "transcript", readOnly: true, rows: 8, value: shown.transcript });
    const file = `data:text/plain;charset=utf-8,${encodeURIComponent(shown.transcript)}`;
    const again = () => (change({ saved: null, last: own.saved }), edit({ isDealing: false }), send());
    return [
      line(shown.status, { id: "status" }),
      line(shown.counts.join(" · ")),
      line(shown.toBeat && say("to_beat", shown.toBeat)),
      line(tappable.length ? say(shown.isMine ? "hand" : "tap_unseen") : ""),
      cards("cards", tappable, (card) => picked.includes(card), pick),
      make(
        "div",
        { className: "bar" },
        ruling(),
        line(shown.isUnsaved ? say("unsaved") : "", { className: "refused" }),
        button(say("play"), play(picked.join(" ")), { id: "play", disabled: !picked.length }),
        button(say("pass"), play("pass"), { id: "pass", disabled: shown.isOver }),
        button(say("undo"), () => send({ undo: true }), { id: "undo", disabled: !shown.told }),
      ),
      line(shown.isMine ? (shown.advice ?? say("thinking")) : "", { id: "advice" }), // here it moves no card
      ...others.map(([key, list]) => line(`${say(key)}: ${list.join(" ")}`, { id: key })),
      make("details", { open: shown.isOver }, make("summary", {}, say("transcript")), text, make("a", { href: file, download: "kota-bunga.txt" }, say("download"))),
      button(say("new"), again, { id: "new" }),
    ];
  }

  function draw() {
    const { id, value } = document.activeElement; // which is made anew, and keeps the focus
    const group = document.activeElement.parentElement?.id;
    const speak = (language) => (change({ language }), send());
    const codes = Object.entries(SITE.sheet).map(([code, texts]) => [code, texts.language]);
    const parts = shown.saved ? game() : shown.deck ? deal() : players();
    page.lang = own.language;
    page.replaceChildren(...parts, choices("languages", codes, (code) => code === own.language, speak));
    page.querySelector("#ruling")?.setAttribute("role", "status");
    const isIt = (each) => (id ? each.id === id : each.value === value && each.parentElement.id === group);
    [...page.querySelectorAll("button")].find(isIt)?.focus({ preventScroll: true });
  }

  addEventListener("storage", () => ((own = kept.read("sheet") ?? own), send())); // another tab has moved
  send();
})();
