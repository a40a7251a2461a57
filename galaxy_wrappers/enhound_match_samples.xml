<tool id="enhound_match_samples" name="Match collections" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>by the names of their samples</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    #set matched = $matched_collections()
    #set samples = {sample for _, names in matched for sample in names.values()}
    printf '%s\t%s\n'
    #for field, names in matched
        #set absent = samples - set(names.values())
        #if absent
            $refuse(field.value, 'Every collection needs the same samples, but that of %s lacks %s.' % ($role_of(field), $listed(absent)))
        #end if
        #for name, sample in names.items()
            ## "Relabel identifiers" takes no other characters.
            $quote(name) $quote(re.sub(r'[^\w .,-]', '_', sample))
        #end for
    #end for
    > '$output'
#end def
    ]]></command>
    <inputs>
        <repeat name="marks" title="Mark" min="1">
            <expand macro="mark"/>
            <param name="collection" type="data_collection" collection_type="list" format="data" label="Collection with an element for each sample"/>
        </repeat>
        <param name="controls" type="data_collection" collection_type="list" format="data" optional="true" label="Collection of control (input) reads"/>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="Check of the samples in ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <repeat name="marks">
                <conditional name="mark">
                    <param name="chosen" value="H3K27ac"/>
                </conditional>
                <expand macro="test_collection" name="collection" suffix="H3K27ac.broadPeak" ftype="bed"/>
            </repeat>
            <repeat name="marks">
                <conditional name="mark">
                    <param name="chosen" value="DNase"/>
                </conditional>
                <param name="collection">
                    <collection type="list">
                        <element name="brain_DNase" value="brain_DNase.narrowPeak" ftype="bed"/>
                        <element name="heart_DNase.narrowPeak" value="heart_DNase.narrowPeak" ftype="bed"/>
                    </collection>
                </param>
            </repeat>
            <output name="output" ftype="tabular">
                <assert_contents>
                    <has_line_matching expression="heart_DNase\.narrowPeak\theart"/>
                    <has_n_lines n="4"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Finds the sample that each element of several collections belongs to, so that brain_H3K27ac and brain_Meth.modkit are both brain. It stops unless every collection has the same samples and files of its own. The workflows start with it; *Find enhancers* does not need it.

**What to give it**

A collection for each mark, and any controls.

**What comes back**

A table of each element's name and its sample. Give it to *Relabel identifiers* with each collection, then use *Sort collection*, and the step tools can take the collections side by side.
    ]]></help>
    <expand macro="citations"/>
</tool>
