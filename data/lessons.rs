//! Writes what `sentence_scorer.py` learns from: `lessons PREPARED OUT`. Each file is of little-endian 16-bit numbers.

use std::path::{Path, PathBuf};

use spelt::internals::model::Model;
use spelt::internals::train::{Progress, lessons};

struct Quiet;

impl Progress for Quiet {
    fn begin(&self, _: &str, _: u64) {}

    fn advance(&self) {}

    fn warn(&self, path: &Path, message: &str) {
        eprintln!("{}: {message}", path.display());
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [prepared, out] = &arguments[..] else { return Err("usage: lessons PREPARED OUT".into()) };
    let technical = [prepared.join("technical"), prepared.join("fit")];
    let lessons = lessons(&Model::english(), &technical, &[prepared.join("general")], &Quiet)?;
    let [technical, general] = &lessons.texts;
    for (name, numbers) in
        [("technical", &technical[..]), ("general", general), ("confused", lessons.confused.as_flattened())]
    {
        std::fs::write(out.join(name), numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())?;
    }
    Ok(())
}
