// From what was typed to the calls that it means.
const GENE_REACH = 100_000, VARIANT_REACH = 10_000, SUGGESTIONS = 8;
const HUMAN_BUILDS = { 37: "hg19", 38: "hg38" };
const MATCHES = { best: "best gene", linked: "linked", loop: "by a loop", eqtl: "by an eQTL", nearest: "nearest gene" };

const plainChromosome = (name) => name.toLowerCase().replace(/^chr/, "");
const chromosomes = new Map(about.chromosomes.map((name, number) => [plainChromosome(name), number]));
const plainName = (name) => name.toLowerCase().replace(/^(ens[a-z]*\d+)\.\d+$/, "$1");

function indexed(pairs) {
  const index = new Map();
  for (const [name, value] of pairs) {
    const key = plainName(name);
    if (key && key !== ".") index.get(key)?.push(value) ?? index.set(key, [value]);
  }
  return index;
}
const geneNumbers = indexed([
  ...about.genes.map((name, number) => [name, number]),
  ...about.geneIds.map((id, row) => [id, genes.gene[row]]),
]);
const variantRows = indexed(about.variants.map((id, row) => [id, row]));

// A chromosome, a range, a position, or a variant as chr1_123_A_G. Names may hold any separator.
function parsePlace(text) {
  const whole = chromosomes.get(plainChromosome(text));
  if (whole !== undefined) return { chrom: whole, start: 0, end: about.lengths[whole] };
  for (const { index } of text.matchAll(/[-:_\s]/g)) {
    const chrom = chromosomes.get(plainChromosome(text.slice(0, index)));
    const rest = text.slice(index + 1).trim().replace(/(\d),(?=\d{3}(?!\d))/g, "$1");
    const range = rest.match(/^(\d+)\s*(?:[-–_:\s]|\.\.)\s*(\d+)$/);
    const point = rest.match(/^(\d+)(?:[-_:\s]*([ACGTN]+)[-_:>/\s]+[ACGTN*,]+(?:[_:]b(37|38))?)?$/i);
    if (chrom === undefined) continue;
    if (range && +range[1] < +range[2]) return { chrom, start: +range[1], end: +range[2] };
    if (point) return { chrom, start: point[1] - 1, end: point[1] - 1 + (point[2]?.length ?? 1), build: point[3], isPoint: true };
  }
  return null;
}

function resolve(term) {
  const numbers = geneNumbers.get(plainName(term)), rows = variantRows.get(plainName(term));
  if (numbers) return { genes: numbers };
  if (rows) return { places: rows.map(variantPlace) };
  const place = parsePlace(term);
  return place && { places: [{ ...place, name: place.isPoint ? term : null }] };
}

function variantPlace(row) {
  const place = placeOf(variants, row), id = about.variants[row];
  const name = [id === "." ? placeId(place) : id, about.traits[variants.trait[row]]].filter(Boolean).join(", ");
  return { ...place, name, isPoint: true };
}

const variantsIn = (row) => [...new Set(overlapping(variants, placeOf(calls, row)).map((each) => variantPlace(each).name))];

const spaced = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;

// A trait's whole name, or else whole words of it: SCL is a gene, and no sclerosis.
function ofTraits(query) {
  const words = spaced(query), exact = about.traits.filter((trait) => trait && trait.toLowerCase() === query.toLowerCase());
  const names = exact.length || !words.trim() ? exact : about.traits.filter((trait) => spaced(trait).includes(words));
  const fits = about.traits.map((trait) => names.includes(trait));
  const rows = [...variants.trait.keys()].filter((row) => fits[variants.trait[row]]);
  return rows.length ? { places: rows.map(variantPlace), names } : null;
}

// `strength` is 0 for the calls that do not match. `why` tells of one that does.
function search(query, by) {
  const terms = resolve(query) ? [query] : query.split(/(?:[\s;]|,(?!\d{3}(?!\d)))+/).filter(Boolean);
  let meant = terms.map(resolve), unknown = terms.filter((_, i) => !meant[i]);
  const trait = unknown.length && ofTraits(query);
  if (trait) [meant, unknown] = [[trait], []];
  const wanted = new Set(meant.flatMap((each) => each?.genes ?? []));
  const geneRows = [...genes.gene.keys()].filter((row) => wanted.has(genes.gene[row]));
  const asked = meant.flatMap((each) => each?.places ?? []);
  const isForeign = (place) => place.build && about.assembly && HUMAN_BUILDS[place.build] !== about.assembly;
  const places = asked.filter((place) => !isForeign(place));

  const strength = new Int32Array(CALLS), reasons = new Map();
  function match(row, value, reason) {
    if (value <= strength[row]) return;
    strength[row] = value;
    if (reason) reasons.set(row, reason);
  }
  for (const place of places) for (const row of overlapping(calls, place)) match(row, 1, place.name);
  for (const gene of by ? [] : geneRows) {
    const reason = `${about.genes[genes.gene[gene]]}: within ${bases(GENE_REACH)}`;
    for (const row of overlapping(calls, widened(placeOf(genes, gene), GENE_REACH))) match(row, 1, reason);
  }
  const kinds = { best: ["best"], linked: ["linked", "loop", "eqtl"] }[by] ?? about.ties;
  const isWanted = Uint8Array.from(targets.gene, (gene) => wanted.has(gene));
  for (let row = 0; wanted.size && row < CALLS; row++) {
    for (let i = firstTie[row]; i < firstTie[row + 1]; i++) {
      if (!isWanted[ties.target[i]] || !kinds.includes(about.ties[ties.tie[i]])) continue;
      const score = ties.score[i], gene = about.genes[targets.gene[ties.target[i]]];
      const reason = `${gene}: ${MATCHES[about.ties[ties.tie[i]]]}${score < 0 ? "" : ` (${(score / 1000).toFixed(2)})`}`;
      match(row, 2 + (score < 0 ? about.ties.length - ties.tie[i] : about.ties.length + score), reason);
    }
  }

  const notes = unknown.length ? unknownNote(unknown) : [];
  if (trait) notes.push(`They hold variants of the trait${trait.names.length > 1 ? "s" : ""} ${few(trait.names.map((name) => `“${name}”`))}. `);
  for (const place of asked.filter(isForeign).slice(0, 1)) {
    notes.push(`${place.name} is on ${HUMAN_BUILDS[place.build]}, and this run on ${about.assembly}. Lift it over first. `);
  }
  const shown = [...geneRows.map((row) => widened(placeOf(genes, row), GENE_REACH)), ...places];
  const unseen = [...new Set(shown.map((place) => place.chrom))].filter((chrom) => !about.withData.includes(chrom));
  if (unseen.length) notes.push(`The run has no data on ${few(unseen.map((chrom) => about.chromosomes[chrom]))}. `);
  if (by && wanted.size && !reasons.size) notes.push("A gene that looks silent in a sample gets no links there. ");
  if (shown.length && terms.length === 1 && !trait && !unseen.length) {
    const around = placeId(widened(shown[0], shown[0].isPoint ? VARIANT_REACH : 0));
    if (shown[0].isPoint && !reasons.size) {
      notes.push(uncoveredNote(shown[0]), html("a", { href: address({ q: around }) }, `List the calls within ${bases(VARIANT_REACH)}.`), " ");
    }
    notes.push(html("a", { href: address({ window: around, open: "" }) }, "Show this locus."));
  }
  return { strength, why: (row) => reasons.get(row) ?? "", isExplained: reasons.size > 0, isGene: wanted.size > 0, notes };
}

function uncoveredNote(place) {
  if (overlapping(promoters, place).length) return "It lies in an active site at a promoter, which is not counted as an enhancer. ";
  return about.leastScore ? "No listed call covers it, but a weaker one may: see the result files. " : "No call covers it. ";
}

function unknownNote(terms) {
  const notes = [`Not a gene, place or variant of this run: ${few(terms)}. `];
  if (/^rs\d+$/i.test(terms[0])) {
    const position = `Give its position, as in ${about.chromosomes[0]}:12345`;
    return [...notes, about.variants.length ? `${position}. ` : `${position}: the run was given no variants to know by name. `];
  }
  const alike = about.genes.filter((name) => name.toLowerCase().startsWith(terms[0].toLowerCase()));
  // Even an annotation with symbols may lack them for half of its genes.
  const unnamed = about.genes.filter((name) => /^ENS[A-Z]*\d/.test(name));
  if (!alike.length && unnamed.length > 0.9 * about.genes.length) {
    notes.push(`Its annotation names genes like ${unnamed[0]}. `);
  }
  if (terms.length > 1) return notes;
  const traits = about.traits.filter((trait) => terms[0].length > 2 && trait.toLowerCase().includes(terms[0].toLowerCase()));
  const offered = (words, names) => (names.length
    ? [words, ...names.slice(0, SUGGESTIONS).flatMap((name, i) => [i ? ", " : "", html("a", { href: address({ q: name }) }, name)]), "? "]
    : []);
  return [...notes, ...offered("Did you mean ", alike), ...offered(alike.length ? "Or the trait " : "Did you mean the trait ", traits)];
}
