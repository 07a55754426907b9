// Who is present where, and the network.
const BINS = 200, NODES = 20, RADIUS = 235;

function onActivate(element, label, action) {
  add(element, "title", {}, label);
  element.setAttribute("tabindex", 0);
  element.setAttribute("role", "button");
  element.addEventListener("click", action);
  element.addEventListener("keydown", (event) => event.key === "Enter" && action(event));
}

function drawStrips() {
  const bin = (offset) => offset * BINS / book.text.length;
  const counts = mainCast.map((character) => {
    const row = new Array(BINS).fill(0);
    for (const mention of character.mentions) row[Math.floor(bin(mention.start))] += 1;
    return row;
  });
  const most = Math.max(...counts.flat());
  const chapters = pages.slice(1).map((page) => `M${bin(page.start)} 0v1`).join("");
  mainCast.forEach((character, index) => {
    const strip = add(byId("strips"), "div", { class: "strip" });
    add(strip, "button", {}, character.name).addEventListener("click", () => goTo(character.mentions[0]));
    const svg = add(strip, "svg", { viewBox: `0 0 ${BINS} 1`, preserveAspectRatio: "none", role: "img", "aria-label": `Where ${character.name} is mentioned` });
    const bars = counts[index].map((count, x) => count ? `M${x} 1v${-Math.sqrt(count / most)}h1V1z` : "");
    add(svg, "path", { class: "chapters", d: chapters });
    add(svg, "path", { class: "bars", d: bars.join("") });
    svg.addEventListener("click", (event) => {
      const box = svg.getBoundingClientRect();
      goTo(nearest(character, (event.clientX - box.left) / box.width * book.text.length));
    });
  });
}

function drawNetwork() {
  const svg = byId("network");
  const shown = book.nodes.slice(0, NODES).map((id) => characters.get(id));
  const places = new Map(shown.map((character, index) => {
    const angle = 2 * Math.PI * (index + 0.5) / shown.length;
    return [character.id, { x: RADIUS * Math.sin(angle), y: -RADIUS * Math.cos(angle) }];
  }));
  const edges = book.edges.filter(([a, b]) => places.has(a) && places.has(b)).sort((a, b) => a[2] - b[2]);
  if (!shown.length) add(svg, "text", { "text-anchor": "middle" }, "No character has enough mentions for a network.");
  for (const [a, b, weight, offset] of edges) {
    const from = places.get(a), to = places.get(b), share = weight / edges.at(-1)[2];
    const line = add(svg, "line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, "stroke-width": 0.7 + 13 * share ** 0.7 });
    const first = () => [a, b].map((id) => nearest(characters.get(id), offset)).find((mention) => mention.start === offset);
    onActivate(line, `${characters.get(a).name} and ${characters.get(b).name}: ${weight}`, () => goTo(first()));
  }
  for (const character of shown) {
    const { x, y } = places.get(character.id);
    const size = 4 + 16 * Math.sqrt(character.count / shown[0].count), out = 1 + (size + 8) / RADIUS;
    const name = character.name.length > 22 ? `${character.name.slice(0, 21)}…` : character.name;
    const node = add(svg, "g");
    add(node, "circle", { cx: x, cy: y, r: size });
    add(node, "text", { x: x * out, y: y * out, "text-anchor": x < 0 ? "end" : "start" }, name);
    onActivate(node, `${character.name}: ${character.count} mentions`, () => goTo(character.mentions[0]));
  }
}
