//! The part of the table of all sentence pairs that is searched. Its size is linear in the documents' lengths.

use std::ops::Range;

use super::anchors::Anchor;

/// Room beside the anchors, since they may be parts of larger beads.
const MARGIN: usize = 2;
/// Between anchors that are far apart, the alignment may stray this far from the straight line.
const DRIFT: usize = 40;

/// For each number of source sentences passed, the numbers of target sentences that may have been.
pub(super) struct Band {
    rows: Vec<Range<usize>>,
    /// The number of each row's first cell, and then of all cells.
    firsts: Vec<usize>,
}

impl Band {
    pub fn around(chain: &[Anchor], height: usize, width: usize) -> Self {
        let ends = |corner| [corner; 2].into_iter();
        let anchors = chain.iter().map(|anchor| (anchor.source, anchor.target));
        let corners: Vec<(usize, usize)> = ends((0, 0)).chain(anchors).chain(ends((height, width))).collect();
        let mut rows = vec![(usize::MAX, 0); height + 1];
        // Each stretch skips an anchor, so that a false one can be passed by.
        for stretch in corners.windows(3) {
            let ((top, left), (bottom, right)) = (stretch[0], stretch[2]);
            let on_line = |row: usize| match bottom - top {
                rows if row >= top + rows => right,
                rows => left + row.saturating_sub(top) * (right - left) / rows,
            };
            for (row, (low, high)) in
                rows.iter_mut().enumerate().take(bottom + MARGIN + 1).skip(top.saturating_sub(1))
            {
                let from = if row <= top + DRIFT {
                    left
                } else {
                    on_line(row - DRIFT).min(on_line(row).saturating_sub(DRIFT)).max(left)
                };
                let to = on_line(row + DRIFT).max(on_line(row) + DRIFT).min(right);
                *low = from.saturating_sub(MARGIN).min(*low);
                *high = (to + MARGIN).min(width).max(*high);
            }
        }
        let rows: Vec<Range<usize>> = rows.into_iter().map(|(low, high)| low..high + 1).collect();
        let mut firsts = vec![0];
        rows.iter().for_each(|row| firsts.push(firsts[firsts.len() - 1] + row.len()));
        Self { rows, firsts }
    }

    pub fn rows(&self) -> &[Range<usize>] {
        &self.rows
    }

    pub fn cells(&self) -> usize {
        self.firsts[self.rows.len()]
    }

    /// The number of a cell, counting row by row, if it is in the band.
    pub fn cell(&self, row: usize, column: usize) -> Option<usize> {
        let columns = self.rows.get(row)?;
        columns.contains(&column).then(|| self.firsts[row] + column - columns.start)
    }

    /// The cell from which a step of this many sentences leads here.
    pub fn before(&self, row: usize, column: usize, (down, across): (usize, usize)) -> Option<usize> {
        self.cell(row.checked_sub(down)?, column.checked_sub(across)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_joins_the_corners_and_grows_linearly() {
        for (height, width) in [(1, 1), (1, 9000), (9000, 1), (9000, 200), (200, 9000), (9000, 9000)] {
            let anchor = Anchor { source: height / 3, target: width / 2, weight: 1.0 };
            for chain in [&[][..], &[anchor]] {
                let band = Band::around(chain, height, width);
                assert!(band.cell(0, 0).is_some() && band.cell(height, width).is_some());
                assert!(band.rows.windows(2).all(|two| two[1].start < two[0].end));
                assert!(chain.len() == 1 || band.cells() < 100 * (height + width), "{height} {width}");
            }
        }
    }
}
