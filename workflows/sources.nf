// Reaching the user's files, wherever they are.
include { unwrapped } from './files'

def isWeb(location) {
    return location ==~ /(?i)https?:\/\/.*/
}

// A file in the work folder that is made once for each version of its source, so that -resume sees the same one.
def keptCopy(source, name, write) {
    def copy = workDir.resolve("copies/${[source.toUriString(), source.size(), source.lastModified()].toString().md5()}/${name}")
    if (!copy.exists() || !source.lastModified()) {
        def unfinished = copy.resolveSibling("${name}.part")
        copy.parent.mkdirs()
        write.call(unfinished)
        unfinished.moveTo(copy)
    }
    return copy
}

// The file at a location as [path: ...], or else why there is none, as [problem: ...].
def reach(location) {
    try {
        def path = file(location, glob: false)
        if (!isWeb(location) && path.exists() && !path.isFile()) {
            return [problem: 'it must be a file, not a folder or a pipe.']
        }
        // Only opening it tells why a file cannot be had.
        path.newInputStream().close()
        if (withoutSecrets(location) != location) {
            // Staging would write the login or query, which may be secrets, in Nextflow's log.
            def name = withoutSecrets(location).tokenize('/').last().replaceAll(/[^\w.-]/, '_')
            def url = path
            path = keptCopy(url, "whole.${name}") { copy -> url.copyTo(copy) }
        }
        return [path: path] + (path.name ==~ /(?i).*\.bam/ ? headOf(path) : [:])
    }
    catch (Exception failure) {
        return [problem: reason(unwrapped(failure)).toString()]
    }
}

// The start of a BAM tells what it is, so only the step that decodes it is sent all of it.
def headOf(bam) {
    def most = 16 << 20
    def head = keptCopy(bam, 'head') { copy -> bam.withInputStream { stream -> copy.bytes = stream.readNBytes(most) } }
    return [head: head, is_cut: head.size() == most]
}

def reason(failure) {
    def code = failure instanceof FileNotFoundException ? '404' : failure.message?.find(/(?<=HTTP response code: )\d+/)
    if (code) {
        return "the server answered HTTP ${code}" + (code in ['401', '403'] ? ': access is refused. Has the link expired, or does it need a login?' : '.')
    }
    def plain = [NoSuchFileException: 'No such file or directory.', AccessDeniedException: 'Permission denied.']
    return plain[failure.getClass().simpleName] ?: "it cannot be read (${withoutSecrets(failure.toString())})."
}

def withoutSecrets(text) {
    return text.replaceAll(/(?i)(https?:\/\/)(?:[^\/?@\s]*@)?([^?]*)(?:\?.*)?/, '$1$2')
}

// A file without which nothing can be planned.
def required(location) {
    def found = reach(location)
    return found.path ?: error("${withoutSecrets(location)}: ${found.problem}")
}

// What tells that a file has changed, without reading it. A file on the web is fetched only once.
def stamp(location, path) {
    return !isWeb(location) && path.exists() ? [path.size(), path.lastModified()] : null
}

def requireUnchanged(known) {
    def changed = known.stamps.find { location, before -> stamp(location, known.paths[location]) != before }
    if (changed) {
        error("${changed.key}: it changed during the run. Run again once it is final.")
    }
}
