<tool id="enhound_activity_score" name="Activity score" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>and target genes of enhancers</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound activity-score
    #for $entry in $evidence
        --evidence-file '' $entry.category $data($entry.file)
    #end for
    $flags(regions=$regions, annotation=$annotation, constants=$constants)
    $genome_flag(sequence=True)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <param argument="--regions" type="data" format="@REGIONS@" label="Enhancers" help="An enhancer table of enhound, or any BED file."/>
        <expand macro="evidence"/>
        <expand macro="annotation" help="Needed for target genes."/>
        <expand macro="output_name"/>
        <expand macro="genome" help="Motif matrices need the FASTA."/>
        <expand macro="constants">
            <expand macro="annotate.Activity"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="@NAMED@Activity scores of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="regions" value="heart.combined.tabular" ftype="tabular" dbkey="sim1"/>
            <repeat name="evidence">
                <param name="category" value="motifs"/>
                <param name="file" value="motifs.jaspar" ftype="txt" dbkey="sim1"/>
            </repeat>
            <repeat name="evidence">
                <param name="category" value="loops"/>
                <param name="file" value="heart_loops.bedpe" ftype="tabular" dbkey="sim1"/>
            </repeat>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="output" file="activity.tabular" ftype="tabular">
                <assert_contents>
                    <has_text text="HEART1"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Gives a region one point for each kind of independent evidence that overlaps it: chromatin, motifs, validated enhancers, transcription factor binding and loops. It also names target genes.

**What to give it**

Enhancers, and any evidence that you have for the same sample.

**What comes back**

The table with a column for each kind of evidence, the activity score, how many kinds were available, and the nearest, looped and eQTL genes.
    ]]></help>
    <expand macro="citations"/>
</tool>
