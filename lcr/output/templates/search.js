// Finding a character by any of the words for it, and words in the text.
const UNSEARCHED = new Set(book.unsearched);
const ACCENTED = { a: "àâä", c: "ç", e: "éèêë", i: "îï", o: "ôö", u: "ùûü", y: "ÿ" };
const MOST_FOUND = 5000;
const searchWords = new Map();

// `monsieur` is found by `M.`, and the other way round.
function wordsToSearch(text) {
  if (!searchWords.has(text)) {
    const words = folded(text).match(/[\p{L}\p{N}]+/gu) ?? [], short = (word) => Object.hasOwn(book.abbreviations, word) ? book.abbreviations[word] : word;
    searchWords.set(text, words.map((word) => [word, short(word), ...Object.keys(book.abbreviations).filter((long) => short(long) === short(word))]));
  }
  return searchWords.get(text);
}

// Each character that matches, with the name, alias or description that does.
function searchCast(query) {
  const all = wordsToSearch(query), kept = all.filter(([word]) => !UNSEARCHED.has(word)), wanted = kept.length ? kept : all;
  const matches = (text) => wanted.every(([word], rank) =>
    wordsToSearch(text).some((forms) => forms.some((form) => rank === wanted.length - 1 ? form.startsWith(word) : form === word)));
  return cast().flatMap((character) => {
    const described = character.mentions.filter((m) => m.designation);
    const names = new Set([character.name, ...described.map((m) => m.alias).filter(Boolean)]);
    const name = [...names].find(matches), match = name ?? [...new Set(described.map(wordsOf))].find(matches);
    return match === undefined ? [] : [{ character, match, isName: name !== undefined }];
  }).sort((a, b) => b.isName - a.isName);
}

// Whatever the case, the accents, the apostrophes and the blanks.
function searchText(query) {
  const pattern = folded(query.trim()).replace(/oe|ae|\s+|./gsu, (piece) => {
    if (piece === "oe" || piece === "ae") return `(?:${piece[0]}[e${ACCENTED.e}]|${piece === "oe" ? "œ" : "æ"})`;
    if (/\s/.test(piece)) return "\\s+";
    return piece === "'" ? "['’]" : `[\\u{${piece.codePointAt(0).toString(16)}}${ACCENTED[piece] ?? ""}]`;
  });
  const found = [];
  for (const match of pattern ? book.text.matchAll(new RegExp(pattern, "giu")) : []) {
    if (found.push({ start: match.index, end: match.index + match[0].length }) === MOST_FOUND) break;
  }
  return found;
}

const countFound = (found) => `${plural(found.length, "time")}${found.length === MOST_FOUND ? " or more" : ""}`;

function drawFound() {
  const view = emptied("found-view"), found = searchText(state.find);
  add(view, "h2", {}, `“${state.find}”, ${countFound(found)}`);
  listPassages(view, found, (span) => goToWords(span));
}
