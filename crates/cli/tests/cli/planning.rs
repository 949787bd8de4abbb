//! `blotto plan` and `blotto backtest`

use serde_json::{Value, json};

use crate::Folder;

const RULES: &str = "--castles 5 --soldiers 20";

fn with_rounds() -> Folder {
    let folder = Folder::new();
    for round in 1..=3 {
        folder.run(&format!("blotto random 60 --seed {round} {RULES} -o {round}.csv"));
    }
    folder
}

fn spent(plan: &Value) -> u64 {
    plan.as_array().unwrap().iter().map(|sent| sent.as_u64().unwrap()).sum()
}

#[test]
fn a_plan_comes_with_alternatives_and_a_range_in_every_format() {
    let folder = with_rounds();
    for format in ["round-robin", "elimination", "knockout"] {
        let advice = folder.json(&format!("blotto plan 1.csv 2.csv {RULES} --format {format}"));
        assert_eq!([spent(&advice["plan"]), spent(&advice["alternatives"][0]["plan"])], [20, 20]);
        assert!(
            (advice["rank_range"][0].as_u64()..=advice["rank_range"][1].as_u64()).contains(&advice["rank"].as_u64())
        );
    }
    assert_eq!(folder.json(&format!("blotto plan 1.csv {RULES}"))["basis"], "forecast");
    assert!(folder.run(&format!("blotto plan 1.csv 2.csv {RULES}")).contains("the entries of all past rounds"));
    assert_eq!(folder.json(&format!("blotto plan 1.csv 2.csv {RULES} --time-limit 0"))["complete"], false);
}

#[test]
fn a_backtest_places_each_plan_as_score_does() {
    let folder = with_rounds();
    let backtest = folder.json(&format!("blotto backtest 1.csv 2.csv 3.csv {RULES} --chart chart.svg"));
    let finishes = backtest["rounds"][1]["finishes"].as_array().unwrap();
    assert_eq!(finishes.len(), 5);
    for finish in finishes {
        assert_eq!(folder.json(&format!("blotto score {} 3.csv {RULES}", finish["plan"]))["rank"], finish["rank"]);
    }
    assert!(folder.read("chart.svg").contains("Copy the last winner"));
}

#[test]
fn rounds_that_do_not_go_together_are_refused() {
    let folder = with_rounds();
    folder.fails("blotto plan 1.csv entries.csv", 1, "entries.csv: it has 3 castles, but the round before has 5");
    folder.fails("blotto backtest 1.csv", 1, "two rounds or more");
}

#[test]
#[ignore = "needs the contest data in ../shared"]
fn the_peers_finish_where_separate_programs_put_them() {
    let files = (1..=4).map(|round| format!("{}/../../../shared/riddler/round{round}.csv", env!("CARGO_MANIFEST_DIR")));
    let backtest = Folder::new().json(&format!("blotto backtest {}", files.collect::<Vec<_>>().join(" ")));
    let ranks = |round: usize| json!([0, 1, 2].map(|method| &backtest["rounds"][round]["finishes"][method]["rank"]));
    // Two plans are level against round 2, and the other comes 14th.
    assert_eq!([0, 1, 2].map(ranks), [json!([813, 293, 293]), json!([100, 13, 2]), json!([39, 85, 22])]);
}
