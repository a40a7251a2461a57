<tool id="enhound_link_train" name="Train a model of links" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>on your own CRISPR screen</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound link-train
    $sample_flags()
    #for $entry in $evidence
        --evidence-file '' $entry.category $data($entry.file)
    #end for
    $flags(screen=$screen, annotation=$annotation, name=$name, links=$links)
    $genome_flag(required=True)
    --output '$output'
#end def
    ]]></command>
    <inputs>
        <param argument="--screen" type="data" format="@TABLE@" label="Tested pairs" help="A table with the columns chrom, start, end, gene and regulated (1 or 0)."/>
        <expand macro="link_marks"/>
        <expand macro="sample_name"/>
        <expand macro="annotation" optional="false"/>
        <expand macro="genome"/>
        <expand macro="evidence"/>
        <param argument="--name" type="text" value="links-custom" optional="false" label="Name of the model">
            <expand macro="as_typed"/>
        </param>
        <section name="links" title="Optional: expression" expanded="false">
            <expand macro="link_extras"/>
        </section>
    </inputs>
    <outputs>
        <data name="output" format="npz" label="Link model ${name}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="screen" value="screen.tabular" ftype="tabular" dbkey="sim1"/>
            <expand macro="test_peaks"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="output" file="links.model" ftype="npz"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Fits the model that links enhancers to genes to a screen of your own.

**What to give it**

The pairs of a region and a gene that you tested, at least 10 of each outcome and best hundreds, with the screened cells' peaks and the genes.

**What comes back**

A model file to choose as *Link model that I trained*.
    ]]></help>
    <expand macro="citations"/>
</tool>
