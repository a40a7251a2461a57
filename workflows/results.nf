// What the user sees of a run: its messages, its results and its outcome.
include { listOf } from '../modules/arguments'
include { notesIn ; plainly ; readInOrder } from './files'
include { clouds } from './launch'
include { makeRoom } from './outdated'
include { requireUnchanged } from './sources'

// Its failure is the run's, but stops nothing else.
process SAMPLES_LEFT_OUT {
    executor 'local'
    array 0
    errorStrategy 'ignore'

    input:
    val meta

    exec:
    throw new IllegalStateException(meta.message)
}

def requireNoInputReplaced(plan, outdir) {
    def replaced = plan.results.collect { name -> outdir.resolve(name).toUriString() }.intersect(plan.sources)
    if (replaced) {
        error("${replaced.first()}: the run would replace this input. Choose another --outdir.")
    }
}

// What the run did, which may be less than its plan announced.
def summary(record, outdir) {
    def lines = record.samples.collect { sample, about ->
        def own = record.steps.findAll { step -> step.sample == sample }
        def found = own.find { step -> step.step == 'combine' }?.facts?.enhancers
        def models = (record.models[sample] ?: [:]).collect { method, model -> "${method} with ${model}" }
        def warnings = own.collectMany { step -> step.warnings }.toUnique().size()
        def outcome = about.left_out ? ['left out'] : [found == null ? 'a reference only' : "${found} enhancers"] + models
        "  ${sample}: ${(outcome + (warnings ? ["${warnings} warning(s)"] : [])).join(', ')}"
    }
    return (["Done. The results are in ${outdir.toUriString()}; open report.html first."] + lines).join('\n')
}

// Nextflow knows the commit only of a pipeline that it pulled itself.
def commit() {
    def is_checkout = !workflow.commitId && projectDir.resolve('.git').exists()
    def asked = ['sh', '-c', 'git -C "$0" describe --always --dirty --abbrev=40 --exclude "*"', projectDir.toString()]
    return is_checkout ? asked.execute().text.trim() ?: null : workflow.commitId
}

// run.json comes after the files that it lists, so the results are whole whenever it is there.
def conclude(made_record, results, images, outdir) {
    def record = readInOrder(made_record)
    def tools = [enhound: record.version] + record.libraries + [Nextflow: nextflow.version.toString()]
    def versions = outdir.resolve('pipeline_info/versions.yml')
    versions.parent.mkdirs()
    versions.text = tools.collect { tool, version -> "${tool}: '${version}'\n" }.join()
    def about = [
        pipeline: workflow.manifest.version,
        repository: workflow.repository,
        revision: workflow.revision,
        commit: commit(),
        nextflow: tools.Nextflow,
        images: images,
        published: (results + ['pipeline_info/versions.yml': versions]).collectEntries { name, path -> [name, path.size()] },
    ]
    // The library's text stays as it is, with one more key at its end.
    def text = made_record.getText('UTF-8')
    def added = groovy.json.JsonOutput.prettyPrint(groovy.json.JsonOutput.toJson([workflow: about]))
    outdir.resolve('run.json').setText("${text.take(text.lastIndexOf('}')).trim()},${added.drop(1)}\n", 'UTF-8')
    log.info(summary(record, outdir))
}

// A folder is published file by file, since the user may have one of the same name. [name: path]
def contentsOf(folder, paths) {
    return listOf(paths).collectEntries { path ->
        def name = "${folder}/${path.name}".toString()
        path.isDirectory() ? contentsOf(name, path.listFiles().toList()) : [(name): path]
    }
}

// Nothing is published until all is made, so a run that fails or is killed leaves the last one whole.
def finish(known, last, made, images, outdir) {
    if (workflow.errorReport || workflow.complete) {
        return [files: []]
    }
    if (workflow.stubRun) {
        log.info('The stub run is over. It has published nothing.')
        return [files: []]
    }
    def missing = last.results - made.keySet()
    if (missing) {
        error("No task made ${missing.first()}, so nothing is published.")
    }
    requireUnchanged(known)
    def results = (last.results - 'run.json').collectEntries { name -> name in last.folders ? contentsOf(name, made[name]) : [(name): made[name]] }
    makeRoom(outdir, results.keySet() + last.folders + 'pipeline_info/versions.yml', known.paths.values())
    def loss = last.left_out ? "The run finished without ${last.left_out.join(', ')}. The other samples' results are whole.".toString() : null
    workflow.onComplete = {
        // Not `success`: after 26.04, an ignored failure makes that false too.
        if (!workflow.errorReport) {
            conclude(made['run.json'], results, images, outdir)
            if (loss) {
                // Nextflow's report would call a run with an ignored failure successful.
                workflow.success = false
                workflow.errorReport = loss
                log.error(loss)
            }
        }
    }
    def files = results.collect { name, path -> [target: outdir == workflow.outputDir ? name : outdir.resolve(name).toString(), file: path] }
    return [files: files, loss: loss]
}

workflow RESULTS {
    take:
    request // the user's files, and how they stood
    first   // the first plan
    last    // the last plan
    files   // [name, path] of every file
    outdir

    main:
    first.subscribe(plainly { plan ->
        log.info((['The plan, if every file proves sound:'] + plan.announcement).join('\n  '))
        requireNoInputReplaced(plan, outdir)
    })
    first
        .mix(last)
        .flatMap { plan -> plan.warnings }
        .mix(notesIn(files).flatMap { _name, noted -> noted.warnings ?: [] })
        .unique()
        .subscribe { line -> log.warn(line) }

    def images = channel.topic('images')
        .filter { executor, image -> image && (workflow.containerEngine || executor in clouds()) }
        .map { _executor, image -> image.toString() }
        .unique()
        .toSortedList()
        .map { names -> [images: names] }
    def made = files.toList().map { pairs -> pairs.collectEntries() }
    def finished = request.combine(last).combine(made).combine(images).map(plainly { known, plan, paths, used ->
        finish(known, plan, paths, used.images, outdir)
    })
    SAMPLES_LEFT_OUT(finished.filter { run -> run.loss }.map { run -> [id: 'cohort', message: run.loss] })

    emit:
    finished.flatMap { run -> run.files } // [target: its place in the results, file: path]
}
