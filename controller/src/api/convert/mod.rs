//! From a manifest to a Terraform value, and back.
//!
//! On the way in, [`input`] checks a spec against the layout, and [`resolve`] fills in its Secrets, references
//! and `valuesFrom`.
//! On the way out, [`view`] makes `atProvider` from a state, and [`connection`] the connection Secret. For `import`,
//! [`compose`] makes a spec from a state, with the arguments that [`choice`] picks.

pub(super) mod arguments;
pub(super) mod case;
pub(super) mod choice;
pub(super) mod compose;
pub(super) mod connection;
pub(super) mod field;
pub(super) mod finder;
pub(super) mod hand_back;
pub(super) mod identity;
pub(super) mod input;
mod location;
pub(super) mod manifest;
pub(super) mod recall;
pub(super) mod reference;
pub(super) mod resolve;
pub(super) mod secret;
pub(super) mod sensitive;
pub(super) mod settings;
pub(super) mod shape;
pub(super) mod source;
pub(super) mod stub;
pub(super) mod view;
