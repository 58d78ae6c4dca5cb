//! Reading, candidate search, scoring and an edit, on this project's own docs and source.

use std::sync::Arc;

use divan::Bencher;
use divan::counter::BytesCount;
use spelt::internals::check::{Checker, Counts, IncrementalChecker, Learner, Options};
use spelt::internals::model::Model;
use spelt::internals::text::{Block, Format, read_block};

// spelt:ignore recieve sepparate acommodation wich nessasary
const MISSPELT: [&str; 5] = ["recieve", "sepparate", "acommodation", "wich", "nessasary"];

fn main() {
    divan::main();
}

/// The files of a folder that have one extension, as one text.
fn sample(folder: &str) -> (String, Format) {
    let extension = if folder == "docs" { "md" } else { "rs" };
    let walk = ignore::WalkBuilder::new(folder).sort_by_file_name(Ord::cmp).build();
    let paths: Vec<_> = walk
        .flatten()
        .map(|entry| entry.into_path())
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .collect();
    let text = paths.iter().map(|path| std::fs::read_to_string(path).unwrap() + "\n").collect();
    (text, Format::choose(None, Some(&paths[0]), ""))
}

#[divan::bench(args = ["docs", "src"])]
fn reading(bencher: Bencher, folder: &str) {
    let ((text, format), mut block) = (sample(folder), Block::default());
    bencher.counter(BytesCount::of_str(&text)).bench_local(|| {
        let mut start = 0;
        while start < text.len() {
            start = read_block(format, &text, start, &mut block);
        }
    });
}

#[divan::bench(args = ["docs", "src"])]
fn learning(bencher: Bencher, folder: &str) {
    let ((text, format), mut learner) = (sample(folder), Learner::new(&Model::english()));
    bencher.counter(BytesCount::of_str(&text)).bench_local(|| learner.learn(&text, format));
}

#[divan::bench(args = [1, 2, 3, 4])]
fn candidate_search(bencher: Bencher, distance: usize) {
    let model = Model::english();
    bencher.counter(MISSPELT.len()).bench(|| MISSPELT.map(|word| model.vocabulary.index.near(word, distance)));
}

/// With a new checker each time, so that no candidates are remembered.
#[divan::bench]
fn scoring(bencher: Bencher) {
    let text = MISSPELT.map(|word| format!("We think that the {word} is in the file.\n\n")).concat();
    bencher
        .counter(MISSPELT.len())
        .with_inputs(|| Checker::new(Model::english(), Counts::default()))
        .bench_refs(|checker| checker.check(&text, Format::PLAIN, &Options::default()));
}

/// Types a misspelling in the middle of a document, or takes it out again.
#[divan::bench(args = ["docs", "src"])]
fn an_edit(bencher: Bencher, folder: &str) {
    let (text, format) = sample(folder);
    let middle = text.floor_char_boundary(text.len() / 2);
    let versions = [text.clone(), [&text[..middle], " recieve ", &text[middle..]].concat()].map(Arc::new);
    let (checker, options) = (Checker::new(Model::english(), Counts::default()), Arc::default());
    let (mut draft, mut versions) = (IncrementalChecker::new(format), versions.iter().cycle());
    let mut edit = || versions.next().map(|text| draft.update(&checker, text.clone(), &options));
    edit();
    bencher.bench_local(edit);
}
