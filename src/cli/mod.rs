//! The command line: arguments and reports.

pub fn main() -> std::process::ExitCode {
    unimplemented!()
}
