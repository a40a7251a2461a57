<tool id="enhound_collect_fragments" name="Collect fragments" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>once, for both peaks and tracks</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound collect-fragments
    #for $replicate in $replicates
        $data($replicate.reads)
    #end for
    $genome_flag(required=$lacks_lengths(), sequence=True)
    $flags(constants=$constants)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <repeat name="replicates" title="File" min="1" help="The files are pooled as one library. A collection is run sample by sample.">
            <param argument="reads" type="data" format="@READS@" label="Reads" help="BAM, CRAM, tagAlign, BED, BEDPE or fragments."/>
        </repeat>
        <expand macro="output_name"/>
        <expand macro="genome" help="With BAM files you can leave this as it is. CRAM needs the FASTA."/>
        <expand macro="constants">
            <expand macro="read_filter"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="npz" label="@NAMED@Fragments of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <repeat name="replicates">
                <param name="reads" value="heart_control.bam" ftype="bam" dbkey="sim1"/>
            </repeat>
            <output name="output" file="heart_control.fragments" ftype="npz"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Turns a library's reads into a compact file of fragments. This is optional: it saves time when several tools read one library.

**What to give it**

Aligned reads, single or paired.

**What comes back**

Fragments, which *Call peaks* and *ChIP fold change* take in place of the reads.
    ]]></help>
    <expand macro="citations"/>
</tool>
