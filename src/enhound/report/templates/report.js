const natural = new Intl.Collator("en", { numeric: true });

function sortBy(heading) {
  const numeric = heading.classList.contains("n");
  const previous = heading.ariaSort;
  const falling = previous ? previous === "ascending" : numeric;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = falling ? "descending" : "ascending";

  const body = heading.closest("table").tBodies[0];
  const text = (row) => row.cells[heading.cellIndex].textContent;
  const number = (cell) => Number(cell.replaceAll(",", ""));
  const compare = numeric ? (a, b) => number(a) - number(b) : natural.compare;
  // Empty cells go last in either direction.
  const order = (a, b) => !a - !b || (falling ? compare(b, a) : compare(a, b));
  body.append(...[...body.rows].sort((a, b) => order(text(a), text(b))));
}

for (const heading of document.querySelectorAll("th")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const link of document.querySelectorAll("td a")) {
  link.addEventListener("click", () => (document.querySelector(link.hash).open = true));
}
