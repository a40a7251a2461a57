include { LIST_FILES   } from '../modules/list_files'
include { INSPECT_FILE } from '../modules/inspect_file'
include { PLAN_JOBS    } from '../modules/plan_jobs'
include { readJson ; textFile ; fileIfAny ; stamp } from './files'

// Ask the library what to run. Each file is opened in a task of its own.
workflow PLAN {
    take:
    options // map of the options of `enhound run`, as text

    main:
    def launch = groovy.json.JsonOutput.toJson([params: options, folder: launchDir.toUriString()])
    def sheets = [options.input, options.evidence].collect { sheet -> sheet ? file(sheet, glob: false, checkIfExists: true) : [] }
    def models = [options.model, options.gep_model ?: options.gepModel, options.link_model ?: options.linkModel].collect { model -> fileIfAny(model) }

    LIST_FILES([[id: 'sheets'], textFile(launch)] + sheets)
    def listing = LIST_FILES.out.output.map { _meta, path -> path }
    INSPECT_FILE(
        listing.flatMap { path -> readJson(path).files }.map { job -> [job.meta, fileIfAny(job.location), job.role, job.location] }
    )
    def inspections = INSPECT_FILE.out.output.map { _meta, path -> path }.toSortedList()
    def stamps = listing.map { path -> readJson(path).files.collectEntries { job -> [job.location, stamp(job.location)] } }
    def inputs = inspections.map { paths -> [[id: 'cohort'], paths] }.combine(listing).map { first -> first + models }
    PLAN_JOBS(inputs.map { all -> all + [[]] })
    def planned = PLAN_JOBS.out.output.map { _meta, path -> readJson(path) }
    def known = inputs.map { all -> [inputs: all] }.combine(stamps).map { all, stamped -> all + [stamps: stamped] }
    planned.subscribe { made ->
        made.announcement.each { line -> log.info(line) }
        made.warnings.each { line -> log.warn(line) }
    }

    emit:
    request = known // the input of PLAN_JOBS, and how the user's files stood
    plan    = planned
}

// Once a round is over: the first plan again or, after a setback, one without the samples that it cost.
workflow REPLAN {
    take:
    request
    first
    notes // [meta, path] of every task so far

    main:
    def setbacks = notes
        .map { meta, path -> [meta.products.notes, path.size() ? readJson(path) : [:]] }
        .filter { _name, noted -> noted.error || noted.facts?.refused }
        .toSortedList { one, other -> one[0] <=> other[0] }
        .map { pairs -> [setbacks: pairs.collectEntries { pair -> pair }] }
    def state = request.combine(setbacks).map { known, found ->
        def changed = known.stamps.find { location, before -> stamp(location) != before }
        changed ? error("${changed.key}: it changed during the run. Run again once it is final.") : known + found
    }
    PLAN_JOBS(
        state.filter { now -> now.setbacks }.map { now -> now.inputs + [textFile(groovy.json.JsonOutput.toJson(now.setbacks))] }
    )
    def unchanged = state.filter { now -> !now.setbacks }.combine(first).map { _now, made -> made }

    emit:
    PLAN_JOBS.out.output.map { _meta, path -> readJson(path) }.mix(unchanged)
}
