// The text, a chapter at a time, and the mention that the reader is on.
const DOUBTFUL_BELOW = 50;
const state = { page: null, current: null };

function showPage(page) {
  if (state.page === page) return;
  state.page = page;
  const root = document.createElement("div");
  const open = [{ element: root, end: page.end }];
  let position = page.start;
  const writeUpTo = (offset) => {
    open.at(-1).element.append(book.text.slice(position, offset));
    position = offset;
  };
  const closeUpTo = (offset) => {
    while (open.length > 1 && open.at(-1).end <= offset) { writeUpTo(open.at(-1).end); open.pop(); }
    writeUpTo(offset);
  };
  for (const mention of mentions.slice(firstFrom(mentions, page.start), firstFrom(mentions, page.end))) {
    closeUpTo(mention.start);
    const element = add(open.at(-1).element, "span", {
      class: mention.confidence < DOUBTFUL_BELOW ? "mention doubtful" : "mention",
      title: `${mention.character.name} (${mention.confidence}%)`,
      "data-mention": mention.index,
      "data-character": mention.character.id,
    });
    // A mention that crosses another, or the page's end, is drawn up to there.
    open.push({ element, end: Math.min(mention.end, open.at(-1).end) });
  }
  closeUpTo(page.end);
  byId("text").replaceChildren(root);
  byId("text").scrollTop = 0;
  byId("pages").value = page.index;
  byId("previous-page").disabled = page.index === 0;
  byId("next-page").disabled = page.index === pages.length - 1;
  light();
}

function light() {
  const { current } = state;
  const isCurrent = (element) => Number(element.dataset.character) === current?.character.id;
  for (const element of byId("text").querySelectorAll(".mention")) {
    element.classList.toggle("lit", isCurrent(element));
    element.classList.toggle("current", Number(element.dataset.mention) === current?.index);
  }
  for (const button of document.querySelectorAll(".character")) button.setAttribute("aria-pressed", isCurrent(button));
  byId("stepper").hidden = !current;
  byId("status").textContent = current
    ? `${current.character.name}: ${current.rank + 1} of ${current.character.count}, ${current.confidence}% sure`
    : mentions.length ? "Choose a character, or click a mention." : "No character was found.";
}

function showView(view) {
  document.body.dataset.view = view;
  for (const button of document.querySelectorAll("nav button")) button.setAttribute("aria-pressed", button.dataset.view === view);
  // On a narrow screen the network scrolls, and its main characters are on the right.
  if (view === "network") byId("network-view").scrollLeft = byId("network-view").scrollWidth;
}

function goTo(mention) {
  state.current = mention;
  showView("text");
  showPage(pages[firstFrom(pages, mention.start + 1) - 1]);
  light();
  byId("text").querySelector(".current").scrollIntoView({ block: "center" });
}

// The character's first mention in this chapter or after it, or else their last.
function choose(character) {
  goTo(character.mentions[firstFrom(character.mentions, state.page.start)] ?? character.mentions.at(-1));
}

function step(direction) {
  const { current, page } = state;
  if (!current) return;
  const own = current.character.mentions;
  const onThisPage = page.start <= current.start && current.start < page.end;
  const rank = onThisPage ? current.rank + direction : firstFrom(own, page.start) - (direction < 0);
  if (own[rank]) goTo(own[rank]);
}
