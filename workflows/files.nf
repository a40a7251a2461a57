// Turning the library's plain answers into files and channels.

def readJson(path) {
    return new groovy.json.JsonSlurperClassic().parseText(path.getText('UTF-8'))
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

// The file at a location, or none. The library says what is wrong if there should be one.
def fileIfAny(location) {
    def path = location ? file(location.toString(), glob: false) : null
    return path?.isFile() ? path : []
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

// What tells that a file has changed, without reading it.
def stamp(location) {
    def path = file(location, glob: false)
    return path.exists() ? [path.size(), path.lastModified()] : null
}

// A step's jobs as its module's input, each as soon as all its files exist: [meta, ...]
def ready(step, jobs, files) {
    return jobs
        .filter { job -> job.step == step }
        .flatMap { job ->
            def names = job.inputs.collectMany { input -> input.files ?: [] }.unique()
            names.collect { name -> [name, groupKey(job, names.size())] }
        }
        .combine(files, by: 0)
        .map { name, key, path -> [key, [name, path]] }
        .groupTuple()
        .map { key, found ->
            def job = key.getGroupTarget()
            def paths = found.collectEntries { pair -> pair }
            [job.meta] + job.inputs.collect { input -> input.files == null ? input.value : input.files.collect { name -> paths[name] } }
        }
}

// The files and what a step made, under the names by which later jobs ask for it: [name, path]
def withMade(files, outputs) {
    return outputs.inject(files) { all, name, made -> all.mix(made.map { meta, path -> [meta.products[name], path] }) }
}
