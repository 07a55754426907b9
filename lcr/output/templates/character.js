// One character: its names in context, its speech, and the words that set it apart.
const TABS = { "": "Names", speech: "Speech", words: "Words" };
const ROLES = { agent: "Does", patient: "Undergoes", possession: "Has", modifier: "Is" };
const DESCRIPTIONS = 10, DISTINCTIVE = 15, PRIOR = 100;
const attributes = book.attributes.map(([start, end, role, lemma, negated, mention]) =>
  ({ start, end, role, lemma: negated ? `${role === "modifier" ? "" : "ne "}pas ${lemma}` : lemma, place: mention }));

function drawCharacter() {
  const view = emptied("character-view"), character = currentCharacter() ?? cast()[0];
  if (!character) return add(view, "p", { class: "hint" }, "No character was found.");
  const { name } = character, tab = Object.hasOwn(TABS, state.tab) ? state.tab : "";
  add(view, "h2", { lang: "fr" }, name);
  const tools = add(view, "form", { class: "tools" });
  const input = add(tools, "input", { value: name, "aria-label": "Name", required: "", lang: "fr" });
  add(tools, "button", {}, "Rename");
  tools.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = oneLine(input.value);
    if (typed && typed !== name) correct(`${name} is called ${typed}`, { traits: new Map([[character, { name: typed, standing: "character" }]]) });
  });
  const gender = add(tools, "select", { "aria-label": "Gender" });
  for (const value of ["female", "male", "unknown"]) add(gender, "option", {}, value);
  gender.value = character.gender;
  gender.addEventListener("change", () => correct(`${name} is ${gender.value}`, { traits: new Map([[character, { gender: gender.value }]]) }));
  button(tools, "Join to…", async () => {
    const host = await pick(`Who is ${name}? All ${plural(character.mentions.length, "mention")} will go to the one chosen, whose name stays.`, { except: [character], canBeNew: false });
    state.character = `${host.id}`;
    correct(`${name} is joined to ${host.name}`, proposeJoin(character, host));
  });
  const tabs = add(view, "div", { class: "tabs" });
  for (const [name, label] of Object.entries(TABS)) button(tabs, label, () => go({ tab: name, item: "" }), { "aria-pressed": name === tab });
  ({ "": drawNames, speech: drawSpeech, words: drawWords })[tab](view, character);
}

// Returns the items of the group that is chosen, if it is one of these.
function chips(view, heading, groups, chosen = state.item) {
  if (!groups.length) return undefined;
  const row = add(view, "div", { class: "chips" });
  add(row, "h3", {}, heading);
  for (const [key, items, label = key] of groups) {
    const chip = button(row, label, () => go({ item: key }, { isStep: false }), { "aria-pressed": key === chosen, lang: "fr" });
    add(chip, "small", {}, items.length.toLocaleString("en"));
  }
  return groups.find(([key]) => key === chosen)?.[1];
}

function drawNames(view, character) {
  const theirs = character.mentions, aliases = grouped(theirs, (mention) => mention.alias);
  const described = grouped(theirs, (mention) => !mention.alias && mention.designation).filter(([key], rank) => rank < DESCRIPTIONS || key === state.item);
  const chosen = [...aliases, ...described].some(([key]) => key === state.item) ? state.item : (aliases[0] ?? described[0])?.[0];
  const uses = [chips(view, "Named", aliases, chosen), chips(view, "Described", described.map(([key, uses]) => [key, uses, wordsOf(uses.at(-1))]), chosen)].find(Boolean);
  if (uses) button(view, `Move every “${chosen}”…`, () => moveAlias(uses));
  listPassages(view, uses ?? theirs, (mention) => goToMention(mention), (row, mention) => button(row, "Move…", () => moveMention(mention)));
}

function drawSpeech(view, character) {
  const theirs = turns.filter((turn) => turn.speaker === character), spoken = theirs.filter((turn) => turn.kind !== "thought");
  add(view, "p", {}, `${plural(spoken.length, "turn")} and ${plural(spoken.reduce((sum, turn) => sum + turn.words, 0), "word")}; ${plural(theirs.length - spoken.length, "thought")}.`);
  const heard = grouped(theirs, (turn) => turn.addressee !== character && turn.addressee).slice(0, DESCRIPTIONS);
  const groups = [["", theirs, "Anyone"], ...heard.map(([other, list]) => [`${other.id}`, list, other.name])];
  listPassages(view, (theirs.length && chips(view, "To", groups)) || theirs,
    (turn) => go({ view: "text", turn: written(turn), mention: "", mark: "", tie: "" }, { focus: turn.start }),
    (row, turn) => button(row, "Speaker…", () => changeSpeaker(turn)));
}

// Log odds against the other characters, over their standard error, with the whole book as a prior (Monroe et al. 2008).
function distinctive(character, role) {
  const all = attributes.filter((a) => a.role === role && mentionAt(...a.place)), counts = new Map(grouped(all, (a) => a.lemma));
  const theirs = all.filter((a) => mentionAt(...a.place).character === character);
  const score = ([lemma, { length }]) => {
    const prior = PRIOR * counts.get(lemma).length / all.length, others = counts.get(lemma).length - length;
    const odds = (count, total) => Math.log((count + prior) / (total + PRIOR + 1 - count - prior));
    return (odds(length, theirs.length) - odds(others, all.length - theirs.length)) / Math.sqrt(1 / (length + prior) + 1 / (others + prior));
  };
  return grouped(theirs, (a) => a.lemma).map((group) => [score(group), ...group]).sort((a, b) => b[0] - a[0])
    .slice(0, DISTINCTIVE).map(([, lemma, uses]) => [`${role} ${lemma}`, uses, lemma]);
}

function drawWords(view, character) {
  if (!attributes.length) return add(view, "p", { class: "hint" }, "Run lcr profile on this page's folder to see what each character does, undergoes, has and is.");
  add(view, "p", { class: "hint" }, "The words that most set this character apart from the others. Choose one to read its passages.");
  const uses = Object.entries(ROLES).map(([role, heading]) => chips(view, heading, distinctive(character, role))).find(Boolean);
  if (uses) listPassages(view, uses, (word) => goToWords(word, { character: `${character.id}`, tie: "" }));
}
