<toolbox>
    <section id="collection_operations" name="Collection operations">
        <tool file="${model_tools_path}/sort_collection_list.xml"/>
        <tool file="${model_tools_path}/relabel_from_file.xml"/>
        <tool file="${model_tools_path}/extract_dataset.xml"/>
    </section>
</toolbox>
