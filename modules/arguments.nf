// How the modules turn their inputs and outputs into words of a command.

// Whatever a name holds, the shell takes it as text.
def quoted(text) {
    return "'" + text.toString().replace("'", "'\\''") + "'"
}

// An image holds its step's script, and Nextflow finds the pipeline's own bin/. This serves a
// workflow in another folder that uses neither.
def scriptsOnPath() {
    return "PATH=\"\$PATH\":${quoted(moduleDir.resolveSibling('bin'))}"
}

def listOf(values) {
    return values instanceof Collection ? values.toList() : values == null ? [] : [values]
}

// Each file or value, after the flag if there is one.
def given(flag, values) {
    return listOf(values).collect { value -> (flag ? "${flag} " : '') + quoted(value) }.join(' ')
}

// Files and a map of cells for each, as a sheet that the command line writes on its way.
def sheet(name, files, rows, defaults) {
    def paths = listOf(files)
    if (paths.size() != listOf(rows).size()) {
        error("--${name} has ${paths.size()} file(s) but ${listOf(rows).size()} row(s). Give a map for each file.")
    }
    if (!paths) {
        return ''
    }
    if (!listOf(rows).every { row -> row instanceof Map }) {
        error("Each row of --${name} must be a map, such as [mark: 'H3K27ac'].")
    }
    def table = [paths, listOf(rows)].transpose().collect { path, row -> [file: path] + defaults + row + [file: path] }
    def columns = table.collectMany { row -> row.keySet() }.unique()
    def lines = ([columns] + table.collect { row -> columns.collect { column -> row[column] } }).collect { cells ->
        quoted(cells.collect { cell -> '"' + (cell == null ? '' : cell.toString()).replace('"', '""') + '"' }.join('\t'))
    }
    return "--${name} \$(printf '%s\\n' ${lines.join(' ')} > ${name}.tsv && echo ${name}.tsv)"
}

// The paths of the outputs that are asked for, or else of all, by their names.
def wanted(asked, prefix, suffixes, parts) {
    if (!prefix) {
        error('Give meta an id, which names the outputs.')
    }
    // The parts of one output are made together.
    def names = listOf(asked).collect { name -> parts.find { _whole, own -> own.any { part -> part.tokenize('.').first() == name } }?.key ?: name }
    def unknown = names - suffixes.keySet()
    if (unknown) {
        error("ext.outputs names ${unknown.join(', ')}, but the outputs are ${suffixes.keySet().join(', ')}.")
    }
    return suffixes
        .findAll { name, _suffix -> !names || name in names }
        .collectEntries { name, suffix -> [name, "./${prefix}.${suffix}"] }
}

def written(outputs) {
    return outputs.collect { name, path -> given('--' + name.replace('_', '-'), path) }.join(' ')
}

// For a stub: the outputs as empty files. One with parts is their prefix, and a folder gets a file.
def touched(outputs, parts) {
    def commands = outputs.collect { name, path ->
        def files = parts[name] ? parts[name].collect { part -> "${path}.${part}" } : [path]
        path.endsWith('/') ? "mkdir ${quoted(path)} && touch ${quoted(path + 'stub')}" : "touch ${given(null, files)}"
    }
    return commands.join(' && ')
}
