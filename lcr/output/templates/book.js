// The book's data. Its text reaches the page only through text nodes and attributes, never as markup.
const byId = (id) => document.getElementById(id);
const book = JSON.parse(byId("book").textContent);
const pages = book.pages.map(([start, title], index) =>
  ({ index, start, title, end: book.pages[index + 1]?.[0] ?? book.text.length }));
// `foundMentions` and `foundTurns` are the run's. `mentions` and `turns` are those of the corrected book.
const foundMentions = book.mentions.map(([start, end, , , , , , marks]) => ({ start, end, marks }));
book.mentions.forEach(([, , , , , , follows], index) => { foundMentions[index].foundParent = foundMentions[follows]; });
const foundTurns = book.turns.map(([start, end, , , kind, words, , inserts]) => ({ start, end, kind, words, inserts }));
const questions = book.questions.map(([first, second, aliases]) =>
  ({ first: foundMentions[first], second: foundMentions[second], aliases }));
const works = book.works.map(([start, title]) => ({ start, title }));
const characters = new Map();
// `revision` counts the changes to the book, so that what was drawn before one is drawn again.
let mentions = [], turns = [], revision = 0;

const isPresent = (character) => character.mentions.length + character.turns.length > 0;
const cast = () => [...characters.values()].filter(isPresent).sort((a, b) => b.mentions.length - a.mentions.length || a.id - b.id);
const mainCast = (count) => cast().filter((c) => c.proper && c.mentions.length && (book.network.groups || c.number !== "plural")).slice(0, count);
const workOf = (character) => works[firstFrom(works, (character.mentions[0] ?? character.turns[0]).start + 1) - 1]?.title;
const written = (span) => `${span.start}-${span.end}`;
const holds = (span, offset) => span.start <= offset && offset < span.end;
// Without the control characters that come with pasted text.
const oneLine = (text) => text.replace(/\s/g, " ").replace(/[\p{Cc}\p{Cs}]/gu, "").replace(/ +/g, " ").trim().normalize("NFC");
const wordsOf = (span) => book.text.slice(span.start, span.end);
const pageAt = (offset) => pages[Math.max(firstFrom(pages, offset + 1) - 1, 0)];
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase()
  .replaceAll("œ", "oe").replaceAll("æ", "ae").replaceAll("’", "'");

// The index of the first item that starts at or after the offset.
function firstFrom(items, offset) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].start < offset) low = middle + 1; else high = middle;
  }
  return low;
}

const between = (items, start, end) => items.slice(firstFrom(items, start), firstFrom(items, end));

function mentionAt(start, end) {
  return between(mentions, start, start + 1).find((m) => m.end === end);
}

function nearest(items, offset) {
  const next = firstFrom(items, offset);
  return items.slice(Math.max(next - 1, 0), next + 1).sort((a, b) => Math.abs(a.start - offset) - Math.abs(b.start - offset))[0];
}

// The items by key, the largest group first. Those with no key are left out.
function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (key) groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return [...groups].sort((a, b) => b[1].length - a[1].length);
}

function add(parent, tag, attributes = {}, text = "") {
  const namespace = tag === "svg" ? byId("network").namespaceURI : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(namespace, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

// The second click of a double click may land on a button that the first has just put there.
function button(parent, text, action, attributes = {}) {
  const element = add(parent, "button", { type: "button", ...attributes }, text);
  element.addEventListener("click", (event) => event.detail > 1 || action(event));
  return element;
}

function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}
