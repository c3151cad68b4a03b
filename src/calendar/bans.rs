//! Changes the words that a calendar bans and hides.

use std::collections::BTreeSet;

use tonic::{Code, Status};

use super::oracle::Remote;
use super::plan::Plan;
use super::settings::Settings;
use crate::engine::excerpt;

/// `settings` with the bans of `plan`, and every ban spelt as the dictionary spells it.
/// A word is in one list at most.
pub(super) async fn apply(
    remote: Remote<'_>,
    mut settings: Settings,
    plan: &Plan,
    warnings: &mut Vec<String>,
) -> Result<Settings, Status> {
    for stored in [&mut settings.avoid, &mut settings.hide] {
        for word in std::mem::take(stored) {
            match remote.look_up(&word).await {
                Ok((folded, _)) => stored.insert(folded),
                Err(status) if status.code() == Code::InvalidArgument => stored.insert(word),
                Err(status) => return Err(status),
            };
        }
    }
    let fold_all = async |words: &[String]| {
        let mut folded = BTreeSet::new();
        for word in words.iter().filter(|word| !word.trim().is_empty()) {
            folded.insert(remote.look_up(word).await?.0);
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
        let is_listed = match remote.look_up(word).await {
            Err(status) if status.code() == Code::InvalidArgument => false,
            answer => answer?.1,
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
