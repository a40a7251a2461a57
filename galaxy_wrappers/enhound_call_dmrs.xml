<tool id="enhound_call_dmrs" name="Call DMRs" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>regions whose methylation differs between samples</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound call-dmrs
    @SHEET_FLAGS@
    $genome_flag(required=True, sequence=True)
    $flags(constants=$constants)
    --output '$output'
    --sites '$sites'
    @THREADS@
#end def
    ]]></command>
    <expand macro="samplesheet"/>
    <inputs>
        <conditional name="cohort">
            <expand macro="layouts"/>
            <when value="datasets">
                <repeat name="samples" title="Sample" min="2">
                    <expand macro="name_field" name="name" label="Sample name"/>
                    <param name="file" type="data" format="@CALLS@" label="Methylation calls" help="For a replicate, insert another sample of the same name."/>
                    <expand macro="format_column"/>
                </repeat>
            </when>
            <when value="collections">
                <param name="collection" type="data_collection" collection_type="list,list:list" format="@CALLS@" label="Methylation calls, with an element for each sample" help="In a list of lists, the inner lists are replicates."/>
                <expand macro="format_column"/>
            </when>
        </conditional>
        <expand macro="genome"/>
        <expand macro="constants">
            <expand macro="dmr.DmrSettings"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bed" label="DMRs of @SAMPLES@"/>
        <data name="sites" format="tabular" label="Differentially methylated sites of @SAMPLES@"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <conditional name="cohort">
                <param name="layout" value="collections"/>
                <expand macro="test_collection" name="collection" suffix="Meth.calls.gz" ftype="tabular"/>
            </conditional>
            <output name="output" file="dmrs.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <assert_contents>
                    <has_text text="level_heart"/>
                    <has_n_lines min="10"/>
                </assert_contents>
            </output>
            <output name="sites" ftype="tabular">
                <assert_contents>
                    <has_text_matching expression="^chrom\tstart\tend\tpvalue"/>
                    <has_n_lines min="50"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Tests each CpG for a difference in methylation between two or more samples, controls the false discovery rate, and joins neighbouring sites into differentially methylated regions (DMRs). REPTILE uses them to place enhancers precisely.

**What to give it**

Each sample's per-cytosine calls with read counts: Bismark, MethylDackel, allc, bedMethyl or CGmap.

**What comes back**

- **DMRs**: a BED file that also gives each region's number of sites, its hypo- and hypermethylated samples and each sample's level.
- **Differentially methylated sites**: the significant sites with their p-values.
    ]]></help>
    <expand macro="citations"/>
</tool>
