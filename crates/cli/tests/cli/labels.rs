//! Bars are read with nothing typed. `tools/figures/generate_labels.py --count 22 --seed 5` drew the cases: one for
//! each form of label, in faces that the recogniser never saw.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::Folder;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/labels");

fn example() -> Folder {
    let folder = Folder::new();
    folder.write("figure.png", include_bytes!("../../../../examples/figure.png"));
    folder
}

/// The furthest that a cell is from the truth, as a share of the bar; `None` if the labels were refused.
fn worst_error(case: &Path, flags: &str) -> Option<f64> {
    let about: Value = serde_json::from_slice(&fs::read(case.join("case.json")).unwrap()).unwrap();
    let picture = fs::read(case.join(about["image"].as_str().unwrap())).unwrap();
    let run = Folder::new().command(&format!("decode - {flags}")).write_stdin(picture).output().unwrap();
    if !run.status.success() {
        assert!(String::from_utf8_lossy(&run.stderr).contains("--ticks"), "{case:?}: {run:?}");
        return None;
    }
    let warp = |value: f64| if about["scale"] == "log" { value.ln() } else { value };
    let numbers = |text: &str| Vec::from_iter(text.trim().split([',', '\n']).map(|text| warp(text.parse().unwrap())));
    let truth = numbers(&fs::read_to_string(case.join("truth.csv")).unwrap());
    let read = numbers(&String::from_utf8(run.stdout).unwrap());
    assert_eq!(read.len(), truth.len(), "{case:?}");
    let [low, high] = [0, 1].map(|end| warp(about["range"][end].as_f64().unwrap()));
    Some(read.iter().zip(truth).map(|(read, truth)| (read - truth).abs() / (high - low)).fold(0.0, f64::max))
}

#[test]
fn every_form_of_label_is_read_right_or_refused() {
    let mut refused = Vec::new();
    for case in fs::read_dir(CASES).unwrap().map(|entry| entry.unwrap().path()) {
        match worst_error(&case, "") {
            Some(error) => assert!(error < 0.04, "{case:?} is out by {error}"),
            None => refused.push(case),
        }
    }
    assert!(refused.len() <= 2, "{refused:?}");
}

#[test]
fn ticks_given_rising_suit_a_bar_that_falls() {
    let case = Path::new(CASES).join("0020-reversed");
    let about: Value = serde_json::from_slice(&fs::read(case.join("case.json")).unwrap()).unwrap();
    let ticks = about["ticks"].as_array().unwrap();
    assert!(worst_error(&case, &format!("--ticks={},{}", ticks[0], ticks[ticks.len() - 1])).unwrap() < 0.04);
}

#[test]
fn what_was_read_is_in_the_summary_the_json_and_the_overlay() {
    let folder = example();
    let run = folder.command("decode figure.png --overlay check.svg").assert().success();
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(said.contains("bar: 0, 50, 100, 150, 200; linear") && !said.contains("warning"), "{said}");
    assert!(folder.read("check.svg").contains("0, 50, 100, 150, 200; linear"));
    let bar = &folder.json("decode figure.png")["bar"];
    assert_eq!([&bar["ticks"][1]["label"], &bar["ticks"][1]["value"]], [&json!("50"), &json!(50.0)]);
}

#[test]
fn ticks_that_are_given_replace_those_that_are_printed() {
    let json = example().json("decode figure.png --ticks 0,2");
    assert_eq!([&json["bar"]["ticks"][1]["label"], &json["bar"]["ticks"][1]["value"]], [&Value::Null, &json!(0.5)]);
}

#[test]
fn labels_that_fit_no_scale_are_refused() {
    let folder = example();
    let ticks = folder.json("decode figure.png")["bar"].clone();
    let (left, y) =
        (ticks["box"][2].as_f64().unwrap() as u32, |at: usize| ticks["ticks"][at]["at"].as_f64().unwrap() as u32 - 9);
    let original = image::open(folder.0.path().join("figure.png")).unwrap();
    let mut shuffled = original.clone();
    for (from, to) in [(1, 3), (3, 1)] {
        image::imageops::replace(
            &mut shuffled,
            &original.crop_imm(left + 7, y(from), 30, 18),
            (left + 7).into(),
            y(to).into(),
        );
    }
    shuffled.save(folder.0.path().join("shuffled.png")).unwrap();
    folder.fails("decode shuffled.png", 1, "they read 0, 150, 100, 50, 200, which fit no one scale");
}
