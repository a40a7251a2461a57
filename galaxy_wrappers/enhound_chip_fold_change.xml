<tool id="enhound_chip_fold_change" name="ChIP fold change" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>track from aligned reads</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound chip-fold-change
    $flags(replicates=$replicates, controls=$controls, open_chromatin=$open_chromatin, constants=$constants)
    $genome_flag(required=$lacks_lengths(), sequence=True)
    --output '$output'
    --model-track '$model_track'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <repeat name="replicates" title="ChIP replicate" min="1" help="Replicates are pooled. A collection is run sample by sample.">
            <param argument="--chip" type="data" format="@READS@" label="ChIP reads" help="BAM, CRAM, tagAlign, BED, BEDPE or fragments."/>
        </repeat>
        <repeat name="controls" title="Control" default="1" help="Controls are pooled. With none, the ChIP is compared with its own background.">
            <param argument="--control" type="data" format="@READS@" optional="true" label="Control (input) reads"/>
        </repeat>
        <expand macro="open_chromatin"/>
        <expand macro="output_name"/>
        <expand macro="genome" help="With BAM files you can leave this as it is. CRAM needs the FASTA."/>
        <expand macro="constants">
            <expand macro="tracks.CountSettings"/>
            <expand macro="tracks.FoldChangeSettings"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bigwig" default_identifier_source="replicates_0|chip" label="@NAMED@Log2 fold change of ${on_string}"/>
        <data name="model_track" format="bigwig" default_identifier_source="replicates_0|chip" label="@NAMED@Track for REPTILE of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <repeat name="replicates">
                <param name="chip" value="heart_H3K27ac.bam" ftype="bam" dbkey="sim1"/>
            </repeat>
            <repeat name="controls">
                <param name="control" value="heart_control.bam" ftype="bam" dbkey="sim1"/>
            </repeat>
            <output name="output" file="heart_H3K27ac.log2fc.bigwig" ftype="bigwig">
                <metadata name="dbkey" value="sim1"/>
            </output>
            <output name="model_track" file="heart_H3K27ac.bigwig" ftype="bigwig">
                <metadata name="dbkey" value="sim1"/>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Counts ChIP and control reads in bins and writes their log2 ratio. Duplicates and poorly mapped reads are dropped, and a proper pair counts once.

**What to give it**

Aligned reads of one mark in one sample, single or paired, and its control if you have one.

**What comes back**

- **Log2 fold change**: the REPTILE paper's track, for a genome browser.
- **Track for REPTILE**: enrichment that does not move with sequencing depth. Give this one to the REPTILE tools.
    ]]></help>
    <expand macro="citations"/>
</tool>
