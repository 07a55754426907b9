// The log of corrections: the folder's, then those made here, which the browser keeps for this folder alone.
const STORE = `lcr folder ${location.pathname}`, PAGE = `${book.on} ${book.seen.length} ${book.log.length}`;
// `saved` says whether each was in force at the last Save.
let kept = { made: [], takenBack: new Set(), saved: new Map() };

// An `effect` is what a correction does to this run, and is null if it does nothing.
function logRows() {
  const remark = "it was made before the last run; save it, and lcr correct will fit it to this one";
  const inFolder = book.log.map(({ entry, effect = entry, ...rest }) => ({ entry, effect, ...rest, isInFolder: true }));
  const madeHere = kept.made.map((entry) => ({ entry, isInFolder: false, ...entry.on === book.on ? { effect: entry } : { effect: null, remark } }));
  return [...inFolder, ...madeHere].map((row) => {
    const isInForce = !kept.takenBack.has(row.entry.id);
    return { ...row, isInForce, isUnsaved: isInForce !== (kept.saved.get(row.entry.id) ?? row.isInFolder) };
  });
}

const replay = () => revise(logRows().filter((row) => row.isInForce && row.effect).map((row) => row.effect));
const notInTheTables = () => logRows().filter((row) => row.isUnsaved || row.isInForce !== row.isInFolder);

function storedUnder(key) {
  try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
}

// Whatever the folder has seen is the folder's to keep or take back.
function loadLog() {
  const { made = [], takenBack = [], saved = [] } = storedUnder(STORE) ?? {}, seen = new Set(book.seen);
  const unseen = made.filter(({ id }) => !seen.has(id)), ids = new Set([...unseen, ...book.log.map((row) => row.entry)].map(({ id }) => id));
  kept = { made: unseen, takenBack: new Set(takenBack.filter((id) => ids.has(id))), saved: new Map(saved.filter(([id]) => ids.has(id))) };
  replay();
}

function storeLog() {
  try {
    localStorage.setItem(STORE, JSON.stringify({ page: PAGE, made: kept.made, takenBack: [...kept.takenBack], saved: [...kept.saved] }));
    return true;
  } catch {
    return false;
  }
}

function changed(message) {
  const isAtRisk = !storeLog() && logRows().some((row) => row.isUnsaved);
  window.onbeforeunload = isAtRisk ? (event) => event.preventDefault() : null;
  replay();
  tell(isAtRisk ? `${message} This browser will not keep it: save before you leave.` : message);
  redraw();
}

// `note` says in words what it does, for the list and for whoever reads the file.
function correct(note, change) {
  if (logRows().filter((row) => row.isInForce).length >= book.limits.corrections) return tell(`The limit is ${plural(book.limits.corrections, "correction")}.`);
  const entry = stated(note, change);
  kept.made.push(entry);
  changed(`${entry.note}${extentOf(entry)}.`);
}

function extentOf({ moves = [] }) {
  const count = (isTurn) => new Set(moves.filter(({ what }) => Boolean(what) === isTurn).flatMap(({ at }) => at.map(String))).size;
  const parts = [[count(false), "mention"], [count(true), "turn"]].filter(([number]) => number).map((part) => plural(...part));
  return parts.length ? ` (${parts.join(" and ")})` : "";
}

function takeBack({ entry, effect, isBaked }) {
  const rows = logRows(), later = rows.slice(rows.findIndex((row) => row.entry === entry) + 1).filter((row) => row.isInForce && row.effect);
  const placesOf = (done) => (done?.moves ?? []).flatMap(({ what, at }) => at.map((span) => `${what} ${span}`));
  const again = new Set(later.flatMap((row) => placesOf(row.effect))), staying = placesOf(effect).filter((place) => again.has(place)).length;
  kept.takenBack.add(entry.id);
  if (isBaked) return changed("This folder lacks the model's own output. To take this back, save, run lcr correct, and run lcr resolve again.");
  changed(`Taken back: ${entry.note ?? entry.id}.${staying ? ` Later corrections moved ${staying} of its mentions and turns again, and those stay.` : ""}`);
}

function putBack({ entry }) {
  kept.takenBack.delete(entry.id);
  changed(`Put back: ${entry.note ?? entry.id}.`);
}

function undo() {
  const last = logRows().findLast((row) => row.isInForce);
  if (last) takeBack(last);
}

function fileOf(format, entries, takenBack) {
  const head = JSON.stringify({ format, book: { title: book.title, marks: book.marks }, taken_back: takenBack }).slice(0, -1);
  return `${head},\n"corrections": [\n${entries.map((entry) => JSON.stringify(entry)).join(",\n")}\n]}\n`;
}

function download(name, content) {
  const link = add(document.body, "a", { download: name, href: URL.createObjectURL(new Blob([content], { type: "application/json" })) });
  link.click();
  link.remove();
  return `Saved as ${name}. To rewrite the tables, run lcr correct with this page's folder and that file.`;
}

// The whole log, so that the last file is the only one needed.
function save() {
  const rows = logRows(), entries = rows.filter((row) => row.isInForce).map((row) => row.entry);
  kept.saved = new Map(rows.filter((row) => !row.isInFolder || !row.isInForce).map((row) => [row.entry.id, row.isInForce]));
  changed(download(`${book.name}.corrections.json`, fileOf(book.format, entries, [...book.takenBack, ...kept.takenBack])));
}

// A page of release 0.2 kept its corrections, in format 1, for every folder of a book.
const OLDER_STORE = `lcr ${book.marks.join("")}`;
function leftByAnOlderPage() {
  const known = new Set([...book.seen, ...book.log.map((row) => row.entry.id)]);
  return (storedUnder(OLDER_STORE) ?? []).filter(({ id }) => !known.has(id));
}

function tell(message) {
  byId("message").textContent = message;
  byId("notice").hidden = !message;
}
