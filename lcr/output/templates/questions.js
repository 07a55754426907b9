// The run's close calls, the most mentions at stake first.
const askable = () => questions.filter(({ first, second }) => first.character && second.character);

function consequenceOf({ rows, join }, asked) {
  const going = join ? join[0].mentions : rows.filter((row) => !row.what).map((row) => row.item);
  const others = grouped(going, (m) => m.alias !== asked && m.alias).map(([alias, uses]) => `${alias} (${uses.length})`);
  const what = join ? `joins ${join[0].name} to ${join[1].name}` : `moves “${asked}” to ${nameOf(rows[0].to)}`;
  return `${what}: ${plural(going.length, "mention")}. ${others.length ? `These names move too: ${others.join(", ")}.` : "No other name moves."}`;
}

function answerQuestion(question, same) {
  const { first, second, aliases } = question, { rows, ...change } = proposeAnswer(question, same), answer = { first, second, aliases, same };
  const note = `${second.alias || wordsOf(second)} is ${same ? "" : "not "}${first.alias || wordsOf(first)}`;
  return rows ? offer(note, rows, answer) : correct(note, { ...change, answer });
}

function drawQuestions() {
  const view = emptied("questions-view");
  add(view, "h2", {}, "Close calls");
  add(view, "p", { class: "hint" }, askable().length ? "The run was unsure whether these are one person or two. Those with most mentions at stake come first." : "The run has no question left.");
  for (const question of askable()) {
    const { first, second, answer } = question, isOne = first.character === second.character, card = add(view, "div", { class: "question" });
    const [one, other] = [first, second].map((m) => m.alias || wordsOf(m));
    add(card, "h3", {}, `Is ${other} the same as ${one}?`);
    add(card, "p", { class: "hint" }, `${isOne ? "Now one character. A no" : "Now two characters. A yes"} ${consequenceOf(proposeAnswer(question, !isOne), other)}`);
    for (const mention of [second, first]) quoted(card, mention, () => goToMention(mention));
    const answers = add(card, "div", { class: "tools" });
    for (const same of [true, false]) {
      const isSettled = answer === same && isOne === same;
      button(answers, same ? "Yes, one person" : "No, two people", () => isSettled || answerQuestion(question, same), { "aria-pressed": isSettled });
    }
    button(answers, `Every “${other}”`, () => go({ view: "character", character: `${second.character.id}`, tab: "", item: second.designation }), { class: "link" });
  }
}
