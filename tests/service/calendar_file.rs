//! A calendar's file loses nothing: not to another run, to a signal, or to being written again.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Child, Stdio};

use rustix::fs::{FlockOperation, flock};
use rustix::process::{Pid, kill_process};
use time::{Duration, OffsetDateTime};

use crate::calendar::Calendar;
use crate::cli::wait;
use crate::support::server::{BINARY, Signal, clean_command, path};

fn start(calendar: &Calendar, zone: &str, flags: &str) -> Child {
    let mut command = clean_command(BINARY);
    command.args(["calendar", &calendar.file()]).args(flags.split(' ')).env("TZ", zone);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn runs_at_once_take_turns() {
    let calendar = Calendar::empty();
    // The first round makes the file, and the second changes it.
    for (year, total) in [(2130, 120), (2140, 240)] {
        let flags = |n| format!("--from {}-01-01 --days 30", year + n);
        let runs = [0, 1, 2, 3].map(|n| start(&calendar, "UTC", &flags(n)));
        assert_eq!(runs.map(|run| wait(run).code), [0; 4]);
        assert_eq!(calendar.days().len(), total);
    }
}

#[test]
fn an_interrupted_run_leaves_only_a_whole_file() {
    let calendar = Calendar::new("--from 2127-01-06 --days 1");
    let files = || fs::read_dir(&calendar.0).unwrap().count();
    let lock = || {
        let file = fs::File::open(calendar.file()).unwrap();
        flock(&file, FlockOperation::NonBlockingLockExclusive).ok().map(|()| file)
    };
    let interrupt = |mut run: Child| {
        if run.try_wait().unwrap().is_none() {
            // Not SIGINT, which the children of a background job ignore.
            kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
        }
        run.wait().unwrap();
        assert_eq!(files(), 1);
        calendar.days().len()
    };

    // A run that says it is waiting for its turn is sure to be cut short.
    let (held, mut run) = (lock().unwrap(), start(&calendar, "UTC", "--days 20"));
    let mut warnings = BufReader::new(run.stderr.take().unwrap()).lines();
    assert!(warnings.any(|line| line.unwrap().contains("waiting")));
    assert_eq!(interrupt(run), 1);
    drop(held);

    // These moments are short, so a run may get to its end first.
    let (is_picking, is_writing) = (|| lock().is_none(), || files() > 1);
    for has_come in [&is_picking as &dyn Fn() -> bool, &is_writing] {
        let mut run = start(&calendar, "UTC", "--days 20");
        while !has_come() && run.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        assert!([1, 20].contains(&interrupt(run)));
    }
}

#[test]
fn a_link_its_owner_and_its_permissions_stay() {
    let calendar = Calendar::empty();
    let target = path(&calendar.0, "real.jsonl");
    symlink("real.jsonl", calendar.file()).unwrap();
    assert_eq!(calendar.run("--days 1").code, 0);
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anyone else the owner is their own.
    let _ = chown(&target, Some(1234), Some(5678));
    let facts = || fs::metadata(&target).map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = facts();
    assert_eq!(calendar.run("--days 2").code, 0);
    assert_eq!((facts(), calendar.days().len()), (before, 2));
    assert!(fs::symlink_metadata(calendar.file()).unwrap().is_symlink());
}

#[test]
fn the_owners_keys_keep_their_digits_and_their_meaning_in_a_newer_format() {
    let calendar = Calendar::new("--from 2127-01-06 --days 3");
    let own = r#""id":123456789012345678901234567890,"price":{"eur":1.10}"#;
    calendar.edit(|text| text.replace("{\"date\"", &format!("{{{own},\"date\"")));
    calendar.edit(|text| text.replacen('{', &format!("{{{own},"), 1));
    let before = calendar.text();
    assert_eq!(calendar.run("--set 2127-01-07=cold,warm --varied").code, 0);
    let after = calendar.text();
    assert!(after.starts_with("{\"version\":2,") && after.lines().all(|line| line.contains(own)));
    let kept = before.lines().zip(after.lines()).map(|(old, new)| old == new);
    assert!(kept.eq([false, true, false, true]));
}

#[test]
fn a_new_calendar_starts_where_the_day_begins_last() {
    let today = || (OffsetDateTime::now_utc() - Duration::hours(12)).date().to_string();
    for zone in ["<-12>12", "UTC", "<+14>-14"] {
        let (calendar, before) = (Calendar::empty(), today());
        assert_eq!(wait(start(&calendar, zone, "--days 1")).code, 0);
        assert!([before, today()].iter().any(|date| calendar.days()[0]["date"] == *date), "{zone}");
    }
}

#[test]
fn a_new_calendar_is_secret_with_no_flags() {
    let [one, other] = [(); 2].map(|()| Calendar::empty());
    fs::write(other.file(), "").unwrap();
    for calendar in [&one, &other] {
        let ran = calendar.run("");
        assert_eq!((ran.code, ran.stderr.as_str()), (0, ""));
        assert_eq!(fs::metadata(calendar.file()).unwrap().mode() & 0o777, 0o600);
        assert!(calendar.text().contains("\"dictionary\":\"en-game-2@"));
    }
    assert_ne!(one.days(), other.days());
    let header: serde_json::Value =
        serde_json::from_str(one.text().lines().next().unwrap()).unwrap();
    let (seed, from) = (&header["settings"]["seed"], &one.days()[0]["date"]);
    let again = Calendar::new(&format!("--seed {seed} --from {}", from.as_str().unwrap()));
    assert_eq!(again.text(), one.text());
}
