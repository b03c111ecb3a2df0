# 2^53 + 1 and 2^63 - 1, which a float would round.
- type: random_integer
  config: {min: 9007199254740993, max: 9223372036854775807}
  cases:
    - {name: new, expect: create}
    - {name: unchanged, expect: no-op}
    - {name: the minimum less one, expect: replace, config: {min: 9007199254740992}}
    - {name: the maximum less one, expect: replace, config: {max: 9223372036854775806}}
    - {name: a keeper added, expect: replace, config: {keepers: {round: two}}}

- type: random_string
  config: {length: 8, special: false}
  cases:
    - {name: unchanged, expect: no-op}
    - {name: a default written out, expect: no-op, config: {upper: true}}
    - {name: a field with a default removed, expect: replace, config: {special: null}}
