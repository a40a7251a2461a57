<tool id="enhound_gep_train" name="GEP: train" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>a random forest or an SVM</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound gep-train
    #for $table in $tables
        $data($table)
    #end for
    $flags(classifier=$classifier, name=$name, screen=$screen, constants=$constants)
    --output '$output'
    --importances '$importances'
    --cross-validation '$cross_validation'
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <param argument="tables" type="data" format="@TABLE@" multiple="true" label="Training tables" help="From GEP: tabulate a training set, or of the original GEP. Several are pooled."/>
        <expand macro="gep_classifier"/>
        <param argument="--name" type="text" value="gep-custom" optional="false" label="Name of the model">
            <expand macro="as_typed"/>
        </param>
        <param argument="--screen" type="data" format="@TABLE@" multiple="true" optional="true" label="Tables of a screen's active and inactive regions" help="With these, the model also learns to rank enhancers by the strength of their peaks."/>
        <expand macro="constants">
            <expand macro="gep_features"/>
            <param argument="--trees" type="integer" value="100" min="1" max="20000" label="Trees in the forest"/>
            <param argument="--folds" type="integer" value="10" min="2" label="Folds of the cross-validation"/>
            <expand macro="seed"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="npz" label="GEP model ${name}"/>
        <data name="importances" format="tabular" label="Features of ${name}, best first"/>
        <data name="cross_validation" format="tabular" label="Cross-validation of ${name}"/>
    </outputs>
    <tests>
        <test expect_num_outputs="3">
            <param name="tables" value="gep_training.tabular" ftype="tabular" dbkey="sim1"/>
            <section name="constants">
                <param name="trees" value="20"/>
                <param name="folds" value="3"/>
            </section>
            <output name="output" file="gep.model" ftype="npz"/>
            <output name="importances" ftype="tabular">
                <assert_contents>
                    <has_text text="H3K27ac"/>
                </assert_contents>
            </output>
            <output name="cross_validation" ftype="tabular">
                <assert_contents>
                    <has_text text="accuracy"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Fits a GEP model, choosing its parameters by cross-validation.

**What to give it**

One training table for each cell type.

**What comes back**

A model file to choose as *A model that I trained*, the features by importance, and the accuracy of each parameter tried.
    ]]></help>
    <expand macro="citations"/>
</tool>
