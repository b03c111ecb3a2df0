//! What a provider has been told, so that its panic can be shown without any of it.
//!
//! A panic may print any value, and schemas leave some secrets unmarked, so every string is masked.

use std::{collections::VecDeque, env, sync::Arc};

use bytes::Bytes;
use trestle_proto::Scrubber;

use crate::protocol::{check, rpc::Rpc, schema::names_a_secret, walk};

/// A provider may still work on a call that has ended, so the latest are remembered too.
const ENDED_CALLS: usize = 32;
const ENDED_BYTES: usize = 8 << 20;

/// A request is remembered for at least as long as this is held.
pub(super) type Told = Arc<(Rpc, Bytes)>;

#[derive(Default)]
pub(super) struct Secrets {
    /// Newest first.
    requests: VecDeque<Told>,
}

impl Secrets {
    pub(super) fn remember(&mut self, rpc: Rpc, request: &Bytes) -> Told {
        let (mut calls, mut bytes) = (0, 0);
        self.requests.retain(|told| {
            if told.0 == Rpc::ConfigureProvider || Arc::strong_count(told) > 1 {
                return true;
            }
            (calls, bytes) = (calls + 1, bytes + told.1.len());
            calls <= ENDED_CALLS && bytes <= ENDED_BYTES
        });
        let told = Arc::new((rpc, request.clone()));
        self.requests.push_front(told.clone());
        told
    }

    pub(super) fn mask(&self, tail: &str) -> String {
        let mut scrubber = Scrubber::default();
        // Go indents the later lines of a message, and a tail may end within it: so lines count singly too.
        let mut add = |text: &str| {
            let parts = text.lines().filter(|line| line.len() < text.len()).chain([text]);
            parts.filter(|part| part.trim().len() <= tail.len()).for_each(|part| scrubber.add(part));
        };
        for (name, value) in env::vars_os() {
            if names_a_secret(&name.to_string_lossy()) {
                add(&value.to_string_lossy());
            }
        }
        for about in self.requests.iter().filter_map(|told| check::request(told.0, &told.1).ok()) {
            for value in &about.values {
                // The request was checked, so only a raw state can fail to parse, and the provider cannot read that
                // either.
                let _ = walk::strings(value, &mut add);
            }
        }
        scrubber.scrub(tail)
    }
}

#[cfg(test)]
mod tests {
    use prost::Message;
    use trestle_proto::tfplugin6::{DynamicValue, validate_provider_config::Request};

    use super::*;

    #[test]
    fn a_long_call_and_the_configuration_outlast_any_number_of_short_calls() {
        let mut secrets = Secrets::default();
        let request = |text: &str| -> Bytes {
            let config = Some(DynamicValue { json: format!("{text:?}").into(), ..Default::default() });
            Request { config }.encode_to_vec().into()
        };
        let config = Some(DynamicValue { json: r#""configured""#.into(), ..Default::default() });
        let configure =
            trestle_proto::tfplugin6::configure_provider::Request { config, ..Default::default() };
        secrets.remember(Rpc::ConfigureProvider, &configure.encode_to_vec().into());
        let _running = secrets.remember(Rpc::ValidateProviderConfig, &request("running"));
        for _ in 0..1000 {
            secrets.remember(Rpc::ValidateProviderConfig, &request("recent"));
        }
        assert_eq!(
            secrets.mask("panic: configured running recent"),
            "panic: (sensitive) (sensitive) (sensitive)"
        );
        assert!(secrets.requests.len() <= ENDED_CALLS + 3);
    }
}
