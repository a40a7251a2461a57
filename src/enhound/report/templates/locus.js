// A stretch of genome, drawn as in a browser.
const LEAST_FLANK = 20_000, WIDEST = 10_000_000, NARROWEST = 1000, GENE_LINES = 6, LINKS_IN_VIEW = 4;
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

// Wide enough for the call and the genes that it is best linked to.
function windowAround(row) {
  const place = placeOf(calls, row);
  const starts = [...tiesOf(row, "best"), ...tiesOf(row, "linked").slice(0, LINKS_IN_VIEW), ...tiesOf(row, "nearest")].map((tie) => tie.tss);
  const ends = [place.start, place.end, ...starts.filter((tss) => tss !== null)];
  const start = Math.min(...ends), end = Math.max(...ends);
  return widened({ ...place, start, end }, Math.max(LEAST_FLANK, (end - start) >> 3));
}

function moved({ chrom, start, end }, shift, zoom) {
  const width = Math.min(Math.max((end - start) * zoom, NARROWEST), WIDEST, about.lengths[chrom]);
  const wanted = (start + end - width) / 2 + shift * width;
  const first = Math.round(Math.min(Math.max(wanted, 0), about.lengths[chrom] - width));
  return { chrom, start: first, end: first + Math.round(width) };
}

// Stacks lanes from the top. `x` places a base, and `span` gives a region its box.
function sheet(place, width) {
  const left = width < 600 ? 110 : 140, scale = (width - left - 4) / (place.end - place.start);
  const x = (base) => left + (base - place.start) * scale;
  const parts = [], labels = [];
  let height = 0;
  return {
    x, left, width,
    span({ start, end }, least = 3) {
      const from = x(Math.max(start, place.start)), to = x(Math.min(end, place.end));
      return { x: Math.min(from, (from + to - least) / 2), width: Math.max(to - from, least) };
    },
    lane(name, label, size, shapes) {
      const at = { transform: `translate(0 ${height})` };
      parts.push(svg("g", { ...at, class: name }, shapes));
      labels.push(svg("text", { ...at, x: left - 8, y: Math.min(size - 3, size / 2 + 4), "text-anchor": "end" }, shortened(label, left / 7.3 | 0)));
      height += size;
    },
    finish: (behind) => svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": placeId(place) },
      behind && svg("rect", { ...behind, height, class: "here" }),
      svg("g", { style: `clip-path: inset(0 0 0 ${left - 3}px) view-box` }, parts), labels),
  };
}

function drawRuler(page, place) {
  const rough = (place.end - place.start) * 110 / (page.width - page.left), power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough), ticks = [];
  for (let base = Math.ceil(place.start / step) * step; base <= place.end; base += step) {
    const x = page.x(base);
    ticks.push(svg("path", { d: `M${x} 2v14` }), x < page.width - 70 ? svg("text", { x: x + 3, y: 12 }, counted(base)) : null);
  }
  page.lane("ruler", about.chromosomes[place.chrom], 22, ticks);
}

// The call's own genes get a line first, so that crowding never hides them. Those with symbols come next.
function drawGenes(page, place, tied) {
  const isTied = (row) => tied.includes(about.genes[genes.gene[row]]);
  const isBare = (row) => /^ENS[A-Z]*\d{6}/.test(about.genes[genes.gene[row]]);
  const rows = overlapping(genes, place).sort((a, b) => isTied(b) - isTied(a) || isBare(a) - isBare(b));
  const lines = [], shapes = [];
  for (const row of rows) {
    const name = about.genes[genes.gene[row]], box = page.span(placeOf(genes, row), 2), strand = genes.strand[row];
    const label = `${strand < 0 ? "‹ " : ""}${shortened(name, 24)}${strand > 0 ? " ›" : ""}`, size = 6.6 * label.length;
    const x = Math.min(Math.max(strand < 0 ? box.x + box.width - size : box.x, page.left), page.width - size);
    const taken = [Math.min(x, box.x) - 4, Math.max(x + size, box.x + box.width) + 4];
    let line = lines.findIndex((boxes) => boxes.every(([from, to]) => to < taken[0] || from > taken[1]));
    if (line < 0 && lines.length === GENE_LINES) continue;
    if (line < 0) line = lines.push([]) - 1;
    lines[line].push(taken);
    shapes.push(svg("g", { class: isTied(row) ? "tied" : null, transform: `translate(0 ${24 * line})` },
      svg("rect", { ...box, y: 14, height: 6 }), svg("text", { x, y: 11 }, label), svg("title", {}, name)));
  }
  if (genes.gene.length) page.lane("genes", "Genes", 24 * Math.max(lines.length, 1) + 2, shapes);
  return rows.length - shapes.length;
}

function drawArcs(page, rows, chosen) {
  const HEIGHT = 64, arcs = [];
  for (const row of rows) {
    const linked = tiesOf(row, "linked");
    const others = row === chosen ? [...tiesOf(row, "best"), ...tiesOf(row, "loop")] : [];
    for (const tie of [...linked, ...others.filter((other) => !linked.some(({ gene }) => gene === other.gene))]) {
      if (tie.tss === null) continue;
      const from = page.x(centreOf(row)), to = page.x(tie.tss), isSure = tie.score >= sampleOf(row).cutoff;
      arcs[row === chosen ? "push" : "unshift"](svg("path", {
        d: `M${from} 0Q${(from + to) / 2} ${Math.min(20 + Math.abs(to - from) / 2, 2 * HEIGHT - 8)} ${to} 0`,
        class: [row === chosen && "own", !isSure && "weak"].filter(Boolean).join(" "),
        "stroke-width": 1 + 2.5 * tie.score,
      }, svg("title", {}, `${tie.gene}: ${tie.score?.toFixed(2) ?? "by a loop"}`)));
    }
  }
  if (rows.some((row) => sampleOf(row).cutoff != null)) page.lane("arcs", "Links", HEIGHT, arcs);
}

// The `chosen` call is the sample's own. The `marked` one may be another sample's.
function drawLocus(place, sample, chosen, marked) {
  const page = sheet(place, byId("drawing").clientWidth), rows = overlapping(calls, place);
  const of = (number) => rows.filter((row) => calls.sample[row] === number);
  const tied = chosen === undefined ? [] : [...tiesOf(chosen, "best"), ...tiesOf(chosen, "linked")];
  drawRuler(page, place);
  const hidden = drawGenes(page, place, tied.map((tie) => tie.gene));
  drawArcs(page, of(sample), chosen);
  const callLane = (number) => page.lane("calls", about.samples[number].name, 16, of(number).map((row) =>
    svg("a", { href: address({ ...opening(row), window: placeId(place) }) },
      svg("rect", { ...page.span(placeOf(calls, row), 4), y: 2, height: 12, class: has(row, "super") ? "super" : null }),
      svg("title", {}, `${placeId(placeOf(calls, row))}, score ${calls.score[row]}`))));
  callLane(sample);
  const oneOfEach = oneForEachSite(rows);
  about.samples[sample].lanes.forEach(([name], lane) => page.lane("marks", laneName(name), 24, [
    svg("path", { d: `M${page.left} 23H${page.width}` }),
    ...oneOfEach.map((row) => {
      const { text, share } = levelOf(sample, lane, calls.site[row]);
      return svg("rect", { ...page.span(placeOf(calls, row), 4), y: 23 - 20 * share, height: 20 * share }, svg("title", {}, text));
    }),
  ]));
  about.samples.forEach((_, number) => number === sample || callLane(number));
  const apart = overlapping(promoters, place).map((row) => svg("rect", { ...page.span(placeOf(promoters, row), 4), y: 2, height: 12 }));
  if (apart.length) page.lane("promoters", "At promoters", 16, apart);
  const held = overlapping(variants, place).map((row) =>
    svg("rect", { ...page.span(placeOf(variants, row), 1.5), y: 3, height: 12 }, svg("title", {}, variantPlace(row).name)));
  if (held.length) page.lane("variants", "Variants", 18, held);
  const key = [
    `Orange boxes are calls${form.elements.super ? ", and purple ones lie in a super-enhancer" : ""}; click one to open it.`,
    `Arcs and bars are those of ${about.samples[sample].name}. A dashed arc is below the links' cutoff, and a bar is the mark's level at a called site.`,
    hidden && `Zoom in to see ${hidden} more genes.`,
  ];
  const behind = rows.includes(marked) ? page.span(placeOf(calls, marked), 8) : null;
  return [page.finish(behind), html("p", { class: "note" }, key.filter(Boolean).join(" "))];
}

let windowShown;
async function showLocus() {
  const dialog = byId("locus");
  if (view.has("open") || view.has("window")) await readLevels();
  const sample = Math.max(about.samples.findIndex(({ name }) => name === (view.get("in") ?? view.get("sample"))), 0);
  const opened = parsePlace(view.get("open") ?? ""), asked = parsePlace(view.get("window") ?? "");
  // After a switch of sample, the place is that of another sample's call.
  const there = opened ? overlapping(calls, opened) : [], own = there.filter((row) => calls.sample[row] === sample);
  const isOpened = (row) => calls.start[row] === opened.start;
  const row = own.find(isOpened) ?? own[0], site = row ?? there.find(isOpened);
  if (row === undefined && !asked) return dialog.close();
  windowShown = moved(asked ?? windowAround(row), 0, 1);
  if (!dialog.open) dialog.showModal();
  const title = site === undefined ? view.get("q") ?? placeId(windowShown) : placeId(placeOf(calls, site));
  byId("locus-title").textContent = `${title} in ${about.samples[sample].name}`;
  if (byId("switch")) byId("switch").selectedIndex = sample;
  byId("window").textContent = `${placeId(windowShown)} (${bases(windowShown.end - windowShown.start)})`;
  byId("words").replaceChildren(...(site === undefined ? [] : callWords(site, sample)));
  byId("levels").replaceChildren(...(site === undefined ? [] : levelTables(site, sample)));
  byId("drawing").replaceChildren(...drawLocus(windowShown, sample, row, site));
}
