include { LIST_FILES   } from '../modules/list_files'
include { INSPECT_FILE } from '../modules/inspect_file'
include { PLAN_JOBS    } from '../modules/plan_jobs'
include { jsonFile ; notesIn ; plainly ; readJson ; sized } from './files'
include { reach ; required ; requireUnchanged ; stamp } from './sources'

// The listing, with its files as they stand now, by their locations.
def surveyed(listing) {
    def listed = readJson(listing)
    def locations = listed.batches.collectMany { batch -> batch.files.collect { given -> given.location } }
    def found = locations.toUnique().parallelStream().map { at -> [at, reach(listed.urls[at] ?: at)] }.toList().collectEntries()
    // A model that is no file here may be the name of a bundled one.
    listed.models.findAll().each { at -> found[at] = at.contains('://') ? [path: required(listed.urls[at] ?: at)] : reach(at) }
    def paths = found.findAll { _at, reached -> reached.path }.collectEntries { at, reached -> [at, reached.path] }
    return [
        listing: listing,
        batches: listed.batches.collect { batch ->
            def copies = batch.files.findResults { given -> found[given.location].head ?: paths[given.location] }
            def files = batch.files.collect { given ->
                def reached = found[given.location]
                given + reached.subMap('problem', 'is_cut') + [is_head: reached.head != null]
            }
            [sized([id: batch.id], copies), copies, jsonFile(files)]
        },
        models: listed.models.collect { at -> paths[at] ?: [] },
        paths: paths,
        stamps: paths.collectEntries { at, path -> [at, stamp(at, path)] },
    ]
}

// Ask the library what to run. The files are opened in tasks of their own, a few samples at a time.
workflow PLAN {
    take:
    options     // map of the options of `enhound run`, as text
    share_tasks // whether a sample's consecutive steps share a task

    main:
    def launch = jsonFile([params: options, folder: launchDir.toUriString(), share_tasks: share_tasks])
    def record = options.resources ? "${options.resources}/resources.json".toString() : null
    def sheets = [options.input, options.evidence, record].collect { sheet -> sheet ? required(sheet) : [] }

    LIST_FILES([[id: 'sheets'], launch] + sheets)
    def survey = LIST_FILES.out.output.map(plainly { _meta, path -> surveyed(path) })
    INSPECT_FILE(survey.flatMap { found -> found.batches })
    def inspections = INSPECT_FILE.out.output.map { _meta, path -> path }.toSortedList().map { paths -> [inspections: paths] }
    def known = survey.combine(inspections).map { found, inspected ->
        found + [inputs: [[id: 'cohort'], inspected.inspections, found.listing] + found.models]
    }
    PLAN_JOBS(known.map { found -> found.inputs + [[]] })

    emit:
    request = known // the input of PLAN_JOBS, the user's files, and how they stood
    plan    = PLAN_JOBS.out.output.map { _meta, path -> readJson(path) }
}

// Once a round is over: the same plan again or, after a new failure, one without the samples and marks that it cost.
workflow REPLAN {
    take:
    request
    before // the plan of that round
    files  // [name, path] of every file so far

    main:
    def failures = notesIn(files)
        .filter { _name, noted -> noted.error || noted.facts?.refused || noted.facts?.failed }
        .toSortedList { one, other -> one[0] <=> other[0] }
        .map { pairs -> [failures: pairs.collectEntries { pair -> pair }] }
    def state = request.combine(before).combine(failures).map(plainly { known, plan, found ->
        requireUnchanged(known)
        known + found + [plan: plan, is_new: found.failures.keySet() != plan.failures.toSet()]
    })
    PLAN_JOBS(state.filter { now -> now.is_new }.map { now -> now.inputs + [jsonFile(now.failures)] })

    emit:
    PLAN_JOBS.out.output.map { _meta, path -> readJson(path) }.mix(state.filter { now -> !now.is_new }.map { now -> now.plan })
}
