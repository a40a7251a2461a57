// Publishing overwrites, so whatever it would lose first moves to outdated/.
include { removeNotice } from './failure'
include { readJson } from './files'

// The record of `enhound run` names a folder such as figures/ whole, and its state names each file.
def namesIn(last, state) {
    def files = state.exists() ? readJson(state).published : []
    return last.results + files.findAll { name -> !name.startsWith('.enhound/') }
}

// The size of each file that the last run published. That of `enhound run` gives only their names.
def lastPublished(record) {
    try {
        def last = readJson(record)
        def sizes = last.workflow?.published ?: namesIn(last, record.resolveSibling('.enhound/state.json')).collectEntries { name -> [name, null] }
        return sizes.findAll { name, _size -> !name.startsWith('/') && !('..' in name.tokenize('/')) } + ['run.json': null]
    }
    catch (Exception _none) {
        return [:]
    }
}

// A path that starts as this one does, and is not taken.
def vacant(path) {
    return path.exists() ? vacant(path.resolveSibling("${path.name}.old")) : path
}

// Set aside stale and edited results, and the user's files in the way. run.json leaves first.
def makeRoom(outdir, arriving, inputs) {
    removeNotice(outdir)
    def record = outdir.resolve('run.json')
    def before = lastPublished(record)
    def names = new LinkedHashSet(['run.json'] + arriving)
    def aside = (names + before.keySet()).findAll { name ->
        def path = outdir.resolve(name)
        def is_there = path.isFile() && !(path in inputs)
        def has_its_size = is_there && before.containsKey(name) && (before[name] == null || before[name] == path.size())
        def is_as_published = has_its_size && path.lastModified() <= record.lastModified()
        is_there && !(is_as_published && name in names)
    }
    if (!('run.json' in aside)) {
        record.delete()
    }
    aside.each { name ->
        def old = vacant(outdir.resolve("outdated/${name}.old"))
        old.parent.mkdirs()
        outdir.resolve(name).moveTo(old)
    }
    if (aside) {
        log.info("Earlier files that are not part of this run are now in ${outdir.resolve('outdated').toUriString()}")
    }
}
