//! The knock-out and the elimination.

use std::fs;

use serde_json::json;

use crate::Folder;

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/riddler");

#[test]
fn a_knockout_counts_skipped_rows_and_shows_its_bracket() {
    let folder = Folder::new();
    let seeded = folder.json("blotto knockout entries.csv");
    assert_eq!((&seeded["final"], &seeded["winner"]), (&json!([1, 4]), &json!(1)));
    assert_eq!(folder.json("blotto knockout entries.csv --keep-order")["rounds"][0][1]["rows"], json!([2, 4]));
    let shown = folder.run("blotto knockout entries.csv");
    assert!(shown.contains("Semi-finals") && shown.contains("Winner: row 1, seed 1, with 0,40,60"), "{shown}");
}

#[test]
fn an_elimination_lists_rows_winner_first() {
    assert_eq!(Folder::new().json("blotto elimination entries.csv")["order"], json!([1, 4, 2, 5]));
}

#[test]
fn a_lone_entry_wins_every_format() {
    let folder = Folder::new();
    folder.write("one.csv", "Name,Castle 1,Castle 2\n=1+1,30,70");
    assert_eq!(folder.json("blotto knockout one.csv")["final"], json!([1]));
    assert!(folder.run("blotto knockout one.csv").contains("Winner: =1+1"));
    assert!(!folder.run("blotto elimination one.csv -o -").contains(",=1+1"));
}

#[test]
#[ignore = "needs the contest data in ../shared"]
fn the_published_rounds_have_their_elimination_winners() {
    let folder = Folder::new();
    for (round, winner) in [(1, 741), (2, 9), (3, 999), (4, 310)] {
        folder.write("round.csv", fs::read(format!("{DATA}/round{round}.csv")).unwrap());
        assert_eq!(folder.json("blotto elimination round.csv")["order"][0], winner, "round {round}");
    }
}

#[test]
#[ignore = "needs the contest data in ../shared"]
fn round_7_has_the_final_that_the_organiser_reported() {
    let folder = Folder::new();
    folder.write("round7.png", fs::read(format!("{DATA}/round7.png")).unwrap());
    folder.run("scout round7.png -o field.csv");
    let knockout = folder.json("blotto knockout field.csv --keep-order");
    assert_eq!((&knockout["final"], &knockout["winner"]), (&json!([112, 266]), &json!(266)));
}
