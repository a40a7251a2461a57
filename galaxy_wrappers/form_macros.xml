<macros>
    <!-- Cheetah functions that read any tool's form, and refuse it. -->
    <token name="@FORM@"><![CDATA[
#import re
#from collections import namedtuple
#from collections.abc import Mapping

## A job's template is not handed its tool, but any field that is not a dataset leads to it.
#def tool_of(values)
    #for value in values
        #set param = getattr(value, '__dict__', {}).get('input')
        #set inner = value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else []
        #set tool = param.tool if param else self.tool_of(inner)
        #if tool
            #return tool
        #end if
    #end for
    #return None
#end def

## The tool's inputs or outputs.
#def declared(side)
    #return getattr(self.getVar('tool', None) or self.tool_of(self.searchList()[-1].values()), side, {})
#end def

## Each field in use, with its path, such as marks_0|file, and the part of the form that holds it.
#def form_fields(inputs=None, part=None, prefix='', is_open=True)
    #if inputs is None
        #return self.form_fields(self.declared('inputs'), self.searchList()[-1])
    #end if
    #set Field = namedtuple('Field', 'path param value part is_in_sight')
    #set found = []
    #for name, param in inputs.items()
        #set path, value = prefix + name, part[name]
        #if param.type == 'repeat'
            #for number, entry in enumerate(value)
                #silent found.extend(self.form_fields(param.inputs, entry, '%s_%d|' % (path, number), is_open and number == 0))
            #end for
        #else if param.type == 'section'
            #silent found.extend(self.form_fields(param.inputs, value, path + '|', is_open and param.expanded))
        #else if param.type == 'conditional'
            #silent found.extend(self.form_fields({param.test_param.name: param.test_param}, value, path + '|', False))
            #silent found.extend(self.form_fields(param.cases[value['__current_case__']].inputs, value, path + '|', is_open))
        #else
            #silent found.append(Field(path, param, value, part, is_open))
        #end if
    #end for
    #return found
#end def

## The datasets of a field, however deep in a collection.
#def datasets_in(value)
    #if not value
        #return []
    #else if isinstance(value, list) or value.is_collection
        #return [dataset for element in value for dataset in self.datasets_in(element)]
    #end if
    #return [value]
#end def

#def file_fields()
    #return [each for each in self.form_fields() if each.param.type in ('data', 'data_collection') and each.value]
#end def

## Each flag's label on the form, and its field. A list of sources, or a repeat of names, lends its own.
#def flag_fields(inputs, chooser=None)
    #set found = {}
    #set of_repeats = {'evidence': '--evidence', 'rna': '--rna-changes'}
    #for name, param in inputs.items()
        #if param.type == 'conditional'
            #for case in param.cases
                #set found = {**self.flag_fields(case.inputs, param.test_param.name == 'source' and param.test_param.label), **found}
            #end for
        #else if param.type == 'repeat' and name in of_repeats
            #silent found.setdefault(of_repeats[name], (param.title, param))
        #else if param.type in ('repeat', 'section')
            #set found = {**self.flag_fields(param.inputs, [each.label for each in param.inputs.values()] == ['Its name'] and param.title), **found}
        #else if (param.argument or '').startswith('--') or name in ('format', 'sample')
            #silent found.setdefault(param.argument or '--' + name, (chooser or param.label, param))
        #end if
    #end for
    #return found
#end def

#def field_of(value)
    #return next(each for each in self.form_fields() if each.value is value)
#end def

## check_form.py shows the message at or near that field, before there is a job.
#def refuse(value, message)
    #raise ValueError(message, self.field_of(value).path)
#end def

#def quoted_labels(values)
    #return ' or '.join(['"%s"' % self.field_of(value).param.label for value in values])
#end def

#def require_any(*values)
    #if not any(values)
        #silent self.refuse(values[0], 'Fill in the field %s.' % self.quoted_labels(values))
    #end if
#end def

#def require_for(value, needed)
    #if value and not needed
        #silent self.refuse(needed, '%s also needs the field %s.' % (self.quoted_labels([value]), self.quoted_labels([needed])))
    #end if
#end def
    ]]></token>
</macros>
