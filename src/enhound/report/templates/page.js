// What the page does without the list of calls: sorting its tables, and opening what is folded.
const natural = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
  const numeric = heading.classList.contains("n");
  const previous = heading.ariaSort;
  const falling = previous ? previous === "ascending" : numeric;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = falling ? "descending" : "ascending";

  const body = heading.closest("table").tBodies[0];
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const number = (cell) => parseFloat(cell.replace(/[,<]/g, ""));
  const compare = numeric ? (a, b) => number(a) - number(b) : natural.compare;
  // Empty cells go last in either direction.
  const order = (a, b) => !a - !b || (falling ? compare(b, a) : compare(a, b));
  body.append(...[...body.rows].sort((a, b) => order(text(a), text(b))));
}

function unfoldTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const folded = target?.closest("details");
  if (folded) {
    folded.open = true;
    folded.scrollIntoView();
  }
}

for (const heading of document.querySelectorAll(".sortable th")) {
  // A real button would be left blank where a heading is printed again on the next sheet.
  Object.assign(heading.firstChild, { role: "button", tabIndex: 0 });
  heading.onclick = () => sortBy(heading);
  heading.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    sortBy(heading);
  };
}
addEventListener("hashchange", unfoldTarget);
unfoldTarget();
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open], .check)");
  const unfold = (open) => folded.forEach((details) => (details.open = open));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
