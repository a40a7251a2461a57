<toolbox tool_path="${tool_conf_dir}">
    <section id="enhound" name="enhound: start here">
        <tool file="enhound_run.xml"/>
        <tool file="enhound_simulate.xml"/>
    </section>
    <section id="enhound_results" name="enhound: work with enhancers">
        <tool file="enhound_plot.xml"/>
        <tool file="enhound_enrich.xml"/>
        <tool file="enhound_link_genes.xml"/>
        <tool file="enhound_activity_score.xml"/>
        <tool file="enhound_super_enhancers.xml"/>
        <tool file="enhound_consensus.xml"/>
        <tool file="enhound_compare.xml"/>
        <tool file="enhound_evaluate.xml"/>
        <tool file="enhound_report.xml"/>
    </section>
    <section id="enhound_steps" name="enhound: single steps">
        <tool file="enhound_call_peaks.xml"/>
        <tool file="enhound_chip_fold_change.xml"/>
        <tool file="enhound_wgbs_bin.xml"/>
        <tool file="enhound_call_dmrs.xml"/>
        <tool file="enhound_reptile_predict.xml"/>
        <tool file="enhound_reptile_score.xml"/>
        <tool file="enhound_gep_predict.xml"/>
        <tool file="enhound_combine.xml"/>
    </section>
    <section id="enhound_training" name="enhound: train models">
        <tool file="enhound_models.xml"/>
        <tool file="enhound_reptile_training_set.xml"/>
        <tool file="enhound_reptile_train.xml"/>
        <tool file="enhound_gep_training_set.xml"/>
        <tool file="enhound_gep_train.xml"/>
        <tool file="enhound_link_train.xml"/>
        <tool file="enhound_evaluate_model.xml"/>
    </section>
    <section id="enhound_plumbing" name="enhound: counting and plumbing">
        <tool file="enhound_count_regions.xml"/>
        <tool file="enhound_chip_count.xml"/>
        <tool file="enhound_wgbs_count.xml"/>
        <tool file="enhound_collect_fragments.xml"/>
        <tool file="enhound_convert_track.xml"/>
        <tool file="enhound_master_list.xml"/>
        <tool file="enhound_reptile_features.xml"/>
        <tool file="enhound_reptile_references.xml"/>
        <tool file="enhound_gep_preselect.xml"/>
        <tool file="enhound_gep_shrink.xml"/>
        <tool file="enhound_match_samples.xml"/>
    </section>
</toolbox>
