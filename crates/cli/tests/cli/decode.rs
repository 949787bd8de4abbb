//! The hints, labels, coordinates, overlays and batches of `decode`.

use std::fs;

use image::{Rgb, RgbImage};
use serde_json::{Value, json};

use crate::Folder;

const TABLE: [[u8; 3]; 2] = [[0, 4, 2], [3, 1, 0]];
const READ: &str = "decode table.png --known known.csv --integer";

fn picture() -> RgbImage {
    RgbImage::from_fn(160, 120, |x, y| match (x, y) {
        (20..140, 20..100) => Rgb([50 * TABLE[(y as usize - 20) / 40][(x as usize - 20) / 40], 40, 90]),
        _ => Rgb([255; 3]),
    })
}

fn folder() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("old")).unwrap();
    for name in ["table.png", "old/table.png", "other.png"] {
        picture().save(folder.0.path().join(name)).unwrap();
    }
    folder.write("known.csv", "0,4,2\n");
    folder
}

/// Where a cell of the figure lies on its scale, from 0 to 1.
fn share(row: u32, column: u32) -> f64 {
    f64::from((7 * row + 3 * column) % 10 + 1) / 12.0
}

/// Four rows of five cells from blue to orange, and maybe a bar that is ticked at each quarter of its length.
fn with_figure(has_bar: bool) -> Folder {
    let colour =
        |share: f64| Rgb([255.0 * share, 128.0 * share, 255.0 * (1.0 - share)].map(|level| level.round() as u8));
    let figure = RgbImage::from_fn(400, 300, |x, y| match (x, y) {
        (30..280, 30..270) => colour(share((y - 30) / 60, (x - 30) / 50)),
        (320..340, 30..270) if has_bar => colour((269.5 - f64::from(y)) / 240.0),
        (340..346, 89 | 90 | 149 | 150 | 209 | 210) if has_bar => Rgb([0; 3]),
        // A nought stands in for each label.
        (350 | 356, 85..95 | 145..155 | 205..215) | (350..357, 85 | 94 | 145 | 154 | 205 | 214) if has_bar => {
            Rgb([0; 3])
        }
        _ => Rgb([255; 3]),
    });
    let folder = Folder::new();
    figure.save(folder.0.path().join("figure.png")).unwrap();
    folder
}

#[track_caller]
fn assert_shares(json: &Value, share_of: fn(f64) -> f64) {
    for (row, column) in (0..4).flat_map(|row| (0..5).map(move |column| (row, column))) {
        let value = json["values"][row as usize][column as usize].as_f64().unwrap();
        assert!((share_of(value) - share(row, column)).abs() < 0.01, "{row}, {column}: {json}");
    }
}

#[test]
fn ticks_set_the_scale_and_are_reported() {
    let folder = with_figure(true);
    let json = folder.json("decode figure.png --ticks -1,1");
    assert_shares(&json, |value| value / 4.0 + 0.5);
    assert_eq!(json["bar"]["vertical"], true);
    assert!((json["bar"]["ticks"][1]["at"].as_f64().unwrap() - 150.0).abs() < 0.5, "{json}");
    let run = folder.command("decode figure.png --ticks -1,1 --overlay check.png").assert().success();
    let said = String::from_utf8_lossy(&run.get_output().stderr);
    assert!(said.contains("bar at 320,30,340,270; bar: -1, 0, 1; linear"), "{said}");
}

#[test]
fn a_bar_may_be_given_and_logarithmic() {
    let json = with_figure(true).json("decode figure.png --bar 320,30,340,270 --ticks 1e-3,1e-2,1e-1 --log");
    assert_shares(&json, |value| value.log10() / 4.0 + 1.0);
    assert_eq!(json["log"], true);
}

#[test]
fn colours_stand_in_for_a_bar() {
    let json = with_figure(false).json("decode figure.png --colormap blue,#ff8000 --range 0,12");
    assert_shares(&json, |value| value / 12.0);
    assert_eq!(json["bar"], Value::Null);
}

#[test]
fn the_overlay_redraws_each_cell_beside_the_picture() {
    let folder = with_figure(true);
    folder.run("decode figure.png --ticks -1,1 --overlay check.png");
    let overlay = image::open(folder.0.path().join("check.png")).unwrap().into_rgb8();
    // Both copies are at twice the size, 32 pixels from the page's edge and 64 apart.
    for (x, y) in (0..4).flat_map(|row| (0..5).map(move |column| (112 + 100 * column, 112 + 120 * row))) {
        let (found, redrawn) = (overlay[(x, y)].0, overlay[(x + 864, y)].0);
        assert!(found != [255; 3] && (0..3).all(|at| found[at].abs_diff(redrawn[at]) <= 2), "{found:?}, {redrawn:?}");
    }
}

#[test]
fn labels_head_the_matrix_and_stay_text() {
    let folder = folder();
    folder.write("rows.txt", "New York\nRome, Italy\n");
    let line = format!("{READ} --row-labels rows.txt --col-labels -5,=1+1,007");
    assert_eq!(folder.run(&line), ",-5,'=1+1,007\nNew York,0,4,2\n\"Rome, Italy\",3,1,0\n");
    assert_eq!(folder.json(&line)["col_labels"], json!(["-5", "=1+1", "007"]));
    assert_eq!(folder.run(&format!("{READ} --row-labels a,b")), "a,0,4,2\nb,3,1,0\n");
    assert_eq!(folder.run(&format!("{READ} --col-labels a,b,c")), "a,b,c\n0,4,2\n3,1,0\n");
}

#[test]
fn coordinates_are_those_of_the_centres() {
    let (folder, line) = (folder(), format!("{READ} --x-range -0.3,0.3 --y-range 0,1e2"));
    assert_eq!(folder.run(&line), ",-0.2,0,0.2\n75,0,4,2\n25,3,1,0\n");
    assert_eq!(folder.json(&line)["y"], json!([75.0, 25.0]));
    let long = folder.run(&format!("{line} --long --row-labels a,b --col-labels p,q,r"));
    assert!(long.starts_with("row,column,value,low,high,flag,x,y,row_label,col_label\n1,1,0,"), "{long}");
    assert!(long.ends_with(",0.2,25,b,r\n"), "{long}");
}

#[test]
fn slips_in_the_flags_are_explained() {
    let folder = folder();
    folder.write("rows.csv", "a\nb\n");
    for (flags, status, message) in [
        ("--row-labels a,b,c", 1, "table.png: --row-labels gives 3 labels, but the grid has 2 rows"),
        ("--col-labels absent.txt", 1, "absent.txt: can't read it"),
        ("--row-labels rows.csv -o rows.csv", 1, "overwrite"),
        ("--x-range 1,1", 2, "--x-range: must be two different numbers"),
        ("--ticks 5", 2, "two or more numbers"),
        ("--ticks 0,nan", 2, "two or more numbers"),
        ("--ticks -1,1e-3 --range 0,1", 2, "cannot be used with"),
        ("--ticks 0,1 --known known.csv", 2, "cannot be used with"),
        ("--bar 1,2,3", 2, "4 numbers"),
        ("--colormap virdis", 2, "did you mean viridis?"),
        ("other.png", 2, "give -o FOLDER"),
        ("other.png -o all.csv", 2, "name a folder"),
        ("other.png -o out --overlay check.png", 2, "name a folder"),
        ("other.png -o out --range 1,1", 2, "--range"),
        ("other.png -o entries.csv/out", 1, "can't make the folder"),
    ] {
        folder.fails(&format!("decode table.png {flags}"), status, message);
    }
}

#[test]
fn one_failure_does_not_stop_a_batch() {
    let folder = folder();
    folder.write("broken.png", "no picture");
    let line = format!("{READ} broken.png old/table.png absent.png other.png -o out/new --overlay out/new");
    folder.fails(&line, 1, "2 of 5 pictures failed");
    for name in ["table", "old-table", "other"] {
        assert_eq!(folder.read(&format!("out/new/{name}.csv")), "0,4,2\n3,1,0\n");
        assert!(image::open(folder.0.path().join(format!("out/new/{name}.overlay.png"))).is_ok());
    }
    assert_eq!(fs::read_dir(folder.0.path().join("out/new")).unwrap().count(), 6);
}

#[test]
fn a_batch_is_the_same_on_any_number_of_threads() {
    let (folder, line) = (folder(), format!("{READ} other.png old/table.png -o out"));
    let report = folder.json(&format!("{line} --threads 1"));
    assert_eq!(report, folder.json(&format!("{line} --threads 3")));
    assert_eq!((&report["pictures"][1]["image"], &report["failed"]), (&json!("other.png"), &json!(0)));
    let saved = folder.read(report["pictures"][1]["output"].as_str().unwrap());
    assert_eq!(serde_json::from_str::<Value>(&saved).unwrap(), folder.json(READ));
}

#[test]
fn a_batch_spares_its_inputs_and_may_be_one_picture() {
    let folder = folder();
    folder.write("other.csv", "0,4,2\n");
    folder.fails("decode table.png other.png --known other.csv --integer -o .", 1, "overwrite the input other.csv");
    assert_eq!([folder.read("other.csv"), folder.read("table.csv")], ["0,4,2\n", "0,4,2\n3,1,0\n"]);
    folder.run(&format!("{READ} -o one/"));
    assert_eq!(folder.read("one/table.csv"), folder.read("table.csv"));
}
