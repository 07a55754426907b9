// Under the text: what can be done with the chosen mention, turn or words.
const VERBS = { thought: "thinks", letter: "writes" }, LONGEST_MARK = 200;
let selected = [], selectedWords = null;

async function moveChosen(chosen, question, note, near) {
  const to = await pick(question, { near, except: [chosen[0].character] });
  await offer(`${note} ${nameOf(to)}`, proposeMove(chosen, to));
}

const moveMention = (m) => moveChosen([m], `Who is “${wordsOf(m)}”?`, `“${wordsOf(m)}” is`, m.start);
const moveAlias = (uses) => moveChosen(uses, `Who is “${uses[0].designation}”, everywhere?`, `Every “${uses[0].designation}” of ${uses[0].character.name} is`);
const movePassage = (chosen) => moveChosen(chosen, `Who is ${chosen[0].character.name} in this passage?`, `In a passage, ${chosen[0].character.name} is`, chosen[0].start);
const dropMention = (item) => offer(`“${wordsOf(item)}” is no mention`, [{ item, isChosen: true, label: "The words chosen" }]);
const openingOf = (turn) => [...wordsOf(turn).slice(0, 81)].slice(0, 40).join("");

async function changeSpeaker(turn) {
  const to = await pick("Who speaks?", { near: turn.start, except: [turn.speaker], canBeNoOne: true });
  await offer(`The speaker of “${openingOf(turn)}” is ${nameOf(to)}`, proposeSpeaker(turn, to));
}

async function changeAddressee(turn) {
  const to = await pick("To whom?", { near: turn.start, except: [turn.speaker, turn.addressee], canBeNoOne: true });
  await offer(`The addressee of “${openingOf(turn)}” is ${nameOf(to)}`, proposeAddressee(turn, to));
}

async function markMention(span) {
  const to = await pick(`Who is “${wordsOf(span)}”?`, { near: span.start });
  await offer(`“${wordsOf(span)}” is a mention of ${nameOf(to)}`, proposeMark(span, to));
}

// The whole words that a selection touches, if they are a few and in one paragraph.
function wordsIn(range) {
  const line = shown.lines.find(({ element }) => element.contains(range.startContainer));
  if (!line?.element.contains(range.endContainer)) return null;
  const before = document.createRange(), isLetter = (offset) => /[\p{L}\p{N}]/u.test(book.text[offset] ?? "");
  before.setStart(line.element, 0);
  before.setEnd(range.startContainer, range.startOffset);
  let start = line.start + before.toString().length, end = start + range.toString().length;
  while (start < end && !isLetter(start)) start += 1;
  while (start < end && !isLetter(end - 1) && !/['’]/.test(book.text[end - 1])) end -= 1;
  if (start === end) return null;
  while (isLetter(start - 1)) start -= 1;
  while (isLetter(end - 1) && isLetter(end)) end += 1;
  return end - start <= LONGEST_MARK && canBeMarked({ start, end }) ? { start, end } : null;
}

function noteSelection() {
  const selection = getSelection();
  if (!byId("text").contains(selection.anchorNode) || (selection.isCollapsed && !selected.length && !selectedWords)) return;
  selected = selection.isCollapsed ? [] : [...shown.elements].filter(([, element]) => selection.containsNode(element, true)).map(([m]) => m);
  selectedWords = selection.isCollapsed ? null : wordsIn(selection.getRangeAt(0));
  drawInspector();
}

function drawInspector() {
  const panel = emptied("inspector"), mention = currentMention(), turn = currentTurn(), character = currentCharacter();
  const inSelection = selected.filter((m) => m.character === character && character);
  if (selectedWords) button(panel, `Mark “${wordsOf(selectedWords)}”…`, () => markMention(selectedWords), { title: "As a mention that the run missed" });
  if (turn) {
    const { speaker, addressee } = turn, heard = addressee && addressee !== speaker ? `, to ${addressee.name}` : "";
    add(panel, "b", {}, speaker ? `${speaker.name} ${VERBS[turn.kind] ?? "speaks"}${heard}` : "An unknown speaker");
    if (speaker) add(panel, "span", { class: "hint" }, `${turn.confidence}% sure`);
    button(panel, "Change the speaker…", () => changeSpeaker(turn));
    if (turn.kind !== "thought") button(panel, "Change the addressee…", () => changeAddressee(turn));
    return;
  }
  if (mention) {
    const uses = character.mentions.filter((m) => m.designation && m.designation === mention.designation);
    const line = shown.lines[firstFrom(shown.lines, mention.start + 1) - 1], inLine = between(character.mentions, line.start, line.end);
    add(panel, "b", { lang: "fr" }, `“${wordsOf(mention)}”`);
    button(panel, "Move…", () => moveMention(mention), { title: "With the pronouns that depend on it (m)" });
    if (!inSelection.length && inLine.length > 1) button(panel, `Move the paragraph's ${inLine.length}…`, () => movePassage(inLine));
    if (uses.length > 1) button(panel, `Move all ${uses.length.toLocaleString("en")}…`, () => moveAlias(uses));
    button(panel, "Not a mention", () => dropMention(mention));
  }
  if (inSelection.length) button(panel, `Move the ${inSelection.length} selected…`, () => movePassage(inSelection));
  if (character) {
    button(panel, `About ${character.name}`, () => go({ view: "character", character: `${character.id}`, tab: "", item: mention?.designation ?? "" }));
  } else {
    add(panel, "span", { class: "hint" }, "Click a mention or a speaker to correct it, or select words that were missed. A dotted one is more likely wrong than right. Press ? for the keys.");
  }
}
