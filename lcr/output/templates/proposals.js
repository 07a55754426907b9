// What a correction would do, as rows for the reader to look at. A row gives an `item` `to` a character:
// a mention, or with `what`, a role in a turn. It is listed under its `label`, and goes with the row `after`.
const [FIRST_PERSON, SECOND_PERSON, PRONOUNS] = [book.firstPerson, book.secondPerson, book.pronouns].map((words) => new Set(words));
const SURE_SHARE = 2 / 3, LONGEST_TAG = 300, MINOR_SHARE = 0.2;
const pronounOf = (span) => folded(wordsOf(span)).split("-")[0];
const newCharacter = (name = "") => ({ isNew: true, who: randomKey(), name, mentions: [], turns: [] });
const unnamedVoice = () => ({ ...newCharacter(book.unnamed), standing: "piece" });

function usualName(theirs) {
  const described = grouped(theirs, (m) => m.designation)[0]?.[1].at(-1) ?? theirs[0];
  return grouped(theirs, (m) => m.alias)[0]?.[0] ?? (described ? oneLine(wordsOf(described)) : book.unnamed);
}

// The chosen mentions, which are one character's, those that depend on them, and their turns.
function proposeMove(chosen, to) {
  const source = chosen[0].character, children = new Map(grouped(source.mentions, (m) => m.follows));
  const rows = new Map(chosen.map((item) => [item, { item, to, label: "The words chosen", isChosen: true }]));
  for (const [mention, after] of rows) {
    for (const item of children.get(mention) ?? []) if (!rows.has(item)) rows.set(item, { item, to, after, label: "What depends on them" });
  }
  // A turn goes with its speaker's first mention within it, or else the nearest. So does its addressee.
  const spoken = source.turns.flatMap((item) => {
    const next = firstFrom(source.mentions, item.start), gap = (m) => Math.max(item.start - m.start, m.start - item.end, 0);
    const after = rows.get(source.mentions.slice(Math.max(next - 1, 0), next + 1).sort((a, b) => gap(a) - gap(b))[0]);
    const [what, label] = item.speaker === source ? ["speaker", "Turns that they speak"] : ["addressee", "Turns spoken to them"];
    return after ? [{ what, item, to, after, label }] : [];
  });
  return [...rows.values(), ...spoken];
}

// A turn's mentions, without those of its inserts and of the turns that it quotes.
function saidIn(turn) {
  const inner = between(turns, turn.start, turn.end).filter((other) => other !== turn && other.end <= turn.end);
  const apart = [...inner, ...turn.inserts.map(([start, end]) => ({ start, end }))];
  return between(mentions, turn.start, turn.end).filter((m) => !apart.some((span) => holds(span, m.start)));
}

// The mentions in a turn's inserts, in the clause that follows it, and in the one that announces it with a colon.
function tagOf(turn) {
  const low = Math.max(turn.start - LONGEST_TAG, turns[turn.index - 1]?.end <= turn.start ? turns[turn.index - 1].end : 0);
  const high = Math.min(turn.end + LONGEST_TAG, turns[firstFrom(turns, turn.end)]?.start ?? Infinity);
  // The stop of `M. Roux` ends no sentence.
  const letters = book.text.slice(low, high).split("");
  for (const m of between(mentions, low, high)) for (let at = m.start; at < Math.min(m.end, high); at++) if (letters[at - low] === ".") letters[at - low] = " ";
  const before = letters.slice(0, turn.start - low).join("").match(/[^.!?…\n]*:[^\p{L}\p{N}]*$/u)?.[0] ?? "";
  const after = letters.slice(turn.end - low).join("").match(/^[^\p{L}\p{N}\n]*\p{Ll}[^.!?…\n]*/u)?.[0] ?? "";
  return [[turn.start - before.length, turn.start], ...turn.inserts, [turn.end, turn.end + after.length]].flatMap((span) => between(mentions, ...span));
}

// The words for one side of a turn. Those that were a third character's are offered, and not ticked.
function sideRows(turn, role, to, formers) {
  const [pronouns, label] = role === "speaker" ? [FIRST_PERSON, "The speaker's words"] : [SECOND_PERSON, "The addressee's words"];
  const said = saidIn(turn), isFormer = (m) => formers.includes(m.character) || m.character.name === book.unnamed;
  const isParty = (m) => isFormer(m) || !m.character.proper || [turn.speaker, turn.addressee].includes(m.character);
  const isPronoun = (m) => pronouns.has(pronounOf(m)), someone = to ?? unnamedVoice();
  const isCall = (m) => role === "addressee" && formers.includes(m.character) && !FIRST_PERSON.has(pronounOf(m));
  const inTag = tagOf(turn).filter((m) => formers.includes(m.character) || (role === "speaker" && isFormer(m)));
  return [
    ...said.filter(isPronoun).map((item) => ({ item, isOff: !isParty(item) })),
    ...said.filter((m) => !isPronoun(m) && isCall(m)).map((item) => ({ item, isOff: Boolean(item.alias) })),
    ...inTag.map((item) => ({ item, isOff: Boolean(item.alias) && !(to && role === "speaker") })),
  ].filter(({ item }) => item.character !== to && (to || item.character.name !== book.unnamed)).map((row) => ({ ...row, to: someone, label }));
}

function proposeAddressee(turn, to) {
  return [{ what: "addressee", item: turn, to, isChosen: true, label: "The addressee" }, ...sideRows(turn, "addressee", to, [turn.addressee])];
}

// If the addressee becomes the speaker, the two change places.
function proposeSpeaker(turn, to) {
  const was = turn.lastSpeaker, rows = [{ what: "speaker", item: turn, to, isChosen: true, label: "The speaker" }, ...sideRows(turn, "speaker", to, [was])];
  const isHeard = to && (turn.addressee === to || (!turn.addressee && saidIn(turn).some((m) => m.character === to && SECOND_PERSON.has(pronounOf(m)))));
  if (!isHeard) return rows;
  const heard = was === to ? undefined : was, taken = new Set(rows.map((row) => row.item));
  const swapped = sideRows(turn, "addressee", heard, [to]).filter((row) => !taken.has(row.item));
  return [...rows, { what: "addressee", item: turn, to: heard, isChosen: true, label: "The addressee" }, ...swapped];
}

// A span can be a mention if it crosses none.
const canBeMarked = (span) => !between(mentions, span.start - LONGEST_TAG, span.end).some((m) =>
  written(m) === written(span) || (m.start < span.start && span.start < m.end && m.end < span.end) || (span.start < m.start && span.end < m.end));

function kindOf(span) {
  if (PRONOUNS.has(pronounOf(span))) return "pronoun";
  const words = wordsOf(span), opensASentence = /(^|[.!?…\n])[^\p{L}]*$/u.test(book.text.slice(Math.max(span.start - 8, 0), span.start));
  return /\p{Lu}/u.test(opensASentence && words.includes(" ") ? words.slice(1) : words) ? "name" : "noun";
}

// The same words elsewhere are offered too.
function proposeMark(span, to) {
  const kind = kindOf(span), isInAMention = (other) => between(mentions, other.start - LONGEST_TAG, other.start + 1).some((m) => m.end >= other.end);
  const isWhole = ({ start, end }) => !/\p{L}/u.test((book.text[start - 1] ?? "") + (book.text[end] ?? ""));
  const others = kind === "pronoun" ? [] : searchText(wordsOf(span)).filter((other) => other.start !== span.start && isWhole(other) && !isInAMention(other) && canBeMarked(other));
  return [{ item: span, to, kind, isChosen: true, label: "The words chosen" }, ...others.map((item) => ({ item, to, kind, isOff: true, label: "The same words elsewhere" }))];
}

function proposeJoin(guest, host) {
  const gained = { ...guest.narrator && !host.narrator && { narrator: true }, ...guest.proper && !host.proper && { standing: "character" } };
  return { join: [guest, host], traits: new Map(Object.keys(gained).length ? [[host, gained]] : []) };
}

// A yes joins two characters, but an alias with a small share of a character's names may be a stranger's, and moves alone.
function proposeAnswer({ first, second, aliases }, same) {
  const named = second.character.mentions.filter((m) => m.alias), asked = named.filter((m) => aliases.includes(m.alias));
  if (same === (first.character === second.character)) return {};
  if (!same) return { rows: proposeMove([...new Set([second, ...asked])].filter((m) => m !== first), newCharacter()) };
  if (asked.length && asked.length < MINOR_SHARE * named.length) return { rows: proposeMove(asked, first.character) };
  return proposeJoin(...[second.character, first.character].sort((a, b) => a.mentions.length - b.mentions.length));
}

function genderAndNumber(theirs) {
  const shown = theirs.map((m) => m.marks).filter(Boolean);
  const [male, female, group] = [1, 2, 3].map((mark) => shown.filter((other) => other === mark).length / (shown.length || 1));
  return {
    gender: male >= SURE_SHARE ? "male" : female >= SURE_SHARE ? "female" : "unknown",
    number: group >= SURE_SHARE ? "plural" : male + female >= SURE_SHARE ? "singular" : "unknown",
  };
}

// What these rows make of the characters that they touch.
function traitsAfter(rows) {
  const traits = new Map(), moving = rows.filter((row) => !row.what), leaving = new Set(moving.map((row) => row.item));
  const set = (character, given) => traits.set(character, { ...traits.get(character), ...given });
  for (const to of new Set(rows.map((row) => row.to).filter(Boolean))) {
    const arriving = moving.filter((row) => row.to === to).map(({ item, kind }) => kind ? markedAs({ ...item }, kind) : item);
    const isNamed = arriving.some((m) => m.alias), standing = to.name || isNamed ? "character" : arriving.some((m) => m.designation) ? "walk-on" : "piece";
    const isVoice = arriving.every((m) => FIRST_PERSON.has(pronounOf(m)));
    if (to.isNew) set(to, { name: to.name || (isVoice ? book.unnamed : usualName(arriving)), ...genderAndNumber(arriving), standing: to.standing ?? standing });
    else if (isNamed && !to.proper) set(to, { standing: "character", ...to.standing === "piece" && { name: usualName(arriving) } });
  }
  // A name that its mentions have left gives way to the commonest that they have now.
  for (const [source, gone] of grouped(moving, (row) => row.item.character)) {
    const left = source.mentions.filter((m) => !leaving.has(m)), bears = (m) => m.designation.toLowerCase() === source.name.toLowerCase();
    if (left.length && gone.some((row) => bears(row.item)) && !left.some(bears)) set(source, { name: usualName(left) });
    if (!left.length && source.narrator && gone[0].to) set(gone[0].to, { narrator: true }).set(source, { narrator: false });
  }
  return traits;
}
