// The cast list, and lists of passages.
const MAIN_CAST = 40, ROWS = 60, AROUND = 90;

function traitsOf(character) {
  const trait = character.number === "plural" ? "group" : character.gender === "unknown" ? "gender unknown" : character.gender;
  return character.narrator ? [trait, "narrator"] : [trait];
}

function listCharacters(list, rows) {
  for (const { character, match } of rows) {
    const element = button(add(list, "li"), "", () => choose(character), { class: "character", "data-character": character.id });
    const aliases = grouped(character.mentions, (m) => m.alias).map(([alias]) => alias).filter((alias) => alias !== character.name);
    add(element, "b", { lang: "fr" }, character.name);
    add(element, "span", {}, character.mentions.length.toLocaleString("en"));
    const detail = add(element, "small");
    if (match && match !== character.name) add(detail, "mark", { lang: "fr" }, match);
    else detail.append([workOf(character), ...traitsOf(character), ...aliases].filter(Boolean).join(" · "));
  }
}

function drawCast() {
  const query = byId("search").value.trim(), everyone = cast(), proper = everyone.filter((c) => c.proper);
  // A group with no name is most often two of the others.
  const main = proper.filter((c) => c.number !== "plural" || c.mentions.some((mention) => mention.alias)).slice(0, MAIN_CAST);
  const rows = (list) => list.map((character) => ({ character })), found = query && searchCast(query);
  listCharacters(emptied("cast"), query ? found.slice(0, ROWS) : rows(main));
  if (query && !found.length) add(byId("cast"), "li", { class: "hint" }, "No character is called that.");
  byId("in-text").hidden = !query;
  if (query) byId("in-text").textContent = `In the text: ${countFound(searchText(query))}`;
  const rest = { minor: [proper.filter((c) => !main.includes(c)), "more character"], "walk-ons": [everyone.filter((c) => !c.proper), "walk-on or piece"] };
  for (const [id, [list, noun]] of Object.entries(rest)) {
    const details = byId(id), items = details.querySelector("ul");
    details.hidden = Boolean(query) || !list.length;
    details.querySelector("summary").textContent = plural(list.length, noun).replace("walk-on or pieces", "walk-ons or pieces");
    items.replaceChildren();
    if (details.open && !query) listCharacters(items, rows(list));
  }
  lightCast();
}

function lightCast() {
  const lit = (currentTie() ?? [currentCharacter()]).map((c) => c?.id);
  for (const element of document.querySelectorAll(".character")) element.setAttribute("aria-pressed", lit.includes(Number(element.dataset.character)));
}

// The span among the words around it, as a button.
function quoted(parent, span, open) {
  const element = button(parent, "", () => open(span), { class: "passage", lang: "fr" });
  const before = book.text.slice(Math.max(span.start - AROUND, 0), span.start), after = book.text.slice(span.end, span.end + AROUND);
  if (span.kind) {
    element.append(wordsOf(span).length > 4 * AROUND ? `${wordsOf(span).slice(0, 4 * AROUND).replace(/\s+\S*$/, "")}…` : wordsOf(span));
    return element;
  }
  element.append(span.start > AROUND ? `…${before.replace(/^\S*\s/, "")}` : before);
  add(element, "mark", {}, wordsOf(span));
  element.append(span.end + AROUND < book.text.length ? `${after.replace(/\s\S*$/, "")}…` : after);
  return element;
}

// A few at a time. In a list that has a `key`, as many as were open stay open after a correction.
const rowsOpen = new Map();
function listRows(parent, items, key, fill) {
  const list = add(parent, "ol", { class: "passages" });
  const show = (count) => {
    for (const item of items.slice(list.children.length, count)) fill(add(list, "li"), item);
    if (key) rowsOpen.set(key, count);
    more.hidden = count >= items.length;
    more.textContent = `Show more (${(items.length - count).toLocaleString("en")} left)`;
  };
  const more = button(parent, "", () => show(list.children.length + 5 * ROWS));
  show(rowsOpen.get(key) ?? ROWS);
}

// `extend` adds to a row.
function listPassages(parent, spans, open, extend) {
  listRows(parent, spans, [state.view, state.character, state.tab, state.item, state.tie, state.find].join(), (row, span) => {
    add(row, "small", {}, pageAt(span.start).title);
    quoted(row, span, open);
    extend?.(row, span);
  });
}
