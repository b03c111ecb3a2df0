# Its resources exist only in their state, so a create whose result was lost is safe to repeat.
format: 1
provider: random
local_only: true
