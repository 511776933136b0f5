// Clauses and rulings as results of their own, above Sphinx's pages. The weights are those of
// typed_input/questions.py, and terms() and ranked() do as its terms() and search().
(() => {
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().toLowerCase();

  const MOST_RESULTS = 5;

  // The stems of the words that matter, and each pair of neighbouring stems.
  function terms(text) {
    const words = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").match(/[a-z0-9]+/g) ?? [];
    const stems = words
      .filter((word) => !RULES.fillers.includes(word))
      .map((word) => (Object.hasOwn(RULES.same, word) ? RULES.same[word] : word))
      .map((word) => new Stemmer().stemWord(word));
    const pairs = stems.slice(1).map((stem, place) => `${stems[place]} ${stem}`);
    return [...stems, ...pairs];
  }

  function ranked() {
    const typedId = query.replace(/^\[|\]$/g, "");
    if (Object.hasOwn(RULES.entries, typedId)) return [typedId];
    const scores = {};
    const rephrase = (text, [pattern, meaning]) => text.replace(new RegExp(pattern, "g"), meaning);
    const asked = new Set(terms(RULES.phrases.reduce(rephrase, query)));
    for (const term of asked) {
      const weights = Object.hasOwn(RULES.weights, term) ? RULES.weights[term] : {};
      for (const [id, weight] of Object.entries(weights)) scores[id] = (scores[id] ?? 0) + weight;
    }
    const byScore = (a, b) => (scores[b] ?? 0) - (scores[a] ?? 0);
    const best = Object.keys(scores).sort().sort(byScore).slice(0, MOST_RESULTS);
    const ruleIds = best.filter((id) => scores[id] >= scores[best[0]] / 3);
    if (RULES.asksForHouseRule.some((term) => asked.has(term))) return ruleIds;
    // Unless a house rule was asked for, the published clause that it departs from comes first.
    const published = (id) => [...(RULES.departsFrom[id] ?? [])].sort(byScore).slice(0, 1);
    return [...new Set(ruleIds.flatMap((id) => [...published(id), id]))].slice(0, MOST_RESULTS);
  }

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  const results = document.querySelector("#rule-results");
  // A word such as "pass" is a player's. Only a name as code spells it goes before the rules.
  const apiQuery = query.replace(/\(\)$/, "");
  const isName = (name) => /[._]/.test(apiQuery) && `.${name.toLowerCase()}`.endsWith(`.${apiQuery}`);
  const names = Object.keys(RULES.api).filter(isName);
  if (names.length) add(results, "h2", { textContent: "API" });
  const objects = add(results, "ul", { className: "search" });
  for (const name of names) add(add(objects, "li"), "a", { href: RULES.api[name], textContent: name });

  const ruleIds = ranked();
  if (ruleIds.length) add(results, "h2", { textContent: "Rules" });
  const list = add(results, "ul", { className: "search" });
  for (const id of ruleIds) {
    const [heading, text, origin] = RULES.entries[id];
    const item = add(list, "li");
    add(item, "a", { href: SITE.links[id], textContent: heading });
    add(item, "small", { textContent: ` ${origin} · ${id}` });
    add(item, "p", { className: "context", textContent: text });
  }

  // Sphinx cuts its snippets from whole pages, pictures and all.
  const textOf = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const element of page.querySelectorAll(".no-search, svg, summary")) element.remove();
    return textOf(page.documentElement.outerHTML, anchor);
  };
  Documentation.addTranslations({
    messages: {
      "Search Results": "Pages",
      "Your search did not match any documents. Please make sure that all words are spelled correctly and that you've selected enough categories.":
        "No page has all of these words.",
    },
    plural_expr: "n === 1 ? 0 : 1",
    locale: "en",
  });
})();
