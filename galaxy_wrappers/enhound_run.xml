<tool id="enhound_run" name="Find enhancers" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>in WGBS, ChIP-seq and open-chromatin data</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements">
        <stdio>
            <exit_code range=":-1" level="fatal"/>
            <exit_code range="1:2" level="fatal"/>
            <exit_code range="3" level="warning" description="Some samples were left out; a red dataset for each says why"/>
            <exit_code range="4:" level="fatal"/>
        </stdio>
    </expand>
    <command><![CDATA[
@RUN_COMMAND@
#def command()
    #for field in ($models.ep300_peaks, $models.known_enhancers, $links.expression, $links.ubiquitous_genes, $links.link_model, $meaning.gene_sets)
        $require_for(field, $annotation)
    #end for
    enhound run
    @SHEET_FLAGS@
    $genome_flag(required=$lacks_lengths(), sequence=True)
    #for $entry in $support.evidence
        --evidence-file $quote($entry.sample.value or '') $entry.category $data($entry.file)
    #end for
    #set control = ($control_group.value or '').strip()
    #for group in [each for each in self.group_names() if control and each != control]
        --contrast $quote('%s:%s' % (group, control))
    #end for
    #for dataset in $datasets_in($meaning.gene_sets)
        --gene-sets $data(dataset)
    #end for
    #for $entry in $meaning.rna
        --rna-changes $quote(str($entry.groups)) $data($entry.file)
    #end for
    $flags(motifs=$meaning.motifs, annotation=$annotation, comparison=$comparison, links=$links, page=$page, browser=$browser, inputs=$inputs, models=$models, checks=$checks, constants=$constants)
    --figures
    --outdir results
    @THREADS@
#end def
#def afterwards()
    list results $quote($build_of_results())
    #if $browser.hub
        '$track_hub' '$track_hub.extra_files_path'
    #end if
#end def
    ]]></command>
    <expand macro="samplesheet"/>
    <inputs>
        <expand macro="cohort" format="@READS@,@CALLS@,bigwig,bigbed,gff" help="Aligned reads (BAM), fragments, peaks, methylation calls or a bigWig.">
            <token name="methylation">
                <expand macro="format_column"/>
            </token>
            <token name="control">
                <param name="control" type="data" format="@READS@" optional="true" label="Control (input) reads" help="Only for ChIP reads, and only if you have them."/>
                <expand macro="library"/>
            </token>
            <token name="controls">
                <param name="controls" type="data_collection" collection_type="list,list:list" format="@READS@" optional="true" label="Collection of control (input) reads" help="Only for ChIP reads. They are matched to the samples, and to any replicates, by name."/>
            </token>
        </expand>
        <expand macro="genome" help="With a BAM or bigWig among your files you can leave this as it is."/>
        <expand macro="annotation" help="Recommended: it sets promoters apart and names target genes. GEP needs it."/>
        <expand macro="optional_name" name="control_group" label="Control group" help="A sample or condition, to compare the others' reads with. Leave it empty if you have only peaks or bigWigs. A positive change is then higher than in the control. With two groups and no name here, the first is the control."/>
        <expand macro="comparison">
            <repeat name="contrasts" title="Comparison" help="For pairs that do not include the control group.">
                <expand macro="text_option" argument="--contrast" label="Groups to compare" help="Such as treated:control, or neuron:rest. A positive fold change means more in the first."/>
            </repeat>
            <repeat name="terms" title="Test of a term" help="For three or more groups at once, a trend or an interaction.">
                <expand macro="text_option" argument="--test" label="Term to test" help="Such as condition, hours or genotype:drug."/>
            </repeat>
            <expand macro="formula"/>
            <expand macro="sites"/>
            <expand macro="compare.CompareSettings"/>
        </expand>
        <section name="meaning" title="Optional: pathways, driving factors and RNA" expanded="false">
            <expand macro="gene_sets"/>
            <param argument="--motifs" type="data" format="txt" optional="true" label="Motifs" help="Matrices in JASPAR, MEME or HOMER format. They need the genome's FASTA. With expression, under links to genes, each family's expressed factor is named."/>
            <repeat name="rna" title="RNA-seq comparison">
                <expand macro="name_field" name="groups" label="Groups, as treated:control"/>
                <param name="file" type="data" format="@TABLE@" label="Results of DESeq2, edgeR or limma"/>
            </repeat>
        </section>
        <section name="support" title="Optional: evidence for the activity score and for links" expanded="false">
            <expand macro="evidence">
                <expand macro="optional_name" name="sample" label="Sample that it is for" help="Leave it empty for all samples."/>
            </expand>
        </section>
        <section name="links" title="Optional: links to genes" expanded="false">
            <expand macro="link_extras"/>
            <expand macro="link_scoring"/>
        </section>
        <section name="inputs" title="Optional: blacklist, DMRs and regions to score" expanded="false">
            <expand macro="blacklist"/>
            <expand macro="dmrs" help="A BED file. By default they are called, if two samples have methylation calls."/>
            <param argument="--regions" type="data" format="@REGIONS@" optional="true" label="Regions to score as well" help="A BED file, such as candidates for a reporter assay."/>
        </section>
        <expand macro="page" title="variants and the report">
            <expand macro="gwas_pvalue"/>
        </expand>
        <section name="browser" title="Optional: a track hub for the UCSC Genome Browser" expanded="false">
            <param argument="--hub" type="boolean" truevalue="--hub" falsevalue="" checked="false" label="Write a track hub" help="Signal, enhancers, super-enhancers, changes and links. UCSC can show it if this server is public; otherwise download it."/>
            <expand macro="text_option" argument="--hub-genome" label="UCSC's name for the assembly" help="Such as equCab3 or an accession. Only for one that enhound does not know."/>
            <expand macro="text_option" argument="--hub-email" label="Email address that the hub shows"/>
        </section>
        <section name="models" title="Optional: models and training" expanded="false">
            <expand macro="model" method="reptile" label="REPTILE model, for reads and bigWigs"/>
            <expand macro="model" method="gep" name="gep_model" argument="--gep-model" label="GEP model, for peaks"/>
            <param argument="--ep300-peaks" type="data" format="@REGIONS@" optional="true" label="Train REPTILE on these EP300 peaks"/>
            <param argument="--known-enhancers" type="data" format="@REGIONS@" optional="true" label="Train GEP on these known enhancers"/>
            <expand macro="text_option" argument="--training-sample" label="Sample that they belong to"/>
            <expand macro="references"/>
            <expand macro="keep_failed_marks"/>
        </section>
        <section name="checks" title="Optional: if a check refuses files that are right" expanded="false">
            <expand macro="quality.Overrides"/>
        </section>
        <expand macro="constants" title="Advanced: the papers' constants">
            <section name="tracks" title="Tracks and peaks" expanded="false">
                <expand macro="tracks.MethylationBins"/>
                <expand macro="tracks.CountSettings"/>
                <expand macro="tracks.FoldChangeSettings"/>
                <expand macro="peaks.PeakSettings"/>
            </section>
            <section name="dmr" title="Differentially methylated regions" expanded="false">
                <expand macro="dmr.DmrSettings"/>
            </section>
            <section name="reptile" title="REPTILE" expanded="false">
                <expand macro="reptile.WindowSettings"/>
                <expand macro="reptile.CallSettings"/>
            </section>
            <section name="gep" title="GEP" expanded="false">
                <expand macro="gep.GepWindows"/>
                <expand macro="gep.GepCalling"/>
            </section>
            <section name="answer" title="Combined list and activity score" expanded="false">
                <expand macro="annotate.CombineSettings"/>
                <expand macro="annotate.Activity"/>
                <expand macro="annotate.SpecificitySettings"/>
                <expand macro="compare.SuperEnhancerSettings"/>
            </section>
            <section name="training" title="Training" expanded="false">
                <expand macro="reptile.TrainingSetSettings"/>
                <expand macro="reptile.TrainingSettings"/>
                <expand macro="gep.GepShares"/>
                <expand macro="seed"/>
            </section>
        </expand>
    </inputs>
    <outputs>
        <data name="record" format="json" from_work_dir="results/run.json" label="Run record of @SAMPLES@"/>
        <data name="report" format="html" from_work_dir="results/report.html" label="Report of @SAMPLES@"/>
        <data name="track_hub" format="trackhub" label="Track hub of @SAMPLES@">
            <filter>browser["hub"]</filter>
        </data>
        <collection name="others" type="list" label="Other results of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="tracks" type="list:list" label="Tracks of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="peaks" type="list:list" label="Peaks of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="figures" type="list" label="Figures of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="plots" type="list" label="Report plots of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="summaries" type="list" label="Report tables of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="changes" type="list" label="Changes of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="gene_links" type="list" label="Links to genes of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="tables" type="list" label="Enhancer tables of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
        <collection name="enhancers" type="list" label="Enhancers of @SAMPLES@">
            <discover_datasets from_provided_metadata="true"/>
        </collection>
    </outputs>
    <tests>
        <!-- The files compared with are those of `enhound run`: see make_test_data.sh. -->
        <test expect_num_outputs="12">
            <conditional name="cohort">
                <param name="layout" value="datasets"/>
                <repeat name="samples">
                    <param name="name" value="brain"/>
                    <expand macro="test_mark" mark="Meth" file="brain_Meth.calls.gz" ftype="tabular"/>
                    <expand macro="test_mark" mark="H3K27ac" file="brain_H3K27ac.bam" ftype="bam">
                        <param name="control" value="brain_control.bam" ftype="bam" dbkey="sim1"/>
                    </expand>
                </repeat>
                <repeat name="samples">
                    <param name="name" value="cœur d'été $(id) &quot;1&quot;, `x`"/>
                    <expand macro="test_mark" mark="Meth" file="heart_Meth.calls.gz" ftype="tabular"/>
                    <expand macro="test_mark" mark="H3K27ac" file="heart_H3K27ac.bam" ftype="bam">
                        <param name="control" value="heart_control.bam" ftype="bam" dbkey="sim1"/>
                    </expand>
                    <expand macro="test_peaks"/>
                </repeat>
            </conditional>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="report" ftype="html">
                <assert_contents>
                    <has_text text="cœur d"/>
                </assert_contents>
            </output>
            <output_collection name="enhancers" type="list" count="2">
                <element name="brain" file="run.brain.enhancers.bed" ftype="bed">
                    <metadata name="dbkey" value="sim1"/>
                    <expand macro="is_bed6"/>
                </element>
                <element name="cœur d'été $(id) &quot;1&quot;, `x`" file="run.heart.enhancers.bed" ftype="bed">
                    <metadata name="dbkey" value="sim1"/>
                    <expand macro="is_bed6"/>
                </element>
            </output_collection>
            <output_collection name="tables" type="list" count="2">
                <element name="brain" file="brain_enhancers.tsv" ftype="tabular">
                    <assert_contents>
                        <has_text text="activity_score"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output_collection name="gene_links" type="list" count="2">
                <element name="brain" ftype="tabular">
                    <assert_contents>
                        <has_text text="Sim"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output_collection name="tracks" type="list:list" count="2">
                <element name="brain">
                    <element name="Meth" file="brain_Meth.bigwig" ftype="bigwig">
                        <metadata name="dbkey" value="sim1"/>
                    </element>
                </element>
            </output_collection>
            <output_collection name="summaries" type="list">
                <element name="summary" ftype="tabular">
                    <assert_contents>
                        <has_text text="brain"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output_collection name="others" type="list">
                <element name="dmrs" ftype="bed">
                    <metadata name="dbkey" value="sim1"/>
                    <assert_contents>
                        <has_n_lines min="10"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
        <test expect_num_outputs="12">
            <conditional name="cohort">
                <param name="layout" value="collections"/>
                <repeat name="marks">
                    <conditional name="mark">
                        <param name="chosen" value="Meth"/>
                    </conditional>
                    <expand macro="test_collection" name="collection" suffix="Meth.calls.gz" ftype="tabular"/>
                </repeat>
                <repeat name="marks">
                    <conditional name="mark">
                        <param name="chosen" value="H3K27ac"/>
                    </conditional>
                    <expand macro="test_collection" name="collection" suffix="H3K27ac.bam" ftype="bam"/>
                    <expand macro="test_collection" name="controls" suffix="control.bam" ftype="bam"/>
                </repeat>
            </conditional>
            <expand macro="test_genome" file="genome.fa.gz" ftype="fasta.gz"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <section name="support">
                <repeat name="evidence">
                    <param name="category" value="motifs"/>
                    <param name="file" value="motifs.jaspar" ftype="txt" dbkey="sim1"/>
                </repeat>
            </section>
            <section name="models">
                <conditional name="model_choice">
                    <param name="source" value="bundled"/>
                    <param name="bundled" value="reptile-H3K27ac-Meth"/>
                </conditional>
            </section>
            <section name="constants">
                <section name="reptile">
                    <param name="reptile_cutoff" value="0.6"/>
                </section>
            </section>
            <output name="record" ftype="json">
                <assert_contents>
                    <has_text text="reptile-H3K27ac-Meth"/>
                </assert_contents>
            </output>
            <output_collection name="enhancers" type="list" count="2">
                <element name="heart" file="run.options.enhancers.bed" ftype="bed">
                    <metadata name="dbkey" value="sim1"/>
                    <expand macro="is_bed6"/>
                </element>
            </output_collection>
            <output_collection name="tables" type="list" count="2">
                <element name="heart" ftype="tabular">
                    <assert_contents>
                        <has_text text="HEART1"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output_collection name="figures" type="list">
                <element name="heatmap.svg" ftype="svg">
                    <assert_contents>
                        <has_text text="H3K27ac"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output_collection name="plots" type="list">
                <element name="scores.heart" ftype="png">
                    <assert_contents>
                        <has_image_width min="200"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
        <test expect_num_outputs="13">
            <expand macro="test_replicates"/>
            <section name="browser">
                <param name="hub" value="true"/>
                <param name="hub_genome" value="sim1"/>
            </section>
            <section name="comparison">
                <repeat name="groups">
                    <param name="name" value="brain"/>
                    <param name="condition" value="control"/>
                </repeat>
            </section>
            <param name="control_group" value="control"/>
            <output name="track_hub" ftype="trackhub">
                <assert_contents>
                    <has_text text="heart_vs_control.H3K27ac"/>
                </assert_contents>
                <extra_files type="file" name="myHub/genomes.txt" value="hub_genomes.txt"/>
            </output>
            <output_collection name="changes" type="list" count="7">
                <element name="heart_vs_control.H3K27ac (positive = higher in heart)" file="run.changes.tabular" ftype="tabular" sort="true"/>
                <element name="heart_vs_control.H3K27ac.gained (higher in heart)" ftype="bed">
                    <assert_contents>
                        <has_n_lines min="1"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <conditional name="cohort">
                <param name="layout" value="datasets"/>
                <repeat name="samples">
                    <param name="name" value="heart"/>
                    <expand macro="test_mark" mark="Meth" file="malformed.cov" ftype="tabular"/>
                    <expand macro="test_mark" mark="H3K27ac" file="heart_H3K27ac.bigwig" ftype="bigwig"/>
                </repeat>
            </conditional>
            <assert_stderr>
                <has_text text="Error: malformed.cov line 3"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Finds each sample's active enhancers, from your files to a report, with two published methods: REPTILE for reads and bigWigs, and GEP for peaks. It picks the bundled model that fits your marks, and merges both methods' calls into one list.

**What to give it**

Name a sample, choose a mark and pick its file. Press *Insert Mark* for each further mark, and *Insert Sample* for each further sample. One sample with H3K27ac reads is enough to start.

===================== ==============================================================================
You have              Choose
===================== ==============================================================================
ChIP-seq reads        The BAM, CRAM or tagAlign file, with its control if you have one.
ChIP-seq tracks       A bigWig of fold change or of coverage.
Peaks                 narrowPeak, broadPeak or BED for H3K27ac, with any other marks.
ATAC-seq or DNase-seq Reads, fragments or peaks. They sharpen the calls; alone they give candidates.
WGBS                  Calls from Bismark, MethylDackel, methylpy or modkit, or a bigWig of levels.
===================== ==============================================================================

With many samples, choose *Collections* and give one for each mark. Elements are matched by name, in any order; heart_H3K27ac.bam and heart_input.bam are both taken for heart.

To find what changes, give each file its *Biological replicate* (or use a list of lists), or give the samples a condition under *conditions, batches and comparisons*. Then name the *Control group*.

Formats are told from the content. Peaks are called from the reads; to use your own, insert the mark twice. All files must be on the same genome build.

**What comes back**

- **Enhancers**: the main result. For each sample, a BED file with scores from 0 to 1000.
- **Enhancer tables**: the same rows with methods, evidence and target genes.
- **Links to genes**: for each site and gene, the chance that the site acts on the gene. They need the genes.
- **Changes**: with reads of H3K27ac, ATAC or DNase in two groups, each site's fold change, clearest first. With replicates, also p-values and the gained and lost sites. Each name says which group is higher.
- **Report**: start here, to see whether anything looks wrong in your data. If your server shows it as text, download and unzip it. Its content is also in **Report plots** and **Report tables**.
- **Tracks**: bigWigs for a genome browser. Meth and those named MARK.model are what REPTILE read; give those to reuse them.
- **Peaks**: those that were called from your reads.
- **Other results**: first the DMRs, pathways, driving factors, variants and the comparison of samples. Then each sample's calls by method and at promoters, super-enhancers, genes and links as BEDPE, and any model trained.
- **Track hub**, if you ask for it: all of these as tracks, with a link to show them at UCSC.
- **Run record**: versions, options and models.

A sample with a bad file gets a red dataset that says why. The others' results are sound.
    ]]></help>
    <expand macro="citations"/>
</tool>
