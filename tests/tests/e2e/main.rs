//! Stories of people who use Trestle, against a real API server and real providers. `make test` runs them.
//!
//! They are one program so that they share one stack. Each names its objects after itself, and a story that
//! stops a process or needs other flags starts a pair of its own.

mod accounts;
mod adoption;
mod approval;
mod backups;
mod budgets;
mod cancel;
mod chart;
mod connection_secrets;
mod crashes;
mod crds;
mod deletion;
mod deletion_arguments;
mod dependencies;
mod external_crds;
mod hardships;
mod history;
mod identity;
mod inheritance;
mod initial_secrets;
mod lifecycle;
mod local_stack;
mod migration;
mod opentofu;
mod operating;
mod pagerduty;
mod probes;
mod provider_configs;
mod refused_status;
mod rejected_update;
mod rotation;
mod secrecy;
mod shards;
mod terraform;
mod troubles;
mod unattended;
mod upjet;
mod validate;
mod world;
mod yandex;
