//! Changes the words that a calendar bans and hides.

use std::collections::BTreeSet;

use tonic::{Code, Status};

use super::judge::Judge;
use super::plan::Plan;
use super::settings::Settings;
use crate::engine::excerpt;

/// The header's settings with the bans of `plan`, and every ban spelt as the dictionary spells it.
/// A word is in one list at most.
pub(super) async fn apply(
    judge: Judge<'_>,
    plan: &Plan,
    warnings: &mut Vec<String>,
) -> Result<Settings, Status> {
    let mut settings = judge.header.settings.clone();
    for stored in [&mut settings.avoid, &mut settings.hide] {
        for word in std::mem::take(stored) {
            match judge.fold(&word).await {
                Ok(folded) => stored.insert(folded),
                Err(status) if status.code() == Code::InvalidArgument => stored.insert(word),
                Err(status) => return Err(status),
            };
        }
    }
    let fold_all = async |words: &[String]| {
        let mut folded = BTreeSet::new();
        for word in words.iter().filter(|word| !word.trim().is_empty()) {
            folded.insert(judge.fold(word).await?);
        }
        Ok::<_, Status>(folded)
    };
    let avoid = fold_all(&plan.avoid).await?;
    let (hide, allow) = (fold_all(&plan.hide).await?, fold_all(&plan.allow).await?);
    if let Some(word) =
        avoid.intersection(&hide).chain(allow.intersection(&(&avoid | &hide))).next()
    {
        let cause = format!("give {} to only one of --avoid, --hide and --allow", excerpt(word));
        return Err(Status::invalid_argument(cause));
    }
    for word in &allow - &(&settings.avoid | &settings.hide) {
        warnings.push(format!("{} was neither banned nor hidden", excerpt(&word)));
    }
    settings.avoid = &(&(&settings.avoid | &avoid) - &hide) - &allow;
    settings.hide = &(&(&settings.hide | &hide) - &settings.avoid) - &allow;

    for word in settings.avoid.iter().chain(&settings.hide) {
        let is_listed = match judge.client.is_listed(&judge.header.dictionary, word).await {
            Err(status) if status.code() == Code::InvalidArgument => false,
            answer => answer?,
        };
        if !is_listed {
            warnings.push(format!(
                "{} is not in the dictionary, so its ban does nothing",
                excerpt(word)
            ));
        }
    }
    Ok(settings)
}
