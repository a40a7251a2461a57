<tool id="enhound_link_genes" name="Link enhancers to genes" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>with a probability for each pair</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound link-genes
    $sample_flags()
    #for $entry in $evidence
        --evidence-file '' $entry.category $data($entry.file)
    #end for
    $flags(regions=$regions, annotation=$annotation, blacklist=$blacklist, links=$links)
    $genome_flag(required=True)
    --output '$output'
    --site-links '$site_links'
    --bedpe '$bedpe'
    --genes '$genes'
    --table '$table'
#end def
    ]]></command>
    <inputs>
        <param argument="--regions" type="data" format="@REGIONS@" label="Enhancers" help="An enhancer table of enhound, or any BED file."/>
        <expand macro="link_marks" min="0"/>
        <expand macro="sample_name"/>
        <expand macro="annotation" optional="false"/>
        <expand macro="genome"/>
        <expand macro="evidence"/>
        <expand macro="blacklist"/>
        <section name="links" title="Optional: expression, cutoff and model" expanded="false">
            <expand macro="link_extras"/>
            <expand macro="link_scoring"/>
        </section>
    </inputs>
    <outputs>
        <data name="site_links" format="tabular" label="@NAMED@Links of all sites of ${on_string}"/>
        <data name="bedpe" format="tabular" label="@NAMED@Links as BEDPE of ${on_string}"/>
        <data name="genes" format="tabular" label="@NAMED@Genes with their enhancers of ${on_string}"/>
        <data name="table" format="tabular" label="@NAMED@Best genes of ${on_string}"/>
        <data name="output" format="tabular" label="@NAMED@Links of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="5">
            <param name="regions" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
            <expand macro="test_peaks"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <section name="links">
                <param name="link_min_score" value="0"/>
            </section>
            <output name="output" file="links.tabular" ftype="tabular"/>
            <output name="table" ftype="tabular">
                <assert_contents>
                    <has_text text="best_gene"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Scores each enhancer against each gene within 2 Mb. The score is the chance that silencing the enhancer lowers the gene, as learnt from CRISPR screens in the human cell line K562.

**What to give it**

Enhancers, the genes, and the sample's peaks of open chromatin and H3K27ac. H3K4me3, P300, CTCF, expression, and evidence of loops or TF binding make it more accurate. Other kinds of evidence are not used.

**What comes back**

- **Links**: a row for each enhancer and gene, with the distance, the ABC score and the score.
- **Best genes**: your enhancers, each with its likeliest gene.
- **Genes with their enhancers**, and the same **Links as BEDPE** for a genome browser.
- **Links of all sites**: also those of open or acetylated sites that are not among your enhancers.
    ]]></help>
    <expand macro="citations"/>
</tool>
