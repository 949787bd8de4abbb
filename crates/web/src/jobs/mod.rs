//! What the page can ask for. Each job turns a JSON request into library calls.

mod blotto;
mod command_line;
mod heatmap;
mod night_king;

use std::fmt::Display;
use std::str::FromStr;

use hyper::body::Bytes;
use riddler::{Chart, Control};
use serde_json::Value;

use crate::files::Files;
use crate::refusal::Refusal;

pub(crate) struct Context<'a> {
    pub files: &'a Files,
    pub control: &'a Control,
}

pub(crate) struct Answer {
    pub media: &'static str,
    pub body: Bytes,
}

impl From<Value> for Answer {
    fn from(json: Value) -> Self {
        Self { media: "application/json", body: json.to_string().into() }
    }
}

type Work = fn(&Context, &[u8]) -> Result<Answer, Refusal>;

#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub work: Work,
    /// Whether it reports progress and can be stopped.
    pub is_search: bool,
}

pub(crate) fn find(name: &str) -> Option<Job> {
    let (work, is_search): (Work, bool) = match name {
        "decode" => (heatmap::decode, false),
        "picture" => (heatmap::picture, false),
        "tournament" => (blotto::tournament, false),
        "insight" => (blotto::insight, false),
        "score" => (blotto::score, false),
        "scout" => (blotto::scout, true),
        "best" => (blotto::best, true),
        "spy" => (blotto::spy, true),
        "night-king" => (night_king::battle, false),
        _ => return None,
    };
    Some(Job { work, is_search })
}

/// Reads what the user typed into the field that the page calls `field`.
fn typed<T: FromStr<Err: Display>>(field: &str, text: &str) -> Result<T, Refusal> {
    text.trim().parse().map_err(|cause| Refusal::unusable(format!("{field}: {cause}")))
}

fn svg(chart: &Chart) -> Result<String, Refusal> {
    chart.to_svg().map_err(Refusal::unusable)
}
