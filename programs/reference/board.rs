//! 棋盘和棋盘上的点。

/// `[x, y]`：一个点，或者一步的位移。
pub(crate) type Square = [i64; 2];

/// 一个长方形棋盘，至少有一个点。
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    low: Square,
    width: usize,
    height: usize,
}

impl Board {
    /// 每个点都要占内存，所以点数有上限。
    pub const MAX_SQUARES: usize = 4_000_000;

    /// 宽 `n` 高 `m`，左下角是 (1,1)。没有点或者点太多时返回 `None`。
    pub fn new(n: i64, m: i64) -> Option<Self> {
        Self::between([1, 1], [n, m])
    }

    /// 给出左下角和右上角。没有点或者点太多时返回 `None`。
    pub fn between(low: Square, high: Square) -> Option<Self> {
        let side = |axis: usize| usize::try_from(high[axis].checked_sub(low[axis])?).ok()?.checked_add(1);
        let (width, height) = (side(0)?, side(1)?);
        (width.checked_mul(height)? <= Self::MAX_SQUARES).then_some(Self { low, width, height })
    }

    pub fn low(self) -> Square {
        self.low
    }

    pub fn high(self) -> Square {
        self.square(self.area() - 1)
    }

    /// 宽和高。
    pub fn size(self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn area(self) -> usize {
        self.width * self.height
    }

    pub fn contains(self, square: Square) -> bool {
        let [column, row] = self.offset(square);
        column < self.width as u64 && row < self.height as u64
    }

    /// 棋盘上一个点的编号，从 0 起，用作数组下标。
    pub fn index(self, square: Square) -> usize {
        let [column, row] = self.offset(square);
        column as usize * self.height + row as usize
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.area()).map(move |index| self.square(index))
    }

    /// 像国际象棋那样黑白相间地染色，左下角是黑的。
    pub(super) fn is_dark(self, square: Square) -> bool {
        let [column, row] = self.offset(square);
        (column ^ row) & 1 == 0
    }

    /// 到左下角的横、纵距离。在它左边或下边的点会得到很大的数。
    pub(super) fn offset(self, square: Square) -> [u64; 2] {
        [0, 1].map(|axis| square[axis].wrapping_sub(self.low[axis]) as u64)
    }

    fn square(self, index: usize) -> Square {
        shifted(self.low, [(index / self.height) as i64, (index % self.height) as i64])
    }
}

pub(super) fn shifted(from: Square, step: Square) -> Square {
    [from[0].wrapping_add(step[0]), from[1].wrapping_add(step[1])]
}

pub(super) fn reversed(step: Square) -> Square {
    step.map(i64::wrapping_neg)
}
