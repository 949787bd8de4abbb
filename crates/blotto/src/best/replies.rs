//! Many quick, good replies to a field by wins, each a short annealing from a given plan.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::anneal::{Judge, draw_move, transfer};
use super::columns::{Columns, Scorer};
use super::game::Game;
use crate::lanes::Kernel;
use crate::{Control, Error, Field};

/// What a move may give up at the start of a run, in roots of the number of entries.
const HEAT: f64 = 0.7;

/// Improves each of `starts`, which are in steps and spend the whole army. Once stopped, it leaves the rest out.
pub(crate) fn replies(
    field: &Field,
    starts: Vec<Vec<u64>>,
    moves: usize,
    seed: u64,
    control: &Control,
) -> Result<Vec<Vec<u64>>, Error> {
    let game = Game::new(field)?;
    let columns = Columns::new(Kernel::for_rules(field.rules()), &game);
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    let runs: Vec<_> = starts.into_iter().map(|plan| (plan, Pcg64Mcg::seed_from_u64(seeds.random()))).collect();
    let runs = runs.into_par_iter().filter(|_| !control.is_stopped());
    Ok(runs.map(|(plan, rng)| climb(&game, Scorer::new(&columns), plan, moves, rng)).collect())
}

fn climb(game: &Game, mut judge: Scorer, mut plan: Vec<u64>, moves: usize, mut rng: Pcg64Mcg) -> Vec<u64> {
    let mut levels: Vec<u32> = plan.iter().enumerate().map(|(castle, &sent)| game.level_of(castle, sent)).collect();
    let mut merit = judge.merit(&levels);
    // Chance alone moves a merit by about the root of the number of entries.
    let heat = (game.entries as f64).sqrt() * HEAT;
    for left in (0..moves).rev() {
        let Some(([from, to], moved)) = draw_move(game, &plan, &mut rng) else { continue };
        transfer(game, &mut plan, &mut levels, [from, to], moved);
        let next = judge.merit(&levels);
        if next as f64 + heat * left as f64 / moves as f64 * rng.random::<f64>() >= merit as f64 {
            merit = next;
        } else {
            transfer(game, &mut plan, &mut levels, [to, from], moved);
        }
    }
    plan
}
