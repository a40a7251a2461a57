<tool id="enhound_gep_shrink" name="GEP: shrink windows" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>into enhancers</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound gep-shrink
    $sample_flags()
    $flags(scores=$scores, blacklist=$blacklist, constants=$constants)
    $genome_flag(required=True)
    --output '$output'
#end def
    ]]></command>
    <inputs>
        <param argument="--scores" type="data" format="@TABLE@" label="Scored windows" help="From GEP: call enhancers."/>
        <expand macro="sample_peaks"/>
        <expand macro="sample_name"/>
        <expand macro="genome"/>
        <expand macro="blacklist"/>
        <expand macro="constants">
            <expand macro="gep.GepCalling"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bed" label="@NAMED@GEP enhancers of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="scores" value="gep_scores.tabular" ftype="tabular" dbkey="sim1"/>
            <expand macro="test_peaks"/>
            <output name="output" file="heart.gep.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <expand macro="is_bed6"/>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Cuts each positive window to its DNase, H3K4me1 or H3K27ac peaks, and merges what overlaps. Use it to try another cutoff without scoring again.

**What to give it**

The scores from *GEP: call enhancers*, and the same peaks.

**What comes back**

BED6 of enhancers, with scores from 0 to 1000.
    ]]></help>
    <expand macro="citations"/>
</tool>
