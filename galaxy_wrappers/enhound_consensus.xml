<tool id="enhound_consensus" name="Compare samples" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>by their enhancers</description>
    <macros>
        <import>macros.xml</import>
        <!-- The files that combine read, as rows of sample, mark or method, and file. -->
        <token name="@ROWS@"><![CDATA[
#def signal_rows()
    #if $cohort.layout == 'datasets'
        #return [(str(member['name']), self.mark_of(entry), entry['file']) for member in $cohort.samples for entry in member['signals']]
    #end if
    #return [(name, self.mark_of(entry), file) for entry in $cohort.signals for name, file in self.by_sample(entry['files']).items()]
#end def
#def call_rows()
    #if $cohort.layout == 'datasets'
        #return [(str(member['name']), str(entry['method']), entry['file']) for member in $cohort.samples for entry in member['calls']]
    #end if
    #return [(name, str(entry['method']), file) for entry in $cohort.calls for name, file in self.by_sample(entry['files']).items()]
#end def
]]></token>
        <xml name="read_by_combine" tokens="name,type">
            <repeat name="signals" title="Mark" help="The peaks, or bigWig of log2 fold change, that Combine calls read. Without open chromatin or acetylation in every sample, no enhancer is specific.">
                <expand macro="mark"/>
                <param name="@NAME@" type="@TYPE@" format="@REGIONS@,bigwig" label="Peaks"/>
            </repeat>
            <repeat name="calls" title="Method's calls" help="Those that Combine calls read, so that scores are on the same scale.">
                <param name="method" type="select" label="Method">
                    <option value="gep" selected="true">GEP</option>
                    <option value="reptile">REPTILE</option>
                </param>
                <param name="@NAME@" type="@TYPE@" format="bed" label="Calls"/>
            </repeat>
        </xml>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
@ROWS@
#def command()
    enhound consensus
    #for row in $cohort_rows()
        --sample $quote(row.sample) --enhancers $data(row.file)
    #end for
    #if $signal_rows()
        --input '$samplesheet' --alias '$samplesheet' 'the form'
    #end if
    #for $name, $mark, $file in $signal_rows()
        $alias($file)
    #end for
    #for $name, $method, $file in $call_rows()
        --calls-file $quote($name) $method $data($file)
    #end for
    #for $name in ($sample_states.keys() if $sample_states else [])
        --states $data($sample_states[$name]) --states-name $quote($name)
    #end for
    #for entry in $conditions
        #if str(entry['name']) not in [row[0] for row in $signal_rows()]
            $refuse(entry['name'], 'A condition is given for "%s", which has no peaks here.' % entry['name'])
        #end if
    #end for
    $flags(annotation=$annotation, dmrs=$dmrs, sites=$sites, blacklist=$blacklist, constants=$constants)
    $genome_flag(required=True)
    --output '$output'
    --bed '$bed'
    --site-calls '$site_calls'
    @THREADS@
#end def
    ]]></command>
    <configfiles>
        <configfile name="samplesheet"><![CDATA[@FUNCTIONS@@ROWS@#slurp
sample,mark,file,condition
#set condition_of = {str(each['name']): str(each['condition']) for each in $conditions}
#for name, mark, file in $signal_rows()
${self.csv_line(name, mark, file, condition_of.get(name, ''))}
#end for
        ]]></configfile>
    </configfiles>
    <inputs>
        <conditional name="cohort">
            <expand macro="layouts"/>
            <when value="datasets">
                <repeat name="samples" title="Sample" min="2">
                    <expand macro="name_field" name="name" label="Sample name"/>
                    <param name="file" type="data" format="@REGIONS@" label="Enhancers"/>
                    <expand macro="read_by_combine" name="file" type="data"/>
                </repeat>
            </when>
            <when value="collections">
                <param name="collection" type="data_collection" collection_type="list" format="@REGIONS@" label="Enhancers, with an element for each sample"/>
                <expand macro="read_by_combine" name="files" type="data_collection"/>
            </when>
        </conditional>
        <repeat name="conditions" title="Sample's condition" help="Samples of one condition are judged as a group, and tested as its replicates.">
            <expand macro="name_field" name="name" label="Sample name"/>
            <expand macro="name_field" name="condition" label="Condition"/>
        </repeat>
        <param name="sample_states" type="data_collection" collection_type="list" format="bed" optional="true" label="States, with an element for each sample" help="From Combine calls."/>
        <expand macro="genome"/>
        <expand macro="annotation" help="As given to Combine calls."/>
        <expand macro="dmrs" help="As given to Combine calls."/>
        <expand macro="sites"/>
        <expand macro="blacklist"/>
        <expand macro="constants">
            <expand macro="annotate.SpecificitySettings"/>
            <expand macro="annotate.CombineSettings"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="Consensus table of @SAMPLES@"/>
        <data name="bed" format="bed" label="Consensus enhancers of @SAMPLES@"/>
        <data name="site_calls" format="tabular" label="Each sample's calls at the consensus of @SAMPLES@"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <conditional name="cohort">
                <param name="layout" value="datasets"/>
                <repeat name="samples">
                    <param name="name" value="cœur d'été $(id) &quot;1&quot;"/>
                    <param name="file" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
                </repeat>
                <repeat name="samples">
                    <param name="name" value="-b `id`; #2"/>
                    <param name="file" value="brain.planted.bed" ftype="bed" dbkey="sim1"/>
                </repeat>
            </conditional>
            <output name="output" ftype="tabular">
                <assert_contents>
                    <has_text text="cœur d'été $(id)"/>
                    <has_text text="-b `id`; #2"/>
                    <has_n_lines min="30"/>
                </assert_contents>
            </output>
            <output name="bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <expand macro="is_bed6"/>
            </output>
        </test>
        <test expect_num_outputs="3">
            <conditional name="cohort">
                <param name="layout" value="collections"/>
                <param name="collection">
                    <collection type="list">
                        <element name="heart" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
                        <element name="brain" value="brain.planted.bed" ftype="bed" dbkey="sim1"/>
                    </collection>
                </param>
                <repeat name="signals">
                    <conditional name="mark">
                        <param name="chosen" value="H3K27ac"/>
                    </conditional>
                    <expand macro="test_collection" name="files" suffix="H3K27ac.broadPeak" ftype="bed"/>
                </repeat>
            </conditional>
            <repeat name="conditions">
                <param name="name" value="heart"/>
                <param name="condition" value="muscle"/>
            </repeat>
            <output name="output" ftype="tabular">
                <assert_contents>
                    <has_text text="muscle"/>
                    <has_text text="within_margin"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Joins the enhancers of several samples into one list, scores each in every sample, and marks those that are specific to one sample or condition.

**What to give it**

Each sample's enhancers, as a BED file or a table of enhound. To find specific enhancers, add the peaks or tracks that they were called from: a missing call alone is no evidence.

**What comes back**

A table with each sample's score for each enhancer, whether it called it, and why the enhancer is specific or not; and the same enhancers as BED6.
    ]]></help>
    <expand macro="citations"/>
</tool>
