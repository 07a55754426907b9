// Applying corrections. Each says exactly what it does, so nothing is decided here or in `revision.py`.
const ROLES_IN_A_TURN = ["speaker", "addressee"];
const byWho = new Map(), marked = new Map();
const [foundAt, turnAt] = [foundMentions, foundTurns].map((items) => new Map(items.map((item) => [written(item), item])));
let lastId = 0;

function addCharacter(character) {
  characters.set(character.id, character);
  byWho.set(character.who, character);
  lastId = Math.max(lastId, character.id);
}

function setKind(mention, isNoun, alias) {
  return Object.assign(mention, { alias, designation: alias || (isNoun ? wordsOf(mention).toLowerCase() : "") });
}

const markedAs = (mention, kind) => setKind(mention, kind === "noun", kind === "name" ? oneLine(wordsOf(mention)) : "");

// As the model and the cast list left it.
function resetBook() {
  [characters, byWho, marked].forEach((map) => map.clear());
  lastId = 0;
  for (const [id, name, gender, number, narrator, standing] of book.characters) addCharacter({ id, who: id, name, gender, number, narrator, standing });
  book.mentions.forEach(([, , id, confidence, isNoun, alias], index) =>
    Object.assign(setKind(foundMentions[index], isNoun, book.aliases[alias]), { character: characters.get(id), confidence }));
  book.turns.forEach(([, , speaker, addressee, , , confidence], index) => Object.assign(foundTurns[index],
    { speaker: characters.get(speaker), lastSpeaker: characters.get(speaker), addressee: characters.get(addressee), confidence, isDropped: false }));
  for (const question of questions) question.answer = null;
}

function giveMention(span, character, { kind, sure }) {
  let mention = foundAt.get(written(span)) ?? marked.get(written(span));
  if (kind && character && !mention?.character) {
    if (!mention) marked.set(written(span), mention = span);
    Object.assign(markedAs(mention, kind), { character, confidence: 100 });
  }
  if (mention?.character) Object.assign(mention, { character, confidence: sure ? 100 : mention.confidence });
}

function giveTurn(turn, character, { what, sure }) {
  if (!turn || turn.isDropped) return;
  if (what === "turn") Object.assign(turn, { isDropped: true, speaker: undefined, addressee: undefined });
  else turn[what] = character;
  if (what === "speaker") Object.assign(turn, { confidence: sure ? 100 : turn.confidence, lastSpeaker: character ?? turn.lastSpeaker });
}

function applyCorrection({ people = [], moves = [], join, characters: described = [], answer }) {
  for (const { who, called } of people) {
    if (!byWho.has(who)) addCharacter({ id: lastId + 1, who, name: called, gender: "unknown", number: "unknown", narrator: false, standing: "character" });
  }
  for (const move of moves) {
    for (const span of move.at.map(spanFromFile)) {
      if (move.what) giveTurn(turnAt.get(written(span)), byWho.get(move.to), move); else giveMention(span, byWho.get(move.to), move);
    }
  }
  if (join) {
    const [guest, host] = join.map((who) => byWho.get(who));
    for (const some of [foundMentions, marked.values()]) for (const mention of some) if (mention.character === guest) mention.character = host;
    for (const turn of foundTurns) for (const role of [...ROLES_IN_A_TURN, "lastSpeaker"]) if (turn[role] === guest) turn[role] = host;
  }
  for (const { who, ...traits } of described) Object.assign(byWho.get(who), traits);
  for (const question of answer ? questions : []) {
    if (["first", "second"].every((side) => written(question[side]) === written(spanFromFile(answer[side])))) question.answer = answer.same;
  }
}

// The book with these corrections, and no other.
function revise(corrections) {
  resetBook();
  corrections.forEach(applyCorrection);
  mentions = [...foundMentions, ...marked.values()].filter((m) => m.character).sort((a, b) => a.start - b.start || b.end - a.end);
  turns = foundTurns.filter((turn) => !turn.isDropped);
  for (const character of characters.values()) Object.assign(character, { mentions: [], turns: [], proper: character.standing === "character" });
  mentions.forEach((mention, index) => {
    let parent = mention.foundParent;
    while (parent && !parent.character) parent = parent.foundParent;
    mention.character.mentions.push(Object.assign(mention, { index, follows: parent?.character === mention.character ? parent : undefined }));
  });
  turns.forEach((turn, index) => {
    Object.assign(turn, { index, addressee: turn.addressee === turn.speaker ? undefined : turn.addressee });
    for (const role of ROLES_IN_A_TURN) turn[role]?.turns.push(turn);
  });
  revision += 1;
}
