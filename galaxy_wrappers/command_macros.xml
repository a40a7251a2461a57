<macros>
    <import>form_macros.xml</import>
    <import>sample_macros.xml</import>

    <!-- Cheetah functions that turn a form into arguments. Whatever a user typed or named passes
         through shlex.quote here, and nowhere else does it reach the command line. -->
    <token name="@FUNCTIONS@"><![CDATA[@FORM@@SAMPLES_OF_FORM@
#import json
#import os
#from shlex import quote

## Makes messages call a dataset by its name in the history.
#def alias(dataset)
    #set name = dataset.unsanitized.name
    #if self.identifier(dataset) not in name
        #set name += ' (%s)' % self.identifier(dataset)
    #end if
    #return '--alias %s %s' % (quote(str(dataset)), quote(name))
#end def

## Makes messages speak of the form: of a field for its flag, and of a tick for a switch.
#def field_aliases()
    #set fields = self.flag_fields(self.declared('inputs'))
    #set names = {flag: '"%s"' % label for flag, (label, _) in fields.items()}
    #for flag, (label, param) in fields.items()
        #if param.type == 'boolean'
            #silent names.update({'%s %s' % (verb, flag): 'tick "%s"' % label for verb in ('add', 'give')})
        #end if
    #end for
    #for flag, word in [each for each in [('--test', 'condition'), ('--split', 'stratified')] if each[0] in names]
        #set names['%s %s' % (flag, word)] = '%s in %s' % (word, names[flag])
    #end for
    #silent names.update(dict.fromkeys(['the samplesheet', 'the sheet'], 'the form'))
    #silent names.update(dict.fromkeys(['or in the samplesheet', "or in the samplesheet's format column"], 'on the form'))
    #return ' '.join(['--alias %s %s' % (quote(flag), quote(name)) for flag, name in names.items()])
#end def

#def data(dataset)
    #return '%s %s' % (quote(str(dataset)), self.alias(dataset))
#end def

## Each dataset with a name of its own, which results call it by.
#def named(*fields)
    #set datasets = [dataset for field in fields for dataset in self.datasets_in(field)]
    #set names = [self.identifier(dataset) for dataset in datasets]
    #return [(each, name if names.count(name) == 1 else '%s (dataset %s)' % (name, each.unsanitized.hid)) for each, name in zip(datasets, names)]
#end def

## Each field that is filled in, as its flag: a dataset's is its name, any other's its `argument`.
## Sections, conditionals and repeats are walked.
#def flags(**fields)
    #for name, field in fields.items()
        #if name.startswith('_') or isinstance(field, str)
            #continue
        #else if isinstance(field, Mapping)
            ${self.flags(**field)}
        #else if isinstance(field, list)
            #for element in field
                ${self.flags(**{name: element})}
            #end for
        #else if hasattr(type(field), 'element_identifier')
            #if field
                --${name.replace('_', '-')} ${self.data(field)}
            #end if
        #else if not field.input.argument or field.value in (None, '')
            #continue
        #else if field.input.type == 'boolean'
            ${str(field)}
        #else
            #for value in (field.value if isinstance(field.value, list) else [field.value])
                ${field.input.argument} ${quote(str(value))}
            #end for
        #end if
    #end for
#end def

## Each build that a dataset is on, with the name of such a dataset.
#def builds_of_datasets()
    #set datasets = [each.unsanitized for field in self.file_fields() for each in self.datasets_in(field.value)]
    #return {str(each.dbkey): each.name for each in datasets if str(each.dbkey) != '?'}
#end def

## The build that was chosen on the form, or else that of the datasets.
#def build_of_results()
    #set source = str(self.getVar('reference_genome.source', ''))
    #if source == 'name'
        #return str($reference_genome.assembly)
    #else if source == 'server'
        #return str($reference_genome.fasta.fields.dbkey)
    #end if
    #return next(iter(self.builds_of_datasets()), '?')
#end def

## The one build that the datasets are on, or '?'.
#def build_of_datasets()
    #set builds = self.builds_of_datasets()
    #if len(builds) > 1
        #set examples = self.listed(['"%s" is on %s' % (name, build) for build, name in builds.items()])
        #silent self.refuse($reference_genome.source, 'The datasets are on different builds: %s. If that is a slip, set their build with the pencil icon.' % examples)
    #end if
    #return next(iter(builds), '?')
#end def

## Whether none of the samples' files states the lengths of the chromosomes.
#def lacks_lengths()
    #set kinds = {str(each.unsanitized.extension) for field in self.file_fields() for each in self.datasets_in(field.value)}
    #return not kinds & {'bam', 'unsorted.bam', 'qname_sorted.bam', 'cram', 'bigwig', 'npz'}
#end def

## A build is the server's chromosome sizes or, for steps that read bases, its FASTA; failing those, its name.
#def genome_flag(required=False, sequence=False)
    #if $reference_genome.source == 'name'
        #return '--genome ' + quote(str($reference_genome.assembly))
    #else if $reference_genome.source == 'server'
        #set path = quote(str($reference_genome.fasta.fields.path))
        #return '--genome %s --alias %s %s' % (path, path, quote(str($reference_genome.fasta.fields.name)))
    #else if $reference_genome.source == 'history' and $reference_genome.genome
        #return '--genome ' + self.data($reference_genome.genome)
    #end if
    #set build = self.build_of_datasets()
    #set sizes = str($chromInfo) if os.path.exists(str($chromInfo)) else None
    #set fasta = $__get_data_table_entry__('all_fasta', 'dbkey', build, 'path')
    #set path = (fasta or sizes) if sequence else (sizes or fasta)
    #if path
        #return '--genome %s --alias %s %s' % (quote(path), quote(path), quote('the build ' + build))
    #else if build in '@ASSEMBLIES@'.split(',')
        #return '--genome ' + build
    #else if required
        #set fault = 'The datasets have no build' if build == '?' else 'This server has no genome for the build %s' % build
        #silent self.refuse($reference_genome.source, fault + '. Choose an assembly or a file as the "Genome", or set the build of the datasets with the pencil icon.')
    #end if
    #return ''
#end def

#def sample_flags()
    #for entry in $marks
        --file ${self.sample_name()} ${quote(self.mark_of(entry))} ${self.data(entry['file'])}
    #end for
#end def

#def cohort_flags()
    #for row in self.cohort_rows()
        --file ${quote(row.sample)} ${quote(row.mark)} ${self.data(row.file)}
    #end for
#end def

#def csv_line(*cells)
    #return ','.join(['"%s"' % str(cell).replace('"', '""') for cell in cells])
#end def

## Gives the results their build, and starts the names of a mapped job's with its sample. In a
## workflow, neither is known when Galaxy creates the datasets.
#def describe_results()
    #set sample = not self.getVar('sample', '') and self.mapped_sample()
    #set details = {}
    #for name in self.declared('outputs')
        #set output = self.searchList()[-1].get(name)
        #if hasattr(type(output), 'element_identifier')
            #set details[name] = {'dbkey': self.build_of_results()}
            #if sample
                #set details[name]['name'] = '%s: %s' % (sample, output.unsanitized.name)
            #end if
        #end if
    #end for
    #return 'printf %%s %s > galaxy.json;' % quote(json.dumps(details))
#end def

#def checked_command()
    #silent self.check_samples()
    #return self.command()
#end def
    ]]></token>

    <!-- A red dataset shows only the start of the log, so the error goes first. Galaxy hides what
         a template raises, so in a workflow a refusal is printed like any other error. A tool may
         define afterwards(), the arguments of results.py. Status 3 is a run that left a sample out. -->
    <token name="@RUN_COMMAND@"><![CDATA[@FUNCTIONS@
#try
    #set checked = $checked_command()
    enhound() { command enhound "\$@" $field_aliases(); };
    $describe_results()
    $checked 2> log.txt || status=\$?;
    #if $varExists('afterwards')
        case \${status:-0} in 0|3) python3 $quote($__tool_directory__ + '/results.py') $afterwards() || status=1;; esac;
    #end if
    sed -n '/^Error: /,\$p' log.txt >&2 && sed '/^Error: /,\$d; /^Usage: /d; /^Try .* for help/d' log.txt >&2 && exit \${status:-0}
#except ValueError as refusal
    printf 'Error: %s\n' $quote(refusal.args[0]) >&2 && exit 1
#end try
    ]]></token>

    <token name="@THREADS@">--threads "\${GALAXY_SLOTS:-1}"</token>

    <!-- The cohort as a samplesheet, which unlike flags can also hold controls and formats. -->
    <token name="@SHEET_FLAGS@"><![CDATA[
--input '$samplesheet' --alias '$samplesheet' 'the form'
#for row in $cohort_rows()
    $alias(row.file)
    #if row.control
        $alias(row.control)
    #end if
#end for
    ]]></token>
    <xml name="samplesheet">
        <configfiles>
            <configfile name="samplesheet"><![CDATA[@FUNCTIONS@#slurp
#set names = $covariate_names()
${self.csv_line('sample', 'mark', 'file', 'control', 'format', 'replicate', 'size_factor', 'condition', 'batch', *names)}
#for row in $cohort_rows()
${self.csv_line(row.sample, row.mark, row.file, row.control or '', row.entry.get('mark', row.entry).get('format', ''), row.replicate, self.typed(row.entry, 'size_factor'), *self.group_of(row.sample), *[self.covariates_of(row.sample).get(name, '') for name in names])}
#end for
            ]]></configfile>
        </configfiles>
    </xml>
</macros>
