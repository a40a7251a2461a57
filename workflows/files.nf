// Turning the library's plain values into files and channels.
include { listOf } from '../modules/arguments'

// An operator's action, failing in its own words. Nextflow would hide those of a function that it calls.
def plainly(action) {
    return { item ->
        try {
            action.call(item)
        }
        catch (java.lang.reflect.InvocationTargetException wrapped) {
            def cause = unwrapped(wrapped)
            error(cause instanceof IOException ? cause.toString() : cause.message)
        }
    }
}

def unwrapped(failure) {
    return failure instanceof java.lang.reflect.InvocationTargetException ? unwrapped(failure.cause) : failure
}

def readJson(path) {
    return new groovy.json.JsonSlurperClassic().parseText(path.getText('UTF-8'))
}

// For showing. These maps keep their order, but cannot go into a task's cache.
def readInOrder(path) {
    return new groovy.json.JsonSlurper().parseText(path.getText('UTF-8'))
}

// A file that holds this text. It is named by its content, so that -resume sees the same file.
def textFile(text) {
    def path = workDir.resolve("texts/${text.md5()}")
    if (!path.exists() || path.getText('UTF-8') != text) {
        path.parent.mkdirs()
        path.setText(text, 'UTF-8')
    }
    return path
}

def jsonFile(value) {
    return textFile(groovy.json.JsonOutput.toJson(value))
}

// With the size of the task's files, from which conf/base.config works out its disk.
def sized(meta, paths) {
    return meta + [input_gb: paths.sum(0L) { path -> path.size() }.intdiv(1L << 30)]
}

// What each step has noted, from among the files. A stub notes nothing. [name, notes]
def notesIn(files) {
    return files.filter { name, path -> name.startsWith('.enhound/notes/') && path.size() }.map { name, path -> [name, readJson(path)] }
}

// Why a job would never run: no process takes it, or its process comes before one that feeds it.
def obstacle(job, order) {
    def late = job.after.find { step -> order.indexOf(step) >= order.indexOf(job.step) }
    if (!(job.step in order)) {
        return "No process takes the planned job ${job.step} (${job.meta.id}). Is the installed enhound of this pipeline's version?"
    }
    return late ? "The planned job ${job.step} (${job.meta.id}) would never start: ${late}, which feeds it, does not come before it." : null
}

// A round's jobs one by one, once it is sure that each will run.
def taken(plan, round, order) {
    return plan.flatMap { made ->
        def jobs = made.jobs.findAll { job -> job.round == round }
        def problem = jobs.findResult { job -> obstacle(job, order) }
        problem ? error(problem) : jobs
    }
}

// The files whose content the plan holds: the outline of run.json, which only the last plan has
// right, or else the others. [name, path]
def texts(plan, is_last) {
    return plan.flatMap { made ->
        made.texts.findAll { name, _text -> name.endsWith('outline.json') == is_last }.collect { name, text -> [name, textFile(text)] }
    }
}

// A step's jobs, each as soon as all its files exist. With `remainder`, the others follow once it is
// clear that they never will. [job, paths by name]
def gathered(step, jobs, files, remainder) {
    return jobs
        .filter { job -> job.step == step }
        .flatMap { job ->
            def names = job.inputs.collectMany { input -> input.files ?: [] }.unique()
            names.collect { name -> [name, groupKey(job, names.size())] }
        }
        .combine(files, by: 0)
        .map { name, key, path -> [key, [name, path]] }
        .groupTuple(remainder: remainder)
        .map { key, found -> [key.getGroupTarget(), found.collectEntries { pair -> pair }] }
}

// A step's jobs as its module's input: [meta, ...]
def ready(step, jobs, files) {
    return gathered(step, jobs, files, false).map { job, paths ->
        [sized(job.meta, paths.values())] + job.inputs.collect { input -> input.files == null ? input.value : input.files.collect { name -> paths[name] } }
    }
}

// The same for a task of several steps. Those that do not wait for a failed one still run.
def readyToShare(step, jobs, files) {
    return gathered(step, jobs, files, true).map { job, paths ->
        def given = paths.keySet().toSorted()
        [sized(job.meta, paths.values()), given.collect { name -> paths[name] }, jsonFile(job.shared + [given: given])]
    }
}

// The files and what a step made, under the names by which later jobs ask for it: [name, path]
def withMade(files, outputs) {
    return outputs.inject(files) { all, name, made -> all.mix(made.map { meta, path -> [meta.products[name], path] }) }
}

// The same for a task of several steps, whose products go by the names of its files.
def withShared(files, made) {
    return files.mix(made.flatMap { meta, paths -> listOf(paths).collect { path -> [meta.products[path.name], path] } })
}
