<tool id="enhound_master_list" name="Join replicate peaks" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of open chromatin into a master list</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound master-list
    #for $dataset in $peaks
        $data($dataset)
    #end for
    $genome_flag()
    --output '$output'
#end def
    ]]></command>
    <inputs>
        <param argument="peaks" type="data" format="@REGIONS@" multiple="true" label="Peaks of each replicate" help="narrowPeak, broadPeak or BED."/>
        <expand macro="output_name"/>
        <expand macro="genome"/>
    </inputs>
    <outputs>
        <data name="output" format="bed" label="@NAMED@Master list of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="peaks" value="heart_DNase.narrowPeak,brain_DNase.narrowPeak" ftype="bed" dbkey="sim1"/>
            <output name="output" file="master_list.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <assert_contents>
                    <has_n_lines min="40"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Joins replicates' peaks into one list that does not overlap itself. Of peaks that overlap, the strongest is kept as it is.

**What to give it**

DNase-seq or ATAC-seq peaks of each replicate.

**What comes back**

BED6 of the kept peaks, scored by their signal.
    ]]></help>
    <expand macro="citations"/>
</tool>
