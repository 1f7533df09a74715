use super::Kernel;
use crate::net::grid::{Facing, Grid, TAPS};
use crate::net::layer::{GREATEST_ACTIVATION, GROUP, Layer, QUAD};
use crate::net::rectifier::{Output, Rectifier};
use crate::rng::{Rng, Seed};
use crate::rules::{Color, Position, Size};

struct Case {
    grid: Grid,
    source: Layer,
    weights: Vec<i8>,
    outputs: usize,
}

impl Case {
    /// The sums of the board's cells, begun at 7.
    fn sums(&self, add_to: impl FnOnce(&mut [i32])) -> Vec<i32> {
        let mut target = vec![7; self.grid.len() * self.outputs];
        add_to(&mut target);
        let cells = self.grid.rows().flatten();
        cells.flat_map(|slot| target[slot * self.outputs..][..self.outputs].to_vec()).collect()
    }

    fn results_by(&self, kernel: Kernel, is_residual: bool) -> (Vec<i32>, Layer) {
        let filter = kernel.filter(&self.weights, self.outputs);
        let bias = vec![std::array::from_fn(|channel| 100 * channel as i32); self.outputs / GROUP];
        let rectifier = &Rectifier { bias, shift: 8, is_residual };
        let mut layer = Layer::zeros(self.grid, self.outputs);
        let sums = self.sums(|sums| {
            filter.apply(
                self.grid,
                &self.source,
                Output { sums, rectifier, activations: &mut layer },
            );
        });
        (sums, layer)
    }
}

/// Every size and several widths, with activations that are sparse, dense, or all the greatest.
fn cases() -> impl Iterator<Item = Case> {
    let mut rng = Rng::new(Seed(1));
    let widths = [(32, 32), (32, 64), (64, 64), (96, 96), (256, 32)].into_iter().cycle();
    let densities = [0.02, 0.08, 0.9, 1.0].into_iter().cycle();
    Size::all().zip(widths).zip(densities).map(move |((size, (inputs, outputs)), density)| {
        let grid = Grid::new(&Position::empty(size, Color::Red), Facing::Upright);
        let is_extreme = density == 1.0;
        let mut source = Layer::zeros(grid, inputs);
        for slot in grid.rows().flatten() {
            for quad in source.cell_mut(slot).as_flattened_mut().as_chunks_mut::<QUAD>().0 {
                if is_extreme {
                    *quad = [GREATEST_ACTIVATION; QUAD];
                } else if rng.chance(density) {
                    *quad = quad.map(|_| (rng.below(2) * rng.below(128)) as u8);
                }
            }
        }
        let weight = |index: usize| match is_extreme {
            true => [i8::MIN, i8::MAX][index % 2],
            false => rng.below(256) as i8,
        };
        Case { grid, source, weights: (0..inputs * TAPS * outputs).map(weight).collect(), outputs }
    })
}

#[test]
fn the_portable_kernel_sums_every_product() {
    for case in cases().take(9) {
        let expected = case.sums(|target| {
            for slot in case.grid.rows().flatten() {
                for (index, &weight) in case.weights.iter().enumerate() {
                    let (row, output) = (index / case.outputs, index % case.outputs);
                    let reached = slot.wrapping_add_signed(case.grid.tap_offsets()[row % TAPS]);
                    let activation = case.source.cell(slot).as_flattened()[row / TAPS];
                    target[reached * case.outputs + output] +=
                        i32::from(activation) * i32::from(weight);
                }
            }
        });
        assert_eq!(case.results_by(Kernel::PORTABLE, true).0, expected);
    }
}

/// The kernel must be on offer exactly if the processor has its instructions.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn check_against_portable(name: &str, has_instructions: bool) {
    let kernel = Kernel::available().find(|kernel| kernel.name == name);
    assert_eq!(kernel.is_some(), has_instructions);
    for (kernel, case) in kernel.into_iter().cycle().zip(cases()) {
        for is_residual in [true, false] {
            let [found, expected] =
                [kernel, Kernel::PORTABLE].map(|it| case.results_by(it, is_residual));
            assert!(found == expected, "{:?}", case.grid);
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx2_gives_the_same_bits_as_the_portable_kernel() {
    check_against_portable("AVX2", is_x86_feature_detected!("avx2"));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn avx512_vnni_gives_the_same_bits_as_the_portable_kernel() {
    check_against_portable("AVX-512 VNNI", is_x86_feature_detected!("avx512vnni"));
}

#[test]
#[cfg(target_arch = "aarch64")]
fn neon_gives_the_same_bits_as_the_portable_kernel() {
    check_against_portable("NEON", std::arch::is_aarch64_feature_detected!("dotprod"));
}
