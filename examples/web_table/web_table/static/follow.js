// Show the page anew once the game has moved on. While the host is away, keep asking.
const shown = document.querySelector("form").dataset.steps;

async function follow() {
  const answer = await fetch(`${location.pathname}/steps`).catch(() => null);
  const steps = answer?.ok ? await answer.text().catch(() => shown) : shown;
  if (steps !== shown) location.replace(location.pathname);
  else setTimeout(follow, 700);
}
setTimeout(follow, 700);
