//! The proof of the best plan beside the plain box search, on the CSV files named or else on a made-up field.
//!
//! A file's first columns are its castles, with titles that begin "Castle". They are worth 1, 2, 3 and so on, and the
//! army has 100 soldiers.

use std::error::Error;
use std::time::Instant;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64};
use riddler_blotto::{Amount, BestOptions, Control, Field, Rules, Style, best, random};

type Fallible<T> = Result<T, Box<dyn Error>>;

const LANES: usize = 64;
/// Beyond these, margins and counts overflow the baseline's bytes.
const MAX_CASTLES: usize = 15;
const MAX_ENTRIES: usize = 127 * LANES;

fn main() -> Fallible<()> {
    let paths: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    println!("The proof has {} threads and the plain search has one.", rayon::current_num_threads());
    println!("{:>8} {:>9} {:>11} {:>9} {:>11} {:>6}  field", "score", "proof s", "boxes", "plain s", "boxes", "ratio");
    if paths.is_empty() {
        let rules = Rules::from_castles(9)?.with_soldiers(70.into());
        compare("made up: 9 castles, 70 soldiers, 500 entries", &random(&rules, 500, Style::Leaning, 1)?)?;
    }
    for path in paths {
        read(&path).and_then(|field| compare(&path, &field)).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

fn read(path: &str) -> Fallible<Field> {
    let mut reader = csv::Reader::from_path(path)?;
    let castles = reader.headers()?.iter().take_while(|title| title.starts_with("Castle")).count();
    let mut field = Field::new(Rules::from_castles(castles)?);
    for row in reader.records() {
        field.push(&row?.iter().take(castles).map(str::parse).collect::<Result<Vec<Amount>, _>>()?)?;
    }
    Ok(field)
}

fn compare(name: &str, field: &Field) -> Fallible<()> {
    if field.rules().castles() > MAX_CASTLES || field.len() > MAX_ENTRIES {
        return Err(format!("the plain search takes up to {MAX_CASTLES} castles and {MAX_ENTRIES} entries").into());
    }
    let start = Instant::now();
    let proof = best(field, &BestOptions::default(), &Control::default())?;
    let seconds = start.elapsed().as_secs_f64();

    // The plain search is spared the annealing: it is told the best score, and only has to rule out a better one.
    let (start, half_wins) = (Instant::now(), (2.0 * proof.score) as u32);
    let plain = PlainSearch::new(field);
    let boxes = dispatch!(Level::new(), simd => plain.rule_out(simd, half_wins + 1)).ok_or("a better plan exists")?;
    let plain_seconds = start.elapsed().as_secs_f64();

    let (score, ratio) = (proof.score, plain_seconds / seconds);
    println!("{score:>8} {seconds:>9.2} {:>11} {plain_seconds:>9.2} {boxes:>11} {ratio:>6.1}  {name}", proof.boxes);
    Ok(())
}

/// Soldiers for each castle, and zero after the last.
type Corner = [u8; 16];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Margins([i8; LANES]);

/// Branch and bound on ranges of soldiers, tightened by the budget and bounded by the score of the high corner.
struct PlainSearch {
    castles: usize,
    army: u8,
    vectors: usize,
    /// By castle, then soldiers, then vector of entries.
    margins: Vec<Margins>,
    /// By castle, then soldiers: twice the entries outnumbered, plus those tied.
    taken: Vec<u32>,
}

impl PlainSearch {
    fn new(field: &Field) -> Self {
        let (castles, army) = (field.rules().castles(), field.rules().soldiers().to_f64() as u8);
        let (vectors, mut margins, mut taken) = (field.len().div_ceil(LANES), Vec::new(), Vec::new());
        for (castle, sent) in (0..castles).flat_map(|castle| (0..=army).map(move |sent| (castle, u32::from(sent)))) {
            let mut signs: Vec<i8> = field.plans().map(|enemy| Amount::from(sent).cmp(&enemy[castle]) as i8).collect();
            signs.resize(vectors * LANES, -1);
            taken.push(signs.iter().map(|sign| (sign + 1) as u32).sum());
            margins
                .extend(signs.as_chunks().0.iter().map(|signs| Margins(signs.map(|sign| sign * (castle as i8 + 1)))));
        }
        Self { castles, army, vectors, margins, taken }
    }

    /// The boxes that it takes to show that no plan has `needed` half wins. `None` if one has.
    #[inline(always)]
    fn rule_out<S: Simd>(&self, simd: S, needed: u32) -> Option<u64> {
        let everything = std::array::from_fn(|castle| if castle < self.castles { self.army } else { 0 });
        let (mut open, mut boxes): (Vec<(Corner, Corner)>, u64) = (vec![([0; 16], everything)], 0);
        while let Some((mut low, mut high)) = open.pop() {
            boxes += 1;
            let Some(spare) = u32::from(self.army).checked_sub(sum(low)) else { continue };
            (0..16).for_each(|castle| high[castle] = high[castle].min(low[castle] + spare as u8));
            let Some(excess) = sum(high).checked_sub(self.army.into()) else { continue };
            if self.half_wins(simd, high) < needed {
                continue;
            } else if excess == 0 {
                return None;
            }
            (0..16)
                .for_each(|castle| low[castle] = low[castle].max(high[castle].saturating_sub(excess.min(255) as u8)));
            let (castle, cut) = self.cut(low, high);
            let (mut above, mut below) = (low, high);
            (below[castle], above[castle]) = (cut, cut + 1);
            open.extend([(above, high), (low, below)]);
        }
        Some(boxes)
    }

    #[inline(always)]
    fn half_wins<S: Simd>(&self, simd: S, corner: Corner) -> u32 {
        let mut rows = [&self.margins[..0]; MAX_CASTLES];
        for (castle, row) in rows[..self.castles].iter_mut().enumerate() {
            *row = &self.margins[self.row(castle, corner[castle]) * self.vectors..][..self.vectors];
        }
        let mut counts = i8x64::splat(simd, self.vectors as i8);
        // Several sums at once keep the processor busy.
        let mut first = 0;
        while first + 4 <= self.vectors {
            counts += verdicts::<S, 4>(simd, &rows[..self.castles], first);
            first += 4;
        }
        for vector in first..self.vectors {
            counts += verdicts::<S, 1>(simd, &rows[..self.castles], vector);
        }
        let (low, high) = counts.to_bytes().widen();
        (low + high).reduce_sum().into()
    }

    /// The castle with the most points and soldiers undecided, and a cut between its middle and its median entry.
    #[inline(always)]
    fn cut(&self, low: Corner, high: Corner) -> (usize, u8) {
        let taken = |castle, sent| self.taken[self.row(castle, sent)];
        let mut most = (0, 0);
        for castle in 0..self.castles {
            let points = u64::from(taken(castle, high[castle]) - taken(castle, low[castle]) + 1) * (castle as u64 + 1);
            let doubt = points * points * u64::from(high[castle] - low[castle]);
            most = std::hint::select_unpredictable(doubt > most.0, (doubt, castle), most);
        }
        let (castle, low, high) = (most.1, low[most.1], high[most.1]);
        let half = taken(castle, low).midpoint(taken(castle, high));
        let median = low + (low + 1..high).take_while(|&sent| taken(castle, sent) <= half).count() as u8;
        (castle, median.midpoint(low.midpoint(high)))
    }

    #[inline(always)]
    fn row(&self, castle: usize, sent: u8) -> usize {
        castle * (usize::from(self.army) + 1) + usize::from(sent)
    }
}

/// Wins less losses in each lane, over `COUNT` vectors of entries.
#[inline(always)]
fn verdicts<S: Simd, const COUNT: usize>(simd: S, rows: &[&[Margins]], first: usize) -> i8x64<S> {
    let mut leads = [i8x64::splat(simd, 0); COUNT];
    for row in rows {
        for (lead, margins) in leads.iter_mut().zip(&row[first..first + COUNT]) {
            *lead += i8x64::load_array_ref(simd, &margins.0);
        }
    }
    let mut net = i8x64::splat(simd, 0);
    for lead in leads {
        net += lead.max(-1).min(1);
    }
    net
}

#[inline(always)]
fn sum(corner: Corner) -> u32 {
    corner.into_iter().map(u32::from).sum()
}
