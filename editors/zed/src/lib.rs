//! Starts `spelt lsp` in Zed, and hands it the user's settings.

use zed_extension_api::serde_json::{Value, json};
use zed_extension_api::settings::LspSettings;
use zed_extension_api::{Command, Extension, LanguageServerId, Result, Worktree, register_extension};

struct Spelt;

impl Extension for Spelt {
    fn new() -> Self {
        Self
    }

    fn language_server_command(&mut self, id: &LanguageServerId, worktree: &Worktree) -> Result<Command> {
        let named = LspSettings::for_worktree(id.as_ref(), worktree)?.binary.and_then(|binary| binary.path);
        let command = named.or_else(|| worktree.which("spelt"));
        let command = command.ok_or("spelt is not on the PATH: install it, or set `lsp.spelt.binary.path`")?;
        Ok(Command { command, args: vec!["lsp".into()], env: worktree.shell_env() })
    }

    fn language_server_workspace_configuration(
        &mut self,
        id: &LanguageServerId,
        worktree: &Worktree,
    ) -> Result<Option<Value>> {
        Ok(Some(json!({ "spelt": LspSettings::for_worktree(id.as_ref(), worktree)?.settings })))
    }
}

register_extension!(Spelt);
