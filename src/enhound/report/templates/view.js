// Every control changes the address, and the address decides what is shown.
const CLICK_REACH = 12; // pixels from a point of a plot
const change = (changed) => location.replace(address(changed));

function follow() {
  const [section, query] = location.hash.slice(1).split("?");
  const isView = section === "explore" && query !== undefined;
  view = isView ? new URLSearchParams(query) : new URLSearchParams(address({ open: "", window: "" }).split("?")[1]);
  for (const field of form.elements) {
    if (field.type === "checkbox") field.checked = view.has(field.name);
    else if (field.value !== (view.get(field.name) ?? "")) field.value = view.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
    // A choice that this report lacks must not filter unseen.
    if (field.options && field.value !== view.get(field.name)) view.delete(field.name);
  }
  showList();
  showLocus();
  if (isView && !byId("explore").contains(lastUsed) && !byId("locus").contains(lastUsed)) byId("explore").scrollIntoView();
}

// The site whose point is nearest to a click on an MA or volcano plot.
function siteAt(image, event) {
  const [[name, ...axes], ...edges] = JSON.parse(image.dataset.points);
  const table = changes[about.comparisons.findIndex((each) => each.name === name)], box = image.getBoundingClientRect();
  const [x, y] = [[event.clientX - box.left, box.width], [event.clientY - box.top, box.height]].map(([at, size], n) => {
    const [first, last] = edges[n], values = table[axes[n]];
    return (site) => ((values[site] / 100 - first) / (last - first)) * size - at;
  });
  let nearest = { distance: CLICK_REACH };
  table.direction.forEach((direction, site) => {
    const distance = Math.hypot(x(site), y(site));
    if (direction !== NOT_COUNTED && distance < nearest.distance) nearest = { distance, site, name };
  });
  return nearest;
}

function openPoint(event) {
  const { site, name } = siteAt(event.target, event);
  if (site === undefined) return;
  const [row] = oneForEachSite([...calls.site.keys()].filter((each) => calls.site[each] === site));
  location.hash = `explore?${new URLSearchParams({ q: opening(row).open, comparison: name, ...opening(row) })}`;
}

// A view that is asked for from elsewhere on the page is scrolled to.
let lastUsed = null;
for (const type of ["click", "input", "keydown"]) {
  addEventListener(type, (event) => (lastUsed = event.target.closest?.("section, dialog")), true);
}
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", () => {
  const fields = [...form.elements].map((f) => [f.name, f.type === "checkbox" ? f.checked && "on" : f.value]);
  change({ ...Object.fromEntries(fields), page: "" });
});
byId("previous").onclick = () => change({ page: shown.page - 1 });
byId("next").onclick = () => change({ page: shown.page + 1 });
byId("tsv").onclick = () => save("tsv");
byId("bed").onclick = () => save("bed");
byId("close").onclick = byId("locus").oncancel = () => change({ open: "", in: "", window: "" });
byId("calls").tBodies[0].onclick = (event) => {
  if (!event.target.closest("a") && getSelection().isCollapsed) event.target.closest("tr").querySelector("a").click();
};
for (const button of byId("moves").querySelectorAll("[data-move]")) {
  button.onclick = () => change({ window: placeId(moved(windowShown, ...button.dataset.move.split(",").map(Number))) });
}
byId("switch")?.addEventListener("change", (event) => change({ in: event.target.value, window: placeId(windowShown) }));
for (const image of document.querySelectorAll("[data-points]")) image.onclick = openPoint;
for (const part of document.querySelectorAll(".scripted, .unscripted")) part.hidden = !part.hidden;
const example = tiesOf(calls.score.indexOf(calls.score.reduce((a, b) => Math.max(a, b), 0)))[0]?.gene;
form.elements.q.placeholder = [example, `${about.chromosomes[calls.chrom[0] ?? 0]}:100000-200000`, about.variants.find((id) => id !== ".")].filter(Boolean).join("  or  ");
addEventListener("hashchange", follow);
addEventListener("resize", showLocus);
follow();
