<tool id="enhound_evaluate" name="Evaluate calls or scores" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of any tool</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    $require_any($calls, $scores, $tested.labels)
    $require_for($scores, $tested.labels)
    enhound evaluate
    #for number, (dataset, name) in enumerate($named($calls, $scores))
        ${'--calls' if number < len(self.datasets_in($calls)) else '--scores'} $data(dataset) --name $quote(name)
    #end for
    #for $entry in $evidence
        --evidence-file '' $entry.category $data($entry.file)
    #end for
    #for $entry in $marks
        --file $quote($tested.sample.value or 'sample') $quote($mark_of($entry)) $data($entry.file)
    #end for
    $flags(tested=$tested, genome_wide=$genome_wide, constants=$constants)
    $genome_flag()
    --output '$output'
#end def
    ]]></command>
    <inputs>
        <param argument="--calls" type="data" format="@REGIONS@" multiple="true" optional="true" label="Calls to compare" help="BED files from any tool. Each goes by its dataset's name."/>
        <param argument="--scores" type="data" format="@TABLE@" multiple="true" optional="true" label="Scores to compare" help="Tables of id and score, for the tested elements."/>
        <section name="tested" title="Judge against tested elements" expanded="true">
            <param argument="--labels" type="data" format="@TABLE@" optional="true" label="Tested elements" help="A table of elements labelled 1 or 0."/>
            <expand macro="text_option" argument="--label-column" label="Column of the labels" help="By default label, class, active, regulated or the sample's name."/>
            <expand macro="text_option" argument="--sample" label="Sample" help="Needed if the tables hold several."/>
            <repeat name="filters" title="Filter">
                <expand macro="text_option" argument="--where" label="Use only rows with COLUMN=VALUE"/>
            </repeat>
            <repeat name="columns" title="Column of scores">
                <expand macro="text_option" argument="--score-column" label="A column of the tested elements to judge"/>
            </repeat>
            <param argument="--regions" type="data" format="@TABLE@" optional="true" label="Signal in the elements" help="From REPTILE: tabulate signal. It gives their places, and each mark as a baseline."/>
        </section>
        <section name="genome_wide" title="Judge across the genome" expanded="false">
            <expand macro="annotation"/>
            <param argument="--dhs" type="data" format="@REGIONS@" multiple="true" optional="true" label="Open-chromatin peaks" help="Replicates form a master list."/>
            <param argument="--tfbs" type="data" format="@REGIONS@" multiple="true" optional="true" label="Peaks of transcription factors"/>
        </section>
        <expand macro="evidence"/>
        <expand macro="one_sample" min="0" format="bigwig" label="Track to use as a baseline"/>
        <expand macro="genome"/>
        <expand macro="constants" title="Advanced">
            <repeat name="states" title="Enhancer state" help="For segmentations, such as those of ChromHMM.">
                <expand macro="text_option" argument="--state" label="Its name"/>
            </repeat>
            <repeat name="tops" title="Number of best calls to judge" help="By default, as many as the smallest set has.">
                <param argument="--top" type="integer" min="1" optional="true" label="Calls"/>
            </repeat>
            <param argument="--width" type="integer" min="1" max="1000000000" optional="true" label="Resize every call to this width"/>
            <param argument="--near" type="integer" value="1000" min="0" label="How far a site may be from a call's centre, in bp"/>
            <expand macro="evaluate.Judge"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="Evaluation of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="calls" value="heart.gep.bed,heart.reptile.bed" ftype="bed" dbkey="sim1"/>
            <section name="genome_wide">
                <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
                <param name="dhs" value="heart_DNase.narrowPeak" ftype="bed" dbkey="sim1"/>
            </section>
            <output name="output" file="evaluation.tabular" ftype="tabular">
                <assert_contents>
                    <has_text text="heart.gep.bed"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="scores" value="reptile_scores.tabular" ftype="tabular" dbkey="sim1"/>
            <section name="tested">
                <param name="labels" value="labels.tabular" ftype="tabular" dbkey="sim1"/>
            </section>
            <output name="output" ftype="tabular">
                <assert_contents>
                    <has_text_matching expression="reptile_scores.tabular.*auroc\t0\.[5-9]"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Judges calls or scores by every measure that your files allow, side by side.

- Against tested elements: AUROC, average precision, weighted F1 and more, with bootstrap intervals.
- Across the genome: validation rate, misclassification rate and resolution.
- Against evidence: precision and recall, by bases and by count.

**What to give it**

Calls or scores from enhound or any other tool, and something to judge them against.

**What comes back**

A table with a row for each method and measure.
    ]]></help>
    <expand macro="citations"/>
</tool>
