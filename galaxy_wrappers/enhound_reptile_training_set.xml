<tool id="enhound_reptile_training_set" name="REPTILE: label regions" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>to train on, from EP300 peaks</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound reptile-training-set
    $flags(peaks=$peaks, annotation=$annotation, exclude=$exclude, constants=$constants)
    $genome_flag(required=True)
    --output '$output'
    --labels '$labels'
#end def
    ]]></command>
    <inputs>
        <param argument="--peaks" type="data" format="@REGIONS@" label="EP300 (P300) peaks of one sample" help="Best as narrowPeak."/>
        <expand macro="annotation" optional="false"/>
        <expand macro="genome"/>
        <param argument="--exclude" type="data" format="@REGIONS@" multiple="true" optional="true" label="Regions to keep out of" help="Such as a blacklist, or the regions that you will test the model on."/>
        <expand macro="constants">
            <expand macro="reptile.TrainingSetSettings"/>
            <expand macro="seed"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="bed" label="Training regions of ${on_string}"/>
        <data name="labels" format="tabular" label="Labels of ${on_string}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <param name="peaks" value="heart_P300.narrowPeak" ftype="bed" dbkey="sim1"/>
            <param name="annotation" value="genes.gtf" ftype="gtf" dbkey="sim1"/>
            <output name="output" file="training_regions.bed" ftype="bed">
                <metadata name="dbkey" value="sim1"/>
                <assert_contents>
                    <has_n_lines min="50"/>
                </assert_contents>
            </output>
            <output name="labels" file="labels.tabular" ftype="tabular"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Makes a training set as the REPTILE paper does: the strongest EP300 peaks away from promoters are enhancers, and promoters and random regions are not.

**What to give it**

EP300 peaks of one sample, and the genes.

**What comes back**

- **Training regions**: give them to *REPTILE: tabulate signal*.
- **Labels**: give them to *REPTILE: train*.
    ]]></help>
    <expand macro="citations"/>
</tool>
