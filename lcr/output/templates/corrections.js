// The corrections made on this page: kept by the browser, undone, and saved for `lcr correct`.
const STORE = `lcr ${book.marks.join("")}`, CONTEXTS = [24, 80, 400];
let corrections = [], unfit = 0;

// A file counts Unicode characters, and JavaScript counts one beyond U+FFFF as two.
const fromFile = (offset) => offset + book.wide.filter((place) => place < offset).length;
const toFile = (offset) => offset - book.wide.filter((place, rank) => place + rank < offset).length;

// Words, with enough around them to be found again if the text shifts.
function placeOf(span) {
  const text = wordsOf(span);
  let place;
  for (const length of CONTEXTS) {
    const before = [...book.text.slice(Math.max(span.start - 2 * length - 1, 0), span.start)].slice(-length).join("");
    const after = [...book.text.slice(span.end, span.end + 2 * length + 1)].slice(0, length).join("");
    const passage = before + text + after;
    place = { start: toFile(span.start), text, before, after };
    if (book.text.indexOf(passage) === book.text.lastIndexOf(passage)) return place;
  }
  return { ...place, repeated: true };
}

function spanOf({ start, text, before, after, repeated }) {
  const passage = before + text + after;
  let at = fromFile(start) - before.length;
  if (at < 0 || !book.text.startsWith(passage, at)) {
    at = book.text.indexOf(passage);
    if (repeated || at < 0 || at !== book.text.lastIndexOf(passage)) return null;
  }
  return { start: at + before.length, end: at + before.length + text.length };
}

// A character is known by a mention of its usual name, which another model will find too.
function who(character) {
  if ("new" in character) return character;
  const groups = (key) => grouped(character.mentions, key)[0]?.[1];
  return placeOf((groups((m) => m.alias) ?? groups((m) => m.designation) ?? character.mentions)[0]);
}

function replay() {
  resetBook();
  unfit = 0;
  for (const edit of corrections) {
    try { applyCorrection(edit); } catch { unfit += 1; }
  }
}

function loadCorrections() {
  try {
    corrections = JSON.parse(localStorage.getItem(STORE) ?? "[]").filter((edit) => !book.applied.includes(edit.id));
  } catch {
    corrections = [];
  }
  replay();
  if (unfit) tell(`${plural(unfit, "earlier correction")} no longer ${unfit === 1 ? "fits" : "fit"} this text.`);
}

function keep(message) {
  try {
    localStorage.setItem(STORE, JSON.stringify(corrections));
  } catch {
    message += " This browser will not keep it: save before you leave.";
    window.onbeforeunload = (event) => event.preventDefault();
  }
  tell(message);
  redraw();
}

// `note` says in words what it does, for whoever reads the file.
function correct(note, edit) {
  const id = crypto.getRandomValues(new Uint32Array(2)).reduce((all, part) => all + part.toString(36), "");
  let moved;
  try {
    moved = applyCorrection(edit);
  } catch {
    return tell("Earlier corrections have left nothing for this one to change.");
  }
  corrections.push({ id, note, ...edit });
  keep(moved ? `${note} (${plural(moved, "mention")}).` : `${note}.`);
}

function undo() {
  const edit = corrections.pop();
  if (!edit) return;
  replay();
  keep(`Undone: ${edit.note}.`);
}

function save() {
  const lines = corrections.map((edit) => JSON.stringify(edit)).join(",\n"), name = `${book.name}.corrections.json`;
  const file = `{"format": ${book.format},\n"book": ${JSON.stringify({ title: book.title, marks: book.marks })},\n"corrections": [\n${lines}\n]}\n`;
  const link = add(document.body, "a", { download: name, href: URL.createObjectURL(new Blob([file], { type: "application/json" })) });
  link.click();
  link.remove();
  window.onbeforeunload = null;
  tell(`Saved as ${name}. To rewrite the tables, run lcr correct with this page's folder and that file.`);
}

function tell(message) {
  byId("message").textContent = message;
  byId("notice").hidden = !message;
}
