// The text, a chapter at a time, and the reader's place in it.
const DOUBTFUL_BELOW = 50;
// What the text view now holds. `lines` are its paragraphs, and `at` and `top` the last place that it was put at.
const shown = { key: null, page: null, lines: [], at: null, top: 0, elements: new Map() };

// The turn that each stretch of a page lies in, innermost last, and the marked words.
function stretchesOf(page) {
  const within = turns.filter((turn) => turn.start < page.end && turn.end > page.start);
  const [low, high] = numbers(state.mark);
  const edges = new Set([page.start, low, high, ...within.flatMap((turn) => [turn.start, turn.end, ...turn.inserts.flat()])]);
  const starts = [...edges].filter((edge) => edge >= page.start && edge < page.end).sort((a, b) => a - b);
  return starts.map((start) => ({
    start,
    opens: within.find((turn) => turn.start === start),
    turn: within.findLast((turn) => holds(turn, start) && !turn.inserts.some(([from, to]) => from <= start && start < to)),
    isMarked: low <= start && start < high,
  }));
}

function writeLine(line, stretches) {
  const open = [{ element: line.element, end: line.end }];
  let position = line.start, labelled = null;
  const label = () => {
    const { opens, start } = stretches[firstFrom(stretches, position + 1) - 1];
    if (!opens || start !== position || labelled === opens) return;
    labelled = opens;
    const name = opens.speaker?.name ?? "?";
    add(open.at(-1).element, "button", { class: "turn", "data-turn": opens.index, "data-name": name, "aria-label": `Speaker: ${name}` });
  };
  const writeUpTo = (offset) => {
    while (position < offset) {
      label();
      const next = firstFrom(stretches, position + 1), { turn, isMarked } = stretches[next - 1];
      const end = Math.min(offset, stretches[next]?.start ?? offset), words = book.text.slice(position, end);
      if (isMarked) add(open.at(-1).element, "mark", {}, words);
      else if (turn) add(open.at(-1).element, "span", { class: "said", "data-said": turn.index }, words);
      else open.at(-1).element.append(words);
      position = end;
    }
  };
  const closeUpTo = (offset) => {
    while (open.length > 1 && open.at(-1).end <= offset) { writeUpTo(open.at(-1).end); open.pop(); }
    writeUpTo(offset);
  };
  for (const mention of between(mentions, line.start, line.end)) {
    closeUpTo(mention.start);
    label();
    const element = add(open.at(-1).element, "span", {
      class: mention.confidence < DOUBTFUL_BELOW ? "mention doubtful" : "mention",
      title: `${mention.character.name} (${mention.confidence}%)`, tabindex: 0, "data-mention": mention.index,
    });
    shown.elements.set(mention, element);
    // A mention that crosses another, or the paragraph's end, is drawn up to there.
    open.push({ element, end: Math.min(mention.end, open.at(-1).end) });
  }
  closeUpTo(line.end);
}

function writePage(page) {
  const root = document.createElement("div"), stretches = stretchesOf(page);
  Object.assign(shown, { page, lines: [], elements: new Map() });
  for (const { 0: words, index } of wordsOf(page).matchAll(/[^\n]+|\n+/g)) {
    if (words[0] === "\n") { root.append(words); continue; }
    const start = page.start + index, element = add(root, "p", { class: book.chapters.includes(start) ? "heading" : "" });
    shown.lines.push({ start, end: start + words.length, element });
    writeLine(shown.lines.at(-1), stretches);
  }
  if (pages[page.index + 1]) {
    button(root, "", () => turnPage(1), { class: "onward", "data-name": pages[page.index + 1].title, "aria-label": "Read on" });
  }
  byId("text").replaceChildren(root);
  byId("pages").value = page.index;
  byId("previous-page").disabled = page.index === 0;
  byId("next-page").disabled = page.index === pages.length - 1;
}

// Within a paragraph, an offset and a height are taken to be in proportion.
function heightOf(offset) {
  const line = shown.lines[firstFrom(shown.lines, offset + 1) - 1];
  if (!line || offset === shown.page.start) return 0;
  return line.element.offsetTop + line.element.offsetHeight * Math.min((offset - line.start) / (line.end - line.start), 1);
}

function offsetAt(height) {
  const line = shown.lines.findLast(({ element }) => element.offsetTop <= height);
  if (!line) return shown.page.start;
  const share = Math.min((height - line.element.offsetTop) / (line.element.offsetHeight || 1), 1);
  return Math.min(line.start + Math.round(share * (line.end - line.start)), line.end - 1);
}

function notePlace() {
  const { scrollTop } = byId("text");
  if (state.view !== "text" || !shown.page || scrollTop === shown.top) return;
  state.at = shown.at = offsetAt(scrollTop);
  shown.top = scrollTop;
}

function isInSight(offset) {
  if (state.view !== "text" || pageAt(offset) !== shown.page) return false;
  const text = byId("text"), box = shown.elements.get(between(mentions, offset, offset + 1)[0])?.getBoundingClientRect();
  const top = box ? box.top - text.getBoundingClientRect().top : heightOf(offset) - text.scrollTop;
  return top >= 0 && top + 28 <= text.clientHeight;
}

function drawText(focus) {
  const text = byId("text"), page = pageAt(focus ?? state.at), key = `${page.index} ${state.mark} ${revision}`;
  const wasHere = page === shown.page && shown.at === state.at;
  if (key !== shown.key) writePage(page);
  shown.key = key;
  light();
  drawInspector();
  text.scrollTop = wasHere ? shown.top : heightOf(state.at);
  if (focus !== undefined && !isInSight(focus)) {
    const element = shown.elements.get(currentMention()) ?? text.querySelector("mark");
    const top = element ? element.getBoundingClientRect().top - text.getBoundingClientRect().top + text.scrollTop : heightOf(focus);
    text.scrollTop = top - text.clientHeight / 3;
  }
  if (focus !== undefined) state.at = offsetAt(text.scrollTop);
  Object.assign(shown, { at: state.at, top: text.scrollTop });
  if (focus !== undefined) shown.elements.get(currentMention())?.focus({ preventScroll: true });
}

function light() {
  const current = currentMention(), turn = currentTurn(), [one, other] = currentTie() ?? [currentCharacter()];
  for (const [mention, element] of shown.elements) {
    element.classList.toggle("lit", mention.character === one);
    element.classList.toggle("other", mention.character === other);
    element.classList.toggle("current", mention === current);
  }
  for (const element of byId("text").querySelectorAll(".said")) {
    const said = turns[element.dataset.said];
    element.classList.toggle("theirs", turn ? said === turn : Boolean(one) && said.speaker === one);
  }
  const stops = currentStops(), rank = stops.indexOf(current) + 1;
  byId("stepper").hidden = !stops.length;
  byId("status").textContent = other ? `${one.name} and ${other.name}: ${rank ? `passage ${rank} of ${stops.length}` : plural(stops.length, "passage")}`
    : current ? `${one.name}: ${rank} of ${stops.length}, ${current.confidence}% sure`
    : one ? `${one.name}: ${plural(stops.length, "mention")}`
    : mentions.length ? "Choose a character, or click a mention." : "No character was found.";
}

const currentStops = () => currentTie() ? meetings(...currentTie()) : currentCharacter()?.mentions ?? [];
const turnPage = (direction) => go({ at: pages[shown.page.index + direction].start, mention: "", turn: "", mark: "" });

// The first stop in sight. If there is none, the next in that direction.
function stopFromHere(stops, direction) {
  notePlace();
  const inSight = between(stops, shown.page?.start ?? 0, shown.page?.end ?? 0).filter((m) => isInSight(m.start));
  return inSight.at(direction > 0 ? 0 : -1) ?? stops[firstFrom(stops, state.at) - (direction < 0)];
}

// It lights the character, and never scrolls: the reader's place is theirs.
function choose(character) {
  if (state.view === "character") return go({ character: `${character.id}`, mention: "", item: "" });
  const here = state.view === "text" && stopFromHere(character.mentions, 1);
  const changes = { view: "text", character: `${character.id}`, tie: "", turn: "", mention: "" };
  if (here && isInSight(here.start)) go({ ...changes, mention: written(here) }, { isStep: false });
  else go(changes, { isStep: state.view !== "text" });
}

function step(direction, stops = currentStops()) {
  const current = currentMention(), rank = current && isInSight(current.start) ? stops.indexOf(current) : -1;
  const next = rank >= 0 ? stops[rank + direction] : stopFromHere(stops, direction);
  if (next) goToMention(next, { tie: state.tie });
}
