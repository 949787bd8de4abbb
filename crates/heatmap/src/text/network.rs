//! The recogniser: a few convolutions, trained by `tools/recogniser`.
//!
//! Its file holds each layer in turn: seven bytes (the kernel's height and width, inputs, outputs, rows of padding,
//! and the pooling's height and width), the weights' unit and each output's bias as `f32`, and then the weights as
//! `i16` by kernel row, kernel column, input and output. All numbers are little-endian.

use std::sync::LazyLock;

use ndarray::{Array1, Array2, Array3, Axis};

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let mut bytes: &[u8] = include_bytes!("../../data/recogniser.bin");
    std::iter::from_fn(|| Layer::take(&mut bytes)).collect()
});

struct Layer {
    kernel: [usize; 2],
    padding: [usize; 2],
    pool: [usize; 2],
    bias: Array1<f32>,
    weights: Array2<f32>,
}

/// From a strip of ink to the chance of each class, blank first, at every second column.
pub(super) fn chances(strip: Array3<f32>) -> Array2<f32> {
    let rectified = |input: Array3<f32>| input.mapv_into(|level| level.max(0.0));
    let scores = LAYERS.iter().fold(strip, |input, layer| layer.pooled(layer.convolve(&rectified(input))));
    let mut frames = scores.index_axis_move(Axis(0), 0);
    for mut frame in frames.rows_mut() {
        let top = frame.fold(f32::MIN, |top, &score| top.max(score));
        frame.mapv_inplace(|score| (score - top).exp());
        frame /= frame.sum();
    }
    frames
}

impl Layer {
    fn take(bytes: &mut &[u8]) -> Option<Self> {
        let header: [u8; 7] = bytes.split_off(..7)?.try_into().ok()?;
        let [height, width, inputs, outputs, padding, pool_rows, pool_cols] = header.map(usize::from);
        let mut floats = bytes.split_off(..4 + 4 * outputs)?.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four));
        let (unit, bias) = (floats.next()?, floats.collect());
        let shape = (height * width * inputs, outputs);
        let whole = bytes.split_off(..2 * shape.0 * shape.1)?.as_chunks().0.iter().map(|&two| i16::from_le_bytes(two));
        let weights = Array2::from_shape_vec(shape, whole.map(|weight| unit * f32::from(weight)).collect()).ok()?;
        Some(Self {
            kernel: [height, width],
            padding: [padding, width / 2],
            pool: [pool_rows, pool_cols],
            bias,
            weights,
        })
    }

    /// Lays each place's neighbourhood out as a row, so that the whole layer is one product of matrices.
    fn convolve(&self, input: &Array3<f32>) -> Array3<f32> {
        let ((rows, cols, inputs), [height, width], [above, before]) = (input.dim(), self.kernel, self.padding);
        let line = (cols + 2 * before) * inputs;
        let mut padded = vec![0.0; (rows + 2 * above) * line];
        for (row, levels) in input.outer_iter().enumerate() {
            padded[(row + above) * line + before * inputs..].iter_mut().zip(levels).for_each(|(to, from)| *to = *from);
        }
        let rows = rows + 2 * above + 1 - height;
        let mut around = Array2::zeros((rows * cols, height * width * inputs));
        for (index, part) in around.as_slice_mut().unwrap_or_default().chunks_exact_mut(width * inputs).enumerate() {
            let (place, down) = (index / height, index % height);
            part.copy_from_slice(&padded[(place / cols + down) * line + place % cols * inputs..][..width * inputs]);
        }
        let sums = around.dot(&self.weights) + &self.bias;
        Array3::from_shape_fn((rows, cols, self.bias.len()), |(row, col, output)| sums[[row * cols + col, output]])
    }

    fn pooled(&self, input: Array3<f32>) -> Array3<f32> {
        let ((rows, cols, channels), [height, width]) = (input.dim(), self.pool);
        if self.pool == [1, 1] {
            return input;
        }
        Array3::from_shape_fn((rows / height, cols / width, channels), |(row, col, channel)| {
            let level = |k: usize| input[[row * height + k / width, col * width + k % width, channel]];
            (0..height * width).map(level).fold(f32::MIN, f32::max)
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn by_definition(layer: &Layer, input: &Array3<f32>, (row, col, output): (usize, usize, usize)) -> f32 {
        let inputs = input.dim().2;
        let term = |k: usize| {
            let (down, right, channel) = (k / inputs / layer.kernel[1], k / inputs % layer.kernel[1], k % inputs);
            let at =
                [(row + down).checked_sub(layer.padding[0])?, (col + right).checked_sub(layer.padding[1])?, channel];
            Some(input.get(at)? * layer.weights[[k, output]])
        };
        layer.bias[output] + (0..layer.weights.nrows()).filter_map(term).sum::<f32>()
    }

    #[test]
    fn the_product_of_matrices_is_the_convolution() {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
        for layer in LAYERS.iter() {
            let inputs = layer.weights.nrows() / layer.kernel[0] / layer.kernel[1];
            let input = Array3::from_shape_simple_fn((5, rng.random_range(1..9), inputs), || rng.random());
            for (at, &sum) in layer.convolve(&input).indexed_iter() {
                assert!((sum - by_definition(layer, &input, at)).abs() < 1e-3 * (1.0 + sum.abs()));
            }
        }
    }

    #[test]
    fn the_file_has_a_class_for_each_character() {
        assert_eq!(chances(Array3::zeros((20, 8, 1))).dim(), (4, 1 + super::super::ALPHABET.chars().count()));
    }
}
