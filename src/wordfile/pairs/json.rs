//! Pairs as JSON Lines: a calendar, or what `puzzles --json` prints.

use serde_json::{Map, Value};

use super::{Pairs, Wishes, names};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::line::trim;
use crate::wordfile::text::Text;
use crate::wordfile::way_out::listed;

pub(super) struct Records {
    text: Text<'static>,
    /// The keys of the ends and the other keys, as the first pair has them.
    keys: Option<([String; 2], Vec<String>)>,
}

impl Records {
    pub(super) fn new(text: Text<'static>) -> Self {
        Self { text, keys: None }
    }

    pub(super) fn read(&mut self, wishes: &Wishes, pairs: &mut Pairs) -> Result<(), FileError> {
        while !pairs.is_full()
            && let Some((line, written)) = self.text.next_line()?
        {
            pairs.bytes += written.len() + 1;
            if trim(written).is_empty() {
                continue;
            }
            let fail = |cause: String| FileError::at(line, cause);
            let record: Map<String, Value> = serde_json::from_str(trim(written))
                .map_err(|_| fail("is not one JSON object; put one on each line".into()))?;
            if let (Some(Value::String(pin)), Some(settings)) =
                (record.get("dictionary"), record.get("settings"))
            {
                let has_bans = settings["avoid"].as_array().is_some_and(|bans| !bans.is_empty());
                let bans = if has_bans { ", and its bans as --avoid" } else { "" };
                let advice = format!("its pars hold with that as --dictionary{bans}");
                pairs.warnings.push(format!("is a calendar on {}; {advice}", excerpt(pin)));
                continue;
            }
            let (ends, others) = match &mut self.keys {
                Some(keys) => keys,
                unknown => unknown.insert(keys(&record, wishes).map_err(fail)?),
            };
            let word = |key: &String| {
                let lacks = || fail(format!("has no word under {}", excerpt(key)));
                record.get(key).and_then(Value::as_str).ok_or_else(lacks)
            };
            let cell = |key: &String| match record.get(key) {
                None | Some(Value::Null) => String::new(),
                Some(Value::String(text)) => text.clone(),
                Some(value) => value.to_string(),
            };
            let kept = wishes.keeps_columns.then(|| others.iter().map(cell).collect());
            pairs.push(line, [word(&ends[0])?, word(&ends[1])?], kept);
        }
        pairs.other_names = self.keys.iter().flat_map(|(_, others)| others).cloned().collect();
        Ok(())
    }
}

fn keys(
    record: &Map<String, Value>,
    wishes: &Wishes,
) -> Result<([String; 2], Vec<String>), String> {
    let keys: Vec<&str> = record.keys().map(String::as_str).collect();
    let unnamed = || format!("has the keys {}; {}", listed(&keys), names::FLAGS);
    let ends = match &wishes.ends {
        Some(ends) => names::stated(ends, &keys, 0)?,
        None => names::usual(&keys).ok_or_else(unnamed)?,
    };
    let others = (0..keys.len()).filter(|at| !ends.contains(at)).map(|at| keys[at].into());
    Ok((ends.map(|at| keys[at].into()), others.collect()))
}
