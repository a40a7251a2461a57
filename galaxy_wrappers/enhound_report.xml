<tool id="enhound_report" name="Report on a run" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of Find enhancers</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
## Without the direction that results.py adds.
#def plain(name)
    #return name.partition(' (positive = ')[0]
#end def
#def command()
    #if any([each.unsanitized.extension == 'bed' for each in $datasets_in($tables)])
        #silent self.refuse($tables, 'These are BED files. Choose the collection "Enhancer tables".')
    #end if
    enhound report
    $flags(run=$run, more=$more, page=$page)
    #for $name in $tables.keys()
        --file $quote($name) enhancers $data($tables[$name])
    #end for
    #for $name in ($tracks.keys() if $tracks else [])
        #for $mark in [key for key in $tracks[$name].keys() if not key.endswith('.model')]
            --file $quote($name) $quote($mark.removeprefix('reptile_')) $data($tracks[$name][$mark])
        #end for
    #end for
    #for $name in ($links.keys() if $links else [])
        --file $quote($name) links $data($links[$name])
    #end for
    #for $table, $name in $named($stitched)
        --file $quote($name.removesuffix('.stitched.tsv')) stitched $data($table)
    #end for
    #for $table, $name in $named($changes)
        --changes $data($table) --changes-name $quote($plain($name))
    #end for
    #for $table, $name in $named($rna)
        --rna $data($table) --rna-name $quote($plain($name).removesuffix('.rna'))
    #end for
    #for $table, $name in $named($counts)
        --counts $data($table) --counts-name $quote($name.removesuffix('.counts'))
    #end for
    --output '$output'
    --figures figures
#end def
    ]]></command>
    <inputs>
        <param argument="--run" type="data" format="json" label="Run record"/>
        <param name="tables" type="data_collection" collection_type="list" format="tabular" label="Enhancer tables"/>
        <param name="tracks" type="data_collection" collection_type="list:list" format="bigwig" optional="true" label="Tracks"/>
        <param name="links" type="data_collection" collection_type="list" format="tabular" optional="true" label="Links to genes"/>
        <param argument="--changes" type="data" format="tabular" multiple="true" optional="true" label="Comparisons" help="Drag each one's table, such as treated_vs_control.H3K27ac, out of Changes."/>
        <param argument="--rna" type="data" format="tabular" multiple="true" optional="true" label="Genes with their RNA" help="Drag each table with .rna in its name out of Changes."/>
        <param argument="--counts" type="data" format="tabular" multiple="true" optional="true" label="Counts" help="For the libraries' correlations, drag a table such as H3K27ac.counts out of Changes."/>
        <param name="stitched" type="data" format="tabular" multiple="true" optional="true" label="Super-enhancers" help="Drag each sample's stitched.tsv out of Other results."/>
        <section name="more" title="Optional: tables from Other results" expanded="false">
            <param argument="--consensus" type="data" format="tabular" optional="true" label="consensus.tsv" help="Without it, no site is shown as specific or changed."/>
            <param argument="--genes" type="data" format="tabular" optional="true" label="Any sample's genes.tsv"/>
            <param argument="--enrichment" type="data" format="tabular" optional="true" label="enrichment.tsv"/>
            <param argument="--factors" type="data" format="tabular" optional="true" label="factors.tsv"/>
            <param argument="--traits" type="data" format="tabular" optional="true" label="traits.tsv"/>
            <param argument="--credible-sets" type="data" format="tabular" optional="true" label="credible_sets.tsv"/>
            <param argument="--variant-table" type="data" format="tabular" optional="true" label="variants.tsv"/>
        </section>
        <expand macro="page"/>
    </inputs>
    <outputs>
        <data name="output" format="html" label="Report of ${on_string}"/>
        <collection name="plots" type="list" label="Report plots of ${on_string}">
            <discover_datasets directory="figures" pattern="(?P&lt;designation&gt;.+)\.png$" format="png"/>
        </collection>
        <collection name="figures" type="list" label="Figures of ${on_string}">
            <discover_datasets directory="figures" pattern="(?P&lt;designation&gt;.+\.(?P&lt;ext&gt;pdf|svg))$"/>
        </collection>
        <collection name="summaries" type="list" label="Report tables of ${on_string}">
            <discover_datasets directory="figures" pattern="(?P&lt;designation&gt;.+)\.tsv$" format="tabular"/>
            <discover_datasets directory="figures" pattern="(?P&lt;designation&gt;methods|captions)\.txt$" format="txt"/>
        </collection>
    </outputs>
    <tests>
        <test expect_num_outputs="4">
            <param name="run" value="run.json" ftype="json"/>
            <expand macro="test_collection" name="tables" suffix="enhancers.tsv" ftype="tabular"/>
            <output name="output" ftype="html">
                <assert_contents>
                    <has_text text="heart"/>
                </assert_contents>
            </output>
            <output_collection name="summaries" type="list">
                <element name="summary" ftype="tabular">
                    <assert_contents>
                        <has_text text="brain"/>
                    </assert_contents>
                </element>
            </output_collection>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Writes the report of a run again, for example after you have filtered its enhancer tables. *Find enhancers* writes the first one by itself.

**What to give it**

The record and the enhancer tables of *Find enhancers*. The page shows more with each of its other results that you add.

**What comes back**

The report as one HTML page, and its plots, figures for print and tables as collections.
    ]]></help>
    <expand macro="citations"/>
</tool>
