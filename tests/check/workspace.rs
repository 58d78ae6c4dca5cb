//! What a workspace's own words change.

use spelt::internals::check::{Options, Unknowns};

use crate::accuracy::TEXTS;
use crate::annotated::check_among;
use crate::counts_of;

const JARGON: [(&str, &str); 2] = [
    (
        "flange.rs",
        "/// A quarble holds the pending frames.\npub struct Quarble;\n\
         /// Drains the quarble.\npub fn drain_quarble(quarble: Quarble) -> Quarble { quarble }\n\
         /// Makes an empty quarble.\npub fn new_quarble() -> Quarble { Quarble }\n\
         pub fn topological_order() {}\n",
    ),
    ("design.md", "Each worker owns one quarble. When the quarble is full, the worker waits.\n"),
];

fn with_unknowns() -> Options {
    Options { unknowns: Unknowns::Everywhere, ..Options::default() }
}

#[test]
fn jargon_is_accepted_and_offered_as_a_fix() {
    check_among(
        &JARGON,
        &with_unknowns(),
        "notes.md",
        "
        Empty the quarble before you stop, or the quarbel is lost.
        #                                         ^^^^^^^ misspelling: quarble
    ",
    );
}

#[test]
fn a_pasted_typo_is_still_a_typo() {
    let pasted = "// Make sure that the conection is closed first.\nfn close() {}\n";
    check_among(
        &[("a.rs", pasted), ("b.rs", pasted), ("c.rs", pasted)],
        &Options::default(),
        "d.rs",
        "
        // Make sure that the conection is closed first.
        #                     ^^^^^^^^^ misspelling: connection
    ",
    );
}

#[test]
fn so_is_one_in_the_header_of_every_file() {
    let header = "// You should recieve a copy of the licence with this program.\nfn close() {}\n";
    check_among(
        &[("a.rs", header); 2000],
        &Options::default(),
        "b.rs",
        "
        // You should recieve a copy of the licence with this program.
        #             ^^^^^^^ misspelling: receive
    ",
    );
}

#[test]
fn a_writer_who_repeats_a_mistake_is_told_each_time() {
    check_among(
        &[],
        &Options::default(),
        "essay.txt",
        "
        I stayed at home becuase it rained. We were late becuase of the bus.
        #                ^^^^^^^ misspelling: because
        #                                                ^^^^^^^ misspelling: because
        She was glad becuase her team won, and I was sad becuase mine lost.
        #            ^^^^^^^ misspelling: because
        #                                                ^^^^^^^ misspelling: because
    ",
    );
}

#[test]
fn only_the_workspaces_own_names_are_checked() {
    check_among(
        &[],
        &Options::default(),
        "app.py",
        "
        from vendor import recieve_packet
        def recieve_message(socket):
        #   ^^^^^^^ misspelling: receive
            return recieve_packet(socket.calcualte_size())
        recieve_message(None)
        #^^^^^^ misspelling: receive
    ",
    );
}

#[test]
fn a_slip_in_a_mention_of_a_name_is_found() {
    check_among(
        &JARGON,
        &Options::default(),
        "notes.md",
        "
        Call `topolgical_order` before you start the workers.
        #     ^^^^^^^^^^ misspelling: topological
    ",
    );
}

#[test]
fn counts_do_not_depend_on_the_order_of_files() {
    let mut files: Vec<_> = TEXTS.iter().chain(&JARGON).copied().collect();
    let forward = counts_of(&files);
    files.reverse();
    assert_eq!(counts_of(&files), forward);
    assert_ne!(counts_of(&files[1..]), forward);
}

#[test]
fn a_real_word_in_a_mention_is_a_slip_beside_the_declared_name() {
    let code = "fn flush_queue() {}\nfn flush_all() { flush_queue(); flush_queue(); flush_queue() }\n";
    check_among(
        &[("lib.rs", code)],
        &Options::default(),
        "notes.md",
        "
        Call `flash_light` or `lush_queue` before you exit.
        #                      ^^^^ misspelling: flush
    ",
    );
}

#[test]
fn a_longer_name_that_starts_with_a_declared_one_is_no_slip() {
    let code = "fn take_lock() {}\nfn run() { take_lock(); take_lock(); take_lock(); take_lock() }\n";
    let files = [("lib.rs", code), ("guide.md", "Each lock item has an owner.\n")];
    check_among(&files, &Options::default(), "notes.md", "\nCall `take_lockitem` before you exit.\n");
}

#[test]
fn a_real_word_is_a_slip_beside_a_name_that_documents_keep_mentioning() {
    let mentions = "Open ThunderBolt. Then close ThunderBolt. ThunderBolt is free, and ThunderBolt is small.\n";
    let note = "\nWe tested it with ThunderBelt today.\n";
    let found = "\nWe tested it with ThunderBelt today.\n#                        ^^^^ misspelling: Bolt\n";
    check_among(&[("guide.md", mentions)], &Options::default(), "notes.md", found);
    check_among(&[], &Options::default(), "notes.md", note);
}

#[test]
fn a_term_of_the_workspace_may_end_in_id() {
    let note = "\nEach owner is stored as the lockid member of the table.\n";
    check_among(&[("guide.md", &"Each queue has a lock.\n".repeat(20))], &Options::default(), "notes.md", note);
}
