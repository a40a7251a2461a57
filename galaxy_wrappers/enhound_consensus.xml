<tool id="enhound_consensus" name="Compare samples" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>by their enhancers</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound consensus
    #for $name, $entry, $file, $control in $cohort_rows()
        --sample $quote($name) --enhancers $data($file)
    #end for
    $genome_flag(required=True)
    --output '$output'
    --bed '$bed'
#end def
    ]]></command>
    <inputs>
        <conditional name="cohort">
            <expand macro="layouts"/>
            <when value="datasets">
                <repeat name="samples" title="Sample" min="2">
                    <expand macro="name_field" name="name" label="Sample name"/>
                    <param name="file" type="data" format="@REGIONS@" label="Enhancers"/>
                </repeat>
            </when>
            <when value="collections">
                <param name="collection" type="data_collection" collection_type="list" format="@REGIONS@" label="Enhancers, with an element for each sample"/>
            </when>
        </conditional>
        <expand macro="genome"/>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="Consensus table of ${on_string}"/>
        <data name="bed" format="bed" label="Consensus enhancers of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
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
    </tests>
    <help><![CDATA[
**What it does**

Joins the enhancers of several samples into one list, and marks those of one sample alone.

**What to give it**

Each sample's enhancers, as a BED file or a table of enhound.

**What comes back**

A table with each sample's score for each enhancer, and the same enhancers as BED6.
    ]]></help>
    <expand macro="citations"/>
</tool>
