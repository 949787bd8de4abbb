//! The values along a bar, from what is printed beside it.

use super::lettering::{self, Lettering};
use super::multiplier::{self, Note};
use super::placing::MARK_ERROR;
use super::ticks::{self, CLEARLY_BETTER, Candidate, Ticks};
use super::verdict::{self, Doubt, Verdict};
use super::view::View;
use super::{ColourBar, Ruler, cautions, ruler};
use crate::Error;
use crate::text::{Multiplier, Turn};

/// More labels than this are some other text.
const MAX_LABELS: usize = 64;

/// `None` if nothing is written beside the bar.
pub(super) fn read(view: View, bar: &ColourBar, only_log: bool) -> Result<Option<Ruler>, Error> {
    let mut sides = ticks::candidates(view, bar, 2);
    let Some(best) = sides.first().map(|side| side.merit) else { return Ok(None) };
    let may_be_the_grids = |side: &Candidate| side.labels.as_ref().is_none_or(|labels| labels.hug_the_grid);
    sides.retain(|side| (side.merit > best - 1.5 || !may_be_the_grids(side)) && side.ticks.all.len() <= MAX_LABELS);
    let mut rulers = Vec::new();
    for side in &sides {
        if side.merit < best - CLEARLY_BETTER && !rulers.is_empty() {
            break;
        }
        let turned = |turn| on_side(side, bar, turn, only_log);
        let or_turned = |doubt| turned(Turn::Upwards).or_else(|_| turned(Turn::Downwards)).map_err(|_| doubt);
        match turned(Turn::Rightwards).or_else(or_turned) {
            Ok(ruler) => rulers.push(ruler),
            Err(Doubt::Unsure(doubt)) if rulers.is_empty() => return Err(Error::Labels(doubt)),
            Err(_) => {}
        }
    }
    match &rulers[..] {
        [] => Err(Error::Labels("the text beside it does not read as numbers".into())),
        [_, _] => Err(Error::Labels("there are numbers on both sides of it".into())),
        _ => Ok(Some(rulers.swap_remove(0))),
    }
}

fn on_side(side: &Candidate, bar: &ColourBar, turn: Turn, only_log: bool) -> Result<Ruler, Doubt> {
    let ticks = &side.ticks;
    let lettering = lettering::read(side.side, bar, ticks, side.labels.as_ref(), turn);
    let mut verdict = verdict::reach(ticks, &lettering, bar, only_log)?;
    // Digits that lie on their side can pass for one or two others, but not for a scale.
    if turn != Turn::Rightwards && (verdict.agreed.count() < 3 || !verdict.warnings.is_empty()) {
        return Err(Doubt::NoNumbers);
    }
    let multiplier = multiplier_of(side, bar, &lettering, &mut verdict)?;
    let Verdict { agreed, mut warnings } = verdict;
    let values =
        agreed.kept().map(|number| multiplier.as_ref().map_or(number.value, |found| found.1.apply(number.value)));
    let values: Vec<f64> = values.collect();
    if agreed.log && values.iter().any(|&value| value <= 0.0) {
        return Err(Doubt::Unsure("its offset does not suit a logarithmic scale".into()));
    }
    let kept = ticks.all.iter().zip(&agreed.labels).filter(|(_, label)| label.is_some()).map(|(tick, _)| *tick);
    let kept = Ticks { all: kept.collect(), ..*ticks };
    let mut ruler = ruler::from_labels(bar, &kept, &values, agreed.log).map_err(|_| Doubt::NoNumbers)?;
    warnings.extend(cautions::about(&agreed, &kept, bar, &lettering));
    ruler.warnings.extend(warnings.into_iter().map(|warning| format!("{warning}: if that is wrong, give --ticks")));
    ruler.ticks.iter_mut().zip(agreed.kept()).for_each(|(tick, number)| tick.label = Some(number.text.into()));
    Ok(Ruler { multiplier: multiplier.map(|found| found.0), ..ruler })
}

fn multiplier_of(
    side: &Candidate,
    bar: &ColourBar,
    lettering: &Lettering,
    verdict: &mut Verdict,
) -> Result<Option<(String, Multiplier)>, Doubt> {
    // A text that has neither a place on the scale nor a mark may be the multiplier itself.
    let is_label = |&at: &usize| verdict.agreed.labels[at].is_some() || side.ticks.all[at].error <= MARK_ERROR;
    let labels: Vec<_> = (0..lettering.areas.len()).filter(is_label).filter_map(|at| lettering.areas[at]).collect();
    match multiplier::find(side.side.view, bar, &labels, lettering.size) {
        Note::Nothing => {}
        Note::Multiplier(text, multiplier) => return Ok(Some((text, multiplier))),
        Note::Unreadable(text) => {
            return Err(Doubt::Unsure(format!("the text at its end may be a multiplier, {text}")));
        }
        Note::Digits(text) => {
            verdict.warnings.push(format!("the text at the colour bar's end, {text}, was not taken for a multiplier"));
        }
    }
    Ok(None)
}
