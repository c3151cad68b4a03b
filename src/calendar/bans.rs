//! Changes the words that a calendar bans and hides.

use tonic::{Code, Status};

use super::oracle::{Remote, Words};
use super::plan::Plan;
use super::settings::Settings;
use crate::engine::excerpt;

/// The most words that one warning names.
const MOST_NAMED: usize = 5;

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
    let mut unlisted = Words::new();
    let mut fold_all = async |words: &[String]| {
        let mut folded = Words::new();
        for word in words.iter().filter(|word| !word.trim().is_empty()) {
            let (word, is_listed) = remote.look_up(word).await?;
            unlisted.extend((!is_listed).then(|| word.clone()));
            folded.insert(word);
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
    warnings.extend(about("neither banned nor hidden", &(&allow - &settings.never_shown())));
    warnings.extend(about("not in the dictionary, so a ban does nothing", &(&unlisted - &allow)));
    settings.avoid = &(&(&settings.avoid | &avoid) - &hide) - &allow;
    settings.hide = &(&(&settings.hide | &hide) - &settings.avoid) - &allow;
    Ok(settings)
}

/// One warning for all of `words`, since a blocklist may have hundreds.
fn about(what: &str, words: &Words) -> Option<String> {
    let named: Vec<_> = words.iter().take(MOST_NAMED).map(|word| excerpt(word)).collect();
    let more = match words.len() - named.len() {
        0 => String::new(),
        others => format!(" and {others} more"),
    };
    (!words.is_empty()).then(|| format!("{what}: {}{more}", named.join(", ")))
}
