// A correction as the file holds it: what it does, and how another run can find the same words and people.
const randomKey = () => crypto.getRandomValues(new Uint32Array(2)).reduce((all, part) => all + part.toString(36), "k");

// A file counts Unicode characters, and JavaScript counts one beyond U+FFFF as two.
const [wideInFile, wideHere] = [0, 1].map((isHere) => book.wide.map((start, rank) => ({ start: start + isHere * rank })));
const spanFromFile = ([start, end]) => ({ start: start + firstFrom(wideInFile, start), end: end + firstFrom(wideInFile, end) });
const spanToFile = ({ start, end }) => [start - firstFrom(wideHere, start), end - firstFrom(wideHere, end)];

function placeOf([start, end]) {
  const { context, quoted } = book.limits, words = (from, to) => wordsOf(spanFromFile([Math.max(from, 0), to]));
  return [start, end, words(start - context, start), words(start, Math.min(end, start + quoted) + context)];
}

function personOf(character, moved) {
  const staying = character.mentions.filter((m) => !moved.has(m)), names = staying.filter((m) => m.alias);
  const pool = [names, staying.filter((m) => m.designation)].find((some) => some.length && some.length >= book.limits.telling * staying.length) ?? staying;
  const count = Math.min(pool.length, book.limits.sampled);
  return {
    who: character.who, called: oneLine(character.name) || book.unnamed, aliases: [...new Set(names.map((m) => m.alias))], named: names.length,
    mentions: staying.length, at: Array.from({ length: count }, (_, rank) => spanToFile(pool[Math.floor(rank * pool.length / count)])), listed: book.listed[character.who],
  };
}

// `rows` are as in `proposals.js`, and `traits` maps a character to what it becomes.
function stated(note, { rows = [], traits = new Map(), join, answer }) {
  const moved = new Set(rows.filter((row) => !row.what).map((row) => row.item));
  const moves = grouped(rows, ({ what, to, kind, isChosen }) => JSON.stringify({ what, to: to?.who ?? null, kind, sure: isChosen || undefined }))
    .map(([move, group]) => ({ ...JSON.parse(move), at: group.map((row) => spanToFile(row.item)) }));
  const everyone = new Set([...rows.map((row) => row.to), ...join ?? [], ...traits.keys(), ...[...moved].map((m) => m.character)].filter(Boolean));
  const people = [...everyone].map((character) => personOf(character.isNew ? { ...character, ...traits.get(character) } : character, moved));
  const asked = answer && { ...answer, first: spanToFile(answer.first), second: spanToFile(answer.second) };
  const spans = [...[...moves, ...people].flatMap(({ at }) => at), ...asked ? [asked.first, asked.second] : []];
  return {
    id: randomKey(), note: oneLine(note), characters: [...traits].map(([{ who }, given]) => ({ who, ...given })), moves, join: join?.map(({ who }) => who),
    answer: asked, on: book.on, people, places: [...new Map(spans.map((span) => [span.join(), span])).values()].sort((a, b) => a[0] - b[0]).map(placeOf),
  };
}
