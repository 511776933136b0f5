// What the boards (try.js) and the scoresheet (sheet.js) make their elements and words with.

const PAGE_LANGUAGE = document.documentElement.lang;

// Controls stay busy for so many milliseconds after a move, so that a double tap is one tap.
const DOUBLE_TAP = 250;

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

// An element with these properties and children.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function makeButton(text, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, text);
}

// A text in the page's language. Babel collects the English from the calls, so give it as a literal.
function say(english, facts = {}) {
  const template = SITE.words[PAGE_LANGUAGE]?.[english] || english;
  return template.replace(/{(\w+)}/g, (_, name) => facts[name]);
}

// An error from the browser or from the library's parsers, which speak only English.
// A page in another language folds it away.
function englishDetail(text) {
  if (PAGE_LANGUAGE === "en") return make("span", { className: "detail" }, text);
  const summary = make("summary", {}, say("Details, in English"));
  return make("details", {}, summary, make("span", { lang: "en" }, text));
}
