//! Takes out of a row what people type around a pair: `1. from cold to warm`, or `cold -> warm`.

use super::top::{ends, is_word};
use crate::wordfile::line::are_even;
use crate::wordfile::lists::after_bullet;
use crate::wordfile::rows::Row;

const ARROWS: [&str; 8] = ["->", "-->", "=>", ">", "→", "-", "–", "—"];

/// True if most rows are typed so, and no header gives what is between the ends a column.
pub(super) fn is_usual(sample: &[Row], separator: char) -> bool {
    let (typed, others): (Vec<_>, Vec<_>) =
        sample.iter().partition(|row| plain(row, separator).is_some());
    let is_header =
        |row: &&Row| row.size() > 2 && matches!(ends(None, &row.filled(), 0), Ok(Some(_)));
    typed.len() > others.len() && !others.iter().any(is_header)
}

/// The row without its link or its bullet, if it has one and no words but the two ends.
pub(super) fn plain(row: &Row, separator: char) -> Option<String> {
    let mut cells = row.filled();
    match cells[..] {
        [begin, end] if separator == ' ' => return Some([begin.strip_suffix(':')?, end].join(" ")),
        [item, end] => {
            let begin = after_bullet(item).filter(|begin| is_word(begin))?;
            return Some(format!("{begin}{separator}{end}"));
        }
        _ if separator != ' ' => return None,
        _ => {}
    }
    let is_link = |three: &[&str]| {
        let is_to = three[1] == "to" && are_even([three[0], three[2]]);
        (is_to || ARROWS.contains(&three[1])) && is_word(three[0]) && is_word(three[2])
    };
    let begin = cells.windows(3).position(is_link)?;
    cells.remove(begin + 1);
    if begin > 0 && cells[begin - 1].eq_ignore_ascii_case("from") {
        cells.remove(begin - 1);
    }
    (cells.iter().filter(|cell| is_word(cell)).count() == 2).then(|| cells.join(" "))
}
