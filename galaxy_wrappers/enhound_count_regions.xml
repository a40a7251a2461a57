<tool id="enhound_count_regions" name="Count reads in regions" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>for each library, to compare groups</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    #set marks = {row.mark for row in $cohort_rows()}
    #if len(marks) > 1
        $refuse($cohort.layout, 'One mark is counted at a time, but these were chosen: %s.' % $listed(marks))
    #end if
    enhound count-regions
    --mark $quote(marks.pop())
    @SHEET_FLAGS@
    $flags(regions=$regions, constants=$constants)
    $genome_flag(required=$lacks_lengths(), sequence=True)
    --output '$output'
    --design '$design'
    @THREADS@
#end def
    ]]></command>
    <expand macro="samplesheet"/>
    <inputs>
        <param argument="--regions" type="data" format="@REGIONS@" label="Regions" help="The consensus of a run, or any BED file."/>
        <expand macro="cohort" format="@READS@" help="Aligned reads or fragments, all of one mark.">
            <token name="control">
                <param name="control" type="data" format="@READS@" optional="true" label="Control (input) reads" help="They show gains and losses of copy number."/>
                <expand macro="library"/>
            </token>
        </expand>
        <expand macro="comparison"/>
        <expand macro="genome" help="With BAM files you can leave this as it is."/>
        <expand macro="constants" title="Advanced: which reads count">
            <expand macro="fragment_rules"/>
        </expand>
    </inputs>
    <outputs>
        <data name="design" format="tabular" label="Design of @SAMPLES@"/>
        <data name="output" format="tabular" label="Counts of @SAMPLES@"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="regions" value="replicated_consensus.tsv" ftype="tabular"/>
            <expand macro="test_replicates"/>
            <output name="output" file="region_counts.tabular" ftype="tabular"/>
            <output name="design" ftype="tabular">
                <assert_contents>
                    <has_text text="brain.2"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Counts each library's fragments in each region.

**What to give it**

Regions, and the reads of one mark. A sample's files are added up unless you name them as different biological replicates.

**What comes back**

The counts, with a column for each library, and the design. *Compare groups* takes both.
    ]]></help>
    <expand macro="citations"/>
</tool>
