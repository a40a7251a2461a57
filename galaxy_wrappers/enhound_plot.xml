<tool id="enhound_plot" name="Draw a locus or heat map" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>from the results of Find enhancers</description>
    <macros>
        <import>macros.xml</import>
        <token name="@SHOWN@">#if $figure.kind == 'heatmap'#Heat maps#else#Locus of ${figure.at or 'the best enhancer'}#end if#</token>
        <xml name="test_others">
            <param name="others">
                <collection type="list">
                    <element name="heart.peaks.npz" value="heart.peaks.npz" ftype="npz"/>
                </collection>
            </param>
        </xml>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    #if any([each.unsanitized.extension == 'bed' for each in $datasets_in($tables)])
        #silent self.refuse($tables, 'These are BED files. Choose the collection "Enhancer tables".')
    #end if
    #set keys = {'.peaks.npz': 'ranked_peaks', '.genes.tsv': 'genes', '.stitched.tsv': 'stitched', '.promoter_proximal': 'promoter_proximal'}
    #if not any([name.endswith(('checks.tsv', *keys)) for name in $others.keys()])
        #silent self.refuse($others, 'Choose the collection "Other results".')
    #end if
    enhound plot
    --results $data($run)
    --figure $figure.kind
    #if $figure.kind == 'locus'
        $flags(at=$figure.at, variants=$figure.variants)
    #else
        #for $bed, $name in $named($figure.sites)
            --sites $data($bed) --sites-name $quote($name)
        #end for
    #end if
    $flags(shown=$shown)
    #for $name in $tables.keys()
        --file $quote($name) enhancers $data($tables[$name])
    #end for
    #for $name in ($tracks.keys() if $tracks else [])
        #for $mark in [key for key in $tracks[$name].keys() if not key.endswith(('.model', 'reptile_scores'))]
            --file $quote($name) $quote($mark) $data($tracks[$name][$mark])
        #end for
    #end for
    #for $name in ($links.keys() if $links else [])
        --file $quote($name) links $data($links[$name])
    #end for
    #for $file, $name in $named($others)
        #if $name == 'consensus.tsv'
            --consensus $data($file)
        #end if
        #for $ending in [each for each in keys if name.endswith(each)]
            --file $quote($name.removesuffix($ending)) $keys[$ending] $data($file)
        #end for
    #end for
    --output figure.$file_type --numbers '$numbers' --caption '$caption'
#end def
    ]]></command>
    <inputs>
        <param name="run" type="data" format="json" label="Run record"/>
        <param name="tables" type="data_collection" collection_type="list" format="tabular" label="Enhancer tables"/>
        <param name="others" type="data_collection" collection_type="list" format="npz,tabular,bed,svg" label="Other results" help="They hold the peaks and the genes."/>
        <param name="tracks" type="data_collection" collection_type="list:list" format="bigwig" optional="true" label="Tracks" help="Without them, peaks are drawn."/>
        <param name="links" type="data_collection" collection_type="list" format="tabular" optional="true" label="Links to genes" help="For a locus."/>
        <conditional name="figure">
            <param name="kind" type="select" label="Figure">
                <option value="locus" selected="true">A locus</option>
                <option value="heatmap">Heat maps and mean profiles around sites</option>
            </param>
            <when value="locus">
                <param argument="--at" type="text" optional="true" label="Gene, variant or position" help="Such as MYC or chr8:127,700,000-128,000,000. Without one, the best enhancer is shown.">
                    <expand macro="as_typed"/>
                </param>
                <param argument="--variants" type="data" format="data" optional="true" label="Variants" help="VCF, BED or the GWAS Catalog."/>
            </when>
            <when value="heatmap">
                <param argument="--sites" type="data" format="bed" multiple="true" optional="true" label="Sites" help="Each dataset is a group of rows, such as the gained sites. Without any, enhancers are evenly chosen."/>
            </when>
        </conditional>
        <param name="file_type" type="select" label="File type">
            <option value="pdf" selected="true">PDF</option>
            <option value="svg">SVG</option>
            <option value="png">PNG</option>
        </param>
        <section name="shown" title="Optional: samples, marks and width" expanded="false">
            <repeat name="samples" title="Sample" help="All are shown without this.">
                <param argument="--sample" type="text" label="Name">
                    <expand macro="as_typed"/>
                </param>
            </repeat>
            <repeat name="marks" title="Mark" help="The main ones are shown without this.">
                <param argument="--mark" type="text" label="Name">
                    <expand macro="as_typed"/>
                </param>
            </repeat>
            <param argument="--reach" type="integer" min="100" max="10000000" optional="true" label="Bases on each side" help="By default 3,000 for a heat map, and enough for a gene's links."/>
        </section>
    </inputs>
    <outputs>
        <data name="pdf" format="pdf" from_work_dir="figure.pdf" label="@SHOWN@ (PDF)">
            <filter>file_type == 'pdf'</filter>
        </data>
        <data name="svg" format="svg" from_work_dir="figure.svg" label="@SHOWN@ (SVG)">
            <filter>file_type == 'svg'</filter>
        </data>
        <data name="png" format="png" from_work_dir="figure.png" label="@SHOWN@ (PNG)">
            <filter>file_type == 'png'</filter>
        </data>
        <data name="caption" format="txt" label="@SHOWN@ (caption)"/>
        <data name="numbers" format="tabular" label="@SHOWN@ (numbers)"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="run" value="run.json" ftype="json"/>
            <expand macro="test_collection" name="tables" suffix="enhancers.tsv" ftype="tabular"/>
            <expand macro="test_others"/>
            <conditional name="figure">
                <param name="kind" value="locus"/>
                <param name="at" value="chr1:100,000-300,000"/>
            </conditional>
            <param name="file_type" value="svg"/>
            <output name="svg" ftype="svg">
                <assert_contents>
                    <has_text text="200,000"/>
                    <has_text text="peak percentile"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="3">
            <param name="run" value="run.json" ftype="json"/>
            <expand macro="test_collection" name="tables" suffix="enhancers.tsv" ftype="tabular"/>
            <expand macro="test_others"/>
            <conditional name="figure">
                <param name="kind" value="heatmap"/>
                <param name="sites" value="heart.planted.bed" ftype="bed"/>
            </conditional>
            <output name="numbers" ftype="tabular">
                <assert_contents>
                    <has_text text="heart&#9;DNase&#9;peaks&#9;heart.planted.bed"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Draws a locus with each sample's signal, calls, links, variants and genes, or heat maps and mean profiles of each mark around any sites. The run's other figures are in its collection *Figures*.

**What to give it**

The record and the collections of one run of *Find enhancers*. A mark without a track is drawn from its peaks.

**What comes back**

The figure, one or two columns of a journal wide and with editable text, its caption, and the numbers behind it.
    ]]></help>
    <expand macro="citations"/>
</tool>
