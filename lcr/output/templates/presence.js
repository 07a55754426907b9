// Who is present where.
const BINS = 200, STRIPS = 25, TICK_WIDTH = 48;

// Chapters by number, or else shares of the text, as far apart as their labels need.
function ticks(width) {
  const all = book.chapters.length > 1 ? book.chapters.map((start, index) => [start / book.text.length, `${index + 1}`])
    : Array.from({ length: 10 }, (_, tenth) => [tenth / 10, `${10 * tenth}%`]);
  const every = [1, 2, 5, 10, 20, 50, 100].find((count) => all.length / count * TICK_WIDTH <= width) ?? all.length;
  return all.filter((_, index) => (index + (book.chapters.length > 1)) % every === 0);
}

function drawPresence() {
  const strips = emptied("strips"), bin = (offset) => offset * BINS / book.text.length, listed = mainCast(STRIPS);
  const counts = listed.map((character) => {
    const row = new Array(BINS).fill(0);
    for (const mention of character.mentions) row[Math.floor(bin(mention.start))] += 1;
    return row;
  });
  const most = Math.max(...counts.flat()), heading = add(strips, "div", { class: "strip axis" });
  add(heading, "small", {}, book.chapters.length > 1 ? "Chapter" : "Share of the text");
  const axis = add(heading, "div"), marks = ticks(axis.clientWidth), rules = marks.map(([share]) => `M${share * BINS} 0v1`).join("");
  for (const [share, label] of marks) add(axis, "span").append(label), axis.lastChild.style.left = `${100 * share}%`;
  add(axis, "i", { id: "here", title: "Where you are reading" }, "▼").style.left = `${100 * state.at / book.text.length}%`;
  listed.forEach((character, index) => {
    const strip = add(strips, "div", { class: "strip" });
    button(strip, character.name, () => goToMention(nearest(character.mentions, state.at)), { lang: "fr" });
    const svg = add(strip, "svg", { viewBox: `0 0 ${BINS} 1`, preserveAspectRatio: "none", role: "img", "aria-label": `Where ${character.name} is mentioned` });
    add(svg, "path", { class: "rules", d: rules });
    add(svg, "path", { class: `bars ${character.gender}`, d: counts[index].map((count, x) => count ? `M${x} 1v${-Math.sqrt(count / most)}h1V1z` : "").join("") });
    add(svg, "path", { class: "here", d: `M${bin(state.at)} 0v1` });
    svg.addEventListener("click", (event) => {
      const box = svg.getBoundingClientRect();
      goToMention(nearest(character.mentions, (event.clientX - box.left) / box.width * book.text.length));
    });
  });
}
