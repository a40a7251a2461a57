<tool id="enhound_enrich" name="Test enhancers for enrichment" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>in pathways, motifs, variants, other regions and RNA</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    $require_any($overlap, $traits.gwas, $known_motifs.motifs, $genes.eqtls, $gene_sets, $genes.rna_changes)
    $require_for($genes.eqtls, $genes.expression)
    #if not $known_motifs.motifs
        $require_for($genes.expression, $genes.eqtls)
    #end if
    #for field in ($gene_sets, $genes.rna_changes, $known_motifs.super_enhancers)
        $require_for(field, $genes.annotation)
    #end for
    enhound enrich
    $flags(regions=$regions, background=$background, traits=$traits, known_motifs=$known_motifs, genes=$genes, blacklist=$blacklist, constants=$constants)
    #for dataset, name in $named($overlap)
        --overlap $data(dataset) --overlap-name $quote(name)
    #end for
    #for dataset in $datasets_in($gene_sets)
        --gene-sets $data(dataset)
    #end for
    #if $known_motifs.motifs
        --factors '$factors' --logos '$logos'
    #end if
    #if $genes.rna_changes
        --rna-genes '$rna_genes'
    #end if
    $genome_flag(required=True, sequence=bool($known_motifs.motifs or $background))
    #if $traits.gwas
        --hits '$hits'
    #end if
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <param argument="--regions" type="data" format="@REGIONS@" label="Enhancers" help="Any BED file, or a table of enhancers or the consensus."/>
        <param argument="--background" type="data" format="@REGIONS@" optional="true" label="Regions to compare with" help="When you test some enhancers, such as those of one sample, give all of them here. It may hold the tested ones."/>
        <expand macro="output_name"/>
        <expand macro="genome" help="Motifs need the FASTA."/>
        <expand macro="gene_sets"/>
        <param argument="--overlap" type="data" format="@REGIONS@" multiple="true" optional="true" label="Regions to test for overlap" help="Each BED file is tested against the regions to compare with, or else shuffled enhancers."/>
        <section name="traits" title="Trait-associated variants" expanded="false">
            <!-- Galaxy gives no datatype to a GWAS Catalog whose accents are not UTF-8. -->
            <param argument="--gwas" type="data" format="data" optional="true" label="Variants" help="Summary statistics, credible sets, a VCF, a BED file with any trait in its fourth column, or the GWAS Catalog's associations."/>
            <expand macro="steps.Traits"/>
        </section>
        <section name="known_motifs" title="Known motifs" expanded="false">
            <param argument="--motifs" type="data" format="txt" optional="true" label="Motifs" help="Matrices in JASPAR, MEME or HOMER format."/>
            <param argument="--motif-pvalue" type="float" value="0.0001" min="0" max="0.01" label="P-value at which a stretch of sequence is a motif's site"/>
            <param argument="--super-enhancers" type="data" format="@REGIONS@" optional="true" label="Super-enhancers" help="To flag the factors whose own gene has one."/>
        </section>
        <section name="genes" title="Genes and their expression" expanded="false">
            <param argument="--eqtls" type="data" format="@TABLE@" optional="true" label="eQTLs" help="GTEx's significant pairs, or a BED file with the gene in its fourth column."/>
            <param argument="--expression" type="data" format="@TABLE@" optional="true" label="Expression" help="A table of genes and their levels. With motifs, it names each family's expressed factor."/>
            <param argument="--rna-changes" type="data" format="@TABLE@" optional="true" label="Results of DESeq2, edgeR or limma" help="To test whether the genes near these enhancers go up."/>
            <expand macro="annotation" help="Gene sets and RNA need it. It is also used to leave out eQTLs at promoters, and to keep a list of variants as near to genes when it is moved."/>
            <expand macro="steps.Genes"/>
        </section>
        <expand macro="blacklist"/>
        <expand macro="constants" title="Advanced">
            <expand macro="seed"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="@NAMED@Enrichment of ${on_string}"/>
        <data name="hits" format="tabular" label="@NAMED@Variants in enhancers of ${on_string}">
            <filter>traits['gwas']</filter>
        </data>
        <data name="factors" format="tabular" label="@NAMED@Driving factors of ${on_string}">
            <filter>known_motifs['motifs']</filter>
        </data>
        <data name="logos" format="svg" label="@NAMED@Logos of ${on_string}">
            <filter>known_motifs['motifs']</filter>
        </data>
        <data name="rna_genes" format="tabular" label="@NAMED@Genes that follow ${on_string}">
            <filter>genes['rna_changes']</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <param name="regions" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
            <expand macro="test_genome" file="genome.fa.gz" ftype="fasta.gz"/>
            <param name="overlap" value="heart_P300.narrowPeak" ftype="bed" dbkey="sim1"/>
            <section name="traits">
                <param name="gwas" value="gwas.tsv" ftype="tabular" dbkey="sim1"/>
            </section>
            <section name="known_motifs">
                <param name="motifs" value="motifs.jaspar" ftype="txt" dbkey="sim1"/>
            </section>
            <output name="output" file="enrichment.tabular" ftype="tabular">
                <assert_contents>
                    <has_text text="heart trait"/>
                    <has_text text="HEART1"/>
                    <has_text text="heart_P300.narrowPeak"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="2">
            <param name="regions" value="heart_enhancers.tsv" ftype="tabular" dbkey="sim1"/>
            <expand macro="test_genome" file="genome.fa.gz" ftype="fasta.gz"/>
            <section name="traits">
                <param name="gwas" value="heart_trait.vcf" ftype="vcf" dbkey="sim1"/>
            </section>
            <output name="output" file="enrichment.list.tabular" ftype="tabular"/>
            <output name="hits" file="hits.tabular" ftype="tabular">
                <assert_contents>
                    <has_text text="nearest_gene"/>
                    <has_text_matching expression="\trs\d+\t"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="regions" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
            <param name="background" value="master_list.bed" ftype="bed" dbkey="sim1"/>
            <expand macro="test_genome" file="genome.sizes" ftype="tabular"/>
            <param name="overlap" value="heart_P300.narrowPeak" ftype="bed" dbkey="sim1"/>
            <output name="output" file="enrichment.background.tabular" ftype="tabular"/>
        </test>
        <test expect_num_outputs="2">
            <param name="regions" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
            <expand macro="test_genome" file="genome.sizes" ftype="tabular"/>
            <param name="gene_sets" value="gene_sets.gmt" ftype="txt"/>
            <section name="genes">
                <param name="rna_changes" value="rna.heart_vs_brain.tsv" ftype="tabular"/>
                <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            </section>
            <output name="output" file="enrichment.genes.tabular" ftype="tabular"/>
            <output name="rna_genes" file="rna_genes.tabular" ftype="tabular"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Runs each test that you give a file for:

- gene sets, for the pathways whose genes have more of the enhancers than other genes;
- changes in RNA, for whether those genes go up;
- each trait's variants against those of all traits, or your own list against the places nearby;
- known motifs against sequence of the same GC content;
- overlap with other regions against shuffled enhancers;
- the expression of genes with an eQTL in an enhancer against the other eQTL genes.

With regions to compare with, variants, motifs and overlaps are tested against those of like width and
GC content instead. Use this for a subset of enhancers.

**What to give it**

Enhancers from any tool, and the files for at least one test.

**What comes back**

A table with a row for each trait, motif or set of regions: observed, expected, fold, p-value and q-value.
With motifs, another table gives one row to each family of factors.
With variants, a second table lists each one that lies in an enhancer, with the enhancer's samples and genes.
    ]]></help>
    <expand macro="citations"/>
</tool>
