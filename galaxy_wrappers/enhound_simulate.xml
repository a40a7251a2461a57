<tool id="enhound_simulate" name="Simulate example data" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>with planted enhancers</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound simulate
    $flags(design=$design)
    --marks Meth,H3K27ac
    --peaks DNase
    --calls-format bismark
    --reads-format bam
    --outdir cohort
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <section name="design" title="The cohort" expanded="false">
            <expand macro="simulate.Design"/>
        </section>
    </inputs>
    <outputs>
        <data name="genome" format="len" from_work_dir="cohort/genome.sizes" label="Simulated genome"/>
        <data name="genes" format="gtf" from_work_dir="cohort/genes.gtf" label="Simulated genes"/>
        <collection name="methylation" type="list" label="Simulated methylation calls">
            <discover_datasets directory="cohort" pattern="(?P&lt;designation&gt;\w+)/\w+_Meth\.bismark\.cov\.gz$" format="tabular.gz" recurse="true" match_relative_path="true"/>
        </collection>
        <collection name="h3k27ac" type="list" label="Simulated H3K27ac reads">
            <discover_datasets directory="cohort" pattern="(?P&lt;designation&gt;\w+)/\w+_H3K27ac\.bam$" format="bam" recurse="true" match_relative_path="true"/>
        </collection>
        <collection name="controls" type="list" label="Simulated control reads">
            <discover_datasets directory="cohort" pattern="(?P&lt;designation&gt;\w+)/\w+_control\.bam$" format="bam" recurse="true" match_relative_path="true"/>
        </collection>
        <collection name="dnase" type="list" label="Simulated DNase peaks">
            <discover_datasets directory="cohort" pattern="(?P&lt;designation&gt;\w+)/\w+_DNase\.narrowPeak$" format="bed" recurse="true" match_relative_path="true"/>
        </collection>
        <collection name="truth" type="list" label="Planted enhancers">
            <discover_datasets directory="cohort/truth" pattern="(?P&lt;designation&gt;\w+)\.enhancers\.bed$" format="bed"/>
        </collection>
    </outputs>
    <tests>
        <test expect_num_outputs="7">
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

Makes a small cohort to try *Find enhancers* on. Nothing in it comes from a real organism.

**What to give it**

Nothing.

**What comes back**

Collections of methylation calls, H3K27ac reads, controls and DNase peaks, the genome and its genes, and the planted enhancers to compare your results with.
    ]]></help>
    <expand macro="citations"/>
</tool>
