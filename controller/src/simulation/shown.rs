//! An object's status, read as a client reads it.

use serde_json::Value as Json;

use crate::object::Object;
use crate::status::{READY, SYNCED};

pub trait Shown {
    fn reason(&self, condition: &str) -> Option<&str>;
    fn is(&self, condition: &str) -> bool;
    /// The generation that a condition speaks of.
    fn observed(&self, condition: &str) -> i64;
    fn plan(&self) -> &Json;
    fn last_operation(&self) -> &Json;
    fn shown_id(&self) -> Option<&str>;

    fn is_green(&self) -> bool {
        self.is(SYNCED) && self.is(READY)
    }
}

impl Shown for Object {
    fn reason(&self, condition: &str) -> Option<&str> {
        self.condition(condition)?["reason"].as_str()
    }

    fn is(&self, condition: &str) -> bool {
        self.condition(condition).is_some_and(|condition| condition["status"] == "True")
    }

    fn observed(&self, condition: &str) -> i64 {
        self.condition(condition).and_then(|it| it["observedGeneration"].as_i64()).unwrap_or_default()
    }

    fn plan(&self) -> &Json {
        &self.0["status"]["plan"]
    }

    fn last_operation(&self) -> &Json {
        &self.0["status"]["lastOperation"]
    }

    fn shown_id(&self) -> Option<&str> {
        self.0["status"]["atProvider"]["id"].as_str()
    }
}
