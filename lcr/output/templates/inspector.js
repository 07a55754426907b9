// Under the text: what can be done with the chosen mention or turn, and the choice of a character.
const OFFERED = 12, VERBS = { thought: "thinks", letter: "writes" };
let selected = [];

// Resolves to a character, to { new: name }, to null for no one, or never, if the reader gives up.
function pick(title, { near, except, canBeNew = true, canBeNoOne = false }) {
  const dialog = byId("picker"), input = byId("picker-search");
  const distance = (c) => Math.abs(nearest(c.mentions, near).start - near) * (c.proper ? 1 : 8);
  return new Promise((resolve) => {
    const offer = (text, choice, detail) => {
      const element = button(add(byId("choices"), "li"), text, () => { dialog.close(); resolve(choice); });
      if (detail) add(element, "small", {}, detail);
    };
    input.oninput = () => {
      emptied("choices");
      const typed = input.value.trim().replace(/\s+/g, " ");
      const fitting = typed ? searchCast(typed).map(({ character }) => character)
        : near === undefined ? cast() : cast().map((c) => [distance(c), c]).sort((a, b) => a[0] - b[0]).map(([, c]) => c);
      for (const offered of fitting.filter((other) => other !== except).slice(0, OFFERED)) offer(offered.name, offered, plural(offered.mentions.length, "mention"));
      if (canBeNew) offer(typed ? `A new character, “${typed}”` : "A new character", { new: typed });
      if (canBeNoOne) offer("Unknown", null);
    };
    input.onkeydown = (event) => {
      if (event.key === "Enter") { event.preventDefault(); byId("choices").querySelector("button")?.click(); }
    };
    byId("picker-title").textContent = title;
    input.value = "";
    input.oninput();
    dialog.showModal();
  });
}

const nameOf = (choice) => choice ? choice.name ?? (choice.new || "a new character") : "unknown";

async function moveMention(mention) {
  const to = await pick(`Who is “${wordsOf(mention)}”?`, { near: mention.start, except: mention.character });
  correct(`“${wordsOf(mention)}” is ${nameOf(to)}`, { do: "move", mention: placeOf(mention), to: who(to) });
}

async function moveAlias(uses) {
  const [{ designation: alias, character }] = uses, to = await pick(`Who is “${alias}”, everywhere?`, { except: character });
  correct(`Every “${alias}” of ${character.name} is ${nameOf(to)}`, { do: "move alias", alias, of: placeOf(uses[0]), to: who(to) });
}

async function movePassage(chosen) {
  const { character, start } = chosen[0], to = await pick(`Who is ${character.name} in this passage?`, { near: start, except: character });
  correct(`In a passage, ${character.name} is ${nameOf(to)}`, { do: "move passage", from: placeOf(chosen[0]), until: placeOf(chosen.at(-1)), to: who(to) });
}

async function changeSpeaker(turn) {
  const to = await pick("Who speaks?", { near: turn.start, except: turn.speaker, canBeNew: false, canBeNoOne: true });
  const opening = [...wordsOf(turn).slice(0, 81)].slice(0, 40).join("");
  correct(`The speaker of “${opening}” is ${nameOf(to)}`, { do: "speaker", turn: placeOf({ start: turn.start, end: turn.start + opening.length }), to: to && who(to) });
}

function noteSelection() {
  const selection = getSelection();
  if (!byId("text").contains(selection.anchorNode) || (selection.isCollapsed && !selected.length)) return;
  selected = selection.isCollapsed ? [] : [...shown.elements].filter(([, element]) => selection.containsNode(element, true)).map(([m]) => m);
  drawInspector();
}

function drawInspector() {
  const panel = emptied("inspector"), mention = currentMention(), turn = currentTurn(), character = currentCharacter();
  const inSelection = selected.filter((m) => m.character === character && character);
  if (turn) {
    const { speaker, addressee } = turn, heard = addressee && addressee !== speaker ? `, to ${addressee.name}` : "";
    add(panel, "b", {}, speaker ? `${speaker.name} ${VERBS[turn.kind] ?? "speaks"}${heard}` : "An unknown speaker");
    if (speaker) add(panel, "span", { class: "hint" }, `${turn.confidence}% sure`);
    button(panel, "Change the speaker…", () => changeSpeaker(turn));
    return;
  }
  if (mention) {
    const uses = character.mentions.filter((m) => m.designation && m.designation === mention.designation);
    const line = shown.lines[firstFrom(shown.lines, mention.start + 1) - 1], inLine = between(character.mentions, line.start, line.end);
    add(panel, "b", { lang: "fr" }, `“${wordsOf(mention)}”`);
    button(panel, "Move…", () => moveMention(mention), { title: "With the pronouns that depend on it (m)" });
    if (!inSelection.length && inLine.length > 1) button(panel, `Move the paragraph's ${inLine.length}…`, () => movePassage(inLine));
    if (uses.length > 1) button(panel, `Move all ${uses.length.toLocaleString("en")}…`, () => moveAlias(uses));
    button(panel, "Not a mention", () => correct(`“${wordsOf(mention)}” is no mention`, { do: "drop", mention: placeOf(mention) }));
  }
  if (inSelection.length) button(panel, `Move the ${inSelection.length} selected…`, () => movePassage(inSelection));
  if (character) {
    button(panel, `About ${character.name}`, () => go({ view: "character", character: `${character.id}`, tab: "", item: mention?.designation ?? "" }));
  } else {
    add(panel, "span", { class: "hint" }, "Click a mention or a speaker to correct it. A dotted one is more likely wrong than right. Press ? for the keys.");
  }
}
