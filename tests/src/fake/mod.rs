//! The clouds. Each but Yandex and moto runs in this process, and a test steers it through its handle.

mod azure;
mod hosted;
pub mod moto;
mod openstack;
mod pagerduty;
mod rest;
mod server;
mod traffic;
mod weather;
pub mod yandex;

pub use azure::{Azure, Quirks};
pub use hosted::Hosted;
pub use openstack::OpenStack;
pub use pagerduty::PagerDuty;
pub use rest::Rest;
pub use traffic::{Fault, Hold, Injected, Request, Traffic};
pub use weather::{Forecast, Mishaps, Weather};
pub use yandex::Yandex;
