//! Polls that go without a plan, and what must not hide behind them.

use tokio::time::sleep;

use super::cast::{Ids, WEB};
use super::cloud::string;
use super::history::{PLAN_INTERVAL, POLL, SECOND};
use super::stories::{BOTH, end, story};
use super::{Fault, Sim};

/// How long it takes until what `act` does has led to an update, in seconds.
async fn time_to_update(sim: &Sim, act: impl FnOnce(&Sim)) -> u64 {
    sim.world().memory.applies.clear();
    act(sim);
    let mut seconds = 0;
    while sim.world().memory.applies.is_empty() && seconds < 2 * PLAN_INTERVAL.as_secs() {
        sleep(10 * SECOND).await;
        seconds += 10;
    }
    sleep(20 * SECOND).await;
    seconds
}

fn let_a_date_come(sim: &Sim) {
    sim.world().provider.dates += 1;
}

#[test]
fn a_resource_at_rest_is_planned_about_once_an_hour() {
    story(BOTH, WEB, async |sim| {
        sim.world().memory.plans.clear();
        sleep(10 * PLAN_INTERVAL).await;
        let plans = sim.world().memory.plans.len();
        assert!((10..=13).contains(&plans), "{plans} plans in 60 polls");
        end(sim, &[], &[]).await;
    });
}

#[test]
fn what_only_a_plan_shows_is_applied_within_the_hour_whenever_it_comes() {
    story(BOTH, WEB, async |sim| {
        for polls in 0..8 {
            sleep(POLL * polls).await;
            assert!(time_to_update(sim, let_a_date_come).await <= PLAN_INTERVAL.as_secs());
        }
        end(sim, &["update"], &[]).await;
    });
}

#[test]
fn a_request_a_restart_and_new_credentials_each_bring_a_plan() {
    let causes: [(fn(&Sim), _); 3] = [
        (|sim| sim.world().request_a_pass(WEB), 10 * SECOND),
        (|sim| sim.crash(0, Fault::ControllerRestarts), POLL),
        (|sim| sim.world().rotate_credentials(), POLL),
    ];
    for (cause, patience) in causes {
        story(&[Ids::Derivable], WEB, async |sim| {
            sleep(POLL).await;
            let_a_date_come(sim);
            assert!(time_to_update(sim, cause).await <= patience.as_secs());
            end(sim, &["update"], &[]).await;
        });
    }
}

#[test]
fn drift_is_mended_at_the_next_poll() {
    story(BOTH, WEB, async |sim| {
        sleep(POLL).await;
        let meddle = |sim: &Sim| {
            let mut world = sim.world();
            let site = world.cloud.kept_by(WEB)[0].site.clone();
            world.cloud.change(&site, "size", string("huge"));
        };
        assert!(time_to_update(sim, meddle).await <= POLL.as_secs());
        end(sim, &["update"], &[]).await;
    });
}
