// What the user sees of a run: its messages, its results folder and its exit code.
include { listOf } from '../modules/arguments'
include { notesIn ; plainly ; readInOrder ; readJson } from './files'
include { requireUnchanged } from './sources'

// Nextflow's own codes are 0 and 1. The hook runs once it has written its own reports.
def exitWith(code) {
    def run = workflow
    Runtime.runtime.addShutdownHook(new Thread({ run.success ? Runtime.runtime.halt(code) : null }))
}

def requireNoInputReplaced(plan, outdir) {
    def replaced = plan.results.collect { name -> outdir.resolve(name).toUriString() }.intersect(plan.sources)
    if (replaced) {
        error("${replaced.first()}: the run would replace this input. Choose another --outdir.")
    }
}

// The files that the last run in this folder published, by its run.json. Others are the user's.
def recordedIn(outdir) {
    def names = []
    try {
        names = readJson(outdir.resolve('run.json')).results ?: []
    }
    catch (Exception _none) {
        return []
    }
    return names
        .findAll { name -> !name.startsWith('/') && !('..' in name.tokenize('/')) }
        .collectMany { name ->
            def inside = outdir.resolve(name).isDirectory() ? outdir.resolve(name).listFiles() : null
            // MultiQC's own report may lie beside our tables.
            inside == null ? [name] : inside.findAll { path -> path.name ==~ /.*(\.png|\.tsv|\.txt|_mqc\.json)/ }.collect { path -> "${name}/${path.name}".toString() }
        }
}

// A path that starts as this one does, and is not taken.
def vacant(path) {
    return path.exists() ? vacant(path.resolveSibling("${path.name}.old")) : path
}

def setAside(outdir, name) {
    def old = vacant(outdir.resolve("outdated/${name}.old"))
    old.parent.mkdirs()
    outdir.resolve(name).moveTo(old)
}

// As `enhound run` does: run.json leaves first and arrives last, so the results are whole whenever it
// is there. Stale results, and the user's files in the way, are set aside.
def publish(results, folders, outdir, sources) {
    def record = outdir.resolve('run.json')
    def recorded = recordedIn(outdir)
    // What is newer than run.json has been edited.
    def replaceable = recorded.findAll { name -> name in results.keySet() && outdir.resolve(name).exists() && outdir.resolve(name).lastModified() <= record.lastModified() }
    def aside = ((recorded + results.keySet() + folders).toUnique() - replaceable).findAll { name -> outdir.resolve(name).isFile() && !(outdir.resolve(name) in sources) }
    'run.json' in aside ? setAside(outdir, 'run.json') : record.delete()
    (aside - 'run.json').each { name -> setAside(outdir, name) }
    (results.keySet() - 'run.json').parallelStream().forEach { name -> copyInto(outdir.resolve(name), results[name]) }
    copyInto(record, results['run.json'])
    if (aside) {
        log.info("Earlier files that are not part of this run are now in ${outdir.resolve('outdated').toUriString()}")
    }
}

def copyInto(target, path) {
    target.parent.mkdirs()
    path.copyTo(target)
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

// Nothing is published until all is made, so a run that fails or is killed leaves the last one whole.
def finish(known, last, made, versions, outdir) {
    if (workflow.session.isCancelled() || workflow.session.isAborted()) {
        return null
    }
    if (workflow.stubRun) {
        log.info('The stub run is over. It has published nothing.')
        return null
    }
    def missing = last.results - made.keySet()
    if (missing) {
        error("No task made ${missing.first()}, so nothing is published.")
    }
    requireUnchanged(known)
    // A folder is published file by file, since the user may have one of the same name.
    def results = last.results.collectEntries { name ->
        name in last.folders ? listOf(made[name]).collectEntries { path -> ["${name}/${path.name}".toString(), path] } : [(name): made[name]]
    }
    publish(results, last.folders, outdir, known.paths.values())
    outdir.resolve('pipeline_info').mkdirs()
    outdir.resolve('pipeline_info/versions.yml').text = versions.join('\n') + '\n'
    log.info(summary(readInOrder(made['run.json']), outdir))
    if (last.left_out) {
        log.warn("The run finished without ${last.left_out.join(', ')}, so its exit code is 3.")
        exitWith(3)
    }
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

    def versions = channel.topic('versions')
        .map { process, _tool, version -> "${process.tokenize(':').last()}: ${version}".toString() }
        .mix(channel.of("Nextflow: ${nextflow.version}".toString()))
        .unique()
        .toSortedList()
        .map { lines -> [lines: lines] }
    def made = files.toList().map { pairs -> pairs.collectEntries() }
    request.combine(last).combine(made).combine(versions).subscribe(plainly { known, plan, paths, listed ->
        finish(known, plan, paths, listed.lines, outdir)
    })
}
