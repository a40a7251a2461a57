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

// A step's jobs, each as soon as all its inputs are among the files: [job, [path, ...]]
def ready(step, jobs, files) {
    return jobs
        .filter { job -> job.step == step }
        .flatMap { job -> job.inputs.collect { name -> [name, job] } }
        .combine(files, by: 0)
        .map { name, job, path -> [groupKey(job, job.inputs.size()), [name, path]] }
        .groupTuple()
        .map { key, found ->
            def job = key.getGroupTarget()
            def paths = found.collectEntries { pair -> pair }
            [job, job.inputs.collect { name -> paths[name] }]
        }
}

// What a step made, under the names by which later jobs ask for it: [name, path]
def named(made) {
    return made.flatMap { job, paths ->
        paths.collect { path -> [job.outputs['out/' + path.name], path] }
    }
}
