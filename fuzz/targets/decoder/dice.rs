//! Choices taken from the input, a byte each. When it runs out, every choice is the first.

const NUMBERS: [f64; 20] = [
    0.0,
    1.0,
    2.0,
    3.0,
    10.0,
    50.0,
    100.0,
    200.0,
    1e3,
    0.5,
    1e-3,
    -1.0,
    -100.0,
    1.000_000_000_000_001,
    1e16,
    9e99,
    -9e99,
    1e-300,
    5e-324,
    f64::NAN,
];

pub struct Dice<'a>(pub &'a [u8]);

impl Dice<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        let byte = u32::from(self.byte());
        if limit > 256 { byte * limit / 256 } else { byte % limit }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    pub fn number(&mut self) -> f64 {
        self.pick(&NUMBERS)
    }

    pub fn count(&mut self) -> usize {
        self.pick(&[0, 0, 1, 1, 2, 3, 4, 6, 13, 50, 1000, usize::MAX])
    }

    pub fn colour(&mut self) -> [u8; 3] {
        match self.below(4) {
            0 => [0; 3],
            1 => [255; 3],
            _ => [self.byte(), self.byte(), self.byte()],
        }
    }

    /// Left, top, width and height of a rectangle inside a picture.
    pub fn area(&mut self, width: u32, height: u32) -> [u32; 4] {
        let (left, top) = (self.below(width), self.below(height));
        [left, top, width - left - self.below(width - left), height - top - self.below(height - top)]
    }

    pub fn edges(&mut self, width: u32, height: u32) -> [f64; 4] {
        let ([left, top, width, height], shift) = (self.area(width, height), self.pick(&[0.0, 0.0, 0.49, -0.49]));
        [left, top, left + width, top + height].map(|edge| f64::from(edge) + shift)
    }
}
