//! Drive letters, letter case, long paths and network shares in URIs.

use serde_json::json;

use crate::project::Project;

const RECIEVE: &str = "We will recieve the message.";
const SEPERATE: &str = "Keep the two files in seperate folders.";

/// Opens the project as `folder`, and one of its files as `file`. Each finding must show once, under the client's URI.
fn opens(project: &Project, folder: &str, file: &str) {
    project.write(".spelt-words.txt", "definately");
    project.write("Docs/a.md", RECIEVE);
    let name = |uri: &str| project.name(uri);
    let mut client = project.start_with(json!({ "workspaceFolders": [{ "uri": folder, "name": "" }] }));
    client.expect(&[&format!("{} recieve", name(&format!("{folder}/Docs/a.md")))]);
    client.open(&name(file), &format!("{SEPERATE} This is definately the last step."));
    client.expect(&[&format!("{} seperate", name(file))]);
}

#[test]
fn vs_codes_drive_letter_is_in_lower_case_with_an_encoded_colon() {
    let project = Project::new(&[]);
    let uri = project.uri("");
    let (drive, rest) = uri["file:///".len()..].split_once(':').unwrap();
    let folder = format!("file:///{}%3A{rest}", drive.to_lowercase());
    opens(&project, &folder, &format!("{folder}/Docs/a.md"));
    opens(&project, &folder, &project.uri("Docs/a.md"));
}

#[test]
fn a_file_opened_in_another_letter_case_is_the_same_file() {
    let project = Project::new(&[]);
    opens(&project, &project.uri(""), &project.uri("docs/A.md"));
}

#[test]
fn a_folder_on_a_network_share_is_checked() {
    let project = Project::new(&[]);
    // Windows shares each drive with itself, as `C$`.
    let folder = format!("file://127.0.0.1/{}", project.uri("")["file:///".len()..].replacen(':', "$", 1));
    opens(&project, &folder, &format!("{folder}/Docs/a.md"));
}

#[test]
fn a_file_past_260_characters_belongs_to_its_root() {
    let long = format!("{}a.md", "a-folder-with-a-long-name/".repeat(12));
    let project = Project::new(&[(&long, RECIEVE), (".spelt-words.txt", "definately")]);
    let mut client = project.start();
    client.expect(&[&format!("{long} recieve")]);
    client.open(&long, &format!("{SEPERATE} This is definately the last step."));
    client.expect(&[&format!("{long} seperate")]);
}
