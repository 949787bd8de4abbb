//! From each frame's chances to those of whole texts.
//!
//! A text is spelt by any path of classes that gives it once repeats are merged and blanks are dropped, and its chance
//! is the sum over those paths. Only the likeliest beginnings are carried on.

use std::collections::BTreeMap;

use ndarray::Array2;

const BEAM: usize = 24;
/// Classes less likely than this in a frame are not tried.
const NEGLIGIBLE: f64 = 2e-5;

/// The chances of a beginning: of its paths that end in a blank, and of those that end in its last class.
#[derive(Clone, Copy, Default)]
struct Ends {
    blank: f64,
    class: f64,
}

impl Ends {
    fn total(self) -> f64 {
        self.blank + self.class
    }
}

/// The likeliest sequences of classes, best first. Class 0 is the blank.
pub(super) fn likeliest(frames: &Array2<f32>) -> Vec<(Vec<usize>, f64)> {
    let mut beam = vec![(Vec::new(), Ends { blank: 1.0, class: 0.0 })];
    for frame in frames.rows() {
        let mut next = BTreeMap::<Vec<usize>, Ends>::new();
        let chances = frame.iter().map(|&chance| f64::from(chance)).enumerate();
        for (class, chance) in chances.filter(|&(_, chance)| chance > NEGLIGIBLE) {
            for (text, ends) in &beam {
                if class == 0 {
                    next.entry(text.clone()).or_default().blank += chance * ends.total();
                    continue;
                }
                let repeats = text.last() == Some(&class);
                if repeats {
                    next.entry(text.clone()).or_default().class += chance * ends.class;
                }
                let before = if repeats { ends.blank } else { ends.total() };
                next.entry([text, &[class][..]].concat()).or_default().class += chance * before;
            }
        }
        beam = next.into_iter().filter(|(_, ends)| ends.total() > NEGLIGIBLE / 10.0).collect();
        beam.sort_by(|a, b| b.1.total().total_cmp(&a.1.total()));
        beam.truncate(BEAM);
    }
    beam.into_iter().map(|(text, ends)| (text, ends.total())).collect()
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_text_has_the_chance_of_all_its_paths() {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(2);
        for _ in 0..50 {
            let frames = Array2::from_shape_simple_fn((4, 3), || rng.random_range(0.1..0.6));
            let mut sums = BTreeMap::<Vec<usize>, f64>::new();
            for code in 0..81 {
                let mut path = vec![code % 3, code / 3 % 3, code / 9 % 3, code / 27];
                let chance: f32 = path.iter().enumerate().map(|(frame, &class)| frames[[frame, class]]).product();
                path.dedup();
                path.retain(|&class| class != 0);
                *sums.entry(path).or_default() += f64::from(chance);
            }
            let found = likeliest(&frames);
            assert_eq!(found.len(), sums.len());
            assert!(found.iter().all(|(text, chance)| (sums[text] - chance).abs() < 1e-6));
        }
    }
}
