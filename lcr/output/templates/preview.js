// Showing what a correction will do, before it does it.
const KINDS = { name: "a name", noun: "a description", pronoun: "a pronoun" };
const nameOf = (character) => character ? character.name || "a new character" : "unknown";

function traitsInWords(traits) {
  return [...traits].map(([character, { name, gender, number, standing, narrator }]) => {
    if (character.isNew) return `New: ${name} (${[...traitsOf({ gender, number, narrator }), standing].join(", ")}).`;
    const changes = [name && `be called ${name}`, standing && `be listed as a ${standing}`, narrator !== undefined && `${narrator ? "" : "no longer "}be the narrator`];
    return `${character.name} will ${changes.filter(Boolean).join(" and ")}.`;
  }).join(" ");
}

// Resolves to the rows that the reader leaves ticked, or never.
function preview(title, rows) {
  const dialog = byId("preview"), list = emptied("going"), tools = emptied("decide"), boxes = new Map();
  const ticked = new Set(rows.filter((row) => !row.isOff)), followers = new Map(grouped(rows, (row) => row.after));
  const going = () => rows.filter((row) => ticked.has(row));
  return new Promise((resolve) => {
    const close = (chosen) => { dialog.close(); resolve(chosen); };
    const confirm = button(tools, "", () => close(going()), { id: "confirm" });
    const update = () => {
      for (const [box, theirs] of boxes) {
        const count = theirs.filter((row) => ticked.has(row)).length;
        Object.assign(box, { checked: count === theirs.length, indeterminate: count > 0 && count < theirs.length });
      }
      confirm.textContent = `Apply${extentOf({ moves: going().map(({ what, item }) => ({ what, at: [written(item)] })) })}`;
      confirm.disabled = !ticked.size;
      byId("outcome").textContent = traitsInWords(traitsAfter(going()));
    };
    const checkbox = (parent, theirs, label) => {
      const box = add(parent, "input", { type: "checkbox", "aria-label": label });
      box.checked = theirs.every((row) => ticked.has(row));
      boxes.set(box, theirs);
      box.addEventListener("change", () => {
        const affected = new Set(theirs);
        for (const row of affected) for (const follower of followers.get(row) ?? []) affected.add(follower);
        for (const row of affected) ticked[box.checked ? "add" : "delete"](row);
        update();
      });
      return box;
    };
    for (const label of new Set(rows.map((row) => row.label))) {
      const theirs = rows.filter((row) => row.label === label).sort((a, b) => a.item.start - b.item.start), heading = add(add(list, "h3"), "label");
      checkbox(heading, theirs, label);
      heading.append(` ${label} (${theirs.length.toLocaleString("en")}): to ${nameOf(theirs[0].to)}`);
      listRows(list, theirs, null, (item, row) => {
        const box = checkbox(item, [row], wordsOf(row.item).slice(0, 80));
        quoted(item, row.item, () => box.click()).tabIndex = -1;
      });
    }
    if (rows.some((row) => !row.isChosen)) button(tools, rows[0].what ? "Only the turn" : "Only the words chosen", () => close(rows.filter((row) => row.isChosen && ticked.has(row))));
    if (rows[0].kind) {
      const kind = add(tools, "select", { "aria-label": "Kind" });
      for (const [value, text] of Object.entries(KINDS)) add(kind, "option", { value }, text);
      kind.value = rows[0].kind;
      kind.addEventListener("change", () => { for (const row of rows) row.kind = kind.value; update(); });
    }
    button(tools, "Cancel", () => dialog.close());
    byId("preview-title").textContent = title;
    update();
    dialog.showModal();
    list.scrollTop = 0;
    confirm.focus();
  });
}

// One row that changes nothing else needs no second look.
async function offer(note, proposed, answer) {
  const isPlain = proposed.length === 1 && !proposed[0].kind && !traitsAfter(proposed).size;
  const rows = isPlain ? proposed : await preview(note, proposed);
  if (rows.length) correct(note, { rows, traits: traitsAfter(rows), answer });
}
