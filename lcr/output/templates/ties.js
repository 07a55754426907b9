// Who is mentioned near whom, counted as in network.tsv, and where each goes in a drawing.
const CLOSEST = 2, SAME_PASSAGE = 1000, LAYOUT_ROUNDS = 300;
const chapterStarts = (book.chapters.length ? book.chapters : [0]).map((start) => ({ start }));

function countWords() {
  if (mentions.every((mention) => "word" in mention)) return;
  let word = 0, next = 0;
  const upTo = (offset) => {
    for (; next < mentions.length && mentions[next].start < offset; next++) {
      Object.assign(mentions[next], { word, chapter: firstFrom(chapterStarts, mentions[next].start + 1) });
    }
  };
  for (const { index } of book.text.matchAll(/[\p{L}\p{N}_]+/gu)) { upTo(index); word += 1; }
  upTo(Infinity);
}

// Each tie has the mentions of either that follow the other within the window.
function tiesAmong(listed) {
  countWords();
  const [first, last] = book.network.chapters ?? [0, Infinity], ranks = new Map(listed.map((c, rank) => [c, rank]));
  const latest = new Map(), ties = new Map();
  for (const mention of mentions) {
    const { character, word, chapter } = mention;
    if (!ranks.has(character) || chapter < first || chapter > last) continue;
    for (const [other, before] of latest) {
      if (before.chapter < chapter || before.word < word - book.network.window) latest.delete(other);
      else if (other !== character) {
        const ends = [ranks.get(other), ranks.get(character)].sort((a, b) => a - b), key = ends.join();
        if (!ties.has(key)) ties.set(key, { ends, mentions: [] });
        ties.get(key).mentions.push(mention);
      }
    }
    latest.set(character, mention);
  }
  return [...ties.values()].sort((a, b) => b.mentions.length - a.mentions.length);
}

// The mention that opens each passage where two are together.
let lastMeetings = {};
function meetings(one, other) {
  const key = `${one.id} ${other.id} ${revision}`;
  if (lastMeetings.key !== key) {
    const all = tiesAmong([one, other])[0]?.mentions ?? [];
    lastMeetings = { key, found: all.filter((m, rank) => !rank || m.start - all[rank - 1].start > SAME_PASSAGE || m.chapter > all[rank - 1].chapter) };
  }
  return lastMeetings.found;
}

// Main characters nearly all meet. Each keeps its heaviest tie, and the two that are heaviest for the weight of both ends.
function closestTies(ties, count) {
  const of = Array.from({ length: count }, (_, rank) => ties.filter((tie) => tie.ends.includes(rank)));
  const strengths = of.map((ties) => ties.reduce((sum, tie) => sum + tie.mentions.length, 0));
  const closeness = ({ ends, mentions: { length } }) => length ** 2 / strengths[ends[0]] / strengths[ends[1]];
  const kept = new Set(of.flatMap((ties) => [ties[0], ...[...ties].sort((a, b) => closeness(b) - closeness(a)).slice(0, CLOSEST)]));
  return ties.filter((tie) => kept.has(tie));
}

function stepsBetween(ties, count) {
  const steps = Array.from({ length: count }, (_, a) => Array.from({ length: count }, (__, b) => a === b ? 0 : Infinity));
  for (const { ends: [a, b] } of ties) steps[a][b] = steps[b][a] = 1;
  steps.forEach((via, k) => steps.forEach((row) => row.forEach((count, b) => { row[b] = Math.min(count, row[k] + via[b]); })));
  const furthest = Math.max(...steps.flat().filter(Number.isFinite)) + 1;
  return steps.map((row) => row.map((count) => Math.min(count, furthest)));
}

// Stress majorisation from a few fixed starts, so that the drawing is the same each time.
function spread(steps) {
  const tries = [1, 2, 3, 4, 5, 6].map((seed) => {
    const points = steps.map((_, rank) => [Math.sin(seed * 2.4 * rank), Math.cos(seed * 2.4 * rank)].map((value) => value * Math.sqrt(rank)));
    let stress = 0;
    for (let round = 0; round < LAYOUT_ROUNDS / 3; round++) {
      stress = 0;
      points.forEach((point, a) => {
        let x = 0, y = 0, total = 0;
        points.forEach(([u, v], b) => {
          if (a === b) return;
          const wanted = steps[a][b], weight = wanted ** -2, distance = Math.hypot(point[0] - u, point[1] - v) || 1e-6;
          x += weight * (u + wanted * (point[0] - u) / distance);
          y += weight * (v + wanted * (point[1] - v) / distance);
          total += weight;
          stress += weight * (distance - wanted) ** 2;
        });
        if (total) points[a] = [x / total, y / total];
      });
    }
    return { points, stress };
  });
  return tries.sort((a, b) => a.stress - b.stress)[0].points;
}

// A centre for each box, within `size`, with no two boxes overlapping where there is room.
function layout(ties, boxes, size) {
  const points = spread(stepsBetween(ties, boxes.length));
  const range = (axis) => [Math.min, Math.max].map((end) => end(...points.map((point) => point[axis])));
  const extents = [0, 1].map((axis) => range(axis)[1] - range(axis)[0]);
  if ((extents[0] > extents[1]) !== (size[0] > size[1])) points.forEach((point) => point.reverse());
  const ranges = [0, 1].map(range);
  const centres = points.map((point, rank) => ranges.map(([low, high], axis) =>
    boxes[rank][axis] / 2 + (high - low > 0.01 ? (point[axis] - low) / (high - low) : 0.5) * (size[axis] - boxes[rank][axis])));
  for (let round = 0; round < LAYOUT_ROUNDS; round++) {
    centres.forEach((one, a) => centres.slice(0, a).forEach((other, b) => {
      const overlaps = [0, 1].map((axis) => (boxes[a][axis] + boxes[b][axis]) / 2 - Math.abs(one[axis] - other[axis]));
      if (Math.min(...overlaps) <= 0) return;
      const axis = Number(overlaps[1] < overlaps[0] || round > LAYOUT_ROUNDS / 2), push = (overlaps[axis] / 2 + 1) * (one[axis] < other[axis] ? -1 : 1);
      one[axis] += push;
      other[axis] -= push;
    }));
    centres.forEach((centre, rank) => centre.forEach((value, axis) => {
      centre[axis] = Math.min(Math.max(value, boxes[rank][axis] / 2), size[axis] - boxes[rank][axis] / 2);
    }));
  }
  return centres;
}
