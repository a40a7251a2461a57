<tool id="enhound_simulate" name="Simulate example data" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>with planted enhancers</description>
    <macros>
        <import>macros.xml</import>
        <xml name="simulated" tokens="name,what,ending,format">
            <collection name="@NAME@" type="list" label="Simulated @WHAT@">
                <discover_datasets directory="cohort" pattern="(?P&lt;designation&gt;\w+)/(?P&lt;name&gt;\w+_@ENDING@)$" format="@FORMAT@" recurse="true" match_relative_path="true"/>
            </collection>
        </xml>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    cp '$next_steps' '$guide' &&
    enhound simulate
    $flags(design=$design)
    --marks Meth,H3K27ac,H3K4me1
    --peaks DNase,H3K27ac,H3K4me1,P300
    --replicates 2
    --bare-reads
    --calls-format bismark
    --reads-format bam
    --outdir cohort
    @THREADS@
#end def
    ]]></command>
    <configfiles>
        <configfile name="next_steps">Open the tool "Find enhancers", and fill in:

  How are your files organised?   Collections
  Mark or assay                   H3K27ac
  Collection                      Simulated H3K27ac replicates
  Collection of control reads     Simulated control reads
  Genes                           Simulated genes
#if $design.time_course
  Term to test                    condition (under "conditions, batches and comparisons")
#else
  Control group                   heart
#end if

Press "Run Tool", then open the Report with its eye icon. The optional sections take the
simulated gene sets, GWAS variants and any RNA-seq, and the motifs if the "Genome" is the
Simulated genome sequence.

Or run one of the Workflows, with Simulated genome and Simulated genes:

  GEP from peaks           Simulated H3K27ac peaks, H3K4me1 peaks and DNase peaks
  REPTILE from raw files   Simulated methylation calls, H3K27ac reads, H3K4me1 reads and control reads
#if not $design.time_course
  Train a REPTILE model    The four datasets of the Simulated heart
#end if

Galaxy fills in every field with the newest dataset, so choose each one yourself.

Afterwards, give the Enhancers, Simulated genome and Simulated GWAS variants to
"Test enhancers for enrichment". The right answers are in Planted enhancers.
</configfile>
    </configfiles>
    <inputs>
        <section name="design" title="The cohort" expanded="false">
            <expand macro="simulate.Design"/>
        </section>
    </inputs>
    <outputs>
        <collection name="truth" type="list" label="Planted enhancers">
            <discover_datasets directory="cohort/truth" pattern="(?P&lt;designation&gt;\w+)\.enhancers\.bed$" format="bed"/>
        </collection>
        <expand macro="simulated" name="methylation" what="methylation calls" ending="Meth\.bismark\.cov\.gz" format="tabular.gz"/>
        <expand macro="simulated" name="dnase" what="DNase peaks" ending="DNase\.narrowPeak" format="bed"/>
        <expand macro="simulated" name="h3k4me1_peaks" what="H3K4me1 peaks" ending="H3K4me1\.broadPeak" format="bed"/>
        <expand macro="simulated" name="h3k27ac_peaks" what="H3K27ac peaks" ending="H3K27ac\.broadPeak" format="bed"/>
        <expand macro="simulated" name="controls" what="control reads" ending="control\.bam" format="bam"/>
        <expand macro="simulated" name="h3k4me1" what="H3K4me1 reads" ending="H3K4me1\.bam" format="bam"/>
        <expand macro="simulated" name="h3k27ac" what="H3K27ac reads" ending="H3K27ac\.bam" format="bam"/>
        <collection name="replicated" type="list:list" label="Simulated H3K27ac replicates">
            <discover_datasets directory="cohort" pattern="(?P&lt;identifier_0&gt;\w+)/(?P&lt;name&gt;\w+_(?P&lt;identifier_1&gt;H3K27ac(_2)?)\.bam)$" format="bam" recurse="true" match_relative_path="true"/>
        </collection>
        <data name="heart_control" format="bam" from_work_dir="cohort/heart/heart_control.bam" label="Simulated heart: control reads">
            <filter>not design['time_course']</filter>
        </data>
        <data name="heart_h3k4me1" format="bam" from_work_dir="cohort/heart/heart_H3K4me1.bam" label="Simulated heart: H3K4me1 reads">
            <filter>not design['time_course']</filter>
        </data>
        <data name="heart_h3k27ac" format="bam" from_work_dir="cohort/heart/heart_H3K27ac.bam" label="Simulated heart: H3K27ac reads">
            <filter>not design['time_course']</filter>
        </data>
        <data name="heart_ep300" format="bed" from_work_dir="cohort/heart/heart_P300.narrowPeak" label="Simulated heart: EP300 peaks">
            <filter>not design['time_course']</filter>
        </data>
        <data name="waves" format="bed" from_work_dir="cohort/truth/waves.bed" label="Planted patterns">
            <filter>design['time_course']</filter>
        </data>
        <data name="rna" format="tabular" from_work_dir="cohort/rna.heart_vs_limb.tsv" label="Simulated RNA-seq of heart:limb">
            <filter>design['samples'] > 1 and not design['time_course']</filter>
        </data>
        <data name="motifs" format="txt" from_work_dir="cohort/motifs.jaspar" label="Simulated motifs"/>
        <data name="gene_sets" format="txt" from_work_dir="cohort/gene_sets.gmt" label="Simulated gene sets"/>
        <data name="sequence" format="fasta.gz" from_work_dir="cohort/genome.fa.gz" label="Simulated genome sequence"/>
        <data name="variants" format="tabular" from_work_dir="cohort/gwas.tsv" label="Simulated GWAS variants"/>
        <data name="genome" format="len" from_work_dir="cohort/genome.sizes" label="Simulated genome"/>
        <data name="genes" format="gtf" from_work_dir="cohort/genes.gtf" label="Simulated genes"/>
        <data name="guide" format="txt" label="What to do next"/>
    </outputs>
    <tests>
        <test expect_num_outputs="21">
            <section name="design">
                <param name="genome_size" value="1000000"/>
                <param name="samples" value="2"/>
            </section>
            <output name="genes" ftype="gtf">
                <assert_contents>
                    <has_text text="gene_id"/>
                </assert_contents>
            </output>
            <output_collection name="h3k27ac" type="list" count="2">
                <element name="heart" ftype="bam">
                    <assert_contents>
                        <has_size min="10000"/>
                    </assert_contents>
                </element>
            </output_collection>
            <output_collection name="truth" type="list" count="2">
                <element name="heart" ftype="bed">
                    <expand macro="is_bed6"/>
                </element>
            </output_collection>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Makes a small cohort to try *Find enhancers* and the workflows on. Nothing in it comes from a real organism.

**What to give it**

Nothing.

**What comes back**

**What to do next** says which dataset goes into which field. The rest are collections of methylation calls, reads and peaks, one sample to train on, GWAS variants, gene sets, motifs, RNA-seq results, the genome and its genes, and the planted enhancers to compare your results with.
    ]]></help>
    <expand macro="citations"/>
</tool>
