// What each kind of correction does. `lcr/corrections/` does the same, and a test holds the two together.
const firstPerson = new Set(book.firstPerson);
const holds = (turn, offset) => turn.start <= offset && offset < turn.end;

function newCharacter(name) {
  const id = [...characters.keys()].reduce((a, b) => Math.max(a, b), 0) + 1;
  name = name.trim().replace(/\s+/g, " ");
  characters.set(id, { id, name, gender: "unknown", number: "unknown", proper: Boolean(name), byAlias: !name, mentions: [] });
  return characters.get(id);
}

function withDependents(chosen, source) {
  const children = new Map(grouped(source.mentions, (m) => m.follows)), going = new Set(chosen);
  for (const mention of going) for (const child of children.get(mention) ?? []) going.add(child);
  return going;
}

// A turn goes with the first mention of its speaker within it, or else the nearest. So does its addressee.
function moveTurns(source, going, target) {
  for (const turn of turns) {
    if (turn.speaker !== source && turn.addressee !== source) continue;
    const after = firstFrom(source.mentions, turn.start), gap = (m) => Math.max(turn.start - m.start, m.start - turn.end, 0);
    if (!going.has(source.mentions.slice(Math.max(after - 1, 0), after + 1).sort((a, b) => gap(a) - gap(b))[0])) continue;
    if (turn.speaker === source) turn.speaker = target;
    if (turn.addressee === source) turn.addressee = target;
  }
}

function handOver(going, source, target) {
  for (const m of source.mentions) if (m.follows && going.has(m) !== going.has(m.follows)) m.follows = undefined;
  for (const m of going) m.character = target;
  source.mentions = source.mentions.filter((m) => !going.has(m));
  target.mentions = [...target.mentions, ...going].sort((a, b) => a.index - b.index);
  [source, target].forEach(redescribe);
  return going.size;
}

// A name that its mentions have left gives way to the commonest that they have now.
function redescribe(character) {
  const theirs = character.mentions, aliases = grouped(theirs, (mention) => mention.alias);
  character.proper ||= aliases.length > 0;
  if (!character.byAlias || !theirs.length || aliases.some(([alias]) => alias === character.name)) return;
  character.name = aliases[0]?.[0] ?? wordsOf(grouped(theirs, (mention) => mention.designation)[0]?.[1][0] ?? theirs[0]);
}

// The mentions are one character's. Returns how many moved, with those that depend on them.
function move(chosen, target) {
  const source = chosen[0].character;
  if (source === target) return 0;
  const going = withDependents(chosen, source);
  moveTurns(source, going, target);
  return handOver(going, source, target);
}

function join(guest, host) {
  host.narrator ||= guest.narrator;
  return move(guest.mentions, host);
}

function reassign(chosen, target) {
  for (const mention of chosen) mention.confidence = 100;
  return move(chosen, target);
}

function drop(mention) {
  const { character } = mention;
  character.mentions = character.mentions.filter((m) => m !== mention);
  for (const m of character.mentions) if (m.follows === mention) m.follows = mention.follows;
  mention.character = undefined;
  redescribe(character);
}

// The turn's `je` goes along, and nothing that depends on it.
function setSpeaker(turn, speaker) {
  const was = turn.speaker;
  Object.assign(turn, { speaker, addressee: turn.addressee === speaker ? was : turn.addressee, confidence: 100 });
  if (!was || !speaker || was === speaker) return 0;
  const inner = between(turns, turn.start, turn.end).filter((t) => t !== turn && t.end <= turn.end);
  const going = between(was.mentions, turn.start, turn.end)
    .filter((m) => firstPerson.has(folded(wordsOf(m)).split("-")[0]) && !inner.some((other) => holds(other, m.start)));
  return handOver(new Set(going), was, speaker);
}

// Returns the number of mentions that moved. Throws if the correction does not fit this book.
function applyCorrection(edit) {
  const found = (value) => { if (!value) throw new RangeError("does not fit"); return value; };
  const mention = (place) => { const span = found(spanOf(place)); return found(mentionAt(span.start, span.end)); };
  const character = (place) => mention(place).character;
  const target = (to) => "start" in to ? character(to) : newCharacter(to.new);
  const uses = (source, aliases) => {
    const used = source.mentions.filter((use) => aliases.includes(use.designation));
    return found(used.length && used);
  };
  switch (edit.do) {
    case "move": return reassign([mention(edit.mention)], target(edit.to));
    case "move alias": return reassign(uses(character(edit.of), [edit.alias]), target(edit.to));
    case "move passage": {
      const first = mention(edit.from), last = found(spanOf(edit.until));
      return reassign(between(first.character.mentions, first.start, last.start + 1), target(edit.to));
    }
    case "join": return join(character(edit.character), character(edit.to));
    case "rename": return Object.assign(character(edit.character), { name: edit.name, proper: true, byAlias: false }), 0;
    case "gender": return Object.assign(character(edit.character), { gender: edit.gender }), 0;
    case "drop": return drop(mention(edit.mention)), 0;
    case "speaker": {
      const { start } = found(spanOf(edit.turn));
      return setSpeaker(found(between(turns, start, start + 1)[0]), edit.to ? target(edit.to) : undefined);
    }
    case "answer": {
      const first = mention(edit.first), second = mention(edit.second);
      const [guest, host] = [second.character, first.character].sort((a, b) => a.mentions.length - b.mentions.length);
      const named = second.character.mentions.filter((m) => m.alias), asked = named.filter((m) => edit.aliases.includes(m.alias));
      // An alias with under a fifth of a character's names may be a stranger's, so a yes moves it alone.
      const isMinor = guest !== host && asked.length > 0 && asked.length * 5 < named.length;
      let moved = 0;
      if (edit.same && isMinor) moved = move(asked, first.character);
      else if (edit.same) moved = join(guest, host);
      else if (guest === host) moved = move(uses(host, edit.aliases), newCharacter(""));
      for (const question of questions) if (question.first === first && question.second === second) question.answer = edit.same;
      return moved;
    }
    default: return found(null);
  }
}
