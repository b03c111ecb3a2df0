//! What must hold among objects that name each other in `valuesFrom`.

use tokio::time::Instant;

use super::writes::PASS;
use crate::object::Object;
use crate::simulation::World;
use crate::simulation::cast::{TOP, sources};
use crate::simulation::cloud::{Server, text};
use crate::simulation::provider::Call;
use crate::simulation::shown::Shown;

impl World {
    /// A status, before it is stored.
    pub(super) fn note_offer(&mut self, old: &Object) {
        if let Some(size) = offer(old) {
            self.memory.offers.push((old.name().to_owned(), size, Instant::now()));
        }
    }

    /// A create or an update. A source may change in the moment between the last look at it and the call.
    pub(super) fn check_values(&mut self, call: &Call) {
        for (argument, source) in sources(&call.object) {
            let given = text(&call.planned, argument);
            let mut lately = self.memory.offers.iter().rev().take_while(|(.., until)| until.elapsed() < PASS);
            let is_current = self.object(source).as_ref().and_then(offer).is_some_and(|size| size == given)
                || lately.any(|(name, size, _)| name == source && size == given);
            self.ensure(is_current, "no resource is given a stale value");
        }
        let agrees = call.object != TOP || text(&call.planned, "size") == text(&call.planned, "tier");
        self.ensure(agrees, "no resource is given an old value by one way and a new one by another");
    }

    pub(super) fn check_order(&mut self, call: &Call) {
        let is_dependent = |name: &&String| sources(name).iter().any(|(_, source)| *source == call.object);
        let is_last =
            self.names().iter().filter(is_dependent).all(|name| self.cloud.kept_by(name).is_empty());
        self.ensure(is_last, "no resource is deleted before its dependents");
    }

    pub(super) fn check_followed(&mut self, name: &str, server: &Server) {
        let has_it = |(argument, source): &(&str, &str)| {
            self.cloud.kept_by(source).iter().any(|it| it.text("size") == server.text(argument))
        };
        self.ensure(sources(name).iter().all(has_it), "a dependent converges to its sources' present values");
    }
}

fn offer(object: &Object) -> Option<String> {
    object.0["status"]["atProvider"]["size"].as_str().filter(|_| object.is_green()).map(str::to_owned)
}
