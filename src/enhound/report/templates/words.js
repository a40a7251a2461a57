// A call in plain words: why it was called, what it acts on, and how the samples differ there.
const NO_DATA = 255, UNRANKED_PEAK = 101;
const TIERS = { 1: "It is in tier 1, the surest.", 2: "It is in tier 2 of 3.", 3: "It is in tier 3, the least sure." };
const VERDICTS = {
  shared: "It is not specific: more than one sample or condition calls it.",
  few_replicates: "It is not specific: too few replicates of any condition call it.",
  no_shared_mark: "Whether it is specific could not be judged: the samples share no mark to compare.",
  no_data: "Whether it is specific could not be judged: a sample has no data here.",
  no_contrast: "Whether it is specific could not be judged: the samples' peaks are too few, or too much alike, to rank.",
  not_significant: "It is not specific: the replicates vary too much to be sure.",
};

// What a byte of signal.py means: its text, and the share of a bar that it fills.
function levelOf(sample, lane, site) {
  const unit = about.samples[sample].lanes[lane][1], code = levels[sample][lane][site];
  if (code === NO_DATA) return { text: "no data", share: 0 };
  if (unit === "methylation") return { text: `${2 * code}%`, share: code / 50 };
  if (unit === "peaks" && code === UNRANKED_PEAK) return { text: "a peak", share: 0.5 };
  if (unit === "peaks") return code ? { text: `top ${code}%`, share: 1 - Math.log10(code) / 2.4 } : { text: "no peak", share: 0 };
  const log2 = (code - 16) / 4;
  return { text: `${+(2 ** log2).toPrecision(2)}${unit === "fold" ? "×" : ""}`, share: Math.min(Math.max(log2 / 5, 0), 1) };
}
const laneName = (name) => (name === "Meth" ? "Methylation" : name);

function markWords(row, sample = calls.sample[row]) {
  const peaks = [], present = [], absent = [];
  about.samples[sample].lanes.forEach(([name, unit], lane) => {
    const { text } = levelOf(sample, lane, calls.site[row]), mark = name.replace(/ peaks$/, "");
    if (text === "no data") return;
    if (text === "no peak") absent.push(mark);
    else if (unit === "peaks") peaks.push(text === "a peak" ? mark : `${mark} (${text})`);
    else if (unit === "methylation") present.push(`${text} methylation`);
    else present.push(`${mark} at ${text}${unit === "fold" ? " its background" : ""}`);
  });
  return [
    present.length && `It has ${listed(present)}.`,
    peaks.length && `It lies at a peak of ${listed(peaks)}.`,
    absent.length && `It has no peak of ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(absent)}.`,
  ];
}

function whyCalled(row) {
  const sample = sampleOf(row), score = calls.score[row];
  let better = 0;
  for (let other = 0; other < CALLS; other++) better += calls.sample[other] === calls.sample[row] && calls.score[other] > score;
  const methods = { REPTILE: "which reads signal", GEP: "which reads peaks" };
  const ran = sample.methods.filter((name) => name in methods);
  const callers = ran.filter((name) => has(row, name.toLowerCase())), others = ran.filter((name) => !callers.includes(name));
  const evidence = evidenceOf(row).map((name) => about.evidence[name].phrase), motif = about.motifs[calls.motif[row]];
  return [
    `It scores ${score} of 1,000.`,
    TIERS[calls.tier[row]],
    score >= about.leastScore && `Of the ${counted(sample.calls)} calls of ${sample.name}, ${better ? counted(better) : "none"} score higher.`,
    ...markWords(row),
    callers.length
      ? `${callers.map((name) => `${name}, ${methods[name]},`).join(" and ")} called it${others.length ? `; ${others} did not` : ""}.`
      : `It was called on the strength of its peaks${others.length ? `, though not by ${others.join(" or ")}` : ""}.`,
    sample.scoredOn?.length && `Its score rests on ${listed([...sample.scoredOn, ...ran.filter((name) => name === "REPTILE")])}.`,
    has(row, "open_chromatin") && "It is centred on open chromatin.",
    has(row, "dmr") && "It is centred on a region whose methylation differs between samples.",
    sample.areCandidates && "With no acetylation data it is only a candidate, and may be an insulator.",
    evidence.length && `It overlaps ${listed(evidence)}.`,
    motif && `Its best motif is ${motif}.`,
    has(row, "super") && "It is part of a super-enhancer.",
  ];
}

// The links that count, other than that to the best gene.
function otherLinks(row) {
  const [best] = tiesOf(row, "best");
  return tiesOf(row, "linked").filter((tie) => tie.gene !== best?.gene && tie.score >= sampleOf(row).cutoff);
}

// Those that enhancers.tsv has as other_genes: the coding ones.
const listedLinks = (row) => otherLinks(row).filter((tie) => tie.isListed);

function whichGene(row) {
  const { cutoff } = sampleOf(row), [best] = tiesOf(row, "best"), [nearest] = tiesOf(row, "nearest");
  const away = (tie) => (tie.distance === null ? "" : `, ${bases(tie.distance)} away`);
  const isHigher = (tie) => tie.score > best?.score;
  const higher = otherLinks(row).filter(isHigher), lower = listedLinks(row).filter((tie) => !isHigher(tie));
  const scored = (some) => few(some.map((tie) => `${tie.gene} (${tie.score.toFixed(2)})`));
  const named = (kind) => few(tiesOf(row, kind).map((tie) => tie.gene));
  const scale = best && `That link scores ${best.score.toFixed(2)} of 1, and links count from ${cutoff?.toFixed(2)}.`;
  return [
    best && best.score >= cutoff && `It most probably acts on ${best.gene}${away(best)}. ${scale}`,
    best && best.score < cutoff && `Its likeliest target is ${best.gene}${away(best)}, but the link is weak. ${scale}`,
    !best && (cutoff == null ? "This run did not link enhancers to genes." : "No expressed protein-coding gene is in its reach."),
    higher.length && `It scores higher with genes that are further away, non-coding or less surely on: ${scored(higher)}.`,
    lower.length && `It is ${best ? "also " : ""}linked to ${scored(lower)}.`,
    named("loop") && `A chromatin loop joins it to ${named("loop")}.`,
    named("eqtl") && `It holds an eQTL of ${named("eqtl")}.`,
    nearest && `The nearest gene start is that of ${nearest.gene}${away(nearest)}.`,
  ];
}

function tooClose(lead) {
  const needed = about.margin ? `, and it takes ${about.margin} times` : "";
  return lead > 1
    ? `It is not specific: its peaks rank only ${lead} times better than elsewhere${needed}.`
    : "It is not specific: its peaks rank no better than elsewhere.";
}

function acrossSamples(row) {
  if (about.samples.length < 2) return [];
  const site = calls.site[row], group = specificTo(row), verdict = about.verdicts[sites.verdict[site]];
  const compared = about.comparisons.map(({ title }, number) => {
    const { direction, fold, fdr } = changeOf(row, number);
    const verdict = fdr === null ? "not tested" : `${{ [GAINED]: "gained", [LOST]: "lost" }[direction] ?? "no clear change"}, FDR ${rate(fdr)}`;
    return fold !== undefined && `${title}: log2 fold change ${fold.toFixed(2)} (${verdict}).`;
  });
  return [
    `This site is called in ${sites.callers[site]} of ${about.samples.length} samples.`,
    group !== undefined
      ? `It is specific to ${group}, where its peaks rank ${sites.lead[site] / 10} times better than anywhere else.`
      : verdict === "within_margin" ? tooClose(sites.lead[site] / 10) : VERDICTS[verdict],
    ...compared,
    ...about.subsets.map((name, number) => subsets[number][site] && `It is listed under “${form.elements.among.options[number + 1].text}”.`),
  ];
}

// The call may be another sample's than the one shown.
function callWords(row, sample) {
  const held = variantsIn(row), isOwn = calls.sample[row] === sample;
  const parts = {
    [`No call in ${about.samples[sample].name}`]: isOwn ? [] : ["The site is no enhancer of this sample.", ...markWords(row, sample)],
    "Why it was called": isOwn ? whyCalled(row) : [],
    "Which gene it acts on": isOwn ? whichGene(row) : [],
    "Across the samples": acrossSamples(row),
    "Variants in it": [few(held.map((name) => `“${name}”`), 20)],
  };
  return Object.entries(parts)
    .map(([title, sentences]) => [title, sentences.filter(Boolean).join(" ")])
    .filter(([, text]) => text)
    .map(([title, text]) => html("div", {}, html("h3", {}, title), html("p", {}, text)));
}

const LANES = [...new Set(about.samples.flatMap((sample) => sample.lanes.map(([name]) => name)))];

// In parts that fit across a sheet of paper.
function levelTables(row, chosen) {
  const beside = overlapping(calls, placeOf(calls, row));
  function cell(sample, name) {
    const lane = about.samples[sample].lanes.findIndex(([own]) => own === name);
    if (lane < 0) return html("td", { class: "open" }, "not given");
    const { text, share } = levelOf(sample, lane, calls.site[row]);
    return html("td", { class: "level", style: `--share: ${Math.round(100 * share)}%` }, text);
  }
  function line(sample, names) {
    const own = beside.filter((other) => calls.sample[other] === sample);
    const links = own.flatMap((other) => [html("a", { href: address(opening(other)) }, calls.score[other]), " "]);
    return html("tr", { class: sample === chosen ? "chosen" : null },
      html("td", {}, about.samples[sample].name), html("td", {}, own.length ? links : "no call"), names.map((name) => cell(sample, name)));
  }
  const parts = Array.from({ length: Math.ceil(LANES.length / 8) || 1 }, (_, n) => LANES.slice(8 * n, 8 * n + 8));
  return [
    html("h3", {}, "Each mark in each sample"),
    ...parts.map((names) => html("div", { class: "scroll" }, html("table", {},
      html("thead", {}, html("tr", {}, ["Sample", "Score", ...names.map(laneName)].map((name) => html("th", {}, name)))),
      html("tbody", {}, about.samples.map((_, sample) => line(sample, names)))))),
    html("p", { class: "note" }, "“4×” is about four times the background or control. “Top 3%” is a peak among the strongest 3% of its file. Open chromatin and methylation are read on the site, and other marks in the 1 kb around it."),
  ];
}
