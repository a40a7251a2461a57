<tool id="enhound_models" name="Describe models" version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@" profile="@PROFILE@" license="MIT">
    <description>bundled or your own</description>
    <macros>
        <import>macros.xml</import>
    </macros>
    <expand macro="requirements"/>
    <command detect_errors="exit_code"><![CDATA[
@RUN_COMMAND@
#def command()
    enhound models
    #if $model
        $data($model)
    #end if
    --output '$output'
#end def
    ]]></command>
    <inputs>
        <param argument="model" type="data" format="@ARCHIVE@" optional="true" label="Model file" help="With none, the bundled models are listed."/>
    </inputs>
    <outputs>
        <data name="output" format="txt" label="Description of enhound models"/>
    </outputs>
    <tests>
        <test expect_num_outputs="1">
            <output name="output" ftype="txt">
                <assert_contents>
                    <has_text text="reptile-H3K27ac"/>
                    <has_text text="Training data"/>
                </assert_contents>
            </output>
        </test>
        <test expect_num_outputs="1">
            <param name="model" value="reptile.model" ftype="npz"/>
            <output name="output" ftype="txt">
                <assert_contents>
                    <has_text text="H3K27ac"/>
                    <not_has_text text="gep-"/>
                </assert_contents>
            </output>
        </test>
    </tests>
    <help><![CDATA[
**What it does**

Lists the bundled models with their marks, training data and credit, or checks and describes a model that you trained.

**What to give it**

Nothing, or a model file.

**What comes back**

A text page.
    ]]></help>
    <expand macro="citations"/>
</tool>
