<tool id="enhound_wgbs_bin" name="Methylation track" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>from WGBS calls</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound wgbs-bin
    #for $replicate in $replicates
        $data($replicate.calls)
    #end for
    $genome_flag(required=True, sequence=True)
    $flags(constants=$constants)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <expand macro="calls_replicates"/>
        <expand macro="output_name"/>
        <expand macro="genome"/>
        <expand macro="constants">
            <param argument="--bin-size" type="integer" value="100" min="1" max="1000000" label="Width of a bin, in bp"/>
            <expand macro="calls_format"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bigwig" label="@NAMED@Methylation track of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <repeat name="replicates">
                <param name="calls" value="heart_Meth.calls.gz" ftype="tabular" dbkey="sim1"/>
            </repeat>
            <output name="output" file="heart_Meth.bigwig" ftype="bigwig">
                <metadata name="dbkey" value="sim1"/>
            </output>
        </test>
        <test expect_failure="true" expect_exit_code="1">
            <repeat name="replicates">
                <param name="calls" value="malformed.cov" ftype="tabular" dbkey="sim1"/>
            </repeat>
            <expand macro="test_genome"/>
            <assert_stderr>
                <has_text text="Error: malformed.cov line 3"/>
            </assert_stderr>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Turns one sample's methylation calls into a track of CG methylation. A bin's level is its methylated reads over all its reads.

**What to give it**

Per-cytosine calls, plain or gzipped: Bismark coverage or cytosine report, MethylDackel, allc, bedMethyl (ENCODE, modkit) or CGmap. The format is told from the content.

**What comes back**

A bigWig of levels from 0 to 1, for a genome browser and for the REPTILE tools. Bins without reads are left out.
    ]]></help>
    <expand macro="citations"/>
</tool>
