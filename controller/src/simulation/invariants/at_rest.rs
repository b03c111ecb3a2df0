//! What must hold once the faults have stopped and the controller has had time.

use serde_json::json;

use super::{DROPPED, INHERITED, REFUSED_IMPORT, WITHDRAWN, matches};
use crate::object::{Object, PAUSED};
use crate::simulation::World;
use crate::simulation::cast::{APP, ONLOOKER, WEB};
use crate::simulation::cloud::{FOREIGN_TAGS, Server};
use crate::simulation::provider::IMPORT_REFUSAL;
use crate::simulation::shown::Shown;
use crate::status::{READY, STALLED, SYNCED};

const CONVERGES: &str = "each object converges";
const NOT_FORGOTTEN: &str = "no resource is forgotten";

impl World {
    /// Whether the object is green and its one server is as its spec says now, so that nothing is about to run.
    pub fn is_settled(&self, name: &str) -> bool {
        let (Some(object), [server]) = (self.object(name), &self.cloud.kept_by(name)[..]) else {
            return false;
        };
        let (spec, (_, password)) = (&object.0["spec"], self.memory.passwords.last().unwrap());
        object.is_green()
            && object.observed(READY) == object.generation()
            && !object.is_deleting()
            && !object.is_marked(PAUSED)
            && matches(server, spec, password)
    }

    /// Before a person answers whatever has stalled.
    pub fn check_unattended(&mut self, name: &str) {
        if let Some(object) = self.object(name).filter(|_| self.was_refused_an_import(name)) {
            let quoted = object
                .condition(STALLED)
                .is_some_and(|it| it["message"].to_string().contains(IMPORT_REFUSAL));
            let told = object.reason(STALLED) == Some("RecordLost") && quoted && !object.is(READY);
            self.ensure(told, REFUSED_IMPORT);
        }
    }

    /// A person has answered whatever stalled.
    pub fn check_end(&mut self) {
        for name in self.names() {
            let violations = self.violations.len();
            match self.object(&name) {
                None => {
                    self.ensure(self.cloud.kept_by(&name).is_empty(), NOT_FORGOTTEN);
                    self.ensure(self.record_of(&name).is_none(), "the record goes with its object");
                }
                Some(object) if name.starts_with(ONLOOKER) => self.ensure(object.is_green(), CONVERGES),
                Some(object) => self.check_converged(&object),
            }
            self.violations[violations..]
                .iter_mut()
                .for_each(|violation| *violation += &format!(" ({name})"));
        }
        // For an object with no record, a result may be all that is left of its resource.
        let has_no_record = |name: &str| self.object(name).is_some() && self.record_of(name).is_none();
        let mut entries = self.pods.iter().flat_map(|pod| pod.sidecar.entries.values());
        let acknowledged = entries.all(|entry| has_no_record(&entry.call.object));
        self.ensure(acknowledged, "every result is acknowledged");
    }

    fn check_converged(&mut self, object: &Object) {
        let name = object.name();
        match object.reason(SYNCED) {
            Some("WaitingForReference") if self.object(WEB).is_none() && !object.is_deleting() => return,
            Some("WaitingForSecret") => {
                self.ensure(!self.lacks_boot_key(), "a Secret of initProvider is needed only to create");
            }
            _ => {}
        }
        self.ensure(self.is_settled(name), CONVERGES);
        let Some(server) = self.cloud.kept_by(name).pop().cloned() else { return };
        let named = self.store.refuses_at_provider || object.shown_id() == Some(&server.site.id);
        self.ensure(named && self.record_of(name).is_some(), NOT_FORGOTTEN);
        self.ensure(self.serves_no_stale_token(name, &server), WITHDRAWN);
        let published = ["", &self.served_token(name)].contains(&server.text("token"));
        self.ensure(published, "a connection Secret serves what the resource has");
        self.ensure(!self.keeps_dropped_tags(object, &server, &object.0["spec"]), DROPPED);
        if server.text("tags") == FOREIGN_TAGS {
            let listed = object.0["status"]["inherited"].as_array();
            self.ensure(
                listed.is_some_and(|paths| paths.contains(&json!("spec.forProvider.tags"))),
                INHERITED,
            );
        }
        self.check_followed(name, &server);
        if name == APP {
            self.check_dependent(&server);
        }
    }

    fn check_dependent(&mut self, server: &Server) {
        let peer = self.cast.id_of(server.text("peer"));
        let follows = self.cloud.kept_by(WEB).iter().all(|target| target.site.id == peer);
        self.ensure(follows, "a dependent converges to its target's present value");
    }
}
