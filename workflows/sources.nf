// Reaching the user's files, wherever they are.

def isWeb(location) {
    return location ==~ /(?i)https?:\/\/.*/
}

// The server's answer, before its body is read. Anything but the file is an IOException.
def answerOf(url) {
    def client = java.net.http.HttpClient.newBuilder()
        .version(java.net.http.HttpClient.Version.HTTP_1_1)
        .followRedirects(java.net.http.HttpClient.Redirect.NORMAL)
        .build()
    def request = java.net.http.HttpRequest.newBuilder(URI.create(url.replace(' ', '%20'))).timeout(java.time.Duration.ofMinutes(2)).build()
    def answer = client.send(request, java.net.http.HttpResponse.BodyHandlers.ofInputStream())
    def code = answer.statusCode()
    if (code != 200) {
        answer.body().close()
        def hint = code in [401, 403] ? ': access is refused. Has the link expired, or does it need a login?' : code == 404 ? ': it has no such file.' : '.'
        throw new java.net.ProtocolException("the server answered HTTP ${code}${hint}")
    }
    return answer
}

// Nextflow's own staging would write the query, which may be a secret, in its log.
// The copy serves for as long as the server describes the file in the same way.
def downloaded(url) {
    def answer = answerOf(url)
    def version = ['ETag', 'Last-Modified', 'Content-Length'].collect { header -> answer.headers().allValues(header) }
    def name = url.takeBefore('?').tokenize('/').last().replaceAll(/[^\w.-]/, '_')
    def copy = workDir.resolve("downloads/${[url, version].toString().md5()}/${name}")
    answer.body().withCloseable { body ->
        if (!copy.exists() || !version.take(2).any()) {
            def unfinished = copy.resolveSibling("${name}.part")
            copy.parent.mkdirs()
            unfinished.withOutputStream { stream -> body.transferTo(stream) }
            unfinished.moveTo(copy)
        }
    }
    return copy
}

// The file at a location as [path: ...], or else why there is none, as [problem: ...].
def reach(location) {
    try {
        def path = isWeb(location) && location.contains('?') ? downloaded(location) : file(location, glob: false)
        if (path.isFile()) {
            return [path: path]
        }
        // Nextflow takes any failure for a missing file. Asking again tells which it is.
        isWeb(location) ? answerOf(location).body().close() : path.size()
        return [problem: 'it must be a file, not a folder or a pipe.']
    }
    catch (java.nio.file.NoSuchFileException _missing) {
        return [problem: 'No such file or directory.']
    }
    catch (java.nio.file.AccessDeniedException _refused) {
        return [problem: 'Permission denied.']
    }
    catch (java.net.ProtocolException answered) {
        return [problem: answered.message]
    }
    catch (IllegalArgumentException _malformed) {
        return [problem: 'this is not a valid address.']
    }
    catch (IOException failure) {
        return [problem: "it cannot be read (${withoutQuery(failure.toString())}).".toString()]
    }
}

def withoutQuery(text) {
    return text.replaceAll(/(?i)(https?:\/\/[^?]*)\?.*/, '$1')
}

// A file without which nothing can be planned.
def required(location) {
    def found = reach(location)
    return found.path ?: error("${withoutQuery(location)}: ${found.problem}")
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
