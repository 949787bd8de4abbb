//! Figures with several heatmaps. `tools/pdf_fixtures/make.py` draws them.

use std::fs;

use serde_json::Value;

use crate::Folder;

const FIGURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/figures");

pub fn bytes(name: &str) -> Vec<u8> {
    fs::read(format!("{FIGURES}/{name}")).unwrap()
}

pub fn folder_with(names: &[&str]) -> Folder {
    let folder = Folder::new();
    names.iter().for_each(|name| folder.write(name, bytes(name)));
    folder
}

pub fn truth(name: &str) -> Vec<Value> {
    serde_json::from_slice::<Value>(&bytes("truth.json")).unwrap()[name].as_array().unwrap().clone()
}

/// Every cell must be within 1.5% of the range, or twice that in a JPEG.
#[track_caller]
pub fn assert_true(name: &str, read: &Value, truth: &Value) {
    let matrix = |json: &Value| serde_json::from_value::<Vec<Vec<f64>>>(json["values"].clone()).expect(name);
    let (values, expected) = (matrix(read), matrix(truth));
    assert_eq!(read["page"], truth["page"], "{name}");
    assert_eq!((values.len(), values[0].len()), (expected.len(), expected[0].len()), "{name}");
    let range = truth["ends"][1].as_f64().unwrap() - truth["ends"][0].as_f64().unwrap();
    let worst = values.concat().iter().zip(expected.concat()).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    assert!(worst <= range * if name.contains("jpeg") { 0.03 } else { 0.015 }, "{name} is out by {worst}");
}

/// With nothing typed, the file gives these heatmaps, in this order, and no others.
pub fn assert_decodes(name: &str) {
    let (json, truth) = (folder_with(&[name]).json(&format!("decode {name}")), truth(name));
    let panels = if truth.len() > 1 { json["panels"].as_array().expect(name).clone() } else { vec![json] };
    assert_eq!(panels.len(), truth.len(), "{name}");
    panels.iter().zip(&truth).for_each(|(panel, expected)| assert_true(name, panel, expected));
}

#[test]
fn every_panel_decodes_by_its_own_or_a_shared_bar() {
    ["mpl-two.png", "mpl-four.png", "r-facets.png"].into_iter().for_each(assert_decodes);
}

#[test]
fn a_chosen_panel_has_the_shape_of_a_single_heatmap() {
    let folder = folder_with(&["mpl-four.png"]);
    let third = folder.json("decode mpl-four.png --panel 3 --page 1");
    assert_true("mpl-four.png", &third, &truth("mpl-four.png")[2]);
    assert_eq!(third, folder.json("decode mpl-four.png")["panels"][2]);
    assert_eq!(folder.run("decode mpl-four.png --panel 3").lines().count(), 5);
}

#[test]
fn a_choice_that_is_not_there_is_refused() {
    let folder = folder_with(&["mpl-four.png"]);
    folder.fails("decode mpl-four.png --panel 5", 1, "there is no panel 5: it has 4 heatmaps:\n  panel 1: ");
    folder.fails("decode mpl-four.png --panel 0", 2, "--panel: the first is 1");
    folder.fails("decode mpl-four.png --page 2", 1, "there is no page 2: a picture has 1 page");
    folder.fails("decode mpl-four.png --dpi 300", 1, "--dpi is for PDFs");
    folder.fails("scout mpl-four.png", 1, "it has 4 heatmaps; choose one with --panel:\n  panel 1: ");
}

#[test]
fn plain_output_keeps_the_tables_apart() {
    let folder = folder_with(&["mpl-two.png"]);
    let plain = folder.run("decode mpl-two.png");
    let tables: Vec<_> =
        plain.split("\n\n").map(|table| (table.lines().next().unwrap(), table.lines().count())).collect();
    assert_eq!(tables, [("# page 1 panel 1: 5 by 7", 6), ("# page 1 panel 2: 8 by 6", 9)]);
    let long = folder.run("decode mpl-two.png --long");
    let lines: Vec<_> = long.lines().collect();
    assert_eq!((lines[0], lines.len()), ("page,panel,row,column,value,low,high,flag", 1 + 35 + 48));
    assert!(lines[35].starts_with("1,1,5,7,") && lines[36].starts_with("1,2,1,1,"));
}

#[test]
fn a_panel_that_is_not_read_stays_in_the_list() {
    let folder = folder_with(&["mpl-two.png"]);
    let run = |flag| folder.command(&format!("decode mpl-two.png --row-labels a,b,c,d,e {flag}")).assert().code(1);
    let json: Value = serde_json::from_slice(&run("--json").get_output().stdout).unwrap();
    assert_eq!((&json["panels"][0]["rows"], &json["panels"][1]["panel"]), (&5.into(), &2.into()));
    assert!(json["panels"][1]["error"].as_str().unwrap().contains("gives 5 labels"));
    assert!(run("").get_output().stdout.ends_with(b"# page 1 panel 2: not read\n"));
}

#[test]
fn each_panel_gets_its_own_files_and_none_overwrites_an_input() {
    let folder = folder_with(&["mpl-two.png"]);
    assert_eq!(folder.run("decode mpl-two.png -o t.csv --overlay o.svg"), "");
    assert_eq!(folder.read("t.panel2.csv"), folder.run("decode mpl-two.png --panel 2"));
    assert_ne!(folder.read("o.panel1.svg"), folder.read("o.panel2.svg"));
    folder.write("a.panel2.png", bytes("mpl-two.png"));
    folder.fails("decode a.panel2.png --overlay a.png", 1, "would overwrite the input");
    assert!(!folder.0.path().join("a.panel1.png").exists());
}

#[test]
fn a_batch_writes_every_panel_under_a_name_of_its_own() {
    let folder = Folder::new();
    folder.write("a.png", bytes("mpl-two.png"));
    folder.write("a.panel1.png", bytes("mpl-two.png"));
    let report = folder.json("decode a.png a.panel1.png -o out");
    let files = report["pictures"].as_array().unwrap().iter().map(|picture| &picture["output"].as_str().unwrap()[4..]);
    let expected = ["a.panel1_.json", "a.panel2.json", "a.panel1.panel1.json", "a.panel1.panel2.json"];
    assert_eq!(files.collect::<Vec<_>>(), expected);
    assert_eq!(report["pictures"][1]["panel"], 2);
}

#[test]
#[cfg(not(feature = "pdf"))]
fn a_build_without_pdfs_says_so() {
    folder_with(&["paper.pdf"]).fails("decode paper.pdf", 1, "build it with the `pdf` feature");
}
