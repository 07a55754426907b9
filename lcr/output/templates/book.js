// The book's data. Its text reaches the page only through text nodes and attributes, never as markup.
const byId = (id) => document.getElementById(id);
const book = JSON.parse(byId("book").textContent);
const pages = book.pages.map(([start, title], index) =>
  ({ index, start, title, end: book.pages[index + 1]?.[0] ?? book.text.length }));
const mentions = book.mentions.map(([start, end, , , isNoun, alias], index) => ({
  index, start, end, alias: book.aliases[alias],
  designation: book.aliases[alias] || (isNoun ? book.text.slice(start, end).toLowerCase() : ""),
}));
const turns = book.turns.map(([start, end, , , kind, words, , inserts], index) => ({ index, start, end, kind, words, inserts }));
const questions = book.questions.map(([first, second, aliases, stake]) =>
  ({ first: mentions[first], second: mentions[second], aliases, stake }));
const characters = new Map();

// As the run left it, before any correction of this page.
function resetBook() {
  characters.clear();
  for (const [id, name, gender, number, narrator, proper] of book.characters) {
    characters.set(id, { id, name, gender, number, narrator, proper, mentions: [] });
  }
  book.mentions.forEach(([, , id, confidence, , , follows], index) => {
    const character = characters.get(id);
    character.mentions.push(Object.assign(mentions[index], { character, confidence, follows: mentions[follows] }));
  });
  for (const character of characters.values()) character.byAlias = character.mentions.some((m) => m.alias === character.name);
  book.turns.forEach(([, , speaker, addressee, , , confidence], index) =>
    Object.assign(turns[index], { speaker: characters.get(speaker), addressee: characters.get(addressee), confidence }));
  for (const question of questions) question.answer = null;
}

const cast = () => [...characters.values()].filter((c) => c.mentions.length)
  .sort((a, b) => b.mentions.length - a.mentions.length || a.id - b.id);
const mainCast = (count) => cast().filter((c) => c.proper && (book.network.groups || c.number !== "plural")).slice(0, count);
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
  return between(mentions, start, start + 1).find((m) => m.end === end && m.character);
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

function button(parent, text, action, attributes = {}) {
  const element = add(parent, "button", { type: "button", ...attributes }, text);
  element.addEventListener("click", action);
  return element;
}

function emptied(id) {
  byId(id).replaceChildren();
  return byId(id);
}
