<tool id="enhound_convert_track" name="Convert a track" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of coverage or linear fold change, for REPTILE</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound convert-track
    $data($track)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <param argument="track" type="data" format="bigwig" label="Track" help="Coverage, linear fold change or -log10 p."/>
        <expand macro="output_name"/>
    </inputs>
    <outputs>
        <data name="output" format="bigwig" label="@NAMED@Track for REPTILE of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="track" value="heart_Meth.bigwig" ftype="bigwig" dbkey="sim1"/>
            <output name="output" file="converted.bigwig" ftype="bigwig"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Measures a track against its own background, on the scale that the models read. This is optional: the REPTILE tools do it by themselves.

**What to give it**

A bigWig of one ChIP's coverage, linear fold change or -log10 p, in any units.

**What comes back**

A bigWig of log2 enrichment, which shows what REPTILE sees.
    ]]></help>
    <expand macro="citations"/>
</tool>
