//! The `blotto` commands.

use serde_json::{Value, json};

use crate::Folder;

fn pick(object: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| object[key].clone()).collect()
}

#[test]
fn a_duel_follows_the_rule_flags() {
    let folder = Folder::new();
    let points = |flags| folder.json(&format!("blotto duel 50,30,20 40,30,30 {flags}"))["points"].clone();
    assert_eq!(points(""), json!([2.0, 4.0]));
    assert_eq!(points("--tied-castle none"), json!([1.0, 3.0]));
    assert_eq!(points("--values 8,5,3"), json!([10.5, 5.5]));
    assert!(folder.run("blotto duel 50,30,20 40,30,30").contains("The second plan wins, 4 to 2."));
    folder.fails("blotto duel 1,1 60,60", 1, "60,60: the plan spends 120 soldiers, but the army has 100; --soldiers");
}

#[test]
fn a_tournament_ranks_and_lists_what_it_skipped() {
    let result = Folder::new().json("blotto tournament entries.csv");
    let standings = result["standings"].as_array().unwrap();
    let rows: Value = standings.iter().map(|standing| pick(standing, "rank row wins ties losses")).collect();
    assert_eq!(rows, json!([[1, 1, 2, 1, 0], [2, 4, 2, 0, 1], [3, 2, 1, 1, 1], [4, 5, 0, 0, 3]]));
    assert_eq!(standings[0]["plan"], json!([0, 40, 60]));
    assert_eq!(pick(&result["skipped"][0], "row line reason"), json!([3, 4, "castle 2: \"x\" is not a number"]));
}

#[test]
fn the_heatmap_has_exact_colours_in_rank_order() {
    let folder = Folder::new();
    folder.run("blotto tournament entries.csv --heatmap field.png --clip 50");
    let picture = image::open(folder.0.path().join("field.png")).unwrap().into_rgb8();
    let mut last_castle: Vec<_> = (0..picture.height()).map(|y| picture.get_pixel(picture.width() - 35, y).0).collect();
    last_castle.dedup();
    assert_eq!(last_castle, [[255; 3], [222, 120, 72], [223, 142, 103], [229; 3], [255; 3]]);
}

#[test]
fn the_best_plan_scores_as_it_says() {
    let folder = Folder::new();
    // Beating row 1 takes 60 at castle 3, and beating row 2 takes 50 elsewhere, so one war is tied at best.
    let best = folder.json("blotto best entries.csv --top 2");
    assert_eq!(pick(&best, "wins ties losses score bound proved"), json!([3, 1, 0, 3.5, 3.5, true]));
    assert_eq!(best["top"].as_array().unwrap().len(), 2);
    let score = folder.json(&format!("blotto score {} entries.csv", best["plan"]));
    assert_eq!(pick(&score, "wins ties losses rank"), json!([3, 1, 0, 1]));
}

#[test]
fn random_entries_follow_the_seed_and_the_rules() {
    let folder = Folder::new();
    let field =
        |seed| folder.json(&format!("blotto random 20 --castles 4 --soldiers 9 --seed {seed}"))["field"].clone();
    assert_eq!(field(1), field(1));
    assert_ne!(field(1), field(2));
    let plans: Vec<[u32; 4]> = serde_json::from_value(field(1)).unwrap();
    assert_eq!(plans.iter().map(|plan| plan.iter().sum()).collect::<Vec<u32>>(), [9; 20]);
}

#[test]
fn resolve_uses_known_rows_and_records() {
    let folder = Folder::new();
    folder.write("capped.csv", "0,40,40\n0,40,40\n33,33,34\n");
    folder.write("known.csv", "row,a,b,c\n1,,45,55\n2,0,55,45\n");
    folder.write("records.csv", "Row;Losses;Ties;Wins\n1;0;0;2\n");
    let result = folder.json("blotto resolve capped.csv --clip 40 --known known.csv --records records.csv");
    assert_eq!(pick(&result, "field inversions"), json!([[[0, 45, 55], [0, 55, 45], [33, 33, 34]], 0]));
    assert_eq!(result["status"][2], "read");
    assert_eq!(result["records"], json!([{"row": 1, "published": [2, 0, 0], "replayed": [2, 0, 0]}]));
}

#[test]
fn resolve_points_to_the_line_at_fault() {
    let folder = Folder::new();
    folder.write("capped.csv", "0,40,40\n33,33,34\n");
    folder.write("known.csv", "row,a,b,c\n2,30,,\n");
    folder.write("records.csv", "row,wins,ties,losses\n1,5,0,0\n");
    folder.fails("blotto resolve capped.csv --clip 40 --known known.csv", 1, "known.csv, line 2: row 2, castle 1");
    folder.fails("blotto resolve capped.csv --clip 40 --records records.csv", 1, "records.csv, line 2: the record");
    folder.fails("blotto resolve entries.csv --clip 40", 1, "entries.csv, line 4: castle 2");
}
