//! `blotto spy`, `blotto insight`, and the castles of `blotto score`.

use serde_json::{Value, json};

use crate::Folder;

fn pick(object: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| object[key].clone()).collect()
}

#[test]
fn the_spy_proves_the_standard_game() {
    let folder = Folder::new();
    let worst = folder.json("blotto spy");
    assert_eq!(pick(&worst, "soldiers bound proved"), json!([56, 56, true]));
    assert_eq!(folder.json(&format!("blotto spy --against {}", worst["enemy"]))["soldiers"], 56);
    assert!(folder.run("blotto spy").contains("any known 100: 56"));
    for flag in ["--soldiers", "--enemy-soldiers"] {
        assert_eq!(folder.json(&format!("blotto spy --castles 5 {flag} 20"))["soldiers"], 13);
    }
    let stopped = folder.json("blotto spy --soldiers 1000 --time-limit 0");
    assert!(stopped["proved"] == false && stopped["soldiers"].as_u64() <= Some(513));
    assert!(stopped["bound"].as_u64() > Some(513));
}

#[test]
fn the_spy_beats_one_plan_in_whole_steps() {
    let folder = Folder::new();
    let win = |flags| pick(&folder.json(&format!("blotto spy --against 2.5,50,0.5 {flags}")), "soldiers plan greedy");
    assert_eq!(win(""), json!([4, [3, 0, 1], 4]));
    assert_eq!(win("--step 0.1"), json!([3.1, [2.5, 0, 0.6], 3.2]));
    folder.fails("blotto spy --against 90,90", 1, "--soldiers 180");
    folder.fails("blotto spy --against 90,90 --enemy-soldiers 5", 1, "--enemy-soldiers 180");
    folder.fails("blotto spy --against 1,2 entries.csv", 2, "cannot be used with");
    folder.fails("blotto spy --chart costs.png", 2, "required");
}

#[test]
fn the_spy_beats_each_entry() {
    let folder = Folder::new();
    let table = folder.run("blotto spy entries.csv -o - --chart costs.svg");
    // Against row 1, castles 1 and 2 only tie the war, so the greedy rule goes on to pay for all three.
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert_eq!(rows, ["1,61,103,61,0,0,61", "2,51,52,51,0,50,1", "4,41,42,41,0,0,41", "5,1,2,1,0,0,1"]);
    assert_eq!(pick(&folder.json("blotto spy entries.csv"), "total overpaid proved"), json!([154, 4, true]));
    assert!(folder.read("costs.svg").contains("Cheapest win: median 41, most 61"));
}

#[test]
fn the_spy_carries_names_as_text() {
    let folder = Folder::new();
    folder.write("named.csv", "Name,Castle 1,Castle 2\nAnn,90,10\n=Bo,0,100\n");
    assert_eq!(pick(&folder.json("blotto spy named.csv")["entries"][0], "row name soldiers"), json!([1, "Ann", 11]));
    assert!(folder.run("blotto spy named.csv -o -").contains("2,'=Bo,101,"));
    assert!(folder.run("blotto spy named.csv").contains("Ann"));
}

#[test]
fn insight_has_each_view_as_data_and_as_a_chart() {
    let folder = Folder::new();
    let insight = folder.json("blotto insight entries.csv --chart all.svg");
    let castle = &insight["castles"][2];
    assert_eq!(pick(&castle["soldiers"], "mean min median max"), json!([25.0, 0.0, 0.0, 60.0]));
    assert_eq!(insight["scores"]["counts"], json!([[0.0, 1], [1.5, 1], [2.0, 1], [2.5, 1]]));
    assert!(folder.run("blotto insight entries.csv -o -").contains("3,0,2,0.75\n3,1,0,1.5\n3,40,1,1.875\n"));
    assert!(folder.run("blotto insight entries.csv --only scores -o -").starts_with("score,entries\n0,1\n"));
    let views = ["Soldiers sent to each", "What soldiers earn", "Scores of 4"];
    assert_eq!(views.map(|title| folder.read("all.svg").contains(title)), [true; 3]);
    assert_eq!(folder.json("blotto insight entries.csv --only points --chart one.svg")["scores"], Value::Null);
    assert_eq!(views.map(|title| folder.read("one.svg").contains(title)), [false, true, false]);
}

#[test]
fn odd_fields_get_tables_and_charts() {
    let folder = Folder::new();
    for rules in ["--castles 1", "--castles 40", "--step 0.1", "--soldiers 1e12", "--soldiers 0", "--values 0,1e9,3"] {
        folder.run(&format!("blotto random 30 {rules} -o odd.csv"));
        for command in ["insight", "spy"] {
            let text =
                folder.run(&format!("blotto {command} odd.csv {rules} --chart odd.svg")) + &folder.read("odd.svg");
            assert!(text.contains("30 entries") && !text.contains("NaN") && !text.contains("inf"), "{command} {rules}");
        }
    }
}

#[test]
fn a_score_tells_which_castles_decide() {
    let folder = Folder::new();
    let table = folder.run("blotto score 0,51,49 entries.csv --by-castle -o - --chart castles.svg");
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert_eq!(rows, ["1,1,0,0,2,2,1,1", "2,2,51,3,0,1,2,0", "3,3,49,3,0,1,3,1"]);
    assert!(folder.read("castles.svg").contains("3 won, 1 lost"));
}

#[test]
#[ignore = "needs the contest data in ../shared"]
fn the_spy_has_the_reference_costs_on_round_1() {
    let folder = Folder::new();
    let round = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/riddler/round1.csv")).unwrap();
    folder.write("round1.csv", round);
    let spied = folder.json("blotto spy round1.csv");
    assert_eq!(pick(&spied, "total overpaid"), json!([35_445, 1121]));
    let winner = folder.json("blotto tournament round1.csv")["standings"][0]["row"].clone();
    let entries = spied["entries"].as_array().unwrap();
    assert_eq!(entries.iter().find(|entry| entry["row"] == winner).unwrap()["soldiers"], 17);
}
