// The list of all corrections, the latest first.
function stateOf({ isInForce, isInFolder, isUnsaved, isBaked, effect, remark }) {
  const place = isUnsaved ? "Not saved" : isInForce === isInFolder ? "" : "Saved, and waiting for lcr correct";
  const fate = !isInForce ? "Taken back" : remark ? `${effect ? "Applied in part" : "Left out"}: ${remark}` : isInFolder ? "In the tables" : "";
  return [fate, place, isBaked && "Taking it back needs a rerun"].filter(Boolean).join(". ");
}

function drawCorrections() {
  const view = emptied("corrections-view"), rows = logRows().reverse(), older = leftByAnOlderPage();
  add(view, "h2", {}, "Corrections");
  add(view, "p", { class: "hint" }, rows.length ? "The page shows them at once. The tables change when you save and run lcr correct." : "None yet.");
  if (older.length) {
    add(view, "p", {}, `An older page of this book left ${plural(older.length, "correction")} in this browser, which this page does not apply.`);
    button(view, "Save those as a file", () => tell(download(`${book.name}.older.corrections.json`, fileOf(1, older))));
    button(view, "Discard those", () => { localStorage.removeItem(OLDER_STORE); redraw(); });
  }
  listRows(view, rows, "corrections", (item, row) => {
    add(item, "small", {}, stateOf(row));
    add(item, row.isInForce ? "span" : "s", {}, `${row.entry.note ?? row.entry.do ?? row.entry.id}${extentOf(row.entry)}`);
    // Once a file has told the folder, it stays taken back.
    if (row.isInForce) button(item, "Take back", () => takeBack(row));
    else if (kept.saved.get(row.entry.id) !== false) button(item, "Put back", () => putBack(row));
  });
}
