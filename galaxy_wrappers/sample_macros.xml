<macros>
    <!-- Cheetah functions that say which sample each dataset belongs to. Every tool matches
         collections here, and @RUN_COMMAND@ calls check_samples for all of them. -->
    <token name="@SAMPLES_OF_FORM@"><![CDATA[
## A dataset's name in the collection that it was taken from, if any.
#def element_of(dataset)
    #return dataset._element_identifier or getattr(dataset.unsanitized, 'element_identifier', None)
#end def

#def identifier(dataset)
    #return self.element_of(dataset) or dataset.unsanitized.name
#end def

#def mark_of(entry)
    #return str(entry.get('mark', {}).get('typed') or entry.get('mark', {}).get('chosen') or 'Meth')
#end def

#def is_control(field)
    #return field.param.name in ('control', 'controls')
#end def

## A pattern for these marks in any of their spellings.
#def spelled(marks)
    #set known = [each.split('=') for each in '@MARK_SPELLINGS@'.split(',')]
    #set words = [*marks, *[spelling for spelling, mark in known if mark in marks]]
    #return '|'.join(map(re.escape, sorted(words, key=len, reverse=True))) or '(?!)'
#end def

## Galaxy names elements after their files: brain_Meth.modkit, H3K27ac-brain.bam, brain_input.
#def bare_name(name, marks, is_control)
    #set ending = 'gz|bam|cram|tagalign|bed|bedpe|bedgraph|bedmethyl|bw|bigwig|narrowpeak|broadpeak|peaks|tsv|txt|cov|allc|cgmap|bismark|modkit|methyldackel|cytosine-report|calls|reads|fragments|sorted|dedup|nodup'
    #set stem = re.sub(r'(?i)([._-](%s))+\Z' % ending, '', name)
    #set word = '(?:(?:%s)[._ -])?(?:control|ctrl|input|IgG)' % marks if is_control else marks
    #set found = list(re.finditer(r'(?i)(?:^|[._ -])(?:%s)(?![^._ -])' % word, stem))
    #if found
        #set stem = stem[:found[-1].start()] + stem[found[-1].end():]
    #end if
    #return stem.strip('._ -') or name
#end def

## Names without the file's ending, and without the field's own mark if all of them hold it.
#def tidy_names(field, names)
    #set own = [self.mark_of(field.part)] if 'mark' in field.part or 'format' in field.part else []
    #set stems = {name: self.bare_name(name, self.spelled([]), False) for name in names}
    #set bare = {name: self.bare_name(name, self.spelled(own), self.is_control(field)) for name in names}
    #return bare if all([bare[name] not in (name, stems[name]) for name in names]) else stems
#end def

## For each field, the sample of each of its elements, by the naming that matches most of them.
#def matched_names(fields)
    #set typed = [self.mark_of(each.part) for each in fields if 'mark' in each.part]
    #set marks = self.spelled(typed + [each.split('=')[1] for each in '@MARK_SPELLINGS@'.split(',')])
    #set tidy, given, bare = [], [], []
    #for field in fields
        #set names = list(field.value.keys()) if field.value.is_collection else [self.element_of(field.value)]
        #silent tidy.append(self.tidy_names(field, names))
        #silent given.append({name: name for name in names})
        #silent bare.append({name: self.bare_name(name, marks, self.is_control(field)) for name in names})
    #end for
    #set apart = [naming for naming in (tidy, given, bare) if all([len(set(each.values())) == len(each) for each in naming])]
    #return min(apart, key=lambda naming: len({name for each in naming for name in each.values()}))
#end def

## Every collection is by sample, except a run's other results.
#def matched_collections()
    #set fields = [each for each in self.file_fields() if each.param.type == 'data_collection' and each.path != 'others']
    #return list(zip(fields, self.matched_names(fields)))
#end def

## A collection's elements by sample.
#def by_sample(collection)
    #set names = next(names for field, names in self.matched_collections() if field.value is collection)
    #return {sample: collection[name] for name, sample in names.items()}
#end def

## Galaxy runs a tool for each element of collections that stand in for single datasets.
#def mapped_fields()
    #set form = self.searchList()[-1]
    #set elements = [each for each in self.file_fields() if each.param.type == 'data' and not each.param.multiple and self.element_of(each.value)]
    #if '__workflow_invocation_uuid__' in form
        #return elements
    #end if
    ## An element that was dragged into a field has neither sign, the job's or the submitted form's.
    #return [each for each in elements if each.path + '|__identifier__' in form or hasattr(each.value.unsanitized, 'element_identifier')]
#end def

#def mapped_sample()
    #return next((name for names in self.matched_names(self.mapped_fields()) for name in names.values()), None)
#end def

## The `one_sample` form's name: as typed, or else that of its elements or first dataset.
#def sample_name()
    #return quote($sample.value or self.mapped_sample() or self.identifier($marks[0].file))
#end def

#def typed(part, field)
    #return '' if field not in part or part[field].value is None else part[field].value
#end def

## The `cohort` form as a row for each file. `entry` is the mark's part of the form.
#def cohort_rows()
    #set Row = namedtuple('Row', 'sample mark file control replicate entry')
    #set rows = []
    #if $cohort.layout == 'datasets'
        #for member in $cohort.samples
            #for entry in member.get('marks', [member])
                #silent rows.append(Row(str(member['name']), self.mark_of(entry), entry['file'], entry.get('control'), self.typed(entry, 'replicate'), entry))
            #end for
        #end for
        #return rows
    #end if
    #for entry in [each for each in [$cohort, *$cohort.get('marks', [])] if each['collection']]
        #set controls = self.by_sample(entry['controls']) if entry.get('controls') else {}
        #for sample, element in self.by_sample(entry['collection']).items()
            #for file in self.datasets_in(element)
                #set replicate = self.element_of(file) if element.is_collection else ''
                #set control = controls.get(sample)
                #if control and control.is_collection
                    #set control = control[replicate] if replicate in control.keys() else None
                #end if
                #silent rows.append(Row(sample, self.mark_of(entry), file, control, replicate, entry))
            #end for
        #end for
    #end for
    #return rows
#end def

## The cohort's samples, for the names of results.
#def samples_title()
    #if $cohort.layout == 'datasets'
        #set names = [str(member['name']) for member in $cohort.samples]
    #else
        #set names = [row.sample for row in self.cohort_rows()]
    #end if
    #set names = list(dict.fromkeys(names))
    #return ', '.join(names) if len(names) <= 4 else '%s and %d more' % (', '.join(names[:3]), len(names) - 3)
#end def

## A sample without a condition is a group of its own.
#def group_names()
    #return list({self.group_of(row.sample)[0].strip() or row.sample.strip(): None for row in self.cohort_rows()})
#end def

## A sample's condition and batch.
#def group_of(sample)
    #set group = next((each for each in self.getVar('comparison.groups', []) if str(each['name']) == sample), {})
    #return self.typed(group, 'condition'), self.typed(group, 'batch')
#end def

## Its other columns, for a formula.
#def covariates_of(sample)
    #set own = [each for each in self.getVar('comparison.groups', []) if str(each['name']) == sample]
    #return {self.typed(each, 'column').strip(): self.typed(each, 'cell') for group in own for each in group.get('covariates', [])}
#end def

#def covariate_names()
    #return list({name: None for row in self.cohort_rows() for name in self.covariates_of(row.sample)})
#end def

#def listed(names)
    #set names = sorted(names)
    #return ', '.join(names[:6]) + (', ...' if len(names) > 6 else '')
#end def

## What a message calls a field of files.
#def role_of(field)
    #if self.is_control(field)
        #return 'the control'
    #end if
    #return self.mark_of(field.part) if 'mark' in field.part and '|' in field.path else '"%s"' % field.param.label
#end def

#def check_samples()
    #if self.varExists('cohort')
        #silent self.check_filled()
    #end if
    #silent self.check_repeats()
    #silent self.check_marks()
    #silent self.check_positions()
    #silent self.check_collections()
    #if self.varExists('cohort')
        #silent self.check_cohort()
    #end if
#end def

## Galaxy opens no part of a repeat that comes into view later, so the form cannot require one there.
#def check_filled()
    #for member in ($cohort.samples if $cohort.layout == 'datasets' else [])
        #if not member.get('marks', True)
            #silent self.refuse(member['name'], 'Press "Insert Mark" under the sample %s, and choose its file.' % member['name'])
        #end if
    #end for
    #if $cohort.layout == 'collections' and 'mark' in $cohort
        #if not $cohort.collection and ($cohort.get('controls') or not $cohort.marks)
            #silent self.refuse($cohort.collection, 'Choose a collection.')
        #else if $cohort.collection and not ($cohort.mark.get('typed') or $cohort.mark.chosen != 'other')
            #silent self.refuse($cohort.mark.typed, 'Choose the mark of this collection, or type its name.')
        #end if
    #end if
#end def

## The part of a field's path that says which of the typed samples it belongs to.
#def member_of(field)
    #return re.match(r'(cohort\|samples_\d+)?', field.path)[0]
#end def

## Marks may share a control, and samples the file of a mark.
#def may_share(first, second)
    #if self.role_of(first) != self.role_of(second)
        #return False
    #end if
    #return first is second or self.is_control(first) or 'mark' in first.part and self.member_of(first) != self.member_of(second)
#end def

## A track of fold change stands for the reads that it was made from.
#def origins(dataset)
    #set job = dataset.unsanitized.creating_job
    #if job and 'enhound_chip_fold_change' in job.tool_id
        #return [each.dataset for each in job.input_datasets if each.dataset and each.name.endswith('|chip')]
    #end if
    #return [dataset.unsanitized]
#end def

## Galaxy fills every field with the same newest dataset.
#def check_repeats()
    #if 'repeated-file' in str(self.getVar('checks.override_check', ''))
        #return
    #end if
    #set seen = {}
    #for field in self.file_fields()
        #if re.match(r'(annotation|cohort|marks_\d+|replicates_\d+|controls(_\d+)?)\b(?!.*(calls|signals)_)', field.path)
            #for dataset in [origin for each in self.datasets_in(field.value) for origin in self.origins(each)]
                #set first = seen.setdefault(dataset.dataset_id, field)
                #if not self.may_share(first, field)
                    #silent self.refuse(field.value, '"%s" is given twice, as %s and as %s. Galaxy fills in each field with the newest dataset or collection: choose the right one for each.' % (dataset.name, self.role_of(first), self.role_of(field)))
                #end if
            #end for
        #end if
    #end for
#end def

## One name may hold another mark, as a knockout's does. Two fields with such names are swapped.
#def check_marks()
    #set fields = [each for each in self.file_fields() if 'mark' in each.part and not self.is_control(each)]
    #set marks = {self.mark_of(each.part).lower() for each in fields}
    #set misnamed = {}
    #for field in fields
        #set mark = self.mark_of(field.part)
        #for name in map(self.identifier, self.datasets_in(field.value))
            #if mark.lower() not in name.lower() and any([other in name.lower() for other in marks])
                #silent misnamed.setdefault(mark, (field, '"%s" is given as %s' % (name, mark)))
            #end if
        #end for
    #end for
    #if len(misnamed) > 1
        #set places, faults = zip(*misnamed.values())
        #silent self.refuse(places[0].value, 'The marks look swapped: %s. Choose again, or rename the datasets if they are right.' % ', and '.join(faults))
    #end if
#end def

## Galaxy pairs mapped collections by position, whatever their names, so all we can do is refuse.
#def check_positions()
    #set several = len(self.getVar('cohort.samples', [])) > 1
    #set groups = {}
    #for field in self.mapped_fields()
        #silent groups.setdefault(several and self.member_of(field), []).append(field)
    #end for
    #for fields in groups.values()
        #set names = [name for each in self.matched_names(fields) for name in each.values()]
        #for field, name in zip(fields, names)
            #if name != names[0]
                #silent self.refuse(field.value, 'Galaxy pairs collections by position, which would mix "%s" (%s) with "%s" (%s). Give the collections the same samples, and put each through "Sort collection".' % (self.element_of(fields[0].value), self.role_of(fields[0]), self.element_of(field.value), self.role_of(field)))
            #end if
        #end for
    #end for
#end def

## A sample may lack a mark, but if no mark has every sample, one goes by two names.
#def check_collections()
    #set matched = [(field, names) for field, names in self.matched_collections() if not self.is_control(field)]
    #set samples = {}
    #for field, names in matched
        #silent samples.setdefault(self.role_of(field), set()).update(names.values())
    #end for
    #set widest = max(samples, key=lambda role: len(samples[role]), default=None)
    #for field, names in matched
        #set strangers = set(names.values()) - samples[widest]
        #if strangers
            #set fault = 'share no sample' if len(strangers) == len(names) else 'name their samples differently'
            #silent self.refuse(field.value, 'Name the elements after the samples. The collections %s: %s has %s, but %s has %s.' % (fault, self.role_of(field), self.listed(strangers), widest, self.listed(samples[widest])))
        #end if
    #end for
#end def

## Controls, and the names typed elsewhere on the form, must fit the cohort.
#def check_cohort()
    #set rows = self.cohort_rows()
    #for row in rows
        #if row.entry.get('controls') and not row.control
            #silent self.refuse(row.entry['controls'], 'The controls of %s have no element named "%s"%s. Give each control the name of its sample.' % (row.mark, row.sample, row.replicate and ' for replicate "%s"' % row.replicate))
        #end if
    #end for
    #set samples = {row.sample.strip() for row in rows}
    #set groups = set(self.group_names())
    #for field in self.form_fields()
        #set text = field.param.type == 'text' and (field.value.value or '').strip()
        #if not text
            #continue
        #else if field.path == 'control_group' and (text not in groups or len(groups) == 1)
            #silent self.refuse(field.value, '"%s" is not one of two or more groups. The groups are %s.' % (text, self.listed(groups)))
        #else if field.param.argument == '--contrast' and not str(self.getVar('comparison.formula', '') or '')
            #if re.sub(r'\s*:\s*', ':', text) not in ['%s:%s' % (a, b) for a in groups for b in groups | {'rest'} if a != b]
                #silent self.refuse(field.value, '"%s" is not two of the groups with a colon between them. The groups are %s.' % (text, self.listed(groups)))
            #end if
        #else if re.search(r'((groups|conditions)_\d+\|name|evidence_\d+\|sample|\|reference|\|training_sample)\Z', field.path) and text not in samples
            #silent self.refuse(field.value, '"%s" is not one of the samples, which are %s.' % (text, self.listed(samples)))
        #end if
    #end for
#end def
    ]]></token>

    <!-- For a label. A collection that an earlier job has yet to fill names no samples. -->
    <token name="@SAMPLES@"><![CDATA[#if False
@FORM@@SAMPLES_OF_FORM@
#end if
${self.samples_title() or $on_string}]]></token>
</macros>
