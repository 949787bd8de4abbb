//! A scouted contest as one page that needs no other file, no script and no network.

use super::Scouted;
use super::html::{data, each, image, table, text};
use crate::blotto::{self, Entries, Standing, Status};
use crate::{Chart, Error, Report};

impl Scouted {
    /// The picture, its overlay, the recovered field, the standings, the best plan and the charts, as a page of HTML.
    pub fn to_html(&self) -> Result<String, Error> {
        let entries = Entries::from(self.resolution.field.clone());
        let chart = |chart: Chart, description| Ok::<_, Error>(image("image/svg+xml", chart.to_svg()?, description));
        let (name, warnings) = (text(&self.name), &self.resolution.warnings);
        let warnings = if warnings.is_empty() {
            String::new()
        } else {
            format!("<ul class=\"warnings\">{}</ul>", each("li", warnings))
        };
        Ok(format!(
            include_str!("report.html"),
            style = include_str!("report.css"),
            name = name,
            entries = entries.field().len(),
            castles = entries.field().rules().castles(),
            warnings = warnings,
            best = self.best_plan(),
            castles_chart =
                chart(blotto::score(&self.best.plan, &entries)?.chart(), "How each castle goes for the best plan")?,
            standings = self.standings_table(),
            knowledge = self.knowledge(),
            csv = data("text/csv", self.to_csv()),
            open_rows = if self.resolution.open.is_empty() {
                String::new()
            } else {
                self.field_table("The open rows", |status| status == Status::Open)
            },
            field = self.field_table("All rows", |_| true),
            field_chart =
                chart(blotto::insight(&entries, None)?.chart(), "The soldiers, points and scores of the field")?,
            summary = text(self.decoded.summary()),
            picture = image("image/png", self.decoded.picture()?.png, "The contest's picture"),
            overlay = image(
                "image/png",
                self.decoded.overlay().to_scaled_png(1.0)?,
                "What was found in the picture, and its redrawing"
            ),
        ))
    }

    fn castle_titles(&self) -> String {
        each("th", 1..=self.best.plan.len())
    }

    fn best_plan(&self) -> String {
        let (best, values) = (&self.best, self.resolution.field.rules().values());
        let castle =
            |(at, (sent, value))| format!("<li><b>{sent}</b><span>Castle {at}</span><span>worth {value}</span></li>");
        let castles: String = (1..).zip(best.plan.iter().zip(values)).map(castle).collect();
        let place = best.rank.map(|rank| format!(" It would have taken place {rank} of {}.", best.entries + 1));
        let proof = if best.proved {
            "<b class=\"good\">Proved:</b> no plan scores more against this field.".into()
        } else {
            format!(
                "<b class=\"open\">Not proved:</b> the search was stopped. No plan scores more than {}.",
                best.bound
            )
        };
        let [low, high] = self.score_range;
        let others =
            (low != high).then(|| format!(" In the other fields that fit the picture it scores from {low} to {high}."));
        format!(
            "<ol class=\"plan\">{castles}</ol>\n<p>It wins {}, ties {} and loses {}, for a score of <b>{}</b>.{}</p>\n<p>{proof}{}</p>",
            best.record.wins,
            best.record.ties,
            best.record.losses,
            best.score,
            place.unwrap_or_default(),
            others.unwrap_or_default(),
        )
    }

    fn standings_table(&self) -> String {
        let titles =
            each("th", ["Rank", "Row"]) + &self.castle_titles() + &each("th", ["Won", "Tied", "Lost", "Score"]);
        let row = |Standing { rank, row, plan, record, score, .. }: &Standing| {
            each("th", [rank, row])
                + &each("td", plan.iter())
                + &each("td", [record.wins, record.ties, record.losses])
                + &each("th", [score])
        };
        table("The standings", &titles, self.standings.iter().map(row))
    }

    /// How many rows are known in each way.
    fn knowledge(&self) -> String {
        let rows = |status| self.resolution.status.iter().filter(|&&known| known == status).count();
        let [read, inferred, open] = [Status::Read, Status::Inferred, Status::Open].map(rows);
        format!(
            "Rows read from the picture: {read}. Inferred from their order: {inferred}. Open, since other counts fit too: {open}."
        )
    }

    fn field_table(&self, name: &str, is_wanted: fn(Status) -> bool) -> String {
        let row = |(row, (plan, status)): (usize, (&[_], &Status))| {
            let cell =
                |(castle, sent)| match self.resolution.open.iter().find(|it| (it.row, it.castle) == (row, castle)) {
                    Some(open) => format!("<td class=\"open\">{sent} <small>({}–{})</small></td>", open.low, open.high),
                    None => format!("<td>{sent}</td>"),
                };
            let (cells, status): (String, _) =
                ((1..).zip(plan).map(cell).collect(), format!("{status:?}").to_lowercase());
            format!("<th>{row}</th>{cells}<td class=\"{status}\">{status}</td>")
        };
        let rows = (1..)
            .zip(self.resolution.field.plans().zip(&self.resolution.status))
            .filter(|(_, (_, status))| is_wanted(**status))
            .map(row);
        each("h3", [name])
            + &table(name, &(each("th", ["Row"]) + &self.castle_titles() + &each("th", ["Known as"])), rows)
    }
}
