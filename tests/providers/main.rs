//! Trestle with the real yandex and pagerduty providers, against fake clouds. `make test-peers` runs it.

mod kafka;
mod lost_creates;
mod pagerduty;
mod searches;
mod sign_in;
mod stand_in;

use std::{
    panic::{AssertUnwindSafe, resume_unwind},
    path::PathBuf,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use futures::FutureExt;
use trestle_tests::{
    Pair, Scratch, Stack,
    fake::{PagerDuty, Yandex},
};

const STORIES: [&str; 8] = [
    "stand-in",
    "router",
    "kafka-user",
    "kafka-connector",
    "sign-in",
    "searches-yandex",
    "searches-pagerduty",
    "lost-creates",
];

#[derive(Parser)]
struct Line {
    /// The folder that docs/peers.md describes.
    peers: PathBuf,
    /// Runs only the stories with this in their name, such as `kafka` or `providers`.
    #[arg(default_value = "")]
    only: String,
}

pub struct World {
    stack: Stack,
    peers: PathBuf,
}

impl World {
    fn provider(&self, name: &str) -> Result<PathBuf> {
        let path = self.peers.join(format!("bin/terraform-provider-{name}"));
        path.canonicalize().with_context(|| format!("cannot find {}", path.display()))
    }

    /// A cloud, and a pair that serves it. Neither has a ProviderConfig yet.
    async fn yandex(&self, name: &str, resources: &str) -> Result<(Yandex, Pair<'_>)> {
        let cloud = Yandex::start(self.stack.dir()).await?;
        let trestle = cloud.serve(self.stack.pair(name, resources), &self.provider("yandex")?).await?;
        Ok((cloud, trestle))
    }

    async fn pagerduty(&self, name: &str, resources: &str) -> Result<(PagerDuty, Pair<'_>)> {
        let cloud = PagerDuty::start().await?;
        let pair = self.stack.pair(name, resources).provider("pagerduty", &self.provider("pagerduty")?);
        let mut trestle = pair.prepare().await?;
        // A request for any other host ends at the fake, and is refused.
        trestle.bridge = trestle.bridge.env("HTTPS_PROXY", cloud.url()).env("HTTP_PROXY", cloud.url());
        trestle.start().await?;
        Ok((cloud, trestle))
    }

    async fn tell(&self, story: &str) -> Result<()> {
        match story {
            "stand-in" => stand_in::has_the_real_schemas(self).await,
            "router" => pagerduty::a_router_keeps_its_lists(self).await,
            "kafka-user" => kafka::a_users_password_gets_new_stamps(self).await,
            "kafka-connector" => kafka::a_connectors_password_is_written_once_for_each_change(self).await,
            "sign-in" => sign_in::each_form_of_credentials_signs_in_as_its_owner(self).await,
            "searches-yandex" => searches::yandex_tells_absence_from_failure(self).await,
            "searches-pagerduty" => searches::pagerduty_tells_absence_from_failure(self).await,
            "lost-creates" => lost_creates::all_are_found_unaided_and_none_is_made_twice(self).await,
            _ => unreachable!("{story} is not among the stories"),
        }
    }
}

#[tokio::main]
async fn main() -> Result<()> {
    let Line { peers, only } = Line::parse();
    let stories: Vec<_> =
        STORIES.iter().filter(|story| format!("providers/{story}").contains(&only)).collect();
    ensure!(!stories.is_empty(), "no story has {only:?} in its name: there are {}", STORIES.join(", "));

    let scratch = Scratch::new()?;
    let telling = async {
        let world = World { stack: Stack::start(scratch.path()).await?, peers };
        for story in stories {
            let start = Instant::now();
            world.tell(story).await.with_context(|| format!("providers/{story}"))?;
            println!("providers/{story}: passed in {} s", start.elapsed().as_secs());
        }
        Ok(())
    };
    let outcome = AssertUnwindSafe(telling).catch_unwind().await;
    if !matches!(outcome, Ok(Ok(()))) {
        scratch.keep();
    }
    outcome.unwrap_or_else(|panic| resume_unwind(panic))
}
