//! `blotto equilibrium`

use crate::Folder;

const SMALL: &str = "blotto equilibrium --values 1,2,3 --soldiers 6 --enemy-soldiers 5";

#[test]
fn a_small_game_is_solved_by_wins_and_by_points() {
    let folder = Folder::new();
    for (flags, value) in [("", 91.0 / 207.0), ("--rank-by points", 6.0 * 67.0 / 430.0)] {
        let found = folder.json(&format!("{SMALL} {flags}"));
        let [low, high] = ["low", "high"].map(|key| found[key].as_f64().unwrap());
        assert!(low <= value && value <= high && high - low < 1e-6 && found["solved"] == true);
        let weights = found["mix"].as_array().unwrap().iter().map(|entry| entry["weight"].as_f64().unwrap());
        assert!((weights.sum::<f64>() - 1.0).abs() < 1e-12);
    }
    assert!(folder.run(SMALL).contains("0.439614, proved"));
    assert!(folder.run(&format!("{SMALL} -o -")).starts_with("Castle 1,Castle 2,Castle 3,weight"));
}

#[test]
fn a_sample_is_a_file_of_entries() {
    let folder = Folder::new();
    folder.run(&format!("{SMALL} --sample 30 --seed 4 -o drawn.csv --chart mix.svg"));
    assert_eq!(folder.json("blotto best drawn.csv --soldiers 6")["entries"], 30);
    assert_eq!(folder.read("drawn.csv"), folder.run(&format!("{SMALL} --sample 30 --seed 4 -o -")));
    assert_ne!(folder.read("drawn.csv"), folder.run(&format!("{SMALL} --sample 30 --seed 5 -o -")));
    assert!(folder.read("mix.svg").contains("<svg"));
}

#[test]
fn a_stopped_search_keeps_its_bounds_and_an_oversized_one_is_refused() {
    let folder = Folder::new();
    let stopped = folder.json("blotto equilibrium --time-limit 0");
    assert!(stopped["solved"] == false && stopped["high"] == 0.0);
    assert!(stopped["low"].as_f64() <= stopped["counter_result"].as_f64());
    folder.fails("blotto equilibrium --sample 99999999", 2, "--sample");
    folder.fails("blotto equilibrium --rank-by points --step 0.0001", 1, "--step");
}
