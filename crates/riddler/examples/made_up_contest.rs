//! Prints a made-up field with the habits of real entrants. `examples/README.md` turns it into a picture.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const ENTRIES: usize = 240;
const ARMY: u32 = 100;
const POINTS_TO_WIN: usize = 28;

fn main() {
    let mut random = Pcg64::seed_from_u64(7);
    println!("{}", (1..=10).map(|castle| format!("Castle {castle}")).collect::<Vec<_>>().join(","));
    for _ in 0..ENTRIES {
        let plan = if random.random_bool(0.3) { by_value(&mut random) } else { coalition(&mut random) };
        println!("{}", plan.map(|soldiers| soldiers.to_string()).join(","));
    }
}

/// Contests every castle, roughly by what it is worth.
fn by_value(random: &mut Pcg64) -> [u32; 10] {
    let greed = random.random_range(0.3..1.8);
    deploy([0; 10], std::array::from_fn(|castle| (castle as f64 + 1.0).powf(greed) * random.random_range(0.7..1.3)))
}

/// Storms just enough castles to win, and sends a few scouts to the others.
fn coalition(random: &mut Pcg64) -> [u32; 10] {
    let mut castles: Vec<usize> = (2..10).chain(6..10).collect();
    castles.shuffle(random);
    let (mut effort, mut points) = ([0.0; 10], 0);
    for castle in castles {
        if points < POINTS_TO_WIN && effort[castle] == 0.0 {
            effort[castle] = (castle as f64 + 1.0).powf(1.2) * random.random_range(0.85..1.15);
            points += castle + 1;
        }
    }
    let scouts = random.random_range(0..=4);
    deploy(effort.map(|effort| if effort == 0.0 { random.random_range(0..=scouts) } else { 0 }), effort)
}

/// Hands out the rest of the army one by one, in proportion to the effort.
fn deploy(mut plan: [u32; 10], effort: [f64; 10]) -> [u32; 10] {
    for _ in plan.iter().sum()..ARMY {
        let claim = |castle: usize| effort[castle] / (f64::from(plan[castle]) + 0.5);
        plan[(0..10).max_by(|&a, &b| claim(a).total_cmp(&claim(b))).unwrap_or(9)] += 1;
    }
    plan
}
