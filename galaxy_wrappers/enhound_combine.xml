<tool id="enhound_combine" name="Combine calls" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>and peaks into one ranked list</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    #if not $marks
        $require_any($reptile, $gep)
    #end if
    enhound combine
    $sample_flags()
    $flags(reptile=$reptile, gep=$gep, annotation=$annotation, dmrs=$dmrs, model=$gep_model_choice, blacklist=$blacklist, constants=$constants)
    $genome_flag(required=True)
    --output '$output'
    --table '$table'
    #if $annotation
        --promoter-proximal '$promoter_proximal'
    #end if
    #if $with_states
        --states '$states'
    #end if
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <param argument="--reptile" type="data" format="bed" optional="true" label="REPTILE enhancers"/>
        <param argument="--gep" type="data" format="bed" optional="true" label="GEP enhancers"/>
        <expand macro="annotation" help="Without it, promoters may be among the calls."/>
        <expand macro="genome"/>
        <expand macro="one_sample" min="0" format="@REGIONS@,bigwig" label="Peaks" help="narrowPeak, broadPeak or BED. For a mark with no peaks, a bigWig of log2 fold change."/>
        <expand macro="sample_name"/>
        <param name="with_states" type="boolean" checked="false" label="Also list the active, primed and poised sites" help="It needs H3K4me1 among the peaks, and H3K27me3 for poised sites."/>
        <expand macro="dmrs"/>
        <expand macro="model" method="gep" name="gep_model" argument="--gep-model" label="GEP model for the gep_score column"/>
        <expand macro="blacklist"/>
        <expand macro="constants">
            <expand macro="annotate.CombineSettings"/>
            <expand macro="gep_window"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bed" label="@NAMED@Enhancers of ${on_string}"/>
        <data name="table" format="tabular" label="@NAMED@Enhancer table of ${on_string}"/>
        <data name="promoter_proximal" format="bed" label="@NAMED@Promoter-proximal calls of ${on_string}">
            <filter>annotation</filter>
        </data>
        <data name="states" format="bed" label="@NAMED@States of ${on_string}">
            <filter>with_states</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="reptile" value="heart.reptile.bed" ftype="bed" dbkey="sim1"/>
            <param name="gep" value="heart.gep.bed" ftype="bed" dbkey="sim1"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <expand macro="test_peaks"/>
            <param name="sample" value="heart"/>
            <output name="output" file="heart.combined.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <expand macro="is_bed6"/>
            </output>
            <output name="table" file="heart.combined.tabular" ftype="tabular">
                <assert_contents>
                    <has_text text="nearest_gene"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Ranks one sample's enhancers in a list that never overlaps itself. The score is on one scale, whatever was measured.

**What to give it**

The sample's peaks, the genes, and the calls of REPTILE and GEP if you have them. Peaks of H3K27ac are enough. ATAC or DNase alone gives candidates: open chromatin cannot tell an enhancer from an insulator.

**What comes back**

- **Enhancers**: BED6 with scores from 0 to 1000.
- **Enhancer table**: the same rows with their methods, scores and nearest genes.
- **Promoter-proximal calls**, which are set apart from the enhancers.
    ]]></help>
    <expand macro="citations"/>
</tool>
