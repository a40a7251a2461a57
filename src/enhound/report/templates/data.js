// The columns that explorer.py packed into the page, and what the other scripts ask of them.
const blocks = [...document.querySelectorAll("#data i")].map((block) => block.dataset);

async function inflate(block) {
  const text = atob(block.text);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function readColumn(block) {
  const planes = await inflate(block);
  const isSigned = "signed" in block, isDifferences = "differences" in block;
  if (block.width === "1" && !isSigned && !isDifferences) return planes;
  const length = planes.length / block.width;
  const values = new Int32Array(length);
  for (let plane = 0; plane < block.width; plane++) {
    const bytes = planes.subarray(plane * length), shift = 8 * plane;
    for (let i = 0; i < length; i++) values[i] |= bytes[i] << shift;
  }
  if (isSigned) for (let i = 0; i < length; i++) values[i] = (values[i] >>> 1) ^ -(values[i] & 1);
  if (isDifferences) for (let i = 1; i < length; i++) values[i] += values[i - 1];
  return values;
}

async function readTable(name) {
  const own = blocks.filter((block) => block.name.startsWith(`${name}.`));
  const named = async (block) => [block.name.split(".")[1], await readColumn(block)];
  return Object.fromEntries(await Promise.all(own.map(named)));
}

const about = JSON.parse(new TextDecoder().decode(await inflate(blocks.at(-1))));
const [calls, ties, targets, genes, variants, promoters, sites, subsets, ...changes] = await Promise.all(
  ["calls", "ties", "targets", "genes", "variants", "promoters", "sites", "subsets"]
    .concat(about.comparisons.map((_, number) => `change${number}`))
    .map(readTable),
);
let levels; // by sample and lane; read when a locus first opens
const readLevels = async () =>
  (levels ??= await Promise.all(about.samples.map((_, number) => readTable(`levels${number}`))));

const CALLS = calls.start.length;
const FLAG = Object.fromEntries(about.flags.map((name, bit) => [name, 1 << bit]));
const TIE = Object.fromEntries(about.ties.map((name, code) => [name, code]));
const GAINED = 1, LOST = -1, NOT_COUNTED = 2;
const firstTie = new Int32Array(CALLS + 1);
for (let row = 0; row < CALLS; row++) firstTie[row + 1] = firstTie[row] + calls.ties[row];

const has = (row, flag) => (calls.flags[row] & FLAG[flag]) > 0;
const sampleOf = (row) => about.samples[calls.sample[row]];
const placeOf = (table, row) => ({
  chrom: table.chrom[row], start: table.start[row], end: table.start[row] + table.width[row],
});
const placeId = ({ chrom, start, end }) => `${about.chromosomes[chrom]}:${start}-${end}`;
const centreOf = (row) => calls.start[row] + (calls.width[row] >> 1);
const specificTo = (row) => about.groups[sites.specific[calls.site[row]]];
const evidenceOf = (row) => Object.keys(about.evidence).filter((name) => has(row, name));

function tiesOf(row, kind) {
  const found = [];
  for (let i = firstTie[row]; i < firstTie[row + 1]; i++) {
    if (kind && ties.tie[i] !== TIE[kind]) continue;
    const target = ties.target[i], tss = targets.tss[target];
    found.push({
      kind: about.ties[ties.tie[i]],
      gene: about.genes[targets.gene[target]],
      tss: tss < 0 ? null : tss,
      distance: tss < 0 ? null : Math.abs(tss - centreOf(row)),
      score: ties.score[i] < 0 ? null : ties.score[i] / 1000,
      isListed: !ties.unlisted[i],
    });
  }
  return found;
}

const isWeak = (row, tie) => tie.score < sampleOf(row).cutoff;

function changeOf(row, comparison) {
  const change = changes[comparison], site = calls.site[row];
  if (change.direction[site] === NOT_COUNTED) return {};
  const fdr = change.fdr[site] < 0 ? null : Number((10 ** (-change.fdr[site] / 100)).toPrecision(2));
  return { direction: change.direction[site], fold: change.fold[site] / 100, fdr };
}

// The rows of a table in the genome's order that overlap a place.
function overlapping(table, { chrom, start, end }) {
  table.widest ??= table.width.reduce((a, b) => Math.max(a, b), 0);
  let low = 0, high = table.start.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((table.chrom[middle] - chrom || table.start[middle] + table.widest - start) < 0) low = middle + 1;
    else high = middle;
  }
  const rows = [];
  for (let row = low; table.chrom[row] === chrom && table.start[row] < end; row++) {
    if (table.start[row] + table.width[row] > start) rows.push(row);
  }
  return rows;
}

const widened = ({ chrom, start, end }, reach) => ({
  chrom, start: Math.max(start - reach, 0), end: Math.min(end + reach, about.lengths[chrom]),
});
const counted = (number) => number.toLocaleString("en");
const bases = (n) => (n < 1e3 ? `${n} bp` : n < 1e6 ? `${+(n / 1e3).toPrecision(3)} kb` : `${+(n / 1e6).toPrecision(3)} Mb`);
const listed = (words) => new Intl.ListFormat("en-GB").format(words);
const few = (words, most = 6) => listed(words.length > most ? [...words.slice(0, most), `${words.length - most} more`] : words);
const byId = (id) => document.getElementById(id);

// Children that are text stay text, whatever they hold.
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value != null) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child != null));
  return element;
}
const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

// The view is whatever follows "#explore?" in the address. This is the address of a changed one.
let view = new URLSearchParams();
function address(changed) {
  const next = Object.entries({ ...Object.fromEntries(view), ...changed });
  return `#explore?${new URLSearchParams(next.filter(([, value]) => value))}`;
}
const opening = (row) => ({ open: placeId(placeOf(calls, row)), in: sampleOf(row).name, window: "" });
