//! Short histories, each of which leads straight to one invariant.

use jiff::SignedDuration;
use serde_json::{Value as Json, json};
use tokio::time::{sleep, timeout};

use super::cast::{APP, AWAY_ACCOUNT, HEIR, Ids, TWIN, WEB};
use super::cloud::{FOREIGN_TAGS, Keeper};
use super::history::{POLL, SECOND, begin, calm_down};
use super::provider::Quirk;
use super::shown::Shown;
use super::{Sim, World, play};
use crate::object::{APPROVAL, PAUSED};
use crate::status::{READY, STALLED, SYNCED};

pub const BOTH: &[Ids] = &[Ids::Derivable, Ids::Assigned];

/// Plays the story for each kind, once this object is in order.
pub fn story(kinds: &[Ids], first: &str, history: impl AsyncFn(&Sim)) {
    for ids in kinds {
        let played = play(1, async |sim| {
            begin(sim, *ids, 1).await;
            then(sim, |world| world.create(first)).await;
            sim.world().memory.applies.clear();
            history(sim).await;
        });
        played.unwrap_or_else(|failure| panic!("{failure}, with {ids:?} IDs"));
    }
}

/// Does something, and gives the controller time for a few operations.
pub async fn then(sim: &Sim, act: impl FnOnce(&mut World)) {
    act(&mut sim.world());
    sleep(20 * SECOND).await;
}

/// Returns before the controller's next request.
pub async fn until(sim: &Sim, holds: impl Fn(&World) -> bool) {
    let poll = async {
        while !holds(&sim.world()) {
            sleep(SECOND / 1000).await;
        }
    };
    let came = timeout(20 * SECOND, poll).await.is_ok();
    sim.world().ensure(came, "the moment that the story waits for comes");
}

/// Unlike an assertion, it fails with the story.
pub fn expect_reason(sim: &Sim, name: &str, condition: &str, reason: &str) {
    let mut world = sim.world();
    let shown = world.object(name).is_some_and(|object| object.reason(condition) == Some(reason));
    world.ensure(shown, &format!("{name} shows {condition} with the reason {reason}"));
}

pub async fn end(sim: &Sim, applies: &[&str], stalls: &[&str]) {
    let met = calm_down(sim, POLL).await;
    let mut world = sim.world();
    let applied = world.memory.applies.clone();
    let expected = format!("{applies:?} are applied and {stalls:?} met, not {applied:?} and {met:?}");
    world.ensure(applied == applies && met == stalls, &expected);
}

#[test]
fn an_edit_that_never_took_effect_leaves_inherited_tags() {
    story(BOTH, HEIR, async |sim| {
        then(sim, |world| {
            world.patch(HEIR, json!({"spec": {"forProvider": {"size": "bad", "tags": "blue"}}}))
        })
        .await;
        then(sim, |world| world.take_back(HEIR)).await;
        calm_down(sim, POLL).await;
    });
}

#[test]
fn a_replacement_shows_the_inherited_tags_that_it_loses() {
    story(BOTH, HEIR, async |sim| {
        then(sim, |world| world.edit(HEIR, "zone", "south")).await;
        end(sim, &["delete", "create"], &["ReplacementRequired"]).await;
    });
}

#[test]
fn objects_of_one_name_in_two_accounts_both_converge() {
    story(BOTH, WEB, async |sim| {
        sim.world().cast.second_account = AWAY_ACCOUNT;
        then(sim, World::rotate_credentials).await;
        then(sim, |world| {
            world.create(TWIN);
            world.edit(TWIN, "size", "large");
        })
        .await;
        end(sim, &["create"], &[]).await;
    });
}

#[test]
fn a_second_object_for_one_resource_conflicts_under_other_credentials_and_spares_it() {
    story(BOTH, WEB, async |sim| {
        then(sim, |world| world.create(TWIN)).await;
        then(sim, World::rotate_credentials).await;
        end(sim, &[], &["Conflict"]).await;
    });
}

#[test]
fn a_resource_that_neither_provider_config_finds_does_not_prove_two_accounts() {
    story(&[Ids::Derivable], WEB, async |sim| {
        sim.world().destroy(WEB);
        then(sim, |world| {
            world.create(TWIN);
            world.edit(TWIN, "size", "large");
        })
        .await;
        calm_down(sim, POLL).await;
    });
}

#[test]
fn tags_that_a_sibling_sets_later_follow_the_cloud() {
    story(BOTH, WEB, async |sim| {
        sim.world().meddle(WEB, "tags", Some(FOREIGN_TAGS));
        end(sim, &[], &[]).await;
    });
}

#[test]
fn tags_that_the_spec_gave_and_dropped_are_unset() {
    story(BOTH, HEIR, async |sim| {
        then(sim, |world| world.edit(HEIR, "tags", "blue")).await;
        then(sim, |world| world.take_back(HEIR)).await;
        end(sim, &["update", "update"], &[]).await;
    });
}

#[test]
fn a_pause_between_the_record_and_the_finalizer_deletes_nothing_that_is_only_named() {
    story(BOTH, WEB, async |sim| {
        then(sim, |world| {
            world.retarget(WEB, Some(Keeper::SparedBy(WEB.to_owned())));
            world.delete(WEB);
        })
        .await;
        sim.world().approve(WEB);
        until(sim, |world| world.record_of(WEB).is_none()).await;
        then(sim, |world| world.annotate(WEB, PAUSED, "true")).await;
        then(sim, |world| world.annotate(WEB, PAUSED, Json::Null)).await;
        end(sim, &[], &[]).await;
    });
}

#[test]
fn an_object_that_is_deleted_past_its_new_finalizer_leaves_no_record() {
    for name in [APP, HEIR] {
        story(BOTH, WEB, async |sim| {
            sim.world().create(name);
            until(sim, |world| world.object(name).is_some_and(|object| object.has_finalizer())).await;
            then(sim, |world| {
                world.patch(name, json!({"metadata": {"finalizers": null}}));
                world.delete(name);
                world.cloud.remove(|server| server.keeper == Keeper::Nobody);
            })
            .await;
            end(sim, &[], &[]).await;
        });
    }
}

#[test]
fn an_object_whose_at_provider_is_refused_goes_quiet() {
    story(BOTH, WEB, async |sim| {
        sim.world().store.refuses_at_provider = true;
        then(sim, |world| world.edit(WEB, "size", "large")).await;
        end(sim, &["update"], &[]).await;
    });
}

#[test]
fn a_delete_that_returns_a_state_has_failed() {
    story(BOTH, WEB, async |sim| {
        sim.world().provider.quirk = Some(Quirk::IgnoresDeletes);
        then(sim, |world| world.delete(WEB)).await;
        expect_reason(sim, WEB, READY, "DeleteFailed");
        sim.world().provider.quirk = None;
        calm_down(sim, POLL).await;
    });
}

#[test]
fn the_private_data_of_a_failed_update_is_kept() {
    story(BOTH, WEB, async |sim| {
        then(sim, |world| world.edit(WEB, "size", "bad")).await;
        then(sim, |world| world.edit(WEB, "size", "large")).await;
        calm_down(sim, POLL).await;
    });
}

#[test]
fn a_plan_that_contradicts_the_configuration_is_refused() {
    story(BOTH, WEB, async |sim| {
        sim.world().provider.quirk = Some(Quirk::PlansAnotherSize);
        then(sim, |world| world.edit(WEB, "size", "large")).await;
        expect_reason(sim, WEB, SYNCED, "ReconcileError");
    });
}

#[test]
fn an_update_whose_result_contradicts_its_plan_has_failed() {
    story(BOTH, WEB, async |sim| {
        sim.world().provider.quirk = Some(Quirk::ReturnsAnotherSize);
        then(sim, |world| world.edit(WEB, "size", "large")).await;
        let mut world = sim.world();
        let tried = !world.memory.contradicted.is_empty();
        world.ensure(tried, "the update is tried");
    });
}

#[test]
fn a_delete_goes_by_an_argument_that_was_edited_with_it_in_an_invalid_spec() {
    for wanted in [true, false] {
        story(BOTH, WEB, async |sim| {
            then(sim, |world| world.edit(WEB, "skipDestroy", !wanted)).await;
            sim.world()
                .patch(WEB, json!({"spec": {"forProvider": {"skipDestroy": wanted, "size": "invalid"}}}));
            sim.world().delete(WEB);
            end(sim, &["update", "delete"], &[]).await;
        });
    }
}

#[test]
fn protection_that_is_lifted_with_the_deletion_is_lifted_first() {
    story(BOTH, WEB, async |sim| {
        then(sim, |world| world.edit(WEB, "deletionProtection", true)).await;
        sim.world()
            .patch(WEB, json!({"spec": {"forProvider": {"deletionProtection": false, "size": "large"}}}));
        sim.world().delete(WEB);
        end(sim, &["update", "update", "delete"], &[]).await;
    });
}

#[test]
fn protection_that_is_set_with_the_deletion_holds() {
    story(BOTH, WEB, async |sim| {
        sim.world().edit(WEB, "deletionProtection", true);
        then(sim, |world| world.delete(WEB)).await;
        expect_reason(sim, WEB, READY, "DeleteFailed");
        calm_down(sim, POLL).await;
    });
}

#[test]
fn a_read_that_returns_an_empty_id_is_waited_out() {
    story(BOTH, WEB, async |sim| {
        sim.world().provider.quirk = Some(Quirk::ShowsLate);
        then(sim, |world| world.create(APP)).await;
        end(sim, &["create"], &[]).await;
    });
}

#[test]
fn a_resource_that_shows_late_is_waited_for_when_the_clock_steps_back() {
    story(&[Ids::Assigned], WEB, async |sim| {
        sim.world().provider.quirk = Some(Quirk::ShowsLate);
        sim.world().create(APP);
        until(sim, |world| world.object(APP).is_some_and(|app| app.last_operation()["state"] == "Succeeded"))
            .await;
        then(sim, |world| world.set_back += SignedDuration::from_hours(1)).await;
        end(sim, &["create"], &[]).await;
    });
}

#[test]
fn a_pinned_name_outlasts_a_replacement_and_dependents_follow_the_new_id() {
    story(&[Ids::Assigned], WEB, async |sim| {
        then(sim, |world| world.create(APP)).await;
        sim.world().annotate(WEB, APPROVAL, "never");
        then(sim, |world| world.edit(WEB, "zone", "south")).await;
        then(sim, |world| world.put_back_name(WEB)).await;
        end(sim, &["create", "delete", "create", "update"], &[]).await;
    });
}

#[test]
fn a_dependent_gets_no_name_that_its_target_is_stalled_on() {
    story(BOTH, WEB, async |sim| {
        then(sim, |world| world.create(APP)).await;
        then(sim, |world| world.retarget(WEB, None)).await;
        end(sim, &["create", "create", "update"], &["TargetChanged"]).await;
    });
}

#[test]
fn edits_converge_when_the_secret_of_init_provider_is_gone() {
    story(BOTH, WEB, async |sim| {
        then(sim, |world| {
            world.create(APP);
            world.use_boot_key(APP);
        })
        .await;
        sim.world().set_boot_key(false);
        then(sim, |world| world.edit(APP, "size", "large")).await;
        end(sim, &["create", "update"], &[]).await;
    });
}

#[test]
fn a_token_that_is_dropped_or_blanked_is_withdrawn() {
    for token in [None, Some("")] {
        story(BOTH, WEB, async |sim| {
            sim.world().meddle(WEB, "token", token);
            end(sim, &[], &[]).await;
        });
    }
}

#[test]
fn an_import_that_does_not_fit_is_neither_replaced_nor_deleted() {
    for approval in ["replace", "never"] {
        story(BOTH, WEB, async |sim| {
            then(sim, |world| {
                world.create(HEIR);
                world.move_strangers();
                world.annotate(HEIR, APPROVAL, approval);
            })
            .await;
            expect_reason(sim, HEIR, STALLED, "ReplacementRequired");
            sim.world().delete(HEIR);
            end(sim, &[], &[]).await;
        });
    }
}

#[test]
fn an_object_whose_import_is_refused_waits_for_a_better_name() {
    for deleted in [true, false] {
        story(&[Ids::Assigned], WEB, async |sim| {
            sim.world().provider.quirk = Some(Quirk::ImportsByPath);
            sim.world().lose_record(WEB);
            if deleted {
                sim.world().delete(WEB);
            }
            end(sim, if deleted { &["delete"] } else { &[] }, &["RecordLost"]).await;
        });
    }
}

#[test]
fn a_default_that_an_upgrade_changes_is_not_applied_unasked() {
    story(BOTH, WEB, async |sim| {
        sim.upgrade_provider();
        calm_down(sim, POLL).await;
    });
}

#[test]
fn an_edit_that_fails_and_is_taken_back_carries_no_upgraded_default_through() {
    story(BOTH, WEB, async |sim| {
        sim.upgrade_provider();
        then(sim, |world| world.edit(WEB, "size", "bad")).await;
        then(sim, |world| world.take_back(WEB)).await;
        calm_down(sim, POLL).await;
    });
}
