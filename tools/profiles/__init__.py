"""Makes the `resources` of a profile from an upjet provider's source. docs/profiles.md says how to run it."""
