// Drawing the view that the address names, and what the buttons and keys do.
const DRAWINGS = { text: drawText, questions: drawQuestions, character: drawCharacter, presence: drawPresence, network: drawNetwork, corrections: drawCorrections, found: drawFound };

function draw(focus) {
  const view = byId(`${state.view}-view`), { scrollTop } = view, focusable = () => [...view.querySelectorAll("button, select, [tabindex]")];
  const focused = view.contains(document.activeElement) && document.body.dataset.view === state.view ? focusable().indexOf(document.activeElement) : -1;
  document.body.dataset.view = state.view;
  for (const tab of document.querySelectorAll("nav button")) tab.setAttribute("aria-pressed", tab.dataset.view === state.view);
  DRAWINGS[state.view]?.(focus);
  view.scrollTop = scrollTop;
  // A view is drawn afresh, which must not cost the keyboard its place.
  if (focused >= 0 && document.activeElement === document.body) focusable()[focused]?.focus({ preventScroll: true });
  lightCast();
}

function drawCounts() {
  const open = askable().filter((question) => question.answer === null).length;
  byId("ask").hidden = !open;
  byId("ask").textContent = `Check ${plural(open, "close call")} first`;
  const rows = logRows(), unsaved = rows.filter((row) => row.isUnsaved).length, waiting = notInTheTables().length;
  byId("undo").disabled = !rows.some((row) => row.isInForce);
  byId("save").disabled = !waiting;
  byId("save").classList.toggle("unsaved", unsaved > 0);
  byId("save").textContent = unsaved ? `Save ${plural(unsaved, "change")}` : waiting ? "Saved" : "Nothing to save";
}

function redraw() {
  selected = [];
  selectedWords = null;
  drawCounts();
  drawCast();
  const character = state.view === "text" && currentMention()?.character;
  go(character ? { character: `${character.id}` } : {}, { isStep: false });
}

function inspect(element) {
  const mention = mentions[element.closest("[data-mention]")?.dataset.mention], turn = turns[element.dataset.turn];
  if (turn) go({ turn: written(turn), mention: "", tie: "" }, { isStep: false });
  else if (mention) go({ mention: written(mention), character: `${mention.character.id}`, turn: "", tie: "" }, { isStep: false });
}

function after(delay, action) {
  let timer;
  return () => { clearTimeout(timer); timer = setTimeout(action, delay); };
}

const textKeys = {
  ArrowRight: () => step(1), n: () => step(1), ArrowLeft: () => step(-1), p: () => step(-1),
  j: () => step(1, mentions), k: () => step(-1, mentions),
  m: () => currentTurn() ? changeSpeaker(currentTurn()) : currentMention() && moveMention(currentMention()),
  Escape: () => go({ mention: "", character: "", turn: "", tie: "", mark: "" }, { isStep: false }),
};
const keys = {
  "/": () => { if (!byId("search").offsetParent) go({ view: "cast" }); byId("search").select(); },
  "?": () => byId("help").showModal(),
  u: undo,
};
document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, select, dialog") || event.altKey) return;
  const action = event.ctrlKey || event.metaKey ? event.key === "z" && undo : keys[event.key] ?? (state.view === "text" && textKeys[event.key]);
  if (!action) return;
  event.preventDefault();
  action();
});
byId("text").addEventListener("click", (event) => getSelection().isCollapsed && inspect(event.target));
byId("text").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".mention")) return;
  event.preventDefault();
  if (event.target.matches(".current")) byId("inspector").querySelector("button").focus(); else inspect(event.target);
});
byId("text").addEventListener("scroll", after(150, () => { notePlace(); remember(false); }));
byId("skip").addEventListener("click", () => {
  go({ view: "text" });
  (shown.elements.get(stopFromHere(mentions, 1)) ?? byId("text")).focus({ preventScroll: true });
});
document.addEventListener("selectionchange", after(100, noteSelection));
byId("search").addEventListener("input", after(120, drawCast));
const findInText = () => go({ view: "found", find: byId("search").value.trim() });
byId("search").addEventListener("keydown", (event) => event.key === "Enter" && event.target.value.trim() && findInText());
byId("in-text").addEventListener("click", findInText);
for (const id of ["minor", "walk-ons"]) byId(id).addEventListener("toggle", drawCast);
for (const id of ["top", "all-ties"]) byId(id).addEventListener("change", drawNetwork);
const clicks = {
  next: () => step(1), previous: () => step(-1), "next-page": () => turnPage(1), "previous-page": () => turnPage(-1),
  ask: () => go({ view: "questions" }), undo, save, dismiss: () => tell(""),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
byId("pages").addEventListener("change", (event) => turnPage(event.target.value - shown.page.index));
for (const tab of document.querySelectorAll("nav button")) {
  tab.addEventListener("click", () => go({ view: tab.dataset.view, character: `${currentCharacter()?.id ?? ""}` }));
}
window.addEventListener("popstate", readAddress);
window.addEventListener("storage", (event) => {
  if (event.key !== STORE) return;
  // Another tab has opened the folder since it was written again.
  if ((storedUnder(STORE)?.page ?? PAGE) !== PAGE) return location.reload();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  loadLog();
  redraw();
});
let lastWidth = innerWidth;
window.addEventListener("resize", after(100, () => {
  if (innerWidth === lastWidth) return;
  lastWidth = innerWidth;
  shown.at = null;
  draw();
}));

history.scrollRestoration = "manual";
for (const page of pages) add(byId("pages"), "option", { value: page.index }, page.title);
loadLog();
if (storedUnder(STORE)) storeLog();
const earlier = notInTheTables().length + leftByAnOlderPage().length;
if (earlier) tell(`This browser holds ${plural(earlier, "change")} that the tables do not have yet. See Corrections.`);
drawCounts();
drawCast();
readAddress();
