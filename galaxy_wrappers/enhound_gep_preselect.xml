<tool id="enhound_gep_preselect" name="GEP: preselect windows" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>that are acetylated and outside promoters</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound gep-preselect
    $sample_flags()
    $flags(annotation=$annotation, constants=$constants)
    $genome_flag(required=True)
    --output '$output'
#end def
    ]]></command>
    <inputs>
        <expand macro="sample_peaks"/>
        <expand macro="sample_name"/>
        <expand macro="annotation" optional="false"/>
        <expand macro="genome"/>
        <expand macro="constants">
            <expand macro="gep.GepWindows"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bed" label="@NAMED@GEP windows of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <expand macro="test_peaks"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="output" file="gep_windows.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <assert_contents>
                    <has_n_lines min="100"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Lists the windows that overlap an H3K27ac or H3K9ac peak and no promoter. *GEP: call enhancers* does this by itself; use this tool to see or filter the windows.

**What to give it**

One sample's H3K27ac or H3K9ac peaks, and the genes.

**What comes back**

A BED file of windows.
    ]]></help>
    <expand macro="citations"/>
</tool>
