<tool id="enhound_wgbs_count" name="Count methylation" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>once, for several tools</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound wgbs-count
    #for $replicate in $replicates
        $data($replicate.calls)
    #end for
    $genome_flag(required=True, sequence=True)
    $flags(format=$format)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <expand macro="calls_replicates"/>
        <expand macro="output_name"/>
        <expand macro="genome"/>
        <expand macro="calls_format"/>
    </inputs>
    <outputs>
        <data name="output" format="npz" label="@NAMED@Methylation counts of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <repeat name="replicates">
                <param name="calls" value="heart_Meth.calls.gz" ftype="tabular" dbkey="sim1"/>
            </repeat>
            <output name="output" file="heart_Meth.counts" ftype="npz"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Reads one sample's methylation calls into compact counts. This is optional: it saves time when several tools would read the same large file.

**What to give it**

Per-cytosine calls: Bismark, MethylDackel, allc, bedMethyl or CGmap.

**What comes back**

Counts, which *Methylation track* and *Call DMRs* take in place of the calls.
    ]]></help>
    <expand macro="citations"/>
</tool>
