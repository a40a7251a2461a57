// What is settled before any task starts: the help, the parameters and the images.
include { readInOrder } from './files'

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

// The parameters of the command line and of -params-file, but for those that a configuration declares.
def typedNames() {
    def run = workflow.session
    def names = run.hasProperty('cliParams')
        ? (run.cliParams ?: [:]).keySet() - (run.configParams ?: [:]).keySet()
        : workflow.commandLine.findAll(/(?<= --)[\w-]+/)
    return names.collect { name -> spelling(name) }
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
        if (name in typed) {
            error(complaint)
        }
        if (meant && value != null && !(value instanceof Map)) {
            log.warn(complaint)
        }
    }
    if (!options.input) {
        error('Give a samplesheet with --input. --help lists the other parameters.')
    }
    return options.findAll { name, value -> value != null && !(name in ['outdir', 'registry', 'image_tag', 'help']) }
}

// Otherwise each task would wait for a machine, and only then fail to pull its image.
def requireRegistry(registry) {
    def settings = workflow.session.config.process
    def is_cloud = (workflow.profile.tokenize(',') + [settings.executor]).any { name ->
        name in ['awsbatch', 'azurebatch', 'googlebatch', 'google-batch', 'k8s']
    }
    def has_own_images = settings.values().any { selected -> selected instanceof Map && (selected.container || selected.ext?.registry) }
    if (is_cloud && registry == 'localhost' && !has_own_images) {
        error('A cloud cannot pull images from localhost. Push them with `make containers push-images REGISTRY=HOST/PATH`, and give --registry HOST/PATH.')
    }
}

// A URL's query may be a secret, and the execution report quotes the command line.
def hideQueries() {
    def hidden = workflow.commandLine.replaceAll(/(?i)(https?:\/\/[^?\s]*)\?[^\s']*/, '$1')
    if (hidden != workflow.commandLine) {
        workflow.commandLine = hidden
        log.warn('Nextflow keeps the command line in .nextflow.log and .nextflow/history. Give a URL with a secret in -params-file.')
    }
}

// The patterns after `withName:` in the configuration.
def nameSelectors() {
    return workflow.session.config.process.keySet().findAll { key -> key.startsWith('withName:') }.collect { key -> (key - 'withName:').trim() }
}
