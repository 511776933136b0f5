// How like a question is to each of several groups of example questions.
// This is typed_input/similarity.py, which explains it, function for function. Change both together.
const Similarity = (() => {
  const PIECE_LENGTHS = [3, 4];
  const PIECE_WEIGHT = 0.7;
  const NUMBER_PATTERN_WEIGHT = 4;
  const SIZE_EXPONENT = 0.15;

  function plain(text) {
    const decomposed = text.normalize("NFKD").toLowerCase();
    return decomposed.replace(/[\u0300-\u036f'\u2019]/g, "").replaceAll("ß", "ss");
  }

  function wordsOf(text) {
    const withCards = plain(text)
      .replace(/(^|[^0-9/-])1[/-]2(?![0-9/-])/g, "$1 _opening ")
      .replace(/[0-9]+\/[0-9]+/g, " _card ");
    return withCards.match(/[\p{L}\p{N}_]+/gu) ?? [];
  }

  function pieces(word) {
    if (word.startsWith("_")) return [];
    const padded = ` ${word} `;
    const all = [];
    for (const length of PIECE_LENGTHS) {
      for (let start = 0; start + length <= padded.length; start++) all.push(padded.slice(start, start + length));
    }
    return all;
  }

  const pairwise = (items) => items.slice(1).map((second, index) => [items[index], second]);

  function numberPatterns(words) {
    const numbers = (words.join(" ").match(/[0-9]{1,2}/g) ?? []).map(Number);
    const steps = pairwise(numbers).map(([first, second]) => second - first);
    const patterns = [];
    if (steps.includes(0)) patterns.push("#tie");
    if (pairwise(steps).some(([first, second]) => first === 1 && second === 1)) patterns.push("#run");
    return patterns;
  }

  const mapValues = (map, change) => new Map([...map].map(([key, value]) => [key, change(value, key)]));

  function scaled(vector, length) {
    const oldLength = Math.hypot(...vector.values());
    return mapValues(vector, (weight) => (weight * length) / oldLength);
  }

  class Examples {
    constructor(groups, synonyms) {
      this.firstSynonym = new Map();
      for (const words of synonyms.map(wordsOf)) {
        for (const word of words) this.firstSynonym.set(word, words[0]);
      }

      const termsById = mapValues(Object.entries(groups), (texts) => texts.map((text) => this.terms(text)));
      const groupsWith = new Map();
      for (const examples of termsById.values()) {
        for (const term of new Set(examples.flatMap((terms) => [...terms.keys()]))) {
          groupsWith.set(term, (groupsWith.get(term) ?? 0) + 1);
        }
      }
      this.rarity = mapValues(groupsWith, (count) => Math.log((termsById.size + 1) / (count + 0.5)));
      this.pooled = mapValues(termsById, (examples) => this.pool(examples));
    }

    scores(question) {
      if (!this.words(question).some((word) => this.isFamiliar(word))) return new Map();
      const vector = this.weigh(this.terms(question));
      return mapValues(this.pooled, (pooled) => {
        let product = 0;
        for (const [term, weight] of vector) product += weight * (pooled.get(term) ?? 0);
        return Math.trunc(product * 1e6);
      });
    }

    words(text) {
      return wordsOf(text).map((word) => this.firstSynonym.get(word) ?? word);
    }

    isFamiliar(word) {
      const knownPieces = pieces(word).filter((piece) => this.rarity.has(piece));
      return 2 * knownPieces.length >= pieces(word).length;
    }

    terms(text) {
      const words = this.words(text);
      const terms = new Map(numberPatterns(words).map((pattern) => [pattern, NUMBER_PATTERN_WEIGHT]));
      for (const word of words) {
        terms.set(`=${word}`, 1);
        for (const piece of pieces(word)) terms.set(piece, PIECE_WEIGHT);
      }
      for (const [first, second] of pairwise(words)) terms.set(`=${first} ${second}`, 1);
      return terms;
    }

    weigh(terms) {
      const known = [...terms].filter(([term]) => this.rarity.has(term));
      return scaled(mapValues(known, (weight, term) => weight * this.rarity.get(term)), 1);
    }

    pool(examples) {
      const totals = new Map();
      for (const terms of examples) {
        for (const [term, weight] of this.weigh(terms)) totals.set(term, (totals.get(term) ?? 0) + weight);
      }
      return scaled(mapValues(totals, Math.sqrt), examples.length ** SIZE_EXPONENT);
    }
  }

  return { plain, wordsOf, Examples };
})();
