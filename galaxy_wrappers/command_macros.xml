<macros>
    <!-- Cheetah functions that turn a form into arguments. Whatever a user typed or named passes
         through shlex.quote here, and nowhere else does it reach the command line. -->
    <token name="@FUNCTIONS@"><![CDATA[
#import os
#from collections.abc import Mapping
#from shlex import quote

## A dataset's identifier in its collection, or else its name, as the user wrote it.
#def identifier(dataset)
    #if str(dataset.element_identifier) == str(dataset.name)
        #return dataset.unsanitized.name
    #end if
    #return dataset.element_identifier
#end def

## Makes messages call a dataset by its name in the history.
#def alias(dataset)
    #set name = dataset.unsanitized.name
    #if self.identifier(dataset) not in name
        #set name += ' (%s)' % self.identifier(dataset)
    #end if
    #return '--alias %s %s' % (quote(str(dataset)), quote(name))
#end def

#def data(dataset)
    #return '%s %s' % (quote(str(dataset)), self.alias(dataset))
#end def

## Each field that is filled in, as its flag: a dataset's is its name, any other's its `argument`.
## Sections, conditionals and repeats are walked.
#def flags(**fields)
    #for name, field in fields.items()
        #if name.startswith('_')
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

## The build's chromosome sizes or, for steps that read bases, its FASTA if the server has one.
#def genome_flag(required=False, sequence=False)
    #if $reference_genome.source == 'history'
        #return '--genome ' + self.data($reference_genome.genome)
    #end if
    #set sizes = str($chromInfo) if os.path.exists(str($chromInfo)) else None
    #set fasta = $__get_data_table_entry__('all_fasta', 'dbkey', str($dbkey), 'path')
    #set path = (fasta or sizes) if sequence else (sizes or fasta)
    #if path
        #return '--genome %s --alias %s %s' % (quote(path), quote(path), quote('the build ' + str($dbkey)))
    #else if required
        #raise ValueError('The datasets have no genome build that this server knows. Set their build with the pencil icon, or choose a genome from your history.')
    #end if
    #return ''
#end def

#def mark_of(entry)
    #return entry.get('mark', {}).get('typed') or entry.get('mark', {}).get('chosen') or 'Meth'
#end def

## The `one_sample` form's name: as typed, or else that of its first dataset.
#def sample_name()
    #return quote($sample.value or self.identifier($marks[0].file))
#end def

## Galaxy pairs the elements of collections by position, whatever their names.
#def sample_flags()
    #set files = [entry['file'] for entry in $marks]
    #set elements = {self.identifier(file) for file in files if self.identifier(file) != file.unsanitized.name}
    #if len(elements) > 1 and not $sample
        #raise ValueError('These would be taken for one sample: %s. Give all the collections the same names in the same order.' % ', '.join(sorted(elements)))
    #end if
    #for entry in $marks
        --file ${self.sample_name()} ${quote(str(self.mark_of(entry)))} ${self.data(entry['file'])}
    #end for
#end def

## The `cohort` form as rows of sample, the mark's part of the form, file and control.
#def cohort_rows()
    #set rows = []
    #if $cohort.layout == 'datasets'
        #for member in $cohort.samples
            #for entry in member.get('marks', [member])
                #silent rows.append((str(member['name']), entry, entry['file'], entry.get('control')))
            #end for
        #end for
        #return rows
    #end if
    #for entry in $cohort.get('marks', [$cohort])
        #set controls = entry.get('controls')
        #for name in entry['collection'].keys()
            #set control = controls[name] if controls and name in controls.keys() else None
            #set element = entry['collection'][name]
            #for file in (element if element.is_collection else [element])
                #silent rows.append((name, entry, file, control))
            #end for
        #end for
    #end for
    #return rows
#end def

#def typed(part, field)
    #return '' if field not in part or part[field].value is None else part[field].value
#end def

## A file's replicate and size factor, and its sample's condition and batch.
#def design_cells(name, entry, file)
    #set group = ([each for each in $comparison.groups if str(each['name']) == name] or [{}])[0]
    #set is_nested = 'collection' in entry and entry['collection'][name].is_collection
    #set replicate = file.element_identifier if is_nested else self.typed(entry, 'replicate')
    #return replicate, self.typed(entry, 'size_factor'), self.typed(group, 'condition'), self.typed(group, 'batch')
#end def

#def cohort_flags()
    #for name, entry, file, _ in self.cohort_rows()
        --file ${quote(name)} ${quote(str(self.mark_of(entry)))} ${self.data(file)}
    #end for
#end def
    ]]></token>

    <!-- A red dataset shows only the start of the log, so the error goes first. Galaxy hides what
         a template raises, so a refusal is printed like any other error. -->
    <token name="@RUN_COMMAND@"><![CDATA[@FUNCTIONS@
#try
    $command() 2> log.txt || status=\$?;
    sed -n '/^Error: /,\$p' log.txt >&2 && sed '/^Error: /,\$d' log.txt >&2 && exit \${status:-0}
#except ValueError as refusal
    printf 'Error: %s\n' $quote(str(refusal)) >&2 && exit 1
#end try
    ]]></token>

    <token name="@THREADS@">--threads "\${GALAXY_SLOTS:-1}"</token>

    <!-- The cohort as a samplesheet, which unlike flags can also hold controls and formats. -->
    <token name="@SHEET_FLAGS@"><![CDATA[
--input '$samplesheet' --alias '$samplesheet' 'the form'
#for name, entry, file, control in $cohort_rows()
    $alias(file)
    #if control
        $alias(control)
    #else if entry.get('controls')
        #raise ValueError('The controls of %s have no element named "%s". Give each control the name of its sample.' % ($mark_of(entry), name))
    #end if
#end for
#for name in {str(each['name']) for each in $comparison.groups} - {row[0] for row in $cohort_rows()}
    #raise ValueError('A condition or batch is given for "%s", which is not one of the samples.' % name)
#end for
    ]]></token>
    <xml name="samplesheet">
        <configfiles>
            <configfile name="samplesheet"><![CDATA[@FUNCTIONS@#slurp
sample,mark,file,control,format,replicate,size_factor,condition,batch
#for name, entry, file, control in $cohort_rows()
#set cells = (name, $mark_of(entry), file, control or '', entry.get('mark', entry).get('format', ''), *$design_cells(name, entry, file))
${','.join(['"%s"' % str(cell).replace('"', '""') for cell in cells])}
#end for
            ]]></configfile>
        </configfiles>
    </xml>
</macros>
