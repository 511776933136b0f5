// The start form shows only the fields that apply, and outlasts Back and a reload.
export function keepForm(form) {
  const fields = [...form.elements].filter((field) => field.name);
  const valueProperty = (field) => (field.type === "checkbox" ? "checked" : "value");

  function restore() {
    const values = JSON.parse(sessionStorage.getItem("start") ?? "{}");
    for (const field of fields) {
      if (field.name in values) field[valueProperty(field)] = values[field.name];
    }
  }

  function save() {
    const values = {};
    for (const field of fields) values[field.name] = field[valueProperty(field)];
    sessionStorage.setItem("start", JSON.stringify(values));
  }

  function hideWhatDoesNotApply() {
    for (const part of form.querySelectorAll("[data-game]")) {
      part.hidden = part.dataset.game !== form.game.value;
    }
    for (const part of form.querySelectorAll("[data-seat]")) {
      part.hidden = Number(part.dataset.seat) > Number(form.seats.value);
    }
  }

  function update() {
    save();
    hideWhatDoesNotApply();
  }

  restore();
  update();
  form.oninput = update;
  form.onchange = update;
  form.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
}
