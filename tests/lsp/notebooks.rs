//! A notebook is a file on disk, and one document for each cell while it is open.

use serde_json::json;

use crate::client::Client;
use crate::project::Project;

/// Saves a notebook with these cells of code.
fn notebook(cells: &[&str]) -> Project {
    let cells: Vec<_> = cells.iter().map(|source| json!({ "cell_type": "code", "source": [source] })).collect();
    Project::new(&[("a.ipynb", &format!("{:#}", json!({ "cells": cells, "nbformat": 4 })))])
}

/// Opens the cells, and gives their names.
fn open<const N: usize>(client: &mut Client, cells: [&str; N]) -> [String; N] {
    std::array::from_fn(|at| {
        let name =
            client.project.uri("a.ipynb").replace("file://", "vscode-notebook-cell:") + &format!("#W{at}sZmlsZQ");
        client.open_as(&name, "python", cells[at]);
        name
    })
}

const CELLS: [&str; 2] = ["# We recieve the reply from the server.", "# Keep the logs in a seperate folder."];

#[test]
fn open_cells_take_the_place_of_the_saved_notebook() {
    let project = notebook(&CELLS);
    let mut client = project.start();
    client.expect(&["a.ipynb recieve", "a.ipynb seperate"]);
    let [first, second] = open(&mut client, CELLS);
    client.expect(&[&format!("{first} recieve"), &format!("{second} seperate")]);
    client.close(&first);
    client.expect(&[&format!("{second} seperate")]);
    client.close(&second);
    client.expect(&["a.ipynb recieve", "a.ipynb seperate"]);
}

#[test]
fn fix_all_fixes_one_cell_or_all_of_them() {
    let project = notebook(&CELLS);
    let mut client = project.start();
    let [first, second] = open(&mut client, CELLS);
    let [one] = &client.fix_all(&second, "source.fixAll")[..] else { panic!("not one action") };
    assert_eq!(one["edit"]["changes"].as_object().unwrap().keys().collect::<Vec<_>>(), [&second]);
    let [all] = &client.fix_all(&first, "notebook.source.fixAll")[..] else { panic!("not one action") };
    client.apply(all);
    assert_eq!(client.text(&second), CELLS[1].replace("seperate", "separate"));
    client.expect(&[]);
}

#[test]
fn the_first_fix_renames_in_every_cell() {
    let cells = ["def recieve_reply(socket):\n    return socket", "recieve_reply(1)"];
    let project = notebook(&cells);
    let mut client = project.start();
    let [first, second] = open(&mut client, cells);
    let action = client.actions(&first, "recieve").remove(0);
    assert_eq!(action["title"], r#"Change "recieve_reply" to "receive_reply" in 2 cells (2 places)"#);
    client.apply(&action);
    assert_eq!(client.text(&second), "receive_reply(1)");
    client.expect(&[]);
}
