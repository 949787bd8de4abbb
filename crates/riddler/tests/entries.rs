//! Files of entries, as people save them.

use riddler::Input;
use riddler::blotto::{self, Entries, Plan, RuleOptions};

fn load(files: &[&str]) -> Result<Entries, String> {
    let inputs: Vec<_> = (1..).zip(files).map(|(number, text)| Input::bytes(format!("{number}.csv"), text)).collect();
    Entries::load(&inputs, &RuleOptions::default()).map_err(|error| error.to_string())
}

fn plans(entries: &Entries) -> Vec<String> {
    entries.field().plans().map(|plan| Plan::from(plan).to_string()).collect()
}

#[test]
fn every_layout_gives_the_same_field() {
    for text in [
        "10,20.5,60\n0,0,100",
        "Castle 1 Castle 2 Castle 3\n10 20.5 60\n0 0 100",
        "10 20.5 60\r0 0 100",
        "Ann,10,20.5,60,\"why,\nnot\"\nBo,0,0,100,all in",
        "Contest of,2024\n\nAge,Castle 3,castle_1,C2\n41,60,10,20.5\n29,100,0,0",
        "Sign-ups\nname;a;b;c;Wins\nAnn;10;20,5;60;1\n;;;;\nBo;0;0;100,0;0",
        ",a,b,c\n0,10,20.5,60\n1,0,0,100",
    ] {
        let entries = load(&[text]).unwrap();
        assert_eq!(plans(&entries), ["10,20.5,60", "0,0,100"], "{text:?}");
        assert_eq!(entries.skipped(), []);
    }
}

#[test]
fn skipped_rows_keep_their_numbers_across_files() {
    let entries = load(&["1O,2,3\n1,1,1\n\n1,2\n1,2,3,4", "a,b,c\n-1,2,3\n50,50,1\n5,5,5"]).unwrap();
    let skipped: Vec<_> = entries.skipped().iter().map(|row| (row.row, row.line, row.reason.as_str())).collect();
    let expected = [
        (1, 1, "castle 1: \"1O\" is not a number"),
        (3, 4, "castle 3 is empty"),
        (4, 5, "it has more than 3 numbers"),
        (5, 2, "castle 1: \"-1\" is negative"),
        (6, 3, "the plan spends 101 soldiers, but the army has 100"),
    ];
    assert_eq!(skipped, expected);
    let standings = blotto::tournament(&entries).unwrap().standings;
    assert_eq!(standings.iter().map(|standing| standing.row).collect::<Vec<_>>(), [7, 2]);
}

#[test]
fn a_badly_mistyped_first_row_is_not_taken_for_a_header() {
    assert_eq!(load(&["ten,ten,80\n1,2,3"]).unwrap().skipped()[0].line, 1);
}

#[test]
fn a_row_that_counts_the_castles_is_the_header_and_is_mentioned() {
    let entries = load(&["1,2,3,4,5\n20,20,20,20,20"]).unwrap();
    assert_eq!(plans(&entries), ["20,20,20,20,20"]);
    assert!(entries.warnings()[0].contains("line 1: taken for the header"));
}

#[test]
fn errors_name_the_file_and_the_cure() {
    for (files, message) in [
        (&["60,60\n100,20"][..], "most rows add up to 120: try --soldiers 120"),
        (&["1,2", "1,2,3"], "2.csv: it has 3 castles, but the file before it has 2"),
        (&["Castle 1,Castle 3\n1,2"], "1.csv, line 1: the header has no castle 2"),
        (&["Castle 1,Castle 2\n"], "1.csv: it has no rows of numbers"),
        (&[""], "1.csv: it is empty"),
    ] {
        assert!(load(files).unwrap_err().contains(message), "{:?}", load(files));
    }
}

#[test]
#[ignore = "needs the contest data in ../shared"]
fn the_published_rounds_load_with_their_winners() {
    for (name, valid, record) in [
        ("round1", 1349, Some([1132, 9, 207])),
        ("round2", 902, Some([727, 5, 169])),
        ("round3", 1321, Some([967, 25, 328])),
        ("round4", 938, Some([779, 4, 154])),
        ("round5", 895, Some([682, 5, 207])),
        ("as-submitted/round1", 1387, Some([1162, 10, 214])),
        ("as-submitted/round1-not-utf8", 1387, None),
        ("as-submitted/round2", 932, Some([751, 5, 175])),
        ("as-submitted/round3", 1393, None),
        ("as-submitted/round4", 963, None),
        ("as-submitted/round5", 929, None),
    ] {
        let file = Input::path(format!("{}/../../../shared/riddler/{name}.csv", env!("CARGO_MANIFEST_DIR")));
        let standings =
            blotto::tournament(&Entries::load(&[file], &RuleOptions::default()).unwrap()).unwrap().standings;
        let winner = standings[0].record;
        assert_eq!(standings.len(), valid, "{name}");
        assert!(record.is_none_or(|record| record == [winner.wins, winner.ties, winner.losses]), "{name}: {winner:?}");
    }
}
