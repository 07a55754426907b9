// The cast list, and what the buttons and keys do.
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function listCharacters(list, shown) {
  list.replaceChildren();
  for (const character of shown) {
    const button = add(add(list, "li"), "button", { class: "character", "data-character": character.id });
    const traits = [character.number === "plural" ? "group" : character.gender === "unknown" ? "gender unknown" : character.gender];
    if (character.narrator) traits.push("narrator");
    add(button, "b", { lang: "fr" }, character.name);
    add(button, "span", {}, character.count);
    add(button, "small", {}, [...traits, ...character.aliases.filter((alias) => alias !== character.name)].join(" · "));
    button.addEventListener("click", () => choose(character));
  }
}

function showCast() {
  const query = searchable(byId("search").value.trim());
  const everyone = [...characters.values()], minor = everyone.slice(mainCast.length);
  const found = everyone.filter((c) => query && searchable([c.name, ...c.aliases].join("\n")).includes(query));
  listCharacters(byId("cast"), query ? found : mainCast);
  if (query && !found.length) add(byId("cast"), "li", { class: "hint" }, "No name or alias matches.");
  byId("minor").hidden = Boolean(query) || !minor.length;
  byId("minor").querySelector("summary").textContent = `${minor.length} minor characters`;
  listCharacters(byId("minor").querySelector("ul"), byId("minor").open && !query ? minor : []);
  light();
}

function select(mention) {
  state.current = mention;
  light();
}

const keys = { ArrowRight: () => step(1), n: () => step(1), ArrowLeft: () => step(-1), p: () => step(-1), Escape: () => select(null) };
document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});
byId("text").addEventListener("click", (event) => {
  if (event.target.dataset.mention) select(mentions[event.target.dataset.mention]);
});
byId("search").addEventListener("input", showCast);
byId("minor").addEventListener("toggle", showCast);
byId("next").addEventListener("click", () => step(1));
byId("previous").addEventListener("click", () => step(-1));
byId("next-page").addEventListener("click", () => showPage(pages[state.page.index + 1]));
byId("previous-page").addEventListener("click", () => showPage(pages[state.page.index - 1]));
byId("pages").addEventListener("change", (event) => showPage(pages[event.target.value]));
for (const button of document.querySelectorAll("nav button")) button.addEventListener("click", () => showView(button.dataset.view));
for (const page of pages) add(byId("pages"), "option", { value: page.index }, page.title);

showView("text");
showPage(pages[0]);
showCast();
drawStrips();
drawNetwork();
