//! Any text as a plan, an amount, a chance, an army and a colour map. What is read must read back as it is written.
#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use riddler_attrition::{Chance, parse_army};
use riddler_blotto::{Amount, Plan};
use riddler_heatmap::Colormap;

libfuzzer_sys::fuzz_target!(|text: &str| {
    read_back::<Plan>(text);
    assert!(read_back::<Amount>(text).is_none_or(|amount| amount.to_f64().is_finite()));
    assert!(text.parse::<Chance>().ok().is_none_or(|chance| (0.0..=1.0).contains(&chance.to_f64())));
    assert!(parse_army(text).ok().is_none_or(|army| parse_army(&army.to_string()) == Ok(army)));
    let _ = text.parse::<Colormap>();
});

fn read_back<T: FromStr + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    let value: T = text.parse().ok()?;
    assert_eq!(value.to_string().parse().ok().as_ref(), Some(&value));
    Some(value)
}
