// Clauses and rulings as results of their own, above Sphinx's pages.

const RULE_EXAMPLES = new Similarity.Examples(RULES.examples, RULES.synonyms);

// The ids of the answers, as search() of typed_input/questions.py gives them. Change both together.
function searchRules(question, pageGame) {
  const TITLE = /kota(?:[ -]bunga)?|bella[ -]blue?mchen/g;
  const MOST_ANSWERS = 5;

  const words = Similarity.wordsOf(question);
  const game = words.find((word) => Object.hasOwn(RULES.games, word)) ?? pageGame;
  const scores = RULE_EXAMPLES.scores(Similarity.plain(question).replace(TITLE, " "));
  const byScore = (a, b) => scores.get(b) - scores.get(a);
  const ids = [...scores.keys()].filter((id) => scores.get(id) && id.startsWith(game ?? "")).sort(byScore);

  const wantsHouseRule = words.some((word) => RULES.asksForHouseRule.includes(word));
  const answerIds = new Set();
  for (const id of ids) {
    if (2 * scores.get(id) < scores.get(ids[0])) break;
    const clauses = RULES.precedingClauses[id];
    if (clauses && !(wantsHouseRule && id.includes(".house."))) answerIds.add([...clauses].sort(byScore)[0]);
    answerIds.add(id);
  }
  return [...answerIds].slice(0, MOST_ANSWERS);
}

(() => {
  const parameters = new URLSearchParams(location.search);
  const query = (parameters.get("q") ?? "").trim().toLowerCase();
  const game = Object.hasOwn(RULES.games, parameters.get("game")) ? parameters.get("game") : null;
  const results = document.querySelector("#rule-results");

  function showList(heading, items) {
    if (items.length) results.append(make("h2", {}, heading), make("ul", { className: "search" }, ...items));
  }

  // A word such as "pass" is a player's. Only a name as code spells it goes before the rules.
  function showApiNames() {
    const wanted = query.replace(/\(\)$/, "");
    if (!/[._]/.test(wanted)) return;
    const names = Object.keys(RULES.api).filter((name) => `.${name.toLowerCase()}`.endsWith(`.${wanted}`));
    showList("API", names.map((name) => make("li", {}, make("a", { href: RULES.api[name] }, name))));
  }

  function originOf(id) {
    const facts = { game: RULES.games[id.split(".")[0]] };
    if (id.includes(".house.")) return say("{game}, our house rule", facts);
    if (id.includes(".ruling.")) return say("{game}, our ruling", facts);
    return facts.game;
  }

  function ruleItem(id) {
    const [heading, text] = RULES.examples[id];
    const link = make("a", { href: SITE.links[id] }, heading);
    const origin = make("small", {}, ` ${originOf(id)} · `, make("code", {}, id));
    return make("li", {}, link, origin, make("p", { className: "context" }, text));
  }

  function showRules() {
    const typedId = query.replace(/^\[|\]$/g, "");
    const ids = Object.hasOwn(RULES.examples, typedId) ? [typedId] : searchRules(query, game);
    showList(say("Rules"), ids.map(ruleItem));
  }

  showApiNames();
  showRules();
  // The next question is about the same game.
  if (game) document.querySelector(".sidebar-search-container [name=game]").value = game;

  // Sphinx cuts its snippets from whole pages, pictures and all.
  const textOf = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const element of page.querySelectorAll(".no-search, svg, summary")) element.remove();
    return textOf(page.documentElement.outerHTML, anchor);
  };

  // Sphinx's own translations lack some of these.
  const finished = say("Search finished.");
  Documentation.addTranslations({
    messages: {
      Searching: say("Searching"),
      "Preparing search...": say("Searching"),
      "Search Results": say("Pages"),
      "Search finished, found one page matching the search query.": [finished],
      "Your search did not match any documents. Please make sure that all words are spelled correctly and that you've selected enough categories.":
        say("No page has all of these words."),
    },
    plural_expr: "0",
    locale: PAGE_LANGUAGE,
  });
})();
