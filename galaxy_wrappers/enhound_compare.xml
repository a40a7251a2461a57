<tool id="enhound_compare" name="Compare groups" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of libraries by their counts in regions</description>
    <macros>
        <import>macros.xml</import>
        <token name="@B@">${str($contrast).partition(':')[0].strip()}</token>
        <token name="@A@">${str($contrast).partition(':')[2].strip()}</token>
        <token name="@TESTED@">#if $contrast#in @B@ against @A@ (positive = higher in @B@)#else#by ${test}#end if#</token>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    #if bool($contrast) == bool($test)
        $refuse($contrast, 'Give either the groups to compare or a term to test.')
    #end if
    enhound compare
    $flags(counts=$counts, design=$design, contrast=$contrast, test=$test, formula=$formula, regions=$regions, constants=$constants)
    #for $entry in $methylation
        --file $quote($entry.condition.value) Meth $data($entry.file)
    #end for
    #for $entry in $linked
        --enhancers $data($entry.file) --enhancers-of $quote($entry.sample.value)
    #end for
    #if $super_enhancers
        $flags(super_enhancers=$super_enhancers) --super-changes '$super_changes'
    #end if
    --output '$output'
    #if $contrast
        --gained '$gained'
        --lost '$lost'
    #else
        --patterns '$patterns'
    #end if
    #if $levels
        --methylation
    #else
        --libraries '$libraries'
    #end if
    #if $regions or len($linked)
        --genes '$genes'
    #end if
#end def
#def afterwards()
    rank '$output'
#end def
    ]]></command>
    <inputs>
        <param argument="--counts" type="data" format="tabular,tsv,csv" label="Counts" help="The columns chrom, start and end, then one of raw counts for each library. Tables of featureCounts, multiBamSummary and DiffBind work too."/>
        <param argument="--design" type="data" format="tabular,tsv,csv" label="Design" help="A row for each library: sample (its column in the counts), condition and, if you have them, batch, size_factor and the columns of the model."/>
        <expand macro="text_option" argument="--contrast" label="Groups to compare" help="Such as treated:control, or neuron:rest. A positive fold change means more in the first."/>
        <expand macro="text_option" argument="--test" label="Or a term to test" help="Such as condition, for any difference between the groups; hours, for a trend; or genotype:drug."/>
        <expand macro="formula"/>
        <param name="levels" argument="--methylation" type="boolean" truevalue="--methylation" falsevalue="" checked="false" label="The table holds methylation levels, not counts"/>
        <param argument="--regions" type="data" format="tabular,tsv" optional="true" label="The consensus table that was counted" help="It names each region's gene."/>
        <repeat name="linked" title="Sample's enhancers" help="With these, a region takes its gene from the group in which it is higher.">
            <expand macro="name_field" name="sample" label="Sample name"/>
            <param name="file" type="data" format="tabular,tsv" label="Its table of enhancers, with their genes"/>
        </repeat>
        <param argument="--super-enhancers" type="data" format="bed" multiple="true" optional="true" label="The samples' super-enhancers" help="They are merged into one list, which is tested too."/>
        <repeat name="methylation" title="Methylation" help="Adds each group's level at each region.">
            <expand macro="name_field" name="condition" label="Its condition"/>
            <param name="file" type="data" format="bigwig" label="bigWig of levels"/>
        </repeat>
        <expand macro="constants" title="Advanced">
            <expand macro="compare.CompareSettings"/>
        </expand>
    </inputs>
    <outputs>
        <data name="genes" format="tabular" label="Changes of genes @TESTED@">
            <filter>regions or linked</filter>
        </data>
        <data name="super_changes" format="tabular" label="Changes of super-enhancers @TESTED@">
            <filter>super_enhancers</filter>
        </data>
        <data name="libraries" format="tabular" label="Verdicts on the libraries of ${on_string}">
            <filter>not levels</filter>
        </data>
        <data name="patterns" format="tabular" label="Patterns of change by ${test}">
            <filter>not contrast</filter>
        </data>
        <data name="lost" format="bed" label="Regions higher in @A@ than in @B@">
            <filter>contrast</filter>
        </data>
        <data name="gained" format="bed" label="Regions higher in @B@ than in @A@">
            <filter>contrast</filter>
        </data>
        <data name="output" format="tabular" label="Changes @TESTED@"/>
    </outputs>
    <tests>
        <test expect_num_outputs="5">
            <param name="counts" value="region_counts.tabular" ftype="tabular"/>
            <param name="design" value="design.tabular" ftype="tabular"/>
            <param name="contrast" value="heart:control"/>
            <param name="regions" value="replicated_consensus.tsv" ftype="tabular"/>
            <output name="output" file="changes.tabular" ftype="tabular" sort="true">
                <assert_contents>
                    <has_text text="log2_fold_change"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="3">
            <param name="counts" value="region_counts.tabular" ftype="tabular"/>
            <param name="design" value="design.tabular" ftype="tabular"/>
            <param name="test" value="condition"/>
            <param name="formula" value="~ condition"/>
            <output name="output" ftype="tabular">
                <assert_contents>
                    <has_text text="higher_in"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Tests which regions gain or lose signal between groups or over time, with a negative binomial model that can allow for donors, batches and other columns.

**What to give it**

Raw counts of fragments, not normalised ones, and two or more replicates of each condition. Without replicates you get fold changes but no p-values.

**What comes back**

Each region's mean count, log2 fold change, p-value and false discovery rate, and the mean of each group, clearest first; the gained and lost regions as BED, or the patterns over several groups; a verdict on each library; and, with the consensus, a summary for each gene.
    ]]></help>
    <expand macro="citations"/>
</tool>
