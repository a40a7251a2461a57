<macros>
    <import>cli_macros.xml</import>
    <import>command_macros.xml</import>
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">25.1</token>

    <!-- Text formats are told by content, so whatever Galaxy took them for is accepted. -->
    <token name="@CALLS@">tabular,tabular.gz,txt,npz</token>
    <token name="@READS@">bam,unsorted.bam,cram,bed,tabular,tabular.gz,npz</token>
    <token name="@REGIONS@">bed,encodepeak,bigbed,gff,interval,tabular,tabular.gz</token>
    <token name="@TABLE@">tabular,tabular.gz,tsv,csv</token>
    <token name="@GENOME@">fasta,fasta.gz,len,tabular</token>
    <token name="@GENES@">gtf,gtf.gz,gff3,gff3.gz,bed,tabular,tabular.gz,tsv,csv</token>
    <token name="@ARCHIVE@">npz,zip</token>
    <token name="@NAMED@">#if $getVar('sample', '')#${sample}: #end if#</token>

    <xml name="requirements">
        <edam_topics>
            <edam_topic>topic_3173</edam_topic>
        </edam_topics>
        <requirements>
            <requirement type="package" version="@TOOL_VERSION@">enhound</requirement>
            <container type="docker">localhost/enhound:@TOOL_VERSION@</container>
        </requirements>
        <code file="check_form.py"/>
        <yield/>
        <version_command>enhound --version</version_command>
    </xml>

    <xml name="citations">
        <citations>
            <citation type="bibtex">@article{he2017reptile,
                author = {He, Y. and others},
                title = {Improved regulatory element prediction based on tissue-specific local epigenomic signatures},
                journal = {Proceedings of the National Academy of Sciences},
                year = {2017},
                doi = {10.1073/pnas.1618353114}}</citation>
            <citation type="bibtex">@misc{jhanwar2018gep,
                author = {Jhanwar, S. and Ossowski, S. and Davila-Velderrain, J.},
                title = {The GEP method (preprint)},
                publisher = {bioRxiv},
                year = {2018},
                doi = {10.1101/421230}}</citation>
        </citations>
    </xml>

    <!-- Text keeps its accents and quotes, since @FUNCTIONS@ quotes it for the shell. -->
    <xml name="as_typed">
        <sanitizer sanitize="false"/>
        <validator type="regex" message="Use one line of at most 150 characters.">^[^\x00-\x1f]{0,150}\Z</validator>
    </xml>

    <xml name="name_field" tokens="name,label" token_help="">
        <param name="@NAME@" type="text" optional="false" label="@LABEL@" help="@HELP@">
            <expand macro="as_typed"/>
            <validator type="empty_field" message="Type a name."/>
        </param>
    </xml>

    <xml name="optional_name" tokens="name,label" token_help="">
        <param name="@NAME@" type="text" optional="true" label="@LABEL@" help="@HELP@">
            <expand macro="as_typed"/>
        </param>
    </xml>

    <xml name="text_option" tokens="argument,label" token_help="">
        <param argument="@ARGUMENT@" type="text" optional="true" label="@LABEL@" help="@HELP@">
            <expand macro="as_typed"/>
        </param>
    </xml>

    <xml name="output_name">
        <expand macro="optional_name" name="sample" label="Sample name" help="Names the results. Leave it empty for a collection, whose elements keep their names."/>
    </xml>

    <xml name="sample_name">
        <expand macro="optional_name" name="sample" label="Sample name" help="By default, the name of the first dataset or of its element in the collection."/>
    </xml>

    <xml name="genome" token_help="">
        <conditional name="reference_genome">
            <param name="source" type="select" label="Genome" help="@HELP@">
                <option value="build" selected="true">The build (database) of my datasets</option>
                <option value="name">An assembly from a list</option>
                <option value="server">A FASTA on this server</option>
                <option value="history">A file in my history</option>
            </param>
            <when value="build"/>
            <when value="server">
                <param name="fasta" type="select" label="Genome on this server">
                    <options from_data_table="all_fasta">
                        <filter type="sort_by" column="2"/>
                        <validator type="no_options" message="This server has no FASTA. Ask its administrator, or upload one."/>
                    </options>
                </param>
            </when>
            <when value="history">
                <param argument="--genome" type="data" format="@GENOME@" optional="true" label="Genome file" help="A FASTA, or a table of chromosome names and lengths. With none, the build of the datasets is used."/>
            </when>
            <when value="name">
                <param name="assembly" type="select" label="Assembly">
                    <expand macro="assemblies"/>
                </param>
            </when>
        </conditional>
    </xml>

    <xml name="annotation" token_optional="true" token_help="">
        <param argument="--annotation" type="data" format="@GENES@" optional="@OPTIONAL@" label="Genes" help="GTF, GFF3 or a table of transcription start sites. @HELP@"/>
    </xml>

    <xml name="page" token_title="the report">
        <section name="page" title="Optional: @TITLE@" expanded="false">
            <param argument="--variants" type="data" format="data" optional="true" label="Variants" help="Summary statistics, credible sets, a VCF, a BED file or the GWAS Catalog's associations."/>
            <yield/>
            <expand macro="steps.PageSize"/>
        </section>
    </xml>

    <xml name="gwas_pvalue">
        <param argument="--gwas-pvalue" type="float" value="5e-08" min="1e-300" max="1" label="Of summary statistics, variants with at most this p-value count"/>
    </xml>

    <xml name="blacklist">
        <param argument="--blacklist" type="data" format="@REGIONS@" optional="true" label="Regions to leave out" help="A BED file, such as the ENCODE blacklist."/>
    </xml>

    <xml name="dmrs" token_help="A BED file, from Call DMRs or any other tool.">
        <param argument="--dmrs" type="data" format="@REGIONS@" optional="true" label="Differentially methylated regions (DMRs)" help="@HELP@"/>
    </xml>

    <xml name="calls_format">
        <param argument="--format" type="select" label="Format of the methylation calls" help="Leave it at auto unless a message asks for it.">
            <expand macro="calls_formats"/>
        </param>
    </xml>

    <xml name="format_column">
        <param name="format" type="select" label="Format of the methylation calls" help="Leave it at auto unless a message asks for it.">
            <expand macro="calls_formats"/>
        </param>
    </xml>

    <xml name="seed">
        <param argument="--seed" type="integer" value="0" min="0" max="4294967295" label="Seed for random sampling"/>
    </xml>

    <xml name="keep_failed_marks">
        <param argument="--keep-failed-marks" type="boolean" truevalue="--keep-failed-marks" falsevalue="" checked="false" label="Use a mark even if it shows no enrichment"/>
    </xml>

    <xml name="references">
        <repeat name="references" title="Reference sample" help="Samples to compare with. With none listed, all the others are used.">
            <expand macro="text_option" argument="--reference" label="Its name"/>
        </repeat>
    </xml>

    <xml name="constants" token_title="Advanced: the paper's constants">
        <section name="constants" title="@TITLE@" expanded="false">
            <yield/>
        </section>
    </xml>

    <xml name="model" tokens="method" token_name="model" token_argument="--model" token_label="Model">
        <conditional name="@NAME@_choice">
            <param name="source" type="select" label="@LABEL@">
                <option value="auto" selected="true">The best bundled model for my marks</option>
                <option value="bundled">A bundled model of my choice</option>
                <option value="history">A model that I trained</option>
            </param>
            <when value="auto"/>
            <when value="bundled">
                <param name="bundled" argument="@ARGUMENT@" type="select" label="Bundled model">
                    <expand macro="@METHOD@_models"/>
                </param>
            </when>
            <when value="history">
                <param name="@NAME@" type="data" format="@ARCHIVE@" label="Model file"/>
            </when>
        </conditional>
    </xml>

    <!-- No mark is preselected: files left under a default would be pooled as its replicates. -->
    <xml name="mark" token_naming="name_field">
        <conditional name="mark">
            <param name="chosen" type="select" label="Mark or assay">
                <option value="other" selected="true">Choose one here, or type its name below</option>
                <option value="H3K27ac">H3K27ac</option>
                <option value="H3K4me1">H3K4me1</option>
                <option value="H3K4me3">H3K4me3</option>
                <option value="Meth">DNA methylation (WGBS)</option>
                <option value="ATAC">ATAC-seq</option>
                <option value="DNase">DNase-seq</option>
                <option value="P300">EP300 (P300)</option>
                <option value="H3K4me2">H3K4me2</option>
                <option value="H3K9ac">H3K9ac</option>
                <option value="H3K27me3">H3K27me3</option>
                <option value="H3K36me3">H3K36me3</option>
            </param>
            <when value="H3K27ac"/>
            <when value="H3K4me1"/>
            <when value="H3K4me3"/>
            <when value="Meth">
                <yield/>
            </when>
            <when value="ATAC"/>
            <when value="DNase"/>
            <when value="P300"/>
            <when value="H3K4me2"/>
            <when value="H3K9ac"/>
            <when value="H3K27me3"/>
            <when value="H3K36me3"/>
            <when value="other">
                <expand macro="@NAMING@" name="typed" label="Name of a mark that is not in the list" help="Such as CTCF or H3K9me3."/>
            </when>
        </conditional>
    </xml>

    <!-- Single datasets only, so that collections run sample by sample and are never pooled. -->
    <xml name="one_sample" tokens="format,label" token_help="" token_min="1">
        <repeat name="marks" title="Mark" min="@MIN@" help="To run many samples at once, choose a collection for each mark, with the same samples in the same order.">
            <expand macro="mark"/>
            <param name="file" type="data" format="@FORMAT@" label="@LABEL@" help="@HELP@"/>
        </repeat>
    </xml>

    <xml name="sample_peaks" token_min="1">
        <expand macro="one_sample" min="@MIN@" format="@REGIONS@" label="Peaks" help="narrowPeak, broadPeak or BED."/>
    </xml>

    <xml name="layouts">
        <param name="layout" type="select" label="How are your files organised?">
            <option value="datasets" selected="true">Separate datasets: I will add one sample at a time</option>
            <option value="collections">Collections whose elements are named after the samples</option>
        </param>
    </xml>

    <xml name="collection_of_mark" tokens="format,help,optional">
        <param name="collection" type="data_collection" collection_type="list,list:list" format="@FORMAT@" optional="@OPTIONAL@" label="Collection with an element for each sample" help="@HELP@ In a list of lists, the inner lists are biological replicates."/>
    </xml>

    <!-- Galaxy shows no part of a repeat that was out of view when the form opened. So the first
         collection stands outside its repeat, optional for jobs that give all of theirs inside. -->
    <xml name="cohort" tokens="format,help">
        <conditional name="cohort">
            <expand macro="layouts"/>
            <when value="datasets">
                <repeat name="samples" title="Sample" min="1">
                    <expand macro="name_field" name="name" label="Sample name" help="A tissue, cell type or condition, such as heart. The results are named after it."/>
                    <repeat name="marks" title="Mark" default="1">
                        <expand macro="mark">
                            <yield name="methylation"/>
                        </expand>
                        <!-- Galaxy preselects the newest dataset, which a multiple choice would keep as a replicate. -->
                        <param name="file" type="data" format="@FORMAT@" label="File" help="@HELP@ For a replicate, insert the same mark again."/>
                        <yield name="control"/>
                    </repeat>
                </repeat>
            </when>
            <when value="collections">
                <expand macro="mark" naming="optional_name">
                    <yield name="methylation"/>
                </expand>
                <expand macro="collection_of_mark" format="@FORMAT@" help="@HELP@" optional="true"/>
                <yield name="controls"/>
                <repeat name="marks" title="Mark" help="For each further mark.">
                    <expand macro="mark">
                        <yield name="methylation"/>
                    </expand>
                    <expand macro="collection_of_mark" format="@FORMAT@" help="@HELP@" optional="false"/>
                    <yield name="controls"/>
                </repeat>
            </when>
        </conditional>
    </xml>

    <xml name="fragment_rules">
        <param argument="--chip-fragment-length" type="integer" value="300" min="0" max="1000000" label="Single-end reads are extended to this many bp"/>
        <expand macro="read_filter"/>
    </xml>

    <xml name="library">
        <expand macro="optional_name" name="replicate" label="Biological replicate" help="Such as 1 or 2, for tests between groups. Files with the same one are lanes of one library."/>
        <param name="size_factor" type="float" optional="true" label="Size factor" help="Only if you have a spike-in: twice its reads, twice the factor.">
            <validator type="in_range" min="0" exclude_min="true" message="A size factor is above 0."/>
        </param>
    </xml>

    <xml name="comparison">
        <section name="comparison" title="Optional: conditions, batches and comparisons" expanded="false">
            <repeat name="groups" title="Sample's group" help="A sample that is not listed is a group of its own.">
                <expand macro="name_field" name="name" label="Sample name"/>
                <expand macro="optional_name" name="condition" label="Condition" help="Samples of one condition are its replicates."/>
                <expand macro="optional_name" name="batch" label="Batch" help="A donor, litter or day that the test allows for."/>
                <repeat name="covariates" title="Other column" help="For the formula, such as a donor, sex or time.">
                    <expand macro="name_field" name="column" label="Its name, such as hours"/>
                    <expand macro="name_field" name="cell" label="This sample's value"/>
                </repeat>
            </repeat>
            <yield/>
        </section>
    </xml>

    <xml name="formula">
        <expand macro="text_option" argument="--formula" label="Formula" help="Such as ~ donor + condition, or ~ hours. By default, the batch and the condition."/>
    </xml>

    <xml name="sites">
        <param argument="--sites" type="data" format="@REGIONS@" optional="true" label="Keep these consensus sites" help="The consensus BED of an earlier run, so that its ids stay when samples are added."/>
    </xml>

    <xml name="cohort_of_tracks">
        <expand macro="cohort" format="bigwig" help="bigWig of methylation levels, or of fold change or coverage for any other mark."/>
    </xml>

    <xml name="evidence">
        <repeat name="evidence" title="Evidence">
            <param name="category" type="select" label="Kind of evidence" help="Peaks or a BED file. Motifs may also be JASPAR, MEME or HOMER matrices; loops are BEDPE or HiCCUPS; eQTLs, which name target genes, may be GTEx pairs.">
                <expand macro="evidence_categories"/>
            </param>
            <param name="file" type="data" format="tabular,tabular.gz,txt" label="File"/>
            <yield/>
        </repeat>
    </xml>

    <xml name="gene_sets">
        <param argument="--gene-sets" type="data" format="txt,tabular" multiple="true" optional="true" label="Gene sets" help="Pathways as GMT, by symbol or by the annotation's identifiers. They need the genes."/>
    </xml>

    <xml name="link_extras">
        <param argument="--expression" type="data" format="@TABLE@" optional="true" label="Expression of all genes" help="A column of genes, and one of TPM named after each sample."/>
        <expand macro="text_option" argument="--expression-column" label="Column of expression" help="Only if it is not named after the sample."/>
        <param argument="--ubiquitous-genes" type="data" format="txt,tabular" optional="true" label="Genes expressed in every tissue" help="One name or identifier on each line."/>
    </xml>

    <xml name="link_scoring">
        <param argument="--link-min-score" type="float" optional="true" min="0" max="1" label="Weakest link to write" help="By default, the score that keeps 70% of true links. With 0, a human sample has millions."/>
        <param argument="--link-model" type="data" format="@ARCHIVE@" optional="true" label="Link model that I trained"/>
    </xml>

    <xml name="link_marks" token_min="1">
        <expand macro="one_sample" min="@MIN@" format="@REGIONS@,bigwig" label="Peaks" help="Of ATAC, DNase, H3K27ac, P300 or CTCF. For the first three, a bigWig also serves. For reads, call their peaks first."/>
    </xml>

    <xml name="feature_tables">
        <param argument="--regions" type="data" format="@TABLE@" label="Signal in regions" help="From REPTILE: tabulate signal, or a table of the original REPTILE."/>
        <param argument="--dmrs" type="data" format="@TABLE@" optional="true" label="Signal in DMRs" help="From the same run."/>
        <param argument="--background" type="data" format="@ARCHIVE@" optional="true" label="Genome-wide background" help="From the same run. Always choose it if you have it: without it, scores move with sequencing depth."/>
    </xml>

    <xml name="labels">
        <param argument="--labels" type="data" format="@TABLE@" optional="true" label="Labels" help="Not needed if the table of regions has a label column."/>
        <repeat name="samples" title="Labelled sample" default="1">
            <expand macro="text_option" argument="--sample" label="Sample that the labels are for" help="Its name in the tables. Not needed if the columns of the labels are named after samples."/>
        </repeat>
    </xml>

    <xml name="used_marks">
        <repeat name="marks" title="Mark to use" help="With none listed, all are used.">
            <expand macro="text_option" argument="--mark" label="Its name"/>
        </repeat>
    </xml>

    <xml name="calls_replicates">
        <repeat name="replicates" title="Replicate" min="1" help="Replicates are pooled. A collection is run sample by sample.">
            <param argument="calls" type="data" format="@CALLS@" label="Methylation calls" help="From Bismark, MethylDackel, methylpy, modkit and others."/>
        </repeat>
    </xml>

    <xml name="open_chromatin">
        <param argument="--open-chromatin" type="boolean" truevalue="--open-chromatin" falsevalue="" checked="false" label="These are DNase-seq or ATAC-seq reads" help="They are then not extended."/>
    </xml>

    <xml name="gep_classifier">
        <param argument="--classifier" type="select" label="Kind of model">
            <option value="forest" selected="true">Random forest</option>
            <option value="svm">Support vector machine</option>
        </param>
    </xml>

    <xml name="gep_features">
        <repeat name="features" title="Feature" help="With none listed, the paper's nine and your own marks are used. Type all for every one.">
            <expand macro="text_option" argument="--feature" label="Its name"/>
        </repeat>
    </xml>

    <!-- Parts of tests. -->
    <xml name="test_genome" token_file="genome.sizes" token_ftype="tabular">
        <conditional name="reference_genome">
            <param name="source" value="history"/>
            <param name="genome" value="@FILE@" ftype="@FTYPE@"/>
        </conditional>
    </xml>

    <xml name="test_mark" tokens="mark,file" token_ftype="bed">
        <repeat name="marks">
            <conditional name="mark">
                <param name="chosen" value="@MARK@"/>
            </conditional>
            <param name="file" value="@FILE@" ftype="@FTYPE@" dbkey="sim1"/>
            <yield/>
        </repeat>
    </xml>

    <xml name="test_peaks">
        <expand macro="test_mark" mark="H3K27ac" file="heart_H3K27ac.broadPeak"/>
        <expand macro="test_mark" mark="H3K4me1" file="heart_H3K4me1.broadPeak"/>
        <expand macro="test_mark" mark="DNase" file="heart_DNase.narrowPeak"/>
    </xml>

    <xml name="test_replicates">
        <conditional name="cohort">
            <param name="layout" value="datasets"/>
            <repeat name="samples">
                <param name="name" value="heart"/>
                <expand macro="test_mark" mark="H3K27ac" file="heart_1.bam" ftype="bam">
                    <param name="replicate" value="1"/>
                </expand>
                <expand macro="test_mark" mark="H3K27ac" file="heart_2.bam" ftype="bam">
                    <param name="replicate" value="2"/>
                </expand>
            </repeat>
            <repeat name="samples">
                <param name="name" value="brain"/>
                <expand macro="test_mark" mark="H3K27ac" file="brain_1.bam" ftype="bam">
                    <param name="replicate" value="1"/>
                </expand>
                <expand macro="test_mark" mark="H3K27ac" file="brain_2.bam" ftype="bam">
                    <param name="replicate" value="2"/>
                </expand>
            </repeat>
        </conditional>
    </xml>

    <xml name="test_collection" tokens="name,suffix,ftype">
        <param name="@NAME@">
            <collection type="list">
                <element name="heart" value="heart_@SUFFIX@" ftype="@FTYPE@" dbkey="sim1"/>
                <element name="brain" value="brain_@SUFFIX@" ftype="@FTYPE@" dbkey="sim1"/>
            </collection>
        </param>
    </xml>

    <xml name="test_cohort_of_tracks">
        <conditional name="cohort">
            <param name="layout" value="collections"/>
            <repeat name="marks">
                <conditional name="mark">
                    <param name="chosen" value="H3K27ac"/>
                </conditional>
                <expand macro="test_collection" name="collection" suffix="H3K27ac.bigwig" ftype="bigwig"/>
            </repeat>
        </conditional>
    </xml>

    <xml name="is_bed6">
        <assert_contents>
            <has_n_columns n="6"/>
            <has_line_matching expression="chr[12]\t\d+\t\d+\t\S+\t(1000|\d{1,3})\t\." min="15"/>
        </assert_contents>
    </xml>
</macros>
