//! Who remains when the battle ends.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use riddler_attrition::{self as attrition, Battle, Chance};
use riddler_table::Csv;
use serde::{Serialize, Serializer};

use super::Likelihood;
use super::words::Cell;
use crate::{Error, Report};

const TITLES: [&str; 2] = ["survivors", "probability"];
const ROWS_AT_ONCE: usize = 4096;
/// The share of a side's wins, at either end, that is too rare to draw.
const TAIL: f64 = 1e-4;

/// The distribution of survivors, counting the dead as negative.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcomes {
    /// The army of the dead.
    pub dead: u64,
    /// The army of the living.
    pub living: u64,
    /// The chance that the living win.
    #[serde(flatten)]
    pub win: Likelihood,
    /// The mean number of survivors.
    pub mean: f64,
    #[serde(serialize_with = "list")]
    outcomes: attrition::Outcomes,
}

/// The winner of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// The Night King's army.
    Dead,
    /// Its enemy.
    Living,
}

/// Neighbouring outcomes, all won by one side.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct SurvivorBin {
    /// Their survivors, counting the dead as negative.
    pub survivors: RangeInclusive<i64>,
    /// The chance of any of them.
    pub probability: f64,
}

/// Every way in which the battle can end, when the living win a duel with the chance `duel`.
pub fn outcomes(dead: u64, living: u64, duel: &Chance) -> Result<Outcomes, Error> {
    let battle = Battle::new(dead, living, duel)?;
    let outcomes = battle.outcomes().map_err(|cause| Error::from(cause).with_help("`odds` takes larger armies"))?;
    Ok(Outcomes { dead, living, win: Likelihood::against(dead, battle.odds()), mean: outcomes.mean(), outcomes })
}

impl Outcomes {
    /// Each possible number of survivors, rising, with its probability.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, f64)> + Clone {
        self.outcomes.iter()
    }

    /// The least outcome that, with those below it, has at least this share of the probability.
    pub fn quantile(&self, share: f64) -> i64 {
        // The slack keeps a rounded sum from just missing a share that it meets exactly.
        reaching(self.iter(), share - 1e-12).unwrap_or(self.living as i64)
    }

    /// A side's wins in about `most` bins of a round width, without the rarest at either end. It is empty if the
    /// side has less than one chance in 10,000.
    pub fn histogram(&self, side: Side, most: u32) -> Vec<SurvivorBin> {
        self.bulk(side).map(|bulk| self.bins(side, &bulk, bin_width(&bulk, most))).unwrap_or_default()
    }

    fn won_by(&self, side: Side) -> impl DoubleEndedIterator<Item = (i64, f64)> + Clone {
        self.iter().filter(move |&(survivors, _)| (survivors < 0) == (side == Side::Dead))
    }

    /// The survivors in all but the rarest of a side's wins.
    pub(super) fn bulk(&self, side: Side) -> Option<RangeInclusive<i64>> {
        let total: f64 = self.won_by(side).map(|outcome| outcome.1).sum();
        let tail = (total >= TAIL).then_some(TAIL * total)?;
        Some(reaching(self.won_by(side), tail)?..=reaching(self.won_by(side).rev(), tail)?)
    }

    /// The bins of a side's wins that touch `window`. They count from one survivor: 1 to 10, 11 to 20 and so on.
    pub(super) fn bins(&self, side: Side, window: &RangeInclusive<i64>, width: i64) -> Vec<SurvivorBin> {
        let place = |survivors: i64| (survivors - i64::from(side == Side::Living)).div_euclid(width);
        let shown = place(*window.start())..=place(*window.end());
        let mut bins: Vec<SurvivorBin> = Vec::new();
        for (survivors, probability) in self.won_by(side).filter(|outcome| shown.contains(&place(outcome.0))) {
            match bins.last_mut().filter(|bin| place(*bin.survivors.end()) == place(survivors)) {
                Some(bin) => {
                    bin.survivors = *bin.survivors.start()..=survivors;
                    bin.probability += probability;
                }
                None => bins.push(SurvivorBin { survivors: survivors..=survivors, probability }),
            }
        }
        bins
    }
}

/// The least of 1, 2, 5, 10... of which `most` cover the window.
pub(super) fn bin_width(window: &RangeInclusive<i64>, most: u32) -> i64 {
    let least = (window.end().abs_diff(*window.start()) / u64::from(most.max(1))) as i64 + 1;
    (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power))).find(|&w| w >= least).unwrap_or(least)
}

/// The outcome at which the running total reaches `total`.
fn reaching(mut outcomes: impl Iterator<Item = (i64, f64)>, total: f64) -> Option<i64> {
    let mut sum = 0.0;
    outcomes.find_map(|(survivors, probability)| {
        sum += probability;
        (sum >= total).then_some(survivors)
    })
}

fn list<S: Serializer>(outcomes: &attrition::Outcomes, out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Outcome {
        survivors: i64,
        probability: f64,
    }
    out.collect_seq(outcomes.iter().map(|(survivors, probability)| Outcome { survivors, probability }))
}

fn write_rows(outcomes: impl Iterator<Item = (i64, f64)>, table: &mut Csv) {
    for (survivors, probability) in outcomes {
        table.numbers([survivors]).numbers([Cell(Some(probability))]).end_row();
    }
}

impl Report for Outcomes {
    fn write_table(&self, table: &mut Csv) {
        table.texts(TITLES).end_row();
        write_rows(self.iter(), table);
    }

    fn stream_table(&self, empty: Csv, mut out: impl Write) -> io::Result<()> {
        let (mut table, mut rest) = (empty.clone(), self.iter().peekable());
        table.texts(TITLES).end_row();
        while rest.peek().is_some() {
            write_rows(rest.by_ref().take(ROWS_AT_ONCE), &mut table);
            out.write_all(std::mem::replace(&mut table, empty.clone()).finish().as_bytes())?;
        }
        Ok(())
    }
}
