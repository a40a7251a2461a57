<tool id="enhound_reptile_predict" name="REPTILE: call enhancers" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>across the genome, from tracks</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound reptile-predict
    $sample_flags()
    --sample $sample_name()
    $flags(dmrs=$dmrs, references_file=$references_file, model=$model_choice, blacklist=$blacklist, constants=$constants)
    $genome_flag()
    --output '$output'
    --scores '$scores'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <expand macro="one_sample" format="bigwig" label="Track" help="Methylation levels, or log2 fold change for any other mark."/>
        <expand macro="sample_name"/>
        <expand macro="dmrs"/>
        <param argument="--references-file" type="data" format="@ARCHIVE@" optional="true" label="Reference samples" help="From REPTILE: summarise references. If this sample is among them, it must have the same name here."/>
        <expand macro="model" method="reptile"/>
        <expand macro="blacklist"/>
        <expand macro="genome"/>
        <expand macro="constants">
            <expand macro="reptile.WindowSettings"/>
            <expand macro="reptile.CallSettings"/>
            <expand macro="keep_failed_marks"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bed" label="@NAMED@REPTILE enhancers of ${on_string}"/>
        <data name="scores" format="bigwig" label="@NAMED@REPTILE score track of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <expand macro="test_mark" mark="H3K27ac" file="heart_H3K27ac.bigwig" ftype="bigwig"/>
            <param name="sample" value="heart"/>
            <param name="dmrs" value="dmrs.bed" ftype="bed" dbkey="sim1"/>
            <param name="references_file" value="references.npz" ftype="npz" dbkey="sim1"/>
            <conditional name="model_choice">
                <param name="source" value="bundled"/>
                <param name="bundled" value="reptile-H3K27ac"/>
            </conditional>
            <output name="output" file="heart.reptile.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <expand macro="is_bed6"/>
            </output>
            <output name="scores" file="heart.scores.bigwig" ftype="bigwig">
                <metadata name="dbkey" value="sim1"/>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Scores sliding windows and DMRs across the genome, and calls the best as enhancers.

**What to give it**

One sample's bigWigs, from *Methylation track* and *ChIP fold change* (its track for REPTILE). H3K27ac is enough; other marks, DMRs and reference samples improve the calls.

**What comes back**

- **REPTILE enhancers**: BED6 with scores from 0 to 1000. Calls may overlap; *Combine calls* makes one clean list.
- **REPTILE score track**: a bigWig of scores from 0 to 1.
    ]]></help>
    <expand macro="citations"/>
</tool>
