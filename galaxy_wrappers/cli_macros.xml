<!-- Written by `make generate`. Edit the step, not this file. -->
<macros>
    <token name="@TOOL_VERSION@">0.2.0</token>
    <token name="@ASSEMBLIES@">hg19,hg38,hs1,mm9,mm10,mm39,rn6,rn7,dm3,dm6,ce10,ce11,danRer10,danRer11,sacCer3,TAIR10</token>
    <token name="@MARK_SPELLINGS@">Meth=Meth,WGBS=Meth,mCG=Meth,mCpG=Meth,methylation=Meth,DNAme=Meth,DNA methylation=Meth,5mC=Meth,BS-seq=Meth,DNase=DNase,DNase-seq=DNase,DNaseI=DNase,DNase1=DNase,DHS=DNase,ATAC=ATAC,ATAC-seq=ATAC,scATAC=ATAC,scATAC-seq=ATAC,snATAC=ATAC,snATAC-seq=ATAC,Omni-ATAC=ATAC,H3K27ac=H3K27ac,H3K4me1=H3K4me1,H3K4me3=H3K4me3,H3K4me2=H3K4me2,H3K9ac=H3K9ac,P300=P300,EP300=P300,Pol2=Pol2,PolII=Pol2,POLR2A=Pol2,RNAPII=Pol2,RNAPol2=Pol2,CTCF=CTCF,H3K27me3=H3K27me3,H3K9me3=H3K9me3,H3K9me2=H3K9me2,H2AK119ub=H2AK119ub,H2AK119ub1=H2AK119ub,H3K36me3=H3K36me3,H3K27me2=H3K27me2,H3K36me2=H3K36me2,H3K79me2=H3K79me2,H3K79me3=H3K79me3,H4K20me1=H4K20me1,H4K20me2=H4K20me2,H4K20me3=H4K20me3</token>
    <xml name="assemblies">
        <option value="hg19">GRCh37 (hg19)</option>
        <option value="hg38" selected="true">GRCh38 (hg38)</option>
        <option value="hs1">T2T (hs1)</option>
        <option value="mm9">NCBIM37 (mm9)</option>
        <option value="mm10">GRCm38 (mm10)</option>
        <option value="mm39">GRCm39 (mm39)</option>
        <option value="rn6">Rnor_6.0 (rn6)</option>
        <option value="rn7">mRatBN7.2 (rn7)</option>
        <option value="dm3">BDGP5 (dm3)</option>
        <option value="dm6">BDGP6 (dm6)</option>
        <option value="ce10">WS220 (ce10)</option>
        <option value="ce11">WBcel235 (ce11)</option>
        <option value="danRer10">GRCz10 (danRer10)</option>
        <option value="danRer11">GRCz11 (danRer11)</option>
        <option value="sacCer3">R64-1-1 (sacCer3)</option>
        <option value="TAIR10">Araport11 (TAIR10)</option>
    </xml>
    <xml name="calls_formats">
        <option value="auto" selected="true">auto</option>
        <option value="allc">allc</option>
        <option value="bismark-cov">bismark-cov</option>
        <option value="bismark-merged">bismark-merged</option>
        <option value="bismark-zero-cov">bismark-zero-cov</option>
        <option value="bismark-report">bismark-report</option>
        <option value="bismark-zero-report">bismark-zero-report</option>
        <option value="methyldackel">methyldackel</option>
        <option value="methylkit">methylkit</option>
        <option value="modkit">modkit</option>
        <option value="modbam2bed">modbam2bed</option>
        <option value="modbam2bed-extended">modbam2bed-extended</option>
        <option value="pb-cpg-tools">pb-cpg-tools</option>
        <option value="bedmethyl">bedmethyl</option>
        <option value="gembs">gembs</option>
        <option value="cgmap">cgmap</option>
        <option value="atcgmap">atcgmap</option>
        <option value="biscuit">biscuit</option>
        <option value="biscuit-counts">biscuit-counts</option>
        <option value="biscuit-context">biscuit-context</option>
        <option value="biscuit-context-counts">biscuit-context-counts</option>
        <option value="bedgraph">bedgraph</option>
        <option value="bedgraph-fraction">bedgraph-fraction</option>
    </xml>
    <xml name="evidence_categories">
        <option value="chromatin">chromatin peaks</option>
        <option value="motifs">motifs</option>
        <option value="validated">validated enhancers</option>
        <option value="tf_binding" selected="true">TF binding</option>
        <option value="loops">chromatin loops</option>
        <option value="eqtls">eQTLs</option>
    </xml>
    <xml name="gep_window">
        <param argument="--gep-window" type="integer" value="500" min="1" max="1000000" label="Width of GEP's windows, in bp"/>
    </xml>
    <xml name="read_filter">
        <param argument="--chip-min-mapq" type="integer" value="10" min="0" max="255" label="Lowest mapping quality to count"/>
        <param argument="--chip-max-insert" type="integer" value="2000" min="1" max="1000000" label="A pair that spans more bp than this counts as a single read"/>
        <param argument="--chip-keep-duplicates" type="boolean" truevalue="--chip-keep-duplicates" falsevalue="" checked="false" label="Also count reads that are flagged as duplicates, as is usual for CUT&amp;Tag"/>
    </xml>
    <xml name="reptile_models">
        <option value="reptile-H3K27ac">reptile-H3K27ac (needs H3K27ac)</option>
        <option value="reptile-H3K27ac-Meth">reptile-H3K27ac-Meth (needs Meth, H3K27ac)</option>
        <option value="reptile-H3K27ac-Meth-dev">reptile-H3K27ac-Meth-dev (needs Meth, H3K27ac and reference samples)</option>
        <option value="reptile-H3K27ac-dev">reptile-H3K27ac-dev (needs H3K27ac and reference samples)</option>
        <option value="reptile-H3K4me1-H3K27ac">reptile-H3K4me1-H3K27ac (needs H3K4me1, H3K27ac)</option>
        <option value="reptile-H3K4me1-H3K27ac-Meth">reptile-H3K4me1-H3K27ac-Meth (needs Meth, H3K4me1, H3K27ac)</option>
        <option value="reptile-H3K4me1-H3K27ac-Meth-dev">reptile-H3K4me1-H3K27ac-Meth-dev (needs Meth, H3K4me1, H3K27ac and reference samples)</option>
        <option value="reptile-H3K4me1-H3K27ac-dev">reptile-H3K4me1-H3K27ac-dev (needs H3K4me1, H3K27ac and reference samples)</option>
        <option value="reptile-H3K4me1-H3K4me3-Meth">reptile-H3K4me1-H3K4me3-Meth (needs Meth, H3K4me1, H3K4me3)</option>
        <option value="reptile-H3K4me1-H3K4me3-Meth-dev">reptile-H3K4me1-H3K4me3-Meth-dev (needs Meth, H3K4me1, H3K4me3 and reference samples)</option>
        <option value="reptile-H3K4me3-H3K27ac">reptile-H3K4me3-H3K27ac (needs H3K4me3, H3K27ac)</option>
        <option value="reptile-H3K4me3-H3K27ac-Meth">reptile-H3K4me3-H3K27ac-Meth (needs Meth, H3K4me3, H3K27ac)</option>
        <option value="reptile-H3K4me3-H3K27ac-Meth-dev">reptile-H3K4me3-H3K27ac-Meth-dev (needs Meth, H3K4me3, H3K27ac and reference samples)</option>
        <option value="reptile-H3K4me3-H3K27ac-dev">reptile-H3K4me3-H3K27ac-dev (needs H3K4me3, H3K27ac and reference samples)</option>
        <option value="reptile-all">reptile-all (needs H3K4me1, H3K4me2, H3K4me3, H3K27ac, H3K27me3, H3K9ac)</option>
        <option value="reptile-all-Meth">reptile-all-Meth (needs Meth, H3K4me1, H3K4me2, H3K4me3, H3K27ac, H3K27me3, H3K9ac)</option>
        <option value="reptile-all-Meth-dev">reptile-all-Meth-dev (needs Meth, H3K4me1, H3K4me2, H3K4me3, H3K27ac, H3K27me3, H3K9ac and reference samples)</option>
        <option value="reptile-all-dev">reptile-all-dev (needs H3K4me1, H3K4me2, H3K4me3, H3K27ac, H3K27me3, H3K9ac and reference samples)</option>
        <option value="reptile-core">reptile-core (needs H3K4me1, H3K4me3, H3K27ac)</option>
        <option value="reptile-core-Meth">reptile-core-Meth (needs Meth, H3K4me1, H3K4me3, H3K27ac)</option>
        <option value="reptile-core-Meth-dev">reptile-core-Meth-dev (needs Meth, H3K4me1, H3K4me3, H3K27ac and reference samples)</option>
        <option value="reptile-core-dev">reptile-core-dev (needs H3K4me1, H3K4me3, H3K27ac and reference samples)</option>
        <option value="reptile-paper-all">reptile-paper-all (needs H3K4me1, H3K4me2, H3K4me3, H3K27ac, H3K27me3, H3K9ac and reference samples)</option>
        <option value="reptile-paper-all-Meth">reptile-paper-all-Meth (needs Meth, H3K4me1, H3K4me2, H3K4me3, H3K27ac, H3K27me3, H3K9ac and reference samples)</option>
        <option value="reptile-paper-core">reptile-paper-core (needs H3K4me1, H3K4me3, H3K27ac and reference samples)</option>
        <option value="reptile-paper-core-Meth">reptile-paper-core-Meth (needs Meth, H3K4me1, H3K4me3, H3K27ac and reference samples)</option>
    </xml>
    <xml name="gep_models">
        <option value="gep-core">gep-core (needs H3K27ac, H3K4me1, H3K4me3, H3K27me3, H3K36me3)</option>
        <option value="gep-core-open">gep-core-open (needs H3K27ac, H3K4me1, H3K4me3, H3K27me3, H3K36me3, DNase)</option>
        <option value="gep-core-open-p300">gep-core-open-p300 (needs H3K27ac, H3K4me1, H3K4me3, H3K27me3, H3K36me3, DNase, P300)</option>
        <option value="gep-core-p300">gep-core-p300 (needs H3K27ac, H3K4me1, H3K4me3, H3K27me3, H3K36me3, P300)</option>
        <option value="gep-k27ac-open">gep-k27ac-open (needs H3K27ac, DNase)</option>
        <option value="gep-k4me1">gep-k4me1 (needs H3K27ac, H3K4me1)</option>
        <option value="gep-k4me1-k4me3">gep-k4me1-k4me3 (needs H3K27ac, H3K4me1, H3K4me3)</option>
        <option value="gep-k4me1-k4me3-open">gep-k4me1-k4me3-open (needs H3K27ac, H3K4me1, H3K4me3, DNase)</option>
        <option value="gep-k4me1-k4me3-open-p300">gep-k4me1-k4me3-open-p300 (needs H3K27ac, H3K4me1, H3K4me3, DNase, P300)</option>
        <option value="gep-k4me1-k4me3-p300">gep-k4me1-k4me3-p300 (needs H3K27ac, H3K4me1, H3K4me3, P300)</option>
        <option value="gep-k4me1-open">gep-k4me1-open (needs H3K27ac, H3K4me1, DNase)</option>
        <option value="gep-k4me1-open-p300">gep-k4me1-open-p300 (needs H3K27ac, H3K4me1, DNase, P300)</option>
        <option value="gep-k4me1-p300">gep-k4me1-p300 (needs H3K27ac, H3K4me1, P300)</option>
        <option value="gep-k4me3-open">gep-k4me3-open (needs H3K27ac, H3K4me3, DNase)</option>
        <option value="gep-paper">gep-paper (needs DNase, H3K27ac, H3K27me3, H3K36me3, H3K4me1, H3K4me3, P300)</option>
        <option value="gep-paper-no-p300">gep-paper-no-p300 (needs DNase, H3K27ac, H3K27me3, H3K36me3, H3K4me1, H3K4me3)</option>
    </xml>
    <xml name="annotate.Activity">
        <param argument="--motif-chance" type="float" value="0.05" min="0" max="1" label="How often random sequence of an enhancer's length and GC content may earn the motif point, over all the matrices"/>
        <param argument="--eqtl-tss-distance" type="integer" value="2000" min="0" label="Ignore eQTLs within this many bp of a TSS"/>
    </xml>
    <xml name="annotate.CombineSettings">
        <param argument="--site-width" type="integer" value="500" min="10" max="100000" label="Width of an enhancer centred on open chromatin, in bp"/>
        <param argument="--split-width" type="integer" value="2000" min="10" label="Without open chromatin, wide peaks are split to at most this many bp"/>
        <param argument="--flank-width" type="integer" value="1000" min="0" label="A call within this many bp of a sharper site is its flank"/>
        <param argument="--join-width" type="integer" value="3000" min="0" label="REPTILE calls that flank each other join, if they span at most this"/>
        <param argument="--lone-score" type="integer" value="700" min="0" max="1000" label="The score that a site must reach if it has only a weak peak or only REPTILE's call, and other data that find most sites miss it"/>
        <param argument="--max-sites" type="integer" value="100000" min="0" label="The most enhancers in a whole genome, and in proportion where only some chromosomes have data; 0 keeps all"/>
        <param argument="--promoter-distance" type="integer" value="1000" min="0" label="Calls centred within this many bp of a promoter's TSS are set apart"/>
        <param argument="--noncoding-distance" type="integer" value="200" min="0" label="Calls centred within this many bp of any other TSS in use are set apart too"/>
    </xml>
    <xml name="annotate.SpecificitySettings">
        <param argument="--specific-margin" type="float" value="3.5" min="1" label="How many times better a specific site must rank than in any other sample or condition, multiplied over the shared marks"/>
        <param argument="--specific-fdr" type="float" value="0.05" min="0" max="1" label="With replicates, the false discovery rate of specific sites"/>
    </xml>
    <xml name="compare.CompareSettings">
        <param argument="--change-fdr" type="float" value="0.05" min="0" max="1" label="False discovery rate of the gained and lost regions"/>
        <param argument="--change-scaling" type="select" label="Scale libraries on the unchanged regions, or by a curve over depth, which can remove real changes">
            <option value="unchanged" selected="true">unchanged</option>
            <option value="loess">loess</option>
        </param>
        <param argument="--libraries-as-given" type="boolean" truevalue="--libraries-as-given" falsevalue="" checked="false" label="Keep a library that looks failed, and size factors that look upside down"/>
    </xml>
    <xml name="compare.SuperEnhancerSettings">
        <param argument="--stitch-distance" type="integer" value="12500" min="0" label="Enhancers at most this many bp apart are stitched together"/>
        <param argument="--super-gene-distance" type="integer" value="50000" min="0" label="A super-enhancer without links names the genes within this many bp"/>
    </xml>
    <xml name="dmr.DmrSettings">
        <param argument="--fdr" type="float" value="0.01" min="1e-09" max="0.5" label="False discovery rate among differentially methylated sites"/>
        <param argument="--merge-strands" type="boolean" truevalue="--merge-strands" falsevalue="" checked="false" label="Pool the two strands of each CpG before testing for DMRs"/>
        <param argument="--dmr-max-gap" type="integer" value="250" min="1" max="100000" label="Largest distance between neighbouring sites of a DMR, in bp"/>
        <param argument="--dmr-min-sites" type="integer" value="2" min="1" label="Fewest significant sites in a DMR"/>
        <param argument="--dmr-extension" type="integer" value="150" min="0" max="1000000" label="Bases added to each side of a DMR"/>
        <param argument="--dmr-residual-tail" type="float" value="0.01" min="0.0001" max="0.5" label="A sample is hyper- or hypomethylated at a site if its residual is in this tail of those at sites that are not significant"/>
    </xml>
    <xml name="evaluate.Judge">
        <param argument="--cutoff" type="float" value="0.5" min="0" max="1" label="A score of 0 to 1 above this is a call"/>
        <param argument="--bootstraps" type="integer" value="1000" min="0" max="100000" label="Resamples for the 95% intervals; 0 for none"/>
        <param argument="--seed" type="integer" value="0" min="0" max="4294967295" label="Seed for random sampling"/>
    </xml>
    <xml name="gep.GepCalling">
        <param argument="--gep-cutoff" type="float" value="0.5" min="0" max="1" label="GEP calls the windows that score above this"/>
    </xml>
    <xml name="gep.GepShares">
        <param argument="--gep-promoter-share" type="float" value="50.0" min="0" max="100" label="Promoters' part of the negatives"/>
        <param argument="--gep-gene-body-share" type="float" value="30.0" min="0" max="100" label="Gene bodies' part"/>
        <param argument="--gep-heterochromatin-share" type="float" value="20.0" min="0" max="100" label="Heterochromatin's part"/>
        <param argument="--gep-primed-share" type="float" value="25.0" min="0" max="100" label="The part of open sites without H3K27ac; the paper has none"/>
    </xml>
    <xml name="gep.GepWindows">
        <param argument="--gep-window" type="integer" value="500" min="1" max="1000000" label="Width of GEP's windows, in bp"/>
        <param argument="--gep-step" type="integer" value="250" min="1" max="1000000" label="Step between GEP's windows, in bp"/>
        <param argument="--gep-promoter-upstream" type="integer" value="1000" min="0" max="1000000" label="Bases upstream of a TSS that GEP counts as promoter"/>
        <param argument="--gep-promoter-downstream" type="integer" value="500" min="0" max="1000000" label="Bases from a TSS downstream that GEP counts as promoter"/>
    </xml>
    <xml name="peaks.PeakSettings">
        <param argument="--peak-fdr" type="float" value="0.05" min="0" max="1" label="False discovery rate among the peaks"/>
        <param argument="--peak-shape" type="select" label="The kind of peak to look for; by default the mark's usual one">
            <option value="auto" selected="true">auto</option>
            <option value="open">open</option>
            <option value="factor">factor</option>
            <option value="histone">histone</option>
            <option value="domain">domain</option>
        </param>
        <param argument="--peak-fragment-length" type="integer" value="0" min="0" max="10000" label="Single-end reads are extended to this many bp; 0 measures it"/>
    </xml>
    <xml name="quality.Overrides">
        <param argument="--override-check" type="select" multiple="true" optional="true" label="A check whose clear failure only warns, where you know that the files are right">
            <option value="sample-name">sample-name</option>
            <option value="repeated-file">repeated-file</option>
            <option value="track-range">track-range</option>
            <option value="track-shape">track-shape</option>
            <option value="chip-control">chip-control</option>
            <option value="genes-assembly">genes-assembly</option>
            <option value="promoter-signal">promoter-signal</option>
            <option value="mark-agreement">mark-agreement</option>
            <option value="inactive-mark">inactive-mark</option>
            <option value="mark-order">mark-order</option>
            <option value="sample-swap">sample-swap</option>
        </param>
    </xml>
    <xml name="reptile.CallSettings">
        <param argument="--reptile-cutoff" type="float" value="0.5" min="0" max="1" label="Score that a window or DMR must exceed"/>
        <param argument="--reptile-peak-distance" type="integer" value="1000" min="0" label="Windows centred this near a better one are part of its peak"/>
    </xml>
    <xml name="reptile.TrainingSetSettings">
        <param argument="--reptile-positives" type="integer" value="5000" min="1" label="How many of the strongest distal EP300 peaks are enhancers"/>
        <param argument="--reptile-promoter-ratio" type="float" value="1.0" min="0" label="Promoters for each enhancer"/>
        <param argument="--reptile-background-ratio" type="float" value="6.0" min="0" label="Random regions for each enhancer"/>
        <param argument="--reptile-region-width" type="integer" value="2000" min="100" label="Width of the training regions, in bp"/>
    </xml>
    <xml name="reptile.TrainingSettings">
        <param argument="--reptile-recipe" type="select" label="forest: the paper's" help="logistic: logistic regression in its place. reporter: the default models' recipe, which is best for labels from a reporter assay.">
            <option value="forest" selected="true">forest</option>
            <option value="logistic">logistic</option>
            <option value="reporter">reporter</option>
        </param>
        <param argument="--reptile-trees" type="integer" value="2000" min="1" max="20000" label="Trees in each forest"/>
        <param argument="--reptile-leaf-size" type="integer" value="1" min="1" label="Fewest regions in a tree's leaf"/>
        <param argument="--reptile-no-deviation" type="boolean" truevalue="--reptile-no-deviation" falsevalue="" checked="false" label="Train without deviation features"/>
    </xml>
    <xml name="reptile.WindowSettings">
        <param argument="--reptile-window" type="integer" value="2000" min="100" label="Width of the sliding windows, in bp"/>
        <param argument="--reptile-step" type="integer" value="100" min="10" label="Step between sliding windows, in bp"/>
    </xml>
    <xml name="simulate.Design">
        <param argument="--genome-size" type="integer" value="12000000" min="10000" label="Bases in the genome"/>
        <param argument="--chromosomes" type="integer" value="3" min="1" label="Chromosomes in the genome"/>
        <param argument="--samples" type="integer" value="4" min="1" label="Samples in the cohort"/>
        <param argument="--enhancers-per-mb" type="float" value="25.0" min="0" label="Active enhancers in each sample, per million bases"/>
        <param argument="--other-dmrs-per-mb" type="float" value="40.0" min="0" label="DMRs that are neither enhancer nor promoter, per million bases"/>
        <param argument="--same-methylation" type="boolean" truevalue="--same-methylation" falsevalue="" checked="false" label="Plant no DMR: every sample gets the first sample's methylation"/>
        <param argument="--time-course" type="boolean" truevalue="--time-course" falsevalue="" checked="false" label="Make the samples days, with early, transient and late enhancers"/>
        <param argument="--seed" type="integer" value="1" min="0" max="4294967295" label="Seed for random sampling"/>
    </xml>
    <xml name="steps.Genes">
        <param argument="--expression-column" type="text" optional="true" label="The column of levels, if there are several">
            <expand macro="as_typed"/>
        </param>
        <param argument="--eqtl-tss-distance" type="integer" value="2000" min="0" label="Ignore eQTLs within this many bp of a TSS"/>
    </xml>
    <xml name="steps.PageSize">
        <param argument="--report-megabytes" type="float" value="25.0" min="0.1" max="100" label="Size of the report beyond which it lists only the best calls"/>
    </xml>
    <xml name="steps.Traits">
        <param argument="--gwas-pvalue" type="float" value="5e-08" min="1e-300" max="1" label="Of summary statistics, variants with at most this p-value count"/>
        <param argument="--trait-column" type="text" value="DISEASE/TRAIT" label="The Catalog's column to group by, such as MAPPED_TRAIT">
            <expand macro="as_typed"/>
        </param>
        <param argument="--min-variants" type="integer" value="5" min="1" label="Test traits with this many variants"/>
        <param argument="--locus-gap" type="integer" value="10000" min="0" label="Against all traits, variants this many bp apart or less count once"/>
        <param argument="--keep-coding" type="boolean" truevalue="--keep-coding" falsevalue="" checked="false" label="Also count the variants in coding sequence"/>
        <param argument="--variant-null" type="select" label="Compare a trait's variants with all traits', or with the places nearby">
            <option value="auto" selected="true">auto</option>
            <option value="traits">traits</option>
            <option value="nearby">nearby</option>
        </param>
    </xml>
    <xml name="tracks.CountSettings">
        <param argument="--chip-bin-size" type="integer" value="100" min="1" max="1000000" label="Width of a bin of reads, in bp"/>
        <param argument="--chip-fragment-length" type="integer" value="300" min="0" max="1000000" label="Single-end reads are extended to this many bp"/>
        <param argument="--chip-min-mapq" type="integer" value="10" min="0" max="255" label="Lowest mapping quality to count"/>
        <param argument="--chip-max-insert" type="integer" value="2000" min="1" max="1000000" label="A pair that spans more bp than this counts as a single read"/>
        <param argument="--chip-keep-duplicates" type="boolean" truevalue="--chip-keep-duplicates" falsevalue="" checked="false" label="Also count reads that are flagged as duplicates, as is usual for CUT&amp;Tag"/>
    </xml>
    <xml name="tracks.FoldChangeSettings">
        <param argument="--chip-pseudocount" type="float" value="0.01" min="1e-09" max="1000000000.0" label="Reads per million added to both ChIP and control"/>
        <param argument="--chip-control-flank" type="integer" value="2" min="0" max="1000000" label="The control is averaged over this many bins on each side"/>
    </xml>
    <xml name="tracks.MethylationBins">
        <param argument="--wgbs-bin-size" type="integer" value="100" min="1" max="1000000" label="Width of a bin of methylation, in bp"/>
    </xml>
</macros>
