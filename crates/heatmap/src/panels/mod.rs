//! Several heatmaps in one picture, or one amid other things: pieces of ink → blocks → facets → each with its bar.

mod blocks;
mod facets;
mod headings;
mod pairing;
mod pieces;
mod sites;
mod survey;

use self::sites::Site;
use self::survey::Survey;
use crate::geometry::{Both, Rect, pixels_between};
use crate::{Error, Hints, Picture, Reading, Topic, bar, either_way, layout, read};

/// One of a picture's heatmaps.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// The outer edges of its grid in the picture's pixels: left, top, right, bottom.
    pub grid_box: [f64; 4],
    /// Its table, or why that could not be read.
    pub reading: Result<Reading, Error>,
}

/// Reads every heatmap of a figure or a page, in rows from the top left.
///
/// The list is never empty. Of several heatmaps, one that can't be read stays in it with its error; the error of an
/// only one is the call's. The hints hold for all, and [`Hints::with_box`] makes its box the only one.
pub fn decode_panels(picture: &Picture, hints: &Hints) -> Result<Vec<Panel>, Error> {
    let job = Job::new(picture, hints)?;
    let Some(survey) = job.several() else {
        return job.read_one().map(|reading| vec![Panel { grid_box: reading.grid_box(), reading: Ok(reading) }]);
    };
    let panel = |site: &Site| {
        let (reading, Rect { x, y }) = (job.read_site(survey, site), &site.block);
        let found = [x.start, y.start, x.end, y.end].map(|edge| edge as f64);
        Panel { grid_box: reading.as_ref().map_or(found, Reading::grid_box), reading }
    };
    let panels: Vec<Panel> = survey.sites.iter().map(panel).collect();
    let bad_hint = panels
        .iter()
        .find_map(|panel| panel.reading.clone().err().filter(|error| matches!(error, Error::BadHint { .. })));
    bad_hint.map_or(Ok(panels), Err)
}

/// Reads the table that a picture's one heatmap shows. For several, call [`decode_panels`].
pub fn decode(picture: &Picture, hints: &Hints) -> Result<Reading, Error> {
    let job = Job::new(picture, hints)?;
    job.several().map_or_else(|| job.read_one(), |survey| Err(Error::SeveralHeatmaps(survey.sites.len())))
}

struct Job<'a> {
    picture: &'a Picture,
    hints: &'a Hints,
    rim: Option<[u8; 3]>,
    survey: Option<Survey>,
}

impl<'a> Job<'a> {
    fn new(picture: &'a Picture, hints: &'a Hints) -> Result<Self, Error> {
        hints.check(picture)?;
        let rim = layout::page_colour(picture);
        let is_settled = hints.grid_box.is_some() && hints.bar_box.is_some();
        let survey = rim.filter(|_| !is_settled).and_then(|page| survey::survey(picture, page, hints));
        Ok(Self { picture, hints, rim, survey })
    }

    fn several(&self) -> Option<&Survey> {
        self.survey.as_ref().filter(|survey| survey.sites.len() > 1 && self.hints.grid_box.is_none())
    }

    fn read_one(&self) -> Result<Reading, Error> {
        let Some(survey) = &self.survey else { return self.read_whole() };
        let Some(edges) = self.hints.grid_box else {
            let nothing = || {
                Error::NoHeatmap("the picture has no colour bar, and no block of coloured cells; if there is one, give its edges with --box".into())
            };
            return self.read_site(survey, survey.sites.first().ok_or_else(nothing)?);
        };
        let boxed = Both::from_fn(|way| pixels_between(edges[way][0], edges[way][1], &self.picture.bounds()[way]));
        let overlap = |site: &&Site| site.block.shared_area(&boxed);
        let site = survey.sites.iter().filter(|site| overlap(site) > 0).max_by_key(overlap);
        site.map_or_else(|| self.read_whole(), |site| self.read_site(survey, site))
    }

    fn read_whole(&self) -> Result<Reading, Error> {
        let Self { picture, hints, rim, .. } = *self;
        let by_bar = || read(picture, rim, bar::find(picture, rim, hints)?.as_ref(), None, hints);
        either_way(hints, by_bar, || read(picture, rim, None, None, hints))
    }

    fn read_site(&self, survey: &Survey, site: &Site) -> Result<Reading, Error> {
        let Self { picture, hints, rim, .. } = *self;
        let region = hints.grid_box.is_none().then_some(&site.region);
        let by_bar = || {
            if hints.bar_box.is_some() {
                return read(picture, rim, bar::find(picture, rim, hints)?.as_ref(), region, hints);
            }
            let mut reading = read(picture, rim, site.pairing.map(|pairing| &survey.bars[pairing.bar]), region, hints)?;
            reading.warnings.extend(self.doubts(survey, site).map(|doubt| Topic::Scale.warn(doubt)));
            Ok(reading)
        };
        either_way(hints, by_bar, || read(picture, rim, None, region, hints))
    }

    /// Why the bar that a heatmap was read with, or the values given for it, may be another's.
    fn doubts(&self, survey: &Survey, site: &Site) -> impl Iterator<Item = &'static str> {
        let bar = |site: &Site| site.pairing.map(|pairing| pairing.bar);
        let has_other_bars = self.several().is_some() && survey.sites.iter().any(|other| bar(other) != bar(site));
        let is_typed = !self.hints.ticks.is_empty() || self.hints.range.is_some();
        let is_idle = |index| survey.sites.iter().all(|site| bar(site) != Some(index));
        let doubts = [
            (
                self.hints.grid_box.is_none() && (0..survey.bars.len()).any(is_idle),
                "one of the picture's colour bars has no heatmap that was found: if it has one, give its edges with --box",
            ),
            (
                site.pairing.is_some_and(|pairing| pairing.in_doubt),
                "another bar has the same colours, and may be this heatmap's: choose one with --bar",
            ),
            (
                has_other_bars && is_typed,
                "the picture has several bars, and the values given were used for each: check that they are this one's",
            ),
        ];
        doubts.into_iter().filter_map(|(holds, doubt)| holds.then_some(doubt))
    }
}
