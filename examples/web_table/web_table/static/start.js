// The start form shows only the fields that apply, and outlasts Back and a reload.
export function keepForm(form) {
  const fields = [...form.elements].filter((field) => field.name);
  const holder = (field) => (field.type === "checkbox" ? "checked" : "value");
  const kept = JSON.parse(sessionStorage.getItem("start") ?? "{}");
  for (const field of fields) field[holder(field)] = kept[field.name] ?? field[holder(field)];

  function update() {
    sessionStorage.setItem("start", JSON.stringify(Object.fromEntries(fields.map((f) => [f.name, f[holder(f)]]))));
    for (const each of form.querySelectorAll("[data-game]")) each.hidden = each.dataset.game !== form.game.value;
    for (const each of form.querySelectorAll("[data-seat]")) each.hidden = +each.dataset.seat > +form.seats.value;
  }
  form.oninput = form.onchange = update;
  update();
  form.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
}
