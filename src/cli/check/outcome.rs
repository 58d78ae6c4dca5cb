//! What came of one file, and of all of them.

use std::ops::AddAssign;

use super::Args;
use crate::cli::console::counted;
use crate::workspace::Problem;

/// Fewer findings than this are quicker to mend by hand than to read advice about.
const MANY_FINDINGS: usize = 10;

#[derive(Default)]
pub struct Outcome {
    /// Parts of the report, ready to print.
    pub entries: Vec<String>,
    pub problems: Vec<Problem>,
    pub tally: Tally,
    pub corrected_stdin: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// Files whose text was checked.
    pub checked: usize,
    pub fixed: usize,
    /// Findings that still stand, how many of them are safe to fix, and how many files they are in.
    pub left: usize,
    pub safe: usize,
    pub files: usize,
    /// `safe` is only an upper bound.
    pub is_safe_unconfirmed: bool,
    /// Those of a kind that makes the check fail.
    pub failing: usize,
    /// Those in a workspace that has no baseline.
    pub without_baseline: usize,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.checked += other.checked;
        self.fixed += other.fixed;
        self.left += other.left;
        self.safe += other.safe;
        self.files += other.files;
        self.is_safe_unconfirmed |= other.is_safe_unconfirmed;
        self.failing += other.failing;
        self.without_baseline += other.without_baseline;
    }
}

impl Tally {
    pub fn summary(self, args: &Args, errors: usize) -> String {
        let mut parts = vec![];
        if args.writes_fixes() || args.interactive {
            parts.push(format!("fixed {}, {} left", counted(self.fixed, "finding"), self.left));
        } else if args.diff {
            parts.push(format!("--fix would fix {}, {} left", counted(self.safe, "finding"), self.left - self.safe));
        } else if self.left == 0 {
            parts.push("no findings".into());
        } else {
            parts.push(format!("{} in {}", counted(self.left, "finding"), counted(self.files, "file")));
            let bound = if self.is_safe_unconfirmed { "up to " } else { "" };
            parts.extend((self.safe > 0).then(|| format!("--fix would fix {bound}{}", self.safe)));
        }
        parts.extend((errors > 0).then(|| counted(errors, "error")));
        format!("Checked {}: {}.", counted(self.checked, "file"), parts.join("; "))
    }

    /// How to get from many findings to none.
    pub fn advice(self, args: &Args) -> Option<&'static str> {
        let can_fix = self.safe > 0 && !args.writes_fixes();
        (self.without_baseline >= MANY_FINDINGS && !args.interactive && !args.reads_stdin()).then_some(if can_fix {
            "Fix the safe ones with `spelt check --fix`, review the rest with `spelt check --interactive`, or accept \
             today's findings with `spelt baseline`."
        } else {
            "Review them with `spelt check --interactive`, or accept today's findings with `spelt baseline`."
        })
    }
}
