<tool id="enhound_reptile_train" name="REPTILE: train" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>a model on labelled regions</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound reptile-train
    $flags(regions=$regions, dmrs=$dmrs, background=$background, labels=$labels, samples=$samples, name=$name, constants=$constants)
    --output '$output'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <expand macro="feature_tables"/>
        <expand macro="labels"/>
        <param argument="--name" type="text" value="custom" optional="false" label="Name of the model">
            <expand macro="as_typed"/>
        </param>
        <expand macro="constants">
            <expand macro="reptile.TrainingSettings"/>
            <expand macro="used_marks"/>
            <expand macro="references"/>
            <expand macro="keep_failed_marks"/>
            <expand macro="seed"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="npz" label="REPTILE model ${name}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <param name="regions" value="features.regions.tsv" ftype="tabular" dbkey="sim1"/>
            <param name="dmrs" value="features.dmrs.tsv" ftype="tabular" dbkey="sim1"/>
            <param name="background" value="features.background" ftype="npz" dbkey="sim1"/>
            <param name="labels" value="labels.tabular" ftype="tabular" dbkey="sim1"/>
            <repeat name="samples">
                <param name="sample" value="heart"/>
            </repeat>
            <section name="constants">
                <param name="reptile_trees" value="50"/>
            </section>
            <output name="output" file="reptile.model" ftype="npz"/>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Fits REPTILE's two random forests, one for regions and one for DMRs.

**What to give it**

The three results of *REPTILE: tabulate signal*, and labels: those of *REPTILE: label regions*, or your own table of id and 1, 0 or NA.

**What comes back**

A model file. Choose it as *A model that I trained* in *Find enhancers* or the REPTILE tools. It holds plain numbers and no code.
    ]]></help>
    <expand macro="citations"/>
</tool>
