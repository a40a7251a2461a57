name: enhound
owner: enhound
description: Find active enhancers in WGBS, ChIP-seq and open-chromatin data
long_description: |
  enhound finds active enhancers with two published methods, REPTILE and GEP. "Find enhancers"
  goes from reads, peaks and methylation calls to one annotated list and a report. The other tools
  are its steps, and analyses of the calls.
type: unrestricted
categories:
  - Epigenetics
  - ChIP-seq
exclude:
  - server
  - workflows
  - galaxy.mk
  - make_test_data.sh
  - tool_conf.xml
auto_tool_repositories:
  name_template: "{{ tool_id }}"
  description_template: "{{ tool_name }}, from the enhound suite"
suite:
  name: suite_enhound
  description: Find active enhancers in WGBS, ChIP-seq and open-chromatin data
