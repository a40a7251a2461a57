// The list of calls: which rows a view shows, in what order, and saving them.
const PAGE = 20;
const ROWS = 2 ** 23, KEYS = 2 ** 29; // a key and its row are sorted as one exact number

const comparisonShown = () => Math.max(about.comparisons.findIndex((c) => c.name === view.get("comparison")), 0);

function tieKey(kind, key) {
  return (row) => {
    for (let i = firstTie[row]; i < firstTie[row + 1]; i++) if (ties.tie[i] === TIE[kind]) return key(i, row);
    return null;
  };
}

function bestGene(row) {
  const [best] = tiesOf(row, "best");
  return best && isWeak(row, best) ? html("span", { class: "weak" }, `${best.gene} (weak)`) : best?.gene;
}

// `key` gives a whole number to sort by, or null to come last. `falls` if the highest come first.
// `blank` is the key of an empty cell, if that is not null.
function columns(found) {
  const comparison = comparisonShown(), change = changes[comparison], site = calls.site;
  const tied = (kind, text) => (row) => tiesOf(row, kind).map(text).join("");
  const gene = (i) => targets.gene[ties.target[i]];
  const isCohort = about.samples.length > 1, isLinked = about.samples.some((sample) => sample.cutoff != null);
  const hasNearest = ties.tie.includes(TIE.nearest);
  const ifCounted = (key) => (row) => (change.direction[site[row]] === NOT_COUNTED ? null : key[site[row]]);
  return [
    { id: "place", title: "Enhancer", key: (row) => row,
      cell: (row) => html("a", { href: address(opening(row)) }, placeId(placeOf(calls, row))) },
    isCohort && { id: "sample", title: "Sample", key: (row) => calls.sample[row], cell: (row) => sampleOf(row).name },
    { id: "score", title: "Score", falls: true, isNumber: true, key: (row) => calls.score[row], cell: (row) => calls.score[row] },
    form.elements.tier && { id: "tier", title: "Tier", isNumber: true, key: (row) => calls.tier[row] || null, cell: (row) => calls.tier[row] || "" },
    found?.isExplained && { id: "match", title: "Match", falls: true, key: (row) => found.strength[row], cell: found.why },
    isLinked && { id: "gene", title: "Best gene", key: tieKey("best", gene), cell: bestGene },
    isLinked && { id: "link", title: "Link score", falls: true, isNumber: true,
      key: tieKey("best", (i) => ties.score[i]), cell: tied("best", (tie) => tie.score?.toFixed(2)) },
    isLinked && { id: "others", title: "Also linked to", falls: true,
      key: (row) => listedLinks(row).length, cell: (row) => few(listedLinks(row).map((tie) => tie.gene), 3) },
    hasNearest && { id: "nearest", title: "Nearest gene", key: tieKey("nearest", gene), cell: tied("nearest", (tie) => tie.gene) },
    about.samples.some((sample) => sample.evidence.length) && { id: "evidence", title: "Evidence", falls: true, wraps: true, blank: 0,
      key: (row) => EVIDENCE_COUNTS[calls.flags[row] % EVIDENCE_COUNTS.length],
      cell: (row) => evidenceOf(row).map((name) => about.evidence[name].label).join(", ") },
    isCohort && { id: "callers", title: "Called in", falls: true, isNumber: true,
      key: (row) => sites.callers[site[row]], cell: (row) => sites.callers[site[row]] },
    about.groups.length && { id: "specific", title: "Specific to", cell: specificTo,
      key: (row) => (sites.specific[site[row]] < 0 ? null : sites.specific[site[row]]) },
    change && { id: "fold", title: "log2 fold change", falls: true, isNumber: true,
      key: ifCounted(change.fold), cell: (row) => changeOf(row, comparison).fold?.toFixed(2) },
    change && { id: "fdr", title: "FDR", isNumber: true, cell: (row) => rate(changeOf(row, comparison).fdr),
      key: (row) => (change.fdr[site[row]] < 0 ? null : -change.fdr[site[row]]) },
    form.elements.super && { id: "super", title: "Super", falls: true, blank: 0,
      key: (row) => +has(row, "super"), cell: (row) => (has(row, "super") ? "Yes" : "") },
  ].filter(Boolean);
}
const EVIDENCE_COUNTS = Array.from({ length: 2 ** Object.keys(about.evidence).length },
  (_, flags) => flags.toString(2).replaceAll("0", "").length);
const rate = (fdr) => (fdr == null ? "" : fdr < 0.001 ? fdr.toExponential(1) : `${fdr}`);
const form = byId("filters");

// Every view starts from this order, so ties in any column go to the higher score.
const BY_SCORE = sorted(new Int32Array(CALLS).map((_, row) => row), (row) => calls.score[row], true);

function matching(found) {
  const sample = about.samples.findIndex((each) => each.name === view.get("sample"));
  const least = Number(view.get("score")), specific = view.get("specific"), changed = view.get("changed");
  const group = about.groups.findIndex((name) => `to ${name}` === specific);
  const flags = FLAG[view.get("evidence")] | view.has("super") * FLAG.super | view.has("variant") * FLAG.variant;
  const direction = changes[comparisonShown()]?.direction;
  const ways = { any: [GAINED, LOST], gained: [GAINED], lost: [LOST] }[changed];
  const tier = Number(view.get("tier")), among = subsets[about.subsets.indexOf(view.get("among"))];
  const rows = new Int32Array(CALLS);
  let count = 0;
  for (const row of BY_SCORE) {
    if (found && !found.strength[row]) continue;
    const site = calls.site[row];
    if ((sample >= 0 && calls.sample[row] !== sample) || calls.score[row] < least) continue;
    if ((calls.flags[row] & flags) !== flags) continue;
    if ((tier && !(calls.tier[row] && calls.tier[row] <= tier)) || (among && !among[site])) continue;
    if (specific && (sites.specific[site] < 0 || (specific !== "any" && sites.specific[site] !== group))) continue;
    if (ways && !ways.includes(direction?.[site])) continue;
    rows[count++] = row;
  }
  return view.has("merged") ? oneForEachSite(rows.subarray(0, count)) : rows.subarray(0, count);
}

// The call that gave the site its place, or else the best.
function oneForEachSite(rows) {
  const merit = (row) => calls.score[row] + 2000 * has(row, "site");
  const best = new Int32Array(sites.callers.length).fill(-1);
  for (const row of rows) {
    const site = calls.site[row];
    if (best[site] < 0 || merit(row) > merit(best[site])) best[site] = row;
  }
  return rows.filter((row) => best[calls.site[row]] === row);
}

// Rows that tie keep their order.
function sorted(rows, key, falls) {
  const packed = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    const value = key(rows[i]);
    packed[i] = (value === null ? 2 * KEYS - 1 : KEYS + (falls ? -value : value)) * ROWS + i;
  }
  packed.sort();
  return rows.map((_, i) => rows[packed[i] % ROWS]);
}

const inList = (changed) => address({ open: "", in: "", window: "", ...changed });

let shown = { rows: [] };
function showList() {
  const chosen = inList({ page: "" });
  if (shown.chosen !== chosen) {
    const query = view.get("q")?.trim(), found = query ? search(query, view.get("by")) : null;
    const all = columns(found), asked = view.get("sort") ?? "";
    const named = all.find((column) => column.id === asked.replace(/^-/, ""));
    const by = named ?? all.find((column) => column.id === (found?.isGene && found.isExplained ? "match" : "score"));
    const falls = named ? asked.startsWith("-") : true;
    const byScore = matching(found);
    const isFilled = (column) => column === by || byScore.some((row) => column.key(row) !== (column.blank ?? null));
    const rows = by.id === "score" && falls ? byScore : sorted(byScore, by.key, falls);
    shown = { chosen, found, all: rows.length ? all.filter(isFilled) : [], by, falls, rows };
  }
  const { found, all, by, falls, rows } = shown;
  const pages = Math.max(Math.ceil(rows.length / PAGE), 1);
  const page = Math.min(Math.max(parseInt(view.get("page")) || 1, 1), pages);
  if (shown.page === page) return; // a locus that closes gives the focus back to its row
  shown.page = page;
  const first = (shown.page - 1) * PAGE, part = [...rows.subarray(first, first + PAGE)];
  const aligned = (column) => ({ class: column.isNumber ? "n" : column.wraps ? "wraps" : null });
  const heading = (column) => {
    const order = (column === by ? !falls : column.falls) ? `-${column.id}` : column.id;
    const state = column === by ? (falls ? "descending" : "ascending") : null;
    return html("th", { ...aligned(column), "aria-sort": state }, html("a", { href: inList({ sort: order, page: "" }), id: `by-${column.id}` }, column.title));
  };
  const focused = document.activeElement.id;
  byId("calls").tHead.replaceChildren(html("tr", {}, all.map(heading)));
  if (focused.startsWith("by-")) byId(focused)?.focus({ preventScroll: true });
  byId("calls").tBodies[0].replaceChildren(
    ...part.map((row) => html("tr", {}, all.map((column) => html("td", aligned(column), column.cell(row))))),
  );
  const noun = (view.has("merged") ? "site" : "call") + (rows.length === 1 ? "" : "s");
  byId("found").replaceChildren(html("b", {}, `${counted(rows.length)} ${noun}.`), " ", ...(found?.notes ?? []));
  byId("rows").textContent = rows.length ? `${counted(first + 1)} to ${counted(first + part.length)}` : "";
  byId("previous").disabled = shown.page === 1;
  byId("next").disabled = shown.page === pages;
  form.elements.by.parentNode.hidden = !found?.isGene;
}

// An apostrophe keeps a spreadsheet from running a name, and quotes keep its cell whole.
function tsvCell(value) {
  if (typeof value !== "string") return value ?? "NA";
  const text = value.replace(/^(?=[=@]|[-+](?![\d.]*$))/, "'");
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function record(row) {
  const place = placeOf(calls, row), [best] = tiesOf(row, "best"), [nearest] = tiesOf(row, "nearest");
  const tied = (kind) => tiesOf(row, kind).map((tie) => tie.gene).join(",") || null;
  const cells = {
    chrom: about.chromosomes[place.chrom], start: place.start, end: place.end, id: placeId(place),
    score: calls.score[row], tier: calls.tier[row] || null, sample: sampleOf(row).name, samples: sites.callers[calls.site[row]],
    best_gene: best?.gene, link_score: best?.score, weak_link: best && +isWeak(row, best), linked_genes: tied("linked"),
    loop_genes: tied("loop"), eqtl_genes: tied("eqtl"), nearest_gene: nearest?.gene, tss_distance: nearest?.distance,
    evidence: evidenceOf(row).join(","), super_enhancer: +has(row, "super"), specific_to: specificTo(row) ?? "",
  };
  about.comparisons.forEach(({ name }, number) => {
    const { fold, fdr } = changeOf(row, number);
    Object.assign(cells, { [`${name}.log2_fold_change`]: fold, [`${name}.fdr`]: fdr });
  });
  if (form.elements.variant) cells.variants = variantsIn(row).join("; ");
  return shown.found?.isExplained ? { ...cells, match: shown.found.why(row) } : cells;
}

function bedLine(row) {
  const place = placeOf(calls, row), isMixed = about.samples.length > 1 && !view.has("sample") && !view.has("merged");
  const name = placeId(place) + (isMixed ? `|${sampleOf(row).name.replace(/\s/g, "_")}` : "");
  return `${[about.chromosomes[place.chrom], place.start, place.end, name, calls.score[row], "."].join("\t")}\n`;
}

function save(kind) {
  const line = (cells) => `${cells.map(tsvCell).join("\t")}\n`;
  const lines = kind === "bed"
    ? Array.from(shown.rows.slice().sort(), bedLine)
    : [line(Object.keys(record(0))), ...Array.from(shown.rows, (row) => line(Object.values(record(row))))];
  const href = URL.createObjectURL(new Blob([lines.join("")], { type: "text/tab-separated-values" }));
  html("a", { href, download: `enhancers.${kind}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
