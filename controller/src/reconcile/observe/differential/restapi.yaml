# `read_search` is a nested attribute, which only protocol 6 has.
- type: restapi_object
  config:
    path: /widgets
    data: '{"colour":"red"}'
    query_string: verbose=1
    force_new: [colour]
    read_search: {search_key: colour, search_value: red, results_key: results}
  assume: {id: "1", api_data: {colour: red}, api_response: '{"colour":"red"}', create_response: '{"colour":"red"}'}
  cases:
    - {name: new, expect: create}
    - {name: unchanged, expect: no-op}
    - {name: a nested member changed, expect: update, config: {read_search: {search_value: blue}}}
    - {name: a nested member added, expect: update, config: {read_search: {query_string: all=1}}}
    - {name: a nested member removed, expect: update, config: {read_search: {results_key: null}}}
    - {name: the nested attribute removed, expect: update, config: {read_search: null}}
    - name: an ignored nested member
      expect: no-op
      config: {read_search: {search_value: blue}}
      ignore: [read_search.search_value]
    - {name: an ignored nested attribute, expect: no-op, config: {read_search: null}, ignore: [read_search]}
    - {name: an optional field removed, expect: update, config: {query_string: null}}
    - {name: a change that forces a new object, expect: replace, config: {data: '{"colour":"blue"}'}}

- type: restapi_object
  config: {path: /widgets, data: '{"colour":"red"}'}
  cases:
    - {name: unchanged with no nested attribute, expect: no-op}
    - {name: the nested attribute added, expect: update, config: {read_search: {search_key: colour, search_value: red}}}
    - {name: an empty list where there was none, expect: update, config: {force_new: []}}
    - {name: other data, expect: update, config: {data: '{"colour":"blue"}'}}
