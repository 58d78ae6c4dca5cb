//! Downloads and copies that go wrong.

use super::hub::{Hub, response};
use super::{MODEL, command, stored};
use crate::project::{Output, Project, run};

const TOKENIZER_BYTES: usize = 1_355_863;
const TOKENIZER: &str =
    "/distilbert/distilroberta-base/resolve/fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b/tokenizer.json";

fn install(project: &Project, args: &str, endpoint: &str) -> Output {
    run(command(project, &format!("install-model {args}")).env("HF_ENDPOINT", endpoint), "")
}

#[test]
fn a_bad_download_is_refused_and_leaves_nothing() {
    let wrong = vec![b'x'; TOKENIZER_BYTES + 9];
    for (response, message) in [
        (response("404 Not Found", 0, b""), "404"),
        (response("200 OK", TOKENIZER_BYTES, &wrong[..1000]), "cannot be read"),
        (response("200 OK", 13, b"Please log in"), "ended after 13 of 1355863 bytes"),
        (response("200 OK", TOKENIZER_BYTES, &wrong[..TOKENIZER_BYTES]), "has the wrong checksum"),
        (response("200 OK", wrong.len(), &wrong), "has the wrong checksum"),
        (Vec::new(), "cannot be read"),
    ] {
        let (project, hub) = (Project::new(&[]), Hub::new(vec![response]));
        let output = install(&project, "", &format!("{}/", hub.url)).exits(2);
        output.says("the model was not installed").says(&format!("{}{TOKENIZER}", hub.url)).says(message);
        assert_eq!(hub.requests(), [format!("GET {TOKENIZER} HTTP/1.1")]);
        assert!(stored(&project).is_empty());
    }
}

#[test]
fn a_redirect_is_followed() {
    let hub = Hub::new(vec![response("302 Found\r\nLocation: /blob", 0, b""), response("200 OK", 2, b"{}")]);
    install(&Project::new(&[]), "", &hub.url).exits(2).says("ended after 2 of");
    assert_eq!(hub.requests()[1], "GET /blob HTTP/1.1");
}

#[test]
fn the_proxy_of_the_environment_is_used() {
    let (project, hub) = (Project::new(&[]), Hub::new(vec![response("404 Not Found", 0, b"")]));
    let proxy = Hub::new(vec![response("403 Forbidden", 0, b"")]);
    run(command(&project, "install-model").env("HF_ENDPOINT", &hub.url).env("HTTP_PROXY", &proxy.url), "").exits(2);
    assert_eq!((proxy.requests().len(), hub.requests().len()), (1, 0));
}

#[test]
fn the_password_of_a_mirror_is_not_shown() {
    let hub = Hub::new(vec![response("401 Unauthorized", 0, b"")]);
    let endpoint = hub.url.replace("://", "://user:secret@");
    install(&Project::new(&[]), "", &endpoint).exits(2).says("401").says(&hub.url).never_says("secret");
}

#[test]
fn a_bad_copy_is_refused_without_the_network_and_the_old_file_stays() {
    let (project, hub) = (Project::new(&[(MODEL, "old")]), Hub::new(vec![response("404 Not Found", 0, b"")]));
    install(&project, "--from copy", &hub.url).exits(2).says("tokenizer.json: cannot be read");
    project.write("copy/tokenizer.json", vec![b'x'; TOKENIZER_BYTES]);
    install(&project, "--from copy", &hub.url).exits(2).says("tokenizer.json: has the wrong checksum");
    assert!(hub.requests().is_empty());
    assert_eq!((stored(&project), project.read(MODEL).as_str()), (vec![project.path(MODEL)], "old"));
}
