//! The labels, coordinates, overlays and batches of `decode`.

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
