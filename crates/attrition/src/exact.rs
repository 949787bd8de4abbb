//! The living's chance as a fraction.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;

/// The length of the fraction's denominator in bits, before it is reduced.
pub(crate) fn size(dead: u64, living: u128, duel: &RBig) -> u128 {
    let bits_a_duel = (duel.denominator() - UBig::ONE).bit_len() as u128;
    (2 * living + u128::from(dead)).saturating_mul(bits_a_duel)
}

/// Adds up the chances of winning after exactly 0, 1, 2... lost duels, over a common denominator.
pub(crate) fn chance(dead: u64, living: u128, duel: &RBig) -> RBig {
    if dead == 0 || living == 0 {
        return u8::from(dead == 0).into();
    }
    let (win, all) = (duel.numerator().unsigned_abs(), duel.denominator());
    let (both, all_twice) = (&win * (all - &win), all.sqr());
    let (dead, mut ways) = (u128::from(dead), win.pow(dead as usize));
    let mut total = ways.clone();
    for lost in 1..living {
        let duels = dead + 2 * lost;
        ways = ways * (&both * ((duels - 2) * (duels - 1))) / (lost * (dead + lost));
        total = total * &all_twice + &ways;
    }
    RBig::from_parts(total.into(), all.pow((dead + 2 * (living - 1)) as usize))
}
