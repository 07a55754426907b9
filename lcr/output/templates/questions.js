// The run's close calls, the most mentions at stake first.
const askable = () => questions.filter(({ first, second }) => first.character && second.character);

function drawQuestions() {
  const view = emptied("questions-view");
  add(view, "h2", {}, "Close calls");
  add(view, "p", { class: "hint" }, askable().length ? "The run was unsure whether these are one person or two. Those with most mentions at stake come first." : "The run has no question left.");
  for (const question of askable()) {
    const { first, second, aliases, stake, answer } = question, card = add(view, "div", { class: "question" });
    const [one, other] = [first, second].map((m) => m.alias || wordsOf(m));
    add(card, "h3", {}, `Is ${other} the same as ${one}?`);
    add(card, "p", { class: "hint" }, `${first.character === second.character ? "Now one character" : "Now two characters"}. ${plural(stake, "mention")} at stake.`);
    for (const mention of [second, first]) quoted(card, mention, () => goToMention(mention));
    const answers = add(card, "div", { class: "tools" });
    for (const same of [true, false]) {
      const edit = () => ({ do: "answer", first: placeOf(first), second: placeOf(second), aliases, same });
      button(answers, same ? "Yes, one person" : "No, two people", () => same !== answer && correct(`${other} is ${same ? "" : "not "}${one}`, edit()), { "aria-pressed": answer === same });
    }
    button(answers, `Every “${other}”`, () => go({ view: "character", character: `${second.character.id}`, tab: "", item: second.designation }), { class: "link" });
  }
}
