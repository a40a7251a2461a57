<tool id="enhound_reptile_features" name="REPTILE: tabulate signal" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of each mark in regions</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound reptile-features
    $cohort_flags()
    $flags(regions=$regions, dmrs=$dmrs, keep_coverage=$keep_coverage)
    $genome_flag()
    --output features
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <param argument="--regions" type="data" format="@REGIONS@" label="Regions" help="A BED file. Names in its fourth column become the ids."/>
        <expand macro="cohort_of_tracks"/>
        <expand macro="dmrs"/>
        <expand macro="genome"/>
        <param argument="--keep-coverage" type="boolean" truevalue="--keep-coverage" falsevalue="" checked="false" label="Do not convert linear signal" help="Only for a model that was trained on unconverted coverage."/>
    </inputs>
    <outputs>
        <data name="regions_table" format="tabular" from_work_dir="features.regions.tsv" label="Signal in regions of @SAMPLES@"/>
        <data name="dmrs_table" format="tabular" from_work_dir="features.dmrs.tsv" label="Signal in DMRs of @SAMPLES@"/>
        <data name="background" format="npz" from_work_dir="features.background" label="Genome-wide background of @SAMPLES@"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="regions" value="training_regions.bed" ftype="bed" dbkey="sim1"/>
            <expand macro="test_cohort_of_tracks"/>
            <param name="dmrs" value="dmrs.bed" ftype="bed" dbkey="sim1"/>
            <output name="regions_table" file="features.regions.tsv" ftype="tabular">
                <assert_contents>
                    <has_text text="H3K27ac_brain"/>
                </assert_contents>
            </output>
            <output name="dmrs_table" file="features.dmrs.tsv" ftype="tabular"/>
            <output name="background" file="features.background" ftype="npz"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Takes the mean of each sample's track of each mark over each region, and over the DMRs inside it.

**What to give it**

Regions, and bigWigs from *Methylation track* and *ChIP fold change* (its track for REPTILE).

**What comes back**

Two tables and a background file. Give all three to *REPTILE: train* or *REPTILE: score regions*. A region without coverage gets NA.
    ]]></help>
    <expand macro="citations"/>
</tool>
