//! The `night-king` commands.

use serde_json::{Value, json};

use crate::Folder;

fn ask(line: &str) -> Value {
    Folder::new().json(&format!("night-king {line}"))
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, tolerance: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn odds_match_the_reference_values() {
    let small = ask("odds 3 9 --exact");
    assert_eq!(small["exact"], "131975/262144");
    assert_near(&small["probability"], 131_975.0 / 262_144.0, 1e-15);
    assert_near(&small["log10"], (131_975f64 / 262_144.0).log10(), 1e-15);
    assert_near(&ask("odds 10 110")["probability"], 0.508_816_522_326_941_2, 1e-13);
    assert_near(&ask("odds 10 40 --duel-odds 2/5")["probability"], 0.015_366_972_087_152_207, 1e-14);
    assert_eq!(ask("odds 10 40 --duel-odds 2/5"), ask("odds 10 40 --duel-odds 40%"));
}

#[test]
fn a_chance_that_underflows_keeps_its_logarithm() {
    let odds = ask("odds 2000 100");
    assert_eq!(odds["probability"], 0.0);
    assert_near(&odds["log10"], 1.970_722_825_68f64.log10() - 488.0, 1e-10);
    assert!(Folder::new().run("night-king odds 2000 100").contains("1.971e-488"));
}

#[test]
fn the_armies_needed_match_the_reference_values() {
    let armies = [
        ("1", 1),
        ("50", 2724),
        ("1000", 1_098_556),
        ("1000 --chance 0.8", 7_789_513),
        ("40 --chance 80%", 12_445),
        ("40 --chance 1/5", 468),
        ("1e6", 1_099_054_169_160_u64),
    ];
    for (question, living) in armies {
        assert_eq!(ask(&format!("needed {question}"))["living"], living, "{question}");
    }
}

#[test]
fn an_unreachable_chance_gives_the_ceiling() {
    let needed = ask("needed 2 --duel-odds 2/5");
    assert_eq!(needed.get("living"), Some(&Value::Null));
    assert_near(&needed["ceiling"], 4.0 / 9.0, 1e-15);
    assert_eq!(ask("needed 2 --duel-odds 2/5 --chance 4/9").get("living"), Some(&Value::Null));
    let text = Folder::new().run("night-king needed 2 --duel-odds 2/5");
    assert!(text.contains("no army is enough") && text.contains("44.44%"), "{text}");
    let rows = &ask("table --to 2 --every 1 --duel-odds 2/5")["rows"];
    assert!(rows[0]["living"].is_u64() && rows[1]["living"].is_null() && rows[1]["fit"].is_null(), "{rows}");
}

#[test]
fn outcomes_are_listed_in_json_and_csv() {
    let chances = [(-4, 0.25), (-3, 0.25), (-2, 0.125), (1, 0.125), (2, 0.25)];
    let outcomes = ask("outcomes 2 2");
    assert_eq!(outcomes["outcomes"].as_array().unwrap().len(), chances.len());
    for (index, (survivors, probability)) in chances.into_iter().enumerate() {
        assert_eq!(outcomes["outcomes"][index]["survivors"], survivors);
        assert_near(&outcomes["outcomes"][index]["probability"], probability, 1e-15);
    }
    assert_near(&outcomes["mean"], -1.375, 1e-14);
    assert_near(&ask("outcomes 10 110")["mean"], 25.4, 0.05);

    let folder = Folder::new();
    folder.run("night-king outcomes 1 1 -o outcomes.csv");
    assert_eq!(folder.read("outcomes.csv").lines().collect::<Vec<_>>(), ["survivors,probability", "-2,0.5", "1,0.5"]);
}

#[test]
fn the_table_has_the_armies_and_their_fits() {
    let table = ask("table --to 100 --every 10");
    assert_eq!(table["rows"].as_array().unwrap().len(), 10);
    let rows = [(0, 10, 106, [1.076, -0.221, 0.200], 0.5), (9, 100, 10_942, [1.099, -0.491, 0.756], 0.6)];
    for (index, dead, living, fit, error) in rows {
        let row = &table["rows"][index];
        assert_eq!([&row["dead"], &row["living"]], [dead, living]);
        assert_eq!(row["probability"], ask(&format!("odds {dead} {living}"))["probability"]);
        (0..3).for_each(|term| assert_near(&row["fit"][term], fit[term], 5e-4));
        assert_near(&row["fit_error"], error, 0.05);
    }
    assert_near(&table["asymptote"][0], 1.099_054_669_2, 1e-10);
    assert_near(&table["asymptote"][2], 0.454_578, 1e-6);
}

#[test]
fn a_simulation_follows_its_seed_and_nears_the_exact_chance() {
    let simulate = |seed: u64| ask(&format!("simulate 10 110 --battles 20000 --seed {seed}"));
    let first = simulate(7);
    assert_eq!(first, simulate(7));
    assert_ne!(first, simulate(8));
    assert_eq!(first["battles"], 20_000);
    assert_near(&first["probability"], 0.508_816_522_326_941_2, 1e-13);
    for found in [&first["estimate"], &first["interval"][0], &first["interval"][1]] {
        assert_near(found, 0.5088, 0.025);
    }
}

#[test]
fn no_dead_is_a_win_and_otherwise_no_living_is_a_loss() {
    for (armies, chance, survivors) in [("0 0", 1.0, 0), ("0 5", 1.0, 5), ("5 0", 0.0, -5)] {
        assert_eq!(ask(&format!("odds {armies}"))["probability"], chance);
        assert_eq!(ask(&format!("simulate {armies} --battles 10"))["estimate"], chance);
        let outcomes = ask(&format!("outcomes {armies}"));
        assert_eq!(outcomes["outcomes"], json!([{"survivors": survivors, "probability": 1.0}]));
    }
    assert_eq!(ask("odds 5 0").get("log10"), Some(&Value::Null));
    assert_eq!(ask("needed 0")["living"], 0);
}

#[test]
fn bad_questions_are_refused() {
    let folder = Folder::new();
    for (line, message) in [
        ("odds -3 9", "whole number from 0 up"),
        ("odds 3 2.5", "whole number from 0 up"),
        ("needed many", "is not a number"),
        ("odds 1e10 9", "too many dead"),
        ("odds 3 1e30", "the limit is"),
        ("odds 1000 1e6 --exact", "too many digits"),
        ("outcomes 10 1e8", "too many soldiers"),
        ("needed 3 --chance 0", "strictly between 0 and 1"),
        ("needed 3 --chance 1", "strictly between 0 and 1"),
        ("needed 3 --chance -0.5", "strictly between 0 and 1"),
        ("odds 3 9 --duel-odds 3/2", "strictly between 0 and 1"),
        ("table --every 0", "at least 1"),
        ("table --to 1e6 --every 1e5", "too many dead"),
        ("simulate 3 9 --battles 0", "at least 1"),
        ("plot map", "needs a file"),
        ("plot needed --dead 9..3 -o chart.svg", "runs backwards"),
        ("plot outcomes 10 -o chart.svg", "two armies"),
    ] {
        folder.fails(&format!("night-king {line}"), 2, message);
    }
}

#[test]
fn each_plot_is_drawn_as_png_and_svg() {
    let folder = Folder::new();
    for (plot, words) in [
        ("needed", "1.099d² − 0.491d + 0.756"),
        ("outcomes", "10 dead v 110 living: chance 50.88%, mean +25.4"),
        ("map", "Fewest living for 50%"),
        ("contours", "66.67%: "),
    ] {
        folder.run(&format!("night-king plot {plot} -o {plot}.svg"));
        assert!(folder.read(&format!("{plot}.svg")).contains(words), "{plot}");
        folder.run(&format!("night-king plot {plot} -o {plot}.png"));
        let picture = image::open(folder.0.path().join(format!("{plot}.png"))).unwrap().into_rgb8();
        assert_eq!(picture.width(), 1800);
        assert!(picture.pixels().filter(|pixel| pixel[0].abs_diff(pixel[2]) > 60).count() > 2000, "{plot}");
    }
}

#[test]
fn plots_take_ranges_and_leave_out_a_poor_fit() {
    let folder = Folder::new();
    for (plot, words) in [
        ("needed --dead 1..1000", "One army in 10 is shown"),
        ("needed --duel-odds 0.49", "No army is enough against 18 dead or more. No quadratic fits."),
        ("contours --duel-odds 0.49 --chances 0.5", "50%: no army from 18 dead"),
        ("outcomes 10v50 10v200 --survivors -60..200", "10 dead v 200 living"),
        ("map --dead 5..9 --living 7000..7004", ">7002<"),
    ] {
        folder.run(&format!("night-king plot {plot} -o chart.svg"));
        assert!(folder.read("chart.svg").contains(words), "{plot}");
    }
}
