<tool id="enhound_gep_predict" name="GEP: call enhancers" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>or score regions, from peaks</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound gep-predict
    $sample_flags()
    $flags(annotation=$annotation, regions=$regions, model=$model_choice, blacklist=$blacklist, constants=$constants)
    $genome_flag(required=True)
    --output '$output'
    --calls '$calls'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <expand macro="sample_peaks"/>
        <expand macro="sample_name"/>
        <expand macro="annotation" optional="false"/>
        <expand macro="genome"/>
        <param argument="--regions" type="data" format="@REGIONS@" optional="true" label="Regions to score" help="By default, the acetylated windows of the whole genome."/>
        <expand macro="model" method="gep"/>
        <expand macro="blacklist"/>
        <expand macro="constants">
            <expand macro="gep.GepWindows"/>
            <expand macro="gep.GepCalling"/>
            <param argument="--skip-if-no-model" type="boolean" truevalue="--skip-if-no-model" falsevalue="" checked="false" label="If the peaks fit no model, warn and write empty results"/>
        </expand>
    </inputs>
    <outputs>
        <data name="calls" format="bed" label="@NAMED@GEP enhancers of ${on_string}"/>
        <data name="output" format="tabular" label="@NAMED@GEP scores of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <expand macro="test_peaks"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="calls" file="heart.gep.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <expand macro="is_bed6"/>
            </output>
            <output name="output" file="gep_scores.tabular" ftype="tabular"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Runs GEP's scan: it preselects windows, scores each from the peaks that overlap it, and shrinks and merges the positive ones.

**What to give it**

One sample's peaks as narrowPeak, broadPeak or BED, and the genes. H3K27ac and H3K4me1 are enough; H3K4me3, open chromatin and EP300 improve the calls.

**What comes back**

- **GEP enhancers**: BED6 with scores from 0 to 1000.
- **GEP scores**: each window's score from 0 to 1.
    ]]></help>
    <expand macro="citations"/>
</tool>
