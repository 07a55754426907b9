// Choosing a character.
const OFFERED = 12;

// Whoever has exactly the typed name comes first, then whoever has it as an alias.
function charactersCalled(typed) {
  const exactness = (c) => c.name === typed ? 3 : folded(c.name) === folded(typed) ? 2 : Number(c.mentions.some((m) => folded(m.alias) === folded(typed)));
  const fitting = new Set([...cast().filter((c) => c.name === typed), ...searchCast(typed).map(({ character }) => character)]);
  return [...fitting].map((c) => [exactness(c), c]).sort((a, b) => b[0] - a[0]).map(([, c]) => c);
}

function charactersNear(offset) {
  const distance = (c) => Math.abs(nearest(c.mentions.length ? c.mentions : c.turns, offset).start - offset) * (c.proper ? 1 : 8);
  return cast().map((c) => [distance(c), c]).sort((a, b) => a[0] - b[0]).map(([, c]) => c);
}

// Resolves to a character, which may be new, to undefined for no one, or never, if the reader gives up.
function pick(title, { near, except = [], canBeNew = true, canBeNoOne = false }) {
  const dialog = byId("picker"), input = byId("picker-search"), list = byId("choices");
  let active = 0;
  const activate = (rank) => {
    active = (rank + list.children.length) % list.children.length;
    [...list.children].forEach((row, other) => row.firstChild.setAttribute("aria-current", other === active));
    list.children[active]?.scrollIntoView({ block: "nearest" });
  };
  return new Promise((resolve) => {
    const offer = (text, choice, detail) => {
      const element = button(add(list, "li"), text, () => { dialog.close(); resolve(choice); });
      if (detail) add(element, "small", {}, detail);
    };
    input.oninput = () => {
      emptied("choices");
      const typed = oneLine(input.value), fitting = typed ? charactersCalled(typed) : near === undefined ? cast() : charactersNear(near);
      const offered = fitting.filter((other) => !except.includes(other)).slice(0, OFFERED);
      for (const character of offered) offer(character.name, character, [workOf(character), plural(character.mentions.length, "mention")].filter(Boolean).join(" · "));
      if (canBeNew) offer(typed ? `A new character, “${typed}”` : "A new character", newCharacter(typed));
      if (canBeNoOne) offer("Unknown", undefined);
      // Enter must not choose another when the name typed is that of the one who cannot be chosen.
      if (typed && except.includes(fitting[0]) && folded(fitting[0].name) === folded(typed)) active = -1;
      // Nor one that the words only describe somewhere.
      else activate(typed && canBeNew && !searchCast(typed).some(({ character, isName }) => isName && character === offered[0]) && offered[0]?.name !== typed ? offered.length : 0);
    };
    input.onkeydown = (event) => {
      const action = { Enter: () => list.children[active]?.firstChild.click(), ArrowDown: () => activate(active + 1), ArrowUp: () => activate(Math.max(active, 0) - 1) }[event.key];
      if (!action || event.isComposing) return;
      event.preventDefault();
      action();
    };
    byId("picker-title").textContent = title;
    input.value = "";
    input.oninput();
    dialog.showModal();
  });
}
