<tool id="enhound_super_enhancers" name="Find super-enhancers" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>by ROSE's rule</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound super-enhancers
    #for $entry in $replicates
        --file sample H3K27ac $data($entry.file)
    #end for
    $flags(regions=$regions, controls=$controls, links=$links, annotation=$annotation, constants=$constants)
    $genome_flag(sequence=True)
    --output '$output'
    --table '$table'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <param argument="--regions" type="data" format="@REGIONS@" label="Enhancers" help="From enhound, or any BED file."/>
        <repeat name="replicates" title="Replicate" min="1" help="Replicates are pooled. A collection is run sample by sample.">
            <param name="file" type="data" format="@READS@,encodepeak,bigbed,gff,bigwig" label="H3K27ac" help="Reads, peaks, or a bigWig of log2 fold change."/>
        </repeat>
        <repeat name="controls" title="Control" help="Only for reads.">
            <param argument="--control" type="data" format="@READS@" optional="true" label="Control (input) reads"/>
        </repeat>
        <expand macro="output_name"/>
        <param argument="--links" type="data" format="tabular" optional="true" label="Links to genes" help="The sample's table of links from enhound. Its genes name the super-enhancers."/>
        <expand macro="annotation" help="A super-enhancer without links is named by the genes near it."/>
        <expand macro="genome" help="With a BAM, peaks or a bigWig you can leave this as it is."/>
        <expand macro="constants">
            <expand macro="compare.SuperEnhancerSettings"/>
            <expand macro="fragment_rules"/>
        </expand>
    </inputs>
    <outputs>
        <data name="table" format="tabular" default_identifier_source="replicates_0|file" label="@NAMED@Stitched regions of ${on_string}"/>
        <data name="output" format="bed" default_identifier_source="replicates_0|file" label="@NAMED@Super-enhancers of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="regions" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
            <repeat name="replicates">
                <param name="file" value="heart_H3K27ac.bam" ftype="bam" dbkey="sim1"/>
            </repeat>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="table" file="stitched.tabular" ftype="tabular"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Stitches enhancers within 12.5 kb of each other, ranks the stitched regions by H3K27ac, and keeps those past the bend of the curve.

**What to give it**

One sample's enhancers and its H3K27ac. Reads rank best, with their control if you have one: it also corrects for amplified stretches.

**What comes back**

The super-enhancers, named by their linked genes or else those near them, and a table of all stitched regions.
    ]]></help>
    <expand macro="citations"/>
</tool>
