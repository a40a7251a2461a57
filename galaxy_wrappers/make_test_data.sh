#!/usr/bin/env bash
# Fill test-data/ from ../test_data. The expected results are made by the command line, so a tool
# test shows that its wrapper gives what the command gives.
set -euo pipefail
cd "$(dirname "$0")/test-data"
cohort=../../test_data
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
step() { enhound "$@" --quiet; }

cp $cohort/{genome.sizes,genome.fa.gz,genes.gtf,gwas.tsv,motifs.jaspar,gene_sets.gmt,rna.heart_vs_brain.tsv} .
for sample in heart brain; do
    cp $cohort/$sample/*_{H3K27ac.bam,control.bam,*Peak,loops.bedpe} .
    cp $cohort/$sample/*_Meth.*.gz ${sample}_Meth.calls.gz
    cp $cohort/truth/$sample.enhancers.bed $sample.planted.bed
    step wgbs-bin ${sample}_Meth.calls.gz --genome genome.fa.gz --output ${sample}_Meth.bigwig
    step chip-fold-change --chip ${sample}_H3K27ac.bam --control ${sample}_control.bam \
        --output ${sample}_H3K27ac.log2fc.bigwig --model-track ${sample}_H3K27ac.bigwig
done
genome=(--genome genome.sizes)
genes=(--annotation genes.gtf)
tracks=(--file heart H3K27ac heart_H3K27ac.bigwig --file brain H3K27ac brain_H3K27ac.bigwig)
tables=(--regions features.regions.tsv --dmrs features.dmrs.tsv --background features.background)
labels=(--labels labels.tabular --sample heart)
peaks=(--file heart H3K27ac heart_H3K27ac.broadPeak --file heart H3K4me1 heart_H3K4me1.broadPeak
    --file heart DNase heart_DNase.narrowPeak)

step wgbs-count heart_Meth.calls.gz --genome genome.fa.gz --output heart_Meth.counts
step chip-count heart_control.bam --output heart_control.counts
step collect-fragments heart_control.bam --output heart_control.fragments
step call-peaks --reads heart_H3K27ac.bam --control heart_control.bam --mark H3K27ac \
    --output heart_H3K27ac.narrowPeak
step convert-track heart_Meth.bigwig --output converted.bigwig  # any track that is never negative
step call-dmrs --file heart Meth heart_Meth.calls.gz --file brain Meth brain_Meth.calls.gz \
    --genome genome.fa.gz --output dmrs.bed

step reptile-training-set --peaks heart_P300.narrowPeak "${genes[@]}" "${genome[@]}" \
    --output training_regions.bed --labels labels.tabular
step reptile-features "${tracks[@]}" --regions training_regions.bed --dmrs dmrs.bed --output features
step reptile-train "${tables[@]}" "${labels[@]}" --reptile-trees 50 --output reptile.model
step reptile-score "${tables[@]}" --sample brain --model reptile.model --output reptile_scores.tabular
step reptile-references "${tracks[@]}" --dmrs dmrs.bed --output references.npz
step reptile-predict "${tracks[@]}" --sample heart --dmrs dmrs.bed --references-file references.npz \
    --model reptile-H3K27ac --output heart.reptile.bed --scores heart.scores.bigwig

step gep-training-set "${peaks[@]}" --positives heart.planted.bed "${genes[@]}" "${genome[@]}" \
    --output gep_training.tabular
step gep-train gep_training.tabular --trees 20 --folds 3 --output gep.model
step gep-preselect "${peaks[@]}" "${genes[@]}" "${genome[@]}" --output gep_windows.bed
step gep-predict "${peaks[@]}" "${genes[@]}" "${genome[@]}" \
    --output gep_scores.tabular --calls heart.gep.bed

step combine "${peaks[@]}" --reptile heart.reptile.bed --gep heart.gep.bed "${genes[@]}" \
    "${genome[@]}" --output heart.combined.bed --table heart.combined.tabular
step activity-score --regions heart.combined.tabular "${genes[@]}" --genome genome.fa.gz \
    --evidence-file "" motifs motifs.jaspar --evidence-file "" loops heart_loops.bedpe \
    --output activity.tabular
step link-genes "${peaks[@]}" --regions heart.planted.bed "${genes[@]}" "${genome[@]}" \
    --link-min-score 0 --output links.tabular
# A made-up screen, in which the nearer genes respond.
awk -v OFS='\t' '{ print $1, $2, $3, $5, (NR == 1 ? "regulated" : $7 < 100000) }' \
    links.tabular > screen.tabular
step link-train "${peaks[@]}" --screen screen.tabular "${genes[@]}" "${genome[@]}" --output links.model
step enrich --regions heart.planted.bed --genome genome.fa.gz --gwas gwas.tsv \
    --motifs motifs.jaspar --overlap heart_P300.narrowPeak --overlap-name heart_P300.narrowPeak \
    --output enrichment.tabular
step enrich --regions heart.planted.bed "${genome[@]}" "${genes[@]}" --gene-sets gene_sets.gmt \
    --rna-changes rna.heart_vs_brain.tsv --output enrichment.genes.tabular --rna-genes rna_genes.tabular
step master-list {heart,brain}_DNase.narrowPeak "${genome[@]}" --output master_list.bed
step evaluate --calls heart.gep.bed --name heart.gep.bed --calls heart.reptile.bed \
    --name heart.reptile.bed "${genes[@]}" "${genome[@]}" --dhs heart_DNase.narrowPeak \
    --output evaluation.tabular
step evaluate-model "${tables[@]}" "${labels[@]}" --reptile-trees 20 --folds 2 \
    --output cross_validation.tabular

run=(run --input samplesheet.csv "${genes[@]}" --genome genome.fa.gz --outdir "$scratch")
step "${run[@]}" --model reptile-H3K27ac-Meth --reptile-cutoff 0.6
cp "$scratch"/heart/heart.enhancers.bed run.options.enhancers.bed
step "${run[@]}" "${peaks[@]}"
cp "$scratch"/{run.json,heart/heart.peaks.npz} .
for sample in heart brain; do
    cp "$scratch/$sample/$sample.enhancers.bed" run.$sample.enhancers.bed
    cp "$scratch/$sample/$sample.enhancers.tsv" ${sample}_enhancers.tsv
done

awk -F '\t' -v OFS='\t' 'BEGIN { print "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO" }
    $1 == "heart trait" { print "chr" $2, $3, $4, "N", ".", ".", ".", "." }' gwas.tsv > heart_trait.vcf
step enrich --regions heart_enhancers.tsv --genome genome.fa.gz --gwas heart_trait.vcf \
    --output enrichment.list.tabular --hits hits.tabular
step enrich --regions heart.planted.bed --background master_list.bed "${genome[@]}" \
    --overlap heart_P300.narrowPeak --overlap-name heart_P300.narrowPeak \
    --output enrichment.background.tabular

step super-enhancers --regions heart.planted.bed --file heart H3K27ac heart_H3K27ac.bam "${genes[@]}" \
    --output "$scratch/super.bed" --table stitched.tabular
step simulate --outdir "$scratch/two" --genome-size 1000000 --chromosomes 2 --replicates 2 \
    --marks H3K27ac --peaks none --reads-format bam --bare-reads --skip-annotation
echo sample,mark,file,replicate,condition > replicated.csv
for sample in heart brain; do
    cp "$scratch/two/$sample/${sample}_H3K27ac.bam" ${sample}_1.bam
    cp "$scratch/two/$sample/${sample}_H3K27ac_2.bam" ${sample}_2.bam
    for n in 1 2; do echo "$sample,H3K27ac,${sample}_$n.bam,$n,${sample/brain/control}"; done
done >> replicated.csv
step run --input replicated.csv --contrast heart:control --outdir "$scratch/compared"
cp "$scratch/compared/consensus.tsv" replicated_consensus.tsv
cp "$scratch/compared/changes/H3K27ac.counts.tsv" region_counts.tabular
cp "$scratch/compared/changes/H3K27ac.design.tsv" design.tabular
cp "$scratch/compared/changes/heart_vs_control.H3K27ac.tsv" run.changes.tabular
step compare --counts region_counts.tabular --design design.tabular --contrast heart:control \
    --regions replicated_consensus.tsv --output changes.tabular
