// The book's data. Its text reaches the page only through text nodes and attributes, never as markup.
const byId = (id) => document.getElementById(id);
const book = JSON.parse(byId("book").textContent);
const characters = new Map(book.characters.map(([id, name, aliases, count, gender, number, narrator]) =>
  [id, { id, name, aliases, count, gender, number, narrator, mentions: [] }]));
const mentions = book.mentions.map(([start, end, id, confidence], index) => {
  const character = characters.get(id);
  const mention = { index, start, end, confidence, character, rank: character.mentions.length };
  character.mentions.push(mention);
  return mention;
});
const pages = book.pages.map(([start, title], index) =>
  ({ index, start, title, end: book.pages[index + 1]?.[0] ?? book.text.length }));
const mainCast = [...characters.values()].filter((c, rank) => rank < 8 || (rank < 30 && c.count >= 5));

// The index of the first item that starts at or after the offset.
function firstFrom(items, offset) {
  let low = 0, high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle].start < offset) low = middle + 1; else high = middle;
  }
  return low;
}

function nearest(character, offset) {
  const next = firstFrom(character.mentions, offset);
  return character.mentions.slice(Math.max(next - 1, 0), next + 1)
    .sort((a, b) => Math.abs(a.start - offset) - Math.abs(b.start - offset))[0];
}

function add(parent, tag, attributes = {}, text = "") {
  const namespace = tag === "svg" ? byId("network").namespaceURI : parent.namespaceURI;
  const element = parent.appendChild(document.createElementNS(namespace, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}
