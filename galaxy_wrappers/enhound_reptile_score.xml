<tool id="enhound_reptile_score" name="REPTILE: score regions" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>that you already have</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound reptile-score
    $flags(regions=$regions, dmrs=$dmrs, background=$background, sample=$sample, model=$model_choice, constants=$constants)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <expand macro="feature_tables"/>
        <expand macro="text_option" argument="--sample" label="Sample to score the regions in" help="Needed if the tables hold several."/>
        <expand macro="model" method="reptile"/>
        <expand macro="constants">
            <expand macro="references"/>
            <expand macro="keep_failed_marks"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="@NAMED@REPTILE scores of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="regions" value="features.regions.tsv" ftype="tabular" dbkey="sim1"/>
            <param name="dmrs" value="features.dmrs.tsv" ftype="tabular" dbkey="sim1"/>
            <param name="background" value="features.background" ftype="npz" dbkey="sim1"/>
            <param name="sample" value="brain"/>
            <conditional name="model_choice">
                <param name="source" value="history"/>
                <param name="model" value="reptile.model" ftype="npz"/>
            </conditional>
            <output name="output" file="reptile_scores.tabular" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="id\tscore"/>
                    <has_n_lines min="50"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Scores given regions, such as candidates for a reporter assay. A region gets the highest of its own score and its DMRs'.

**What to give it**

The three results of *REPTILE: tabulate signal*.

**What comes back**

A table of each region's id and score, from 0 to 1.
    ]]></help>
    <expand macro="citations"/>
</tool>
