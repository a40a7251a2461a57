<tool id="enhound_evaluate_model" name="Cross-validate a model" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>of REPTILE or GEP on your labels</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound evaluate-model
    #if $method.name == 'gep'
        #for dataset, name in $named($method.tables)
            --table $data(dataset) --sample $quote(name)
        #end for
        $flags(settings=$method.settings)
    #else
        $flags(method=$method)
    #end if
    $flags(split=$split, folds=$folds, learning_curve=$learning_curve, constants=$constants)
    --output '$output'
    #if $method.name == 'reptile' or $method.settings.classifier == 'forest'
        --importances '$importances'
    #end if
    @THREADS@
#end def
    ]]></command>
    <inputs>
        <conditional name="method">
            <param name="name" type="select" label="Method">
                <option value="reptile" selected="true">REPTILE</option>
                <option value="gep">GEP</option>
            </param>
            <when value="reptile">
                <expand macro="feature_tables"/>
                <expand macro="labels"/>
                <param argument="--ablations" type="boolean" truevalue="--ablations" falsevalue="" checked="false" label="Also try with no references, no DMRs and misplaced DMRs"/>
                <section name="settings" title="Advanced: the recipe" expanded="false">
                    <expand macro="reptile.TrainingSettings"/>
                    <expand macro="used_marks"/>
                    <expand macro="references"/>
                    <repeat name="other_references" title="Other reference" help="Also try with only these samples as references.">
                        <expand macro="text_option" argument="--other-reference" label="Its name"/>
                    </repeat>
                </section>
            </when>
            <when value="gep">
                <param name="tables" argument="--table" type="data" format="@TABLE@" multiple="true" label="Training table of each cell type"/>
                <section name="settings" title="Advanced: the recipe" expanded="false">
                    <expand macro="gep_classifier"/>
                    <expand macro="gep_features"/>
                    <param argument="--gep-trees" type="integer" value="100" min="1" max="20000" label="Trees in the forest"/>
                    <param argument="--gep-leaf-size" type="integer" value="1" min="1" label="Fewest rows in a tree's leaf"/>
                    <param argument="--gep-svm-c" type="float" value="1" min="1e-06" max="1000000" label="The SVM's penalty for errors"/>
                </section>
            </when>
        </conditional>
        <param argument="--split" type="select" label="Hold out">
            <option value="stratified" selected="true">Random rows</option>
            <option value="chromosome">Whole chromosomes</option>
            <option value="sample">One sample at a time</option>
        </param>
        <param argument="--folds" type="integer" value="5" min="2" max="1000" label="Folds"/>
        <param argument="--learning-curve" type="boolean" truevalue="--learning-curve" falsevalue="" checked="false" label="Also train on 10% to 75% of the rows"/>
        <expand macro="constants" title="Advanced: the measures">
            <expand macro="evaluate.Judge"/>
        </expand>
    </inputs>
    <outputs>
        <data name="output" format="tabular" label="Cross-validation of ${on_string}"/>
        <data name="importances" format="tabular" label="Feature importances of ${on_string}">
            <filter>method['name'] == 'reptile' or method['settings']['classifier'] == 'forest'</filter>
        </data>
    </outputs>
    <tests>
        <test expect_num_outputs="2">
            <conditional name="method">
                <param name="name" value="reptile"/>
                <param name="regions" value="features.regions.tsv" ftype="tabular" dbkey="sim1"/>
                <param name="dmrs" value="features.dmrs.tsv" ftype="tabular" dbkey="sim1"/>
                <param name="background" value="features.background" ftype="npz" dbkey="sim1"/>
                <param name="labels" value="labels.tabular" ftype="tabular" dbkey="sim1"/>
                <repeat name="samples">
                    <param name="sample" value="heart"/>
                </repeat>
                <section name="settings">
                    <param name="reptile_trees" value="20"/>
                </section>
            </conditional>
            <param name="folds" value="2"/>
            <output name="output" file="cross_validation.tabular" ftype="tabular">
                <assert_contents>
                    <has_text text="auroc"/>
                </assert_contents>
            </output>
            <output name="importances" ftype="tabular">
                <assert_contents>
                    <has_text text="H3K27ac"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <conditional name="method">
                <param name="name" value="gep"/>
                <param name="tables" value="gep_training.tabular" ftype="tabular" dbkey="sim1"/>
                <section name="settings">
                    <param name="classifier" value="svm"/>
                </section>
            </conditional>
            <output name="output" ftype="tabular">
                <assert_contents>
                    <has_text_matching expression="auroc\t(1|0\.[89])"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Trains on part of your labels and tests on the rest, to show how well a model of your own would do.

**What to give it**

The same files as *REPTILE: train* or *GEP: train*.

**What comes back**

A table of measures on the held-out rows and, except for an SVM, the features by importance.
    ]]></help>
    <expand macro="citations"/>
</tool>
