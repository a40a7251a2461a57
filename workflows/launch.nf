// What is settled before any task starts: the help, the parameters and the images.
include { readInOrder } from './files'
include { withoutSecrets } from './sources'

def parameterGroups() {
    return readInOrder(projectDir.resolve('nextflow_schema.json'))['$defs'].values()
}

def helpText() {
    def groups = parameterGroups().collect { group ->
        def lines = group['properties'].collect { name, about ->
            def choices = about['enum'] ? " One of ${about['enum'].join(', ')}." : ''
            def fallback = about['default'] == null ? '' : " [${about['default']}]"
            "  --${name.padRight(26)} ${about.description}${choices}${fallback}"
        }
        ([group.title] + lines).join('\n')
    }
    def usage = "nextflow run ${workflow.repository ?: projectDir} --input samplesheet.csv --annotation genes.gtf --outdir results"
    return (["${workflow.manifest.description}.", "Usage: ${usage}"] + groups).join('\n\n')
}

// Nextflow turns --dmr-max-gap into dmrMaxGap.
def spelling(name) {
    return name.replaceAll(/-|(?<=[a-z0-9])(?=[A-Z])/, '_').toLowerCase()
}

// Whether a configuration file, other than the pipeline's own, holds this pattern outside a comment.
def siteHas(pattern) {
    return workflow.configFiles
        .findAll { path -> path != projectDir.resolve('nextflow.config') }
        .any { path -> path.text.replaceAll(/(?m)^\s*\/\/.*/, '').find(pattern) }
}

// The parameters of the command line and of -params-file.
def typedNames() {
    def listed = workflow.commandLine.find(/ -params-file[ =](?:'([^']*)'|(\S+))/) { _all, quoted, bare -> quoted ?: bare }
    def in_file = listed ? new org.yaml.snakeyaml.Yaml().load(file(listed, glob: false).text.replace('\t', ' '))?.keySet() : null
    return (workflow.commandLine.findAll(/(?<= --)[\w-]+/) + (in_file ?: [])).collect { name -> spelling(name.toString()) }
}

// The options of `enhound run` among the parameters, as text. A site's configuration may add its own.
def runOptions(given) {
    def known = parameterGroups().collectMany { group -> group['properties'].keySet() }
    def typed = typedNames()
    def options = [:]
    // Only the command line has the other spelling, so that comes last, and wins.
    given.entrySet().toSorted { entry -> entry.key in known ? 0 : 1 }.each { entry ->
        def name = spelling(entry.key)
        def value = entry.value
        if (name in known) {
            options[name] = value instanceof List ? value.collect { item -> item.toString() } : value?.toString()
            return null
        }
        def meant = known.closest(name)
        def complaint = "There is no parameter --${name}. ${meant ? "Did you mean --${meant.first()}?" : '--help lists them.'}"
        if (name in typed && !siteHas('\\b' + entry.key + /\s*[={.]/)) {
            error(complaint)
        }
        if (meant && value != null && !(value instanceof Map)) {
            log.warn(complaint)
        }
    }
    if (!options.input) {
        error('Give a samplesheet with --input. --help lists the other parameters.')
    }
    return options.findAll { name, value -> value != null && !(name in ['outdir', 'registry', 'image_tag', 'share_tasks', 'help']) }
}

def sharesTasks(given) {
    return given[given.containsKey('shareTasks') ? 'shareTasks' : 'share_tasks'].toString().toBoolean()
}

// Nextflow takes what follows -resume for an argument, unless it is a session's id, and resumes the last run.
def requireSessionId(arguments) {
    def name = workflow.commandLine.find(/(?<= -resume )\S+/)
    if (name in arguments) {
        error("-resume cannot take a run's name, such as ${name}. Give its SESSION ID from `nextflow log`.")
    }
}

// Nextflow's own -output-dir serves too. A site's configuration sets --outdir too late for `outputDir` to follow.
def resultsFolder(outdir) {
    def folder = outdir == 'results' ? workflow.outputDir : file(outdir.toString(), glob: false)
    if (folder != workflow.outputDir && (folder.scheme != 'file' || workflow.outputDir.scheme != 'file')) {
        error('Give a bucket as --outdir on the command line or in -params-file, or as `outputDir` in the configuration.')
    }
    return folder
}

// The executors that run every task in a container.
def clouds() {
    return ['awsbatch', 'azurebatch', 'google-batch', 'k8s']
}

// Otherwise each task would wait for a machine, and only then fail to pull its image.
def requireRegistry(registry) {
    def is_cloud = workflow.profile.tokenize(',').intersect(clouds() + 'googlebatch') || siteHas(/executor\s*=\s*./ + "(${clouds().join('|')})")
    if (is_cloud && registry == 'localhost' && !siteHas(/\b(container|ext\.registry)\s*=/)) {
        error('A cloud cannot pull images from localhost. Push them with `make containers push-images REGISTRY=HOST/PATH`, and give --registry HOST/PATH.')
    }
}

// A URL's login or query may be a secret, and the execution report quotes the command line.
def hideSecrets() {
    def hidden = workflow.commandLine.replaceAll(/[^\s']+/) { word -> withoutSecrets(word) }
    if (hidden != workflow.commandLine) {
        workflow.commandLine = hidden
        log.warn('Nextflow keeps the command line in .nextflow.log and .nextflow/history. Give a URL with a secret in -params-file.')
    }
}
