<tool id="enhound_reptile_references" name="REPTILE: summarise references" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>once for all samples</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound reptile-references
    $cohort_flags()
    $flags(dmrs=$dmrs, model=$model_choice, constants=$constants)
    $genome_flag()
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <expand macro="cohort_of_tracks"/>
        <expand macro="dmrs"/>
        <expand macro="model" method="reptile"/>
        <expand macro="genome"/>
        <expand macro="constants">
            <expand macro="reptile.WindowSettings"/>
            <expand macro="references"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="npz" label="REPTILE references of @SAMPLES@"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <expand macro="test_cohort_of_tracks"/>
            <param name="dmrs" value="dmrs.bed" ftype="bed" dbkey="sim1"/>
            <output name="output" file="references.npz" ftype="npz"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Sums the tracks of a cohort, so that *REPTILE: call enhancers* can compare each sample with the others. That helps when at least three of them are unlike the sample. The result also serves for new samples.

**What to give it**

Every sample's bigWigs, from *Methylation track* and *ChIP fold change* (its track for REPTILE). Use the same DMRs, model and windows as you will for calling.

**What comes back**

One file, for *REPTILE: call enhancers*.
    ]]></help>
    <expand macro="citations"/>
</tool>
