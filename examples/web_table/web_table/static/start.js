// The start form shows only the fields that apply, and outlasts Back and a reload.
export function keepForm(form) {
  const fields = [...form.elements].filter((field) => field.name);
  const storageKey = `start ${location.pathname}`; // a form that starts anew has values of its own
  const valueProperty = (field) => (field.type === "checkbox" ? "checked" : "value");

  function restore() {
    const values = JSON.parse(sessionStorage.getItem(storageKey) ?? "{}");
    for (const field of fields) {
      if (field.name in values) field[valueProperty(field)] = values[field.name];
    }
  }

  function save() {
    const values = {};
    for (const field of fields) values[field.name] = field[valueProperty(field)];
    sessionStorage.setItem(storageKey, JSON.stringify(values));
  }

  function hideWhatDoesNotApply() {
    for (const part of form.querySelectorAll("[data-game]")) {
      part.hidden = part.dataset.game !== form.game.value;
    }
    for (const part of form.querySelectorAll("[data-seat]")) {
      part.hidden = Number(part.dataset.seat) > Number(form.seats.value);
    }
    for (const button of form.querySelectorAll("[data-remove]")) {
      button.disabled = form.seats.selectedIndex === 0;
    }
  }

  function fitListsToTheirText() {
    for (const list of form.querySelectorAll("textarea")) {
      list.style.height = "auto";
      list.style.height = `${list.scrollHeight + 4}px`;
    }
  }

  function update() {
    save();
    hideWhatDoesNotApply();
    fitListsToTheirText();
  }

  // Those after it move up, so that no bot takes the seat.
  function removeSeat(seat) {
    const names = fields.filter((field) => field.name.startsWith("name"));
    for (let index = seat - 1; index < names.length; index++) {
      names[index].value = names[index + 1]?.value ?? "";
    }
    form.seats.selectedIndex -= 1;
    form.first.value = ""; // that seat may now be someone else's
    update();
  }

  restore();
  update();
  form.oninput = update;
  form.onchange = update;
  window.onresize = fitListsToTheirText;
  for (const button of form.querySelectorAll("[data-remove]")) {
    button.onclick = () => removeSeat(Number(button.dataset.remove));
  }
  form.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
}
