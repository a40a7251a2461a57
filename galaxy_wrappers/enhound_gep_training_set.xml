<tool id="enhound_gep_training_set" name="GEP: tabulate a training set" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of known enhancers and matched negatives</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound gep-training-set
    $sample_flags()
    $flags(positives=$positives, annotation=$annotation, own_negatives=$own_negatives, constants=$constants)
    $genome_flag(required=True)
    --output '$output'
    --bed '$bed'
#end def
    ]]></command>
    <inputs>
        <param argument="--positives" type="data" format="@REGIONS@" label="Enhancers known to be active in the sample"/>
        <expand macro="sample_peaks"/>
        <expand macro="sample_name"/>
        <expand macro="annotation" optional="false"/>
        <expand macro="genome"/>
        <section name="own_negatives" title="Where the negatives come from" expanded="false">
            <param argument="--negatives" type="data" format="@REGIONS@" optional="true" label="Regions that tested inactive" help="Used in place of sampled negatives."/>
            <param argument="--genes" type="data" format="@REGIONS@" optional="true" label="Gene bodies" help="By default, the transcripts of the genes above."/>
            <param argument="--heterochromatin" type="data" format="@REGIONS@" optional="true" label="Heterochromatin" help="By default, H3K27me3 and H3K9me3 peaks, or else places with no peak."/>
        </section>
        <expand macro="constants">
            <expand macro="gep.GepWindows"/>
            <expand macro="gep.GepShares"/>
            <expand macro="seed"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="@NAMED@GEP training table of ${on_string}"/>
        <data name="bed" format="bed" label="@NAMED@GEP training windows of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="positives" value="heart.planted.bed" ftype="bed" dbkey="sim1"/>
            <expand macro="test_peaks"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="output" file="gep_training.tabular" ftype="tabular">
                <assert_contents>
                    <has_n_lines min="40"/>
                </assert_contents>
            </output>
            <output name="bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <assert_contents>
                    <has_text text="promoter"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Tabulates which peaks overlap known enhancers, and as many negatives drawn from promoters, gene bodies and heterochromatin.

**What to give it**

Known enhancers, the peaks of the same cell type, and the genes. Run it once for each cell type.

**What comes back**

A table for *GEP: train*, and its windows as a BED file.
    ]]></help>
    <expand macro="citations"/>
</tool>
