// Where the reader is. It lives in the address, so that reload, Back and a copied link all lead there.
const VIEWS = ["text", "questions", "character", "presence", "network", "corrections", "found", "cast"];
// `at` is the offset at the top of the text. `mention` and `mark` are spans, and `tie` two ids.
const state = { view: "text", at: 0, mention: "", turn: "", mark: "", character: "", tie: "", tab: "", item: "", find: "" };
const BLANK = { ...state };

const numbers = (text) => text.split("-").map(Number);
const present = (id) => characters.has(id) && isPresent(characters.get(id)) ? characters.get(id) : undefined;
const currentMention = () => state.mention ? mentionAt(...numbers(state.mention)) : undefined;
const currentTurn = () => state.turn ? between(turns, numbers(state.turn)[0], numbers(state.turn)[0] + 1).findLast((turn) => !(turn.end < numbers(state.turn)[1])) : undefined;
const currentCharacter = () => (state.view !== "character" && currentMention()?.character) || present(Number(state.character));

function currentTie() {
  const ends = numbers(state.tie).map(present);
  return ends.length === 2 && ends.every(Boolean) ? ends : null;
}

function address() {
  return `#${new URLSearchParams(Object.entries(state).filter(([name, value]) => value !== BLANK[name]))}`;
}

function remember(isStep) {
  // A browser limits how often the address may change.
  try {
    if (address() !== (location.hash || "#")) history[isStep ? "pushState" : "replaceState"](null, "", address());
  } catch { /* The next change writes it. */ }
}

// `focus` is an offset to bring into sight. Only a change that `isStep` is one for Back to undo.
function go(changes, { focus, isStep = true } = {}) {
  notePlace();
  remember(false);
  Object.assign(state, changes);
  draw(focus);
  remember(isStep);
}

function readAddress() {
  Object.assign(state, BLANK);
  for (const [name, value] of new URLSearchParams(location.hash.slice(1))) if (Object.hasOwn(BLANK, name)) state[name] = value;
  if (!VIEWS.includes(state.view)) state.view = "text";
  state.at = Math.min(Math.max(Number(state.at) || 0, 0), book.text.length);
  shown.at = null;
  draw();
}

function goToMention(mention, changes = {}) {
  go({ view: "text", mention: written(mention), character: `${mention.character.id}`, turn: "", mark: "", tie: "", ...changes },
    { focus: mention.start, isStep: state.view !== "text" || !isInSight(mention.start) });
}

function goToWords(span, changes = {}) {
  go({ view: "text", mention: "", turn: "", mark: written(span), ...changes }, { focus: span.start });
}
