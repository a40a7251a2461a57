<tool id="enhound_compare" name="Compare two groups" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of libraries by their counts in regions</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound compare
    $flags(counts=$counts, design=$design, contrast=$contrast, regions=$regions, constants=$constants)
    #for $entry in $methylation
        --file $quote($entry.condition.value) Meth $data($entry.file)
    #end for
    --output '$output'
    --gained '$gained'
    --lost '$lost'
    #if $regions
        --genes '$genes'
    #end if
#end def
    ]]></command>
    <inputs>
        <param argument="--counts" type="data" format="tabular,tsv,csv" label="Counts" help="The columns chrom, start and end, then one of raw counts for each library."/>
        <param argument="--design" type="data" format="tabular,tsv,csv" label="Design" help="A row for each library: sample (its column in the counts), condition and, if you have them, batch and size_factor."/>
        <param argument="--contrast" type="text" optional="false" label="Conditions to compare" help="Such as treated:control. A positive fold change means more in the first.">
            <expand macro="as_typed"/>
        </param>
        <param argument="--regions" type="data" format="tabular,tsv" optional="true" label="The consensus table that was counted" help="It names each region's gene."/>
        <repeat name="methylation" title="Methylation" help="Adds each group's level at each region.">
            <expand macro="name_field" name="condition" label="Its condition"/>
            <param name="file" type="data" format="bigwig" label="bigWig of levels"/>
        </repeat>
        <expand macro="constants" title="Advanced">
            <expand macro="compare.CompareSettings"/>
        </expand>
    </inputs>
    <outputs>
        <data name="genes" format="tabular" label="Changes by gene in ${on_string}">
            <filter>regions</filter>
        </data>
        <data name="lost" format="bed" label="Lost regions in ${on_string}"/>
        <data name="gained" format="bed" label="Gained regions in ${on_string}"/>
        <data name="output" format="tabular" label="Changes in ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <param name="counts" value="region_counts.tabular" ftype="tabular"/>
            <param name="design" value="design.tabular" ftype="tabular"/>
            <param name="contrast" value="heart:control"/>
            <param name="regions" value="replicated_consensus.tsv" ftype="tabular"/>
            <output name="output" file="run.changes.tabular" ftype="tabular">
                <assert_contents>
                    <has_text text="log2_fold_change"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Tests which regions gain or lose signal between two conditions, with a negative binomial model that allows for batches.

**What to give it**

Raw counts of fragments, not normalised ones, and two or more replicates of each condition. Without replicates you get fold changes but no p-values.

**What comes back**

Each region's mean count, log2 fold change, p-value and false discovery rate, and the mean of each group; the gained and lost regions as BED; and, with the consensus, a summary for each gene.
    ]]></help>
    <expand macro="citations"/>
</tool>
