<tool id="enhound_call_peaks" name="Call peaks" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>from ChIP, CUT&amp;Tag, CUT&amp;RUN, ATAC or DNase reads</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound call-peaks
    --mark $quote($mark_of({'mark': $mark}))
    $flags(replicates=$replicates, controls=$controls, constants=$constants)
    $genome_flag(required=$lacks_lengths(), sequence=True)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <repeat name="replicates" title="Replicate" min="1" help="Replicates are pooled. A collection is run sample by sample.">
            <param argument="--reads" type="data" format="@READS@" label="Reads" help="BAM, CRAM, tagAlign, BED, BEDPE or fragments."/>
        </repeat>
        <repeat name="controls" title="Control" default="1" help="Controls are pooled. ATAC and DNase need none.">
            <param argument="--control" type="data" format="@READS@" optional="true" label="Control (input or IgG) reads"/>
        </repeat>
        <expand macro="mark"/>
        <expand macro="output_name"/>
        <expand macro="genome" help="With BAM files you can leave this as it is. CRAM needs the FASTA."/>
        <expand macro="constants">
            <expand macro="peaks.PeakSettings"/>
            <expand macro="read_filter"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bed" default_identifier_source="replicates_0|reads" label="@NAMED@Peaks of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <repeat name="replicates">
                <param name="reads" value="heart_H3K27ac.bam" ftype="bam" dbkey="sim1"/>
            </repeat>
            <repeat name="controls">
                <param name="control" value="heart_control.bam" ftype="bam" dbkey="sim1"/>
            </repeat>
            <conditional name="mark">
                <param name="chosen" value="H3K27ac"/>
            </conditional>
            <output name="output" file="heart_H3K27ac.narrowPeak" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Finds where a library has more reads than its background and its control explain. The mark decides whether peaks are narrow or broad, and whether cut sites are counted.

**What to give it**

Aligned reads or fragments of one mark in one sample, single or paired, and its control if you have one.

**What comes back**

Peaks in narrowPeak's ten columns, with their fold over background, q-values and summits. The GEP tools take them as they are.
    ]]></help>
    <expand macro="citations"/>
</tool>
