//! What one file is judged against.

use std::path::Path;
use std::sync::Arc;

use tower_lsp::lsp_types::DiagnosticSeverity;

use super::roots::{Root, Saved};
use super::uri::Origin;
use crate::check::{Checker, Finding, Kind, Options};
use crate::workspace::{self, Settings, Severity};

pub struct Basis {
    pub checker: Checker,
    pub options: Arc<Options>,
    pub severity: DiagnosticSeverity,
    pub settings: Arc<Settings>,
    /// `None` until the workspace has been learned.
    pub saved: Option<Arc<Saved>>,
    /// The file's name, and the findings in it.
    pub name: String,
    pub name_findings: Vec<Finding>,
}

impl Basis {
    pub fn new(root: &Root, origin: &Origin) -> Self {
        let Root { settings, checker, saved } = root.clone();
        let name = origin.file().and_then(Path::file_name).unwrap_or_default().to_string_lossy().into_owned();
        let mut name_findings =
            origin.file().map_or(Vec::new(), |path| workspace::check_name(&checker, &settings, path));
        name_findings.retain(|finding| finding.kind != Kind::Unknown);
        let severity = match settings.severity(origin.holder()) {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Information => DiagnosticSeverity::INFORMATION,
            Severity::Hint => DiagnosticSeverity::HINT,
        };
        Self { checker, options: settings.options(origin.holder()), severity, settings, saved, name, name_findings }
    }
}
