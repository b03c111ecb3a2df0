//! `plan -f` follows dependencies. The example has the case of a changed CA.

use std::fs;

use anyhow::Result;
use serde_json::json;
use trestle_tests::{Pair, Stack, examples};

use super::{LOCAL, field, manifest, pet_from};
use crate::world::{assert_mentions, story};

async fn plan(
    stack: &Stack,
    trestle: &Pair<'_>,
    name: &str,
    documents: &[String],
    flags: &[&str],
) -> Result<String> {
    let file = stack.dir().join(format!("{name}.yaml"));
    fs::write(&file, documents.join("\n---\n"))?;
    let (code, said) = trestle.plan(&[&["-f", &file.to_string_lossy()], flags].concat()).await?;
    assert_eq!(code, 2, "{said}");
    Ok(said)
}

#[test]
fn what_refers_to_a_replaced_group_changes_too_though_the_file_does_not_have_it() {
    story(async |stack, trestle| {
        let group = examples::resource_group("relocated");
        trestle.establish(&format!("{group}---\n{}", examples::network("relocated"))).await?;
        let said =
            plan(stack, trestle, "relocated", &[group.replace("westeurope", "northeurope")], &[]).await?;
        assert_mentions(&said, "VirtualNetwork.network.azure.upbound.io/relocated: replace");
        assert_mentions(&said, r#""relocated" -> "(known after apply)"  (forces replacement)"#);
        assert_mentions(&said, "Summary: 4 replace.");
        Ok(())
    });
}

#[test]
fn a_files_secret_reaches_its_users_and_what_is_pruned_waits_for_what_is_kept() {
    story(async |stack, _| {
        let trestle = stack.pair("pruned", LOCAL).start().await?;
        stack.secret("pruned", "word", "before").await?;
        let user = pet_from("pruned-user", "keepers.word", field("Secret", "pruned", "word"));
        let (base, top) = (
            manifest("Pet", "pruned-base", json!({})),
            pet_from("pruned-top", "prefix", field("Pet", "pruned-base", "id")),
        );
        trestle.establish(&[&*user, &base, &top].join("\n---\n")).await?;

        let secret = json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "pruned"}, "stringData": {"word": "hidden-after"}});
        let said = plan(stack, &trestle, "secret", &[secret.to_string()], &[]).await?;
        assert_mentions(&said, "pruned-user: replace");
        assert!(!said.contains("hidden-after"), "{said}");

        let prune = ["--prune", "-l", &trestle.selector()];
        let said = plan(stack, &trestle, "both", std::slice::from_ref(&user), &prune).await?;
        assert_mentions(&said, "Summary: 2 delete, 1 unchanged.");
        let said = plan(stack, &trestle, "base", &[user, top], &prune).await?;
        assert_mentions(&said, "pruned-base: waiting\n    The resource is deleted once these are gone");
        Ok(())
    });
}
