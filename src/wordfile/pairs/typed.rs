//! Takes out of a row what people type around a pair: `1. from cold to warm`, or `cold -> warm`.

use super::top::is_word;
use crate::wordfile::line::are_even;
use crate::wordfile::lists::after_bullet;
use crate::wordfile::rows::{Row, Splitter};

const ARROWS: [&str; 8] = ["->", "-->", "=>", ">", "→", "-", "–", "—"];

pub(super) fn plain(row: Row, splitter: &mut Splitter) -> Row {
    // Between spaces, the number of a row is a cell like any other.
    let plain = match splitter.separator {
        ' ' => without_link(&row),
        _ => after_bullet(row.cell(0)).and(after_bullet(&row.written)).map(Into::into),
    };
    plain.map(|plain| splitter.row(row.line, &plain)).unwrap_or(row)
}

fn without_link(row: &Row) -> Option<String> {
    if row.size() == 2 {
        return Some([row.cell(0).strip_suffix(':')?, row.cell(1)].join(" "));
    }
    let mut cells = row.filled();
    let is_link = |three: &[&str]| {
        // `from to note` is a header.
        let is_to = three[1] == "to" && three[0] != "from" && are_even([three[0], three[2]]);
        (is_to || ARROWS.contains(&three[1])) && is_word(three[0]) && is_word(three[2])
    };
    let begin = cells.windows(3).position(is_link)?;
    // A chain of arrows is a ladder, and any other word before the link makes it part of a note.
    let has_from = begin > 0 && cells[begin - 1].eq_ignore_ascii_case("from");
    let start = begin - usize::from(has_from);
    if cells[..start].iter().any(|cell| is_word(cell)) || cells[begin + 2..].windows(3).any(is_link)
    {
        return None;
    }
    cells.remove(begin + 1);
    cells.drain(start..begin);
    Some(cells.join(" "))
}
