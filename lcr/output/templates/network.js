// The network, and the passages behind one of its ties.
const LINE = 15, LETTER = 7.2, LONGEST_LINE = 15;

function onActivate(element, label, action) {
  add(element, "title", {}, label);
  element.setAttribute("tabindex", 0);
  element.setAttribute("role", "button");
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => event.key === "Enter" && action(event));
}

function wrapped(name) {
  const lines = [""];
  for (const word of name.split(" ")) {
    if (lines.at(-1) && lines.at(-1).length + word.length >= LONGEST_LINE) lines.push("");
    lines.push(`${lines.pop()} ${word}`.trim());
  }
  return lines.slice(0, 3).map((line) => line.slice(0, 2 * LONGEST_LINE));
}

function drawNetwork() {
  const svg = emptied("network"), width = byId("drawing").clientWidth, tie = currentTie();
  const listed = mainCast(Number(byId("top").value)).filter((c) => c.mentions.length >= book.network.min_mentions);
  const all = tiesAmong(listed), ties = byId("all-ties").checked ? all : closestTies(all, listed.length);
  const height = Math.max(Math.min(byId("network-view").clientHeight - 130, 90 * listed.length), listed.length * 17000 / width, 120);
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  drawMeetings(tie);
  if (!listed.length) return add(svg, "text", { x: width / 2, y: 60 }, "No character has enough mentions for a network.");
  const labels = listed.map((c) => wrapped(c.name));
  const radii = listed.map((c) => 5 + Math.min(20, width / 35) * Math.sqrt(c.mentions.length / listed[0].mentions.length));
  const boxes = labels.map((lines, rank) =>
    [Math.max(...lines.map((line) => line.length * LETTER), 2 * radii[rank]) + 14, 2 * radii[rank] + lines.length * LINE + 22]);
  const centres = layout(closestTies(all, listed.length), boxes, [width, height]).map(([x, y], rank) => [x, y - labels[rank].length * LINE / 2]);
  const [lines, weights] = [add(svg, "g"), add(svg, "g", { class: "weights" })];
  for (const { ends, mentions: { length: weight } } of [...ties].reverse()) {
    const [[x1, y1], [x2, y2]] = ends.map((rank) => centres[rank]), [one, other] = ends.map((rank) => listed[rank]);
    const group = add(lines, "g", { class: tie?.includes(one) && tie.includes(other) ? "tie chosen" : "tie" });
    add(group, "line", { x1, y1, x2, y2, class: "reach" });
    add(group, "line", { x1, y1, x2, y2, "stroke-width": 0.8 + 9 * Math.sqrt(weight / all[0].mentions.length) });
    if (ties.length <= 4 * listed.length) add(weights, "text", { x: (x1 + x2) / 2, y: (y1 + y2) / 2 }, weight.toLocaleString("en"));
    onActivate(group, `${one.name} and ${other.name}: ${weight}`, () => {
      go({ tie: `${one.id}-${other.id}`, mention: "", turn: "" });
      byId("meetings").querySelector("h2").focus();
    });
  }
  listed.forEach((character, rank) => {
    const [x, y] = centres[rank], node = add(svg, "g", { class: tie?.includes(character) ? "node chosen" : "node" });
    add(node, "circle", { cx: x, cy: y, r: radii[rank], class: character.gender });
    labels[rank].forEach((line, row) => add(node, "text", { x, y: y + radii[rank] + LINE * (row + 0.7) }, line));
    onActivate(node, `${character.name}: ${plural(character.mentions.length, "mention")}`,
      () => go({ view: "character", character: `${character.id}`, tie: "", tab: "", item: "" }));
  });
}

function drawMeetings(tie) {
  const panel = emptied("meetings");
  if (!tie) return;
  const found = meetings(...tie);
  add(panel, "h2", { tabindex: -1 }, `${tie[0].name} and ${tie[1].name}: ${plural(found.length, "passage")}`);
  listPassages(panel, found, (mention) => goToMention(mention, { tie: state.tie }));
}
