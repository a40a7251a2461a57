<tool id="enhound_chip_count" name="Count reads" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>once, for a control that several marks share</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound chip-count
    #for $replicate in $replicates
        $data($replicate.reads)
    #end for
    $genome_flag(required=$lacks_lengths(), sequence=True)
    $flags(open_chromatin=$open_chromatin, constants=$constants)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <repeat name="replicates" title="Replicate" min="1" help="Replicates are pooled. A collection is run sample by sample.">
            <param argument="reads" type="data" format="@READS@" label="Reads" help="BAM, CRAM, tagAlign, BED, BEDPE or fragments."/>
        </repeat>
        <expand macro="open_chromatin"/>
        <expand macro="output_name"/>
        <expand macro="genome" help="With BAM files you can leave this as it is. CRAM needs the FASTA."/>
        <expand macro="constants">
            <expand macro="tracks.CountSettings"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="npz" label="@NAMED@Read counts of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <repeat name="replicates">
                <param name="reads" value="heart_control.bam" ftype="bam" dbkey="sim1"/>
            </repeat>
            <output name="output" file="heart_control.counts" ftype="npz"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Counts reads in bins. This is optional: it saves time when several marks share one control.

**What to give it**

Aligned reads, single or paired.

**What comes back**

Counts, which *ChIP fold change* takes in place of the reads if its constants are the same.
    ]]></help>
    <expand macro="citations"/>
</tool>
