//! Arithmetic routines of the system and `math` units.

use crate::check::standard::{NumberRoutine, RealFunction};
use crate::check::tree::Expr;
use crate::check::types::Cell;
use crate::diagnostic::RuntimeProblem;
use crate::interp::machine::{Machine, Run};

impl<'p> Machine<'p, '_> {
    pub(super) fn integer_routine(
        &mut self,
        routine: NumberRoutine,
        expr: &'p Expr,
        arguments: &'p [Expr],
    ) -> Run<i64> {
        use NumberRoutine as Routine;
        Ok(match (routine, arguments) {
            (Routine::Abs, [value]) if expr.cell == Cell::U64 => self.integer(value)?,
            (Routine::Abs, [value]) => self.integer(value)?.wrapping_abs(),
            (Routine::Sqr, [value]) => self.square(expr, value)?,
            (Routine::Min | Routine::Max, [left, right]) => {
                let (left, right) = (self.integer(left)?, self.integer(right)?);
                if (expr.cell.number(left) < expr.cell.number(right)) == (routine == Routine::Min) {
                    left
                } else {
                    right
                }
            }
            (Routine::IntegerPower, [base, exponent]) => match (self.integer(base)?, self.integer(exponent)?) {
                (_, ..0) => 0,
                (base, exponent) => base.wrapping_pow(exponent as u32),
            },
            (Routine::Round, [value]) => self.whole(expr, value, "round", f64::round_ties_even)?,
            (Routine::Trunc, [value]) => self.whole(expr, value, "trunc", f64::trunc)?,
            (Routine::Floor, [value]) => self.whole(expr, value, "floor", f64::floor)?,
            (Routine::Ceil, [value]) => self.whole(expr, value, "ceil", f64::ceil)?,
            (Routine::Sign, [value]) => self.real(value)?.partial_cmp(&0.0).map_or(0, |ordering| ordering as i64),
            (Routine::Random, [bound]) => {
                let bound = self.integer(bound)?;
                self.random_below(bound, matches!(expr.cell, Cell::I64 | Cell::U64))?
            }
            (Routine::Randomize, _) => self.randomize().map(|()| 0)?,
            (Routine::ShiftSigned, [value, count]) => {
                let bits = self.size_of(expr) as i64 * 8;
                self.integer(value)? >> (self.integer(count)? & (bits - 1))
            }
            (Routine::CountBits, [value]) => self.integer(value)?.count_ones().into(),
            _ => return Err(self.malformed(expr)),
        })
    }

    /// Free Pascal squares a `longint` in 32 bits and never complains, so this only ever warns.
    fn square(&mut self, expr: &'p Expr, value: &'p Expr) -> Run<i64> {
        let value = self.integer(value)?;
        let (number, square) = (expr.cell.number(value), expr.cell.wrap(value.wrapping_mul(value)));
        if number.checked_mul(number) != Some(expr.cell.number(square)) {
            let result = Some(expr.cell.number(square));
            self.warn(expr.span, |_| RuntimeProblem::Overflow {
                operation: format!("sqr({number})"),
                result: result.map(|it| it.to_string()),
            });
        }
        Ok(square)
    }

    fn whole(&mut self, expr: &'p Expr, value: &'p Expr, name: &str, round: fn(f64) -> f64) -> Run<i64> {
        if value.cell.is_ordinal() {
            return self.integer(value);
        }
        let value = self.real(value)?;
        let rounded = round(value);
        if (i64::MIN as f64..i64::MAX as f64).contains(&rounded) {
            return Ok(rounded as i64);
        }
        Err(self.fail(RuntimeProblem::InvalidRealOperation { operation: format!("{name}({value:e})") }, expr.span))
    }

    pub(super) fn real_routine(&mut self, routine: NumberRoutine, expr: &'p Expr, arguments: &'p [Expr]) -> Run<f64> {
        match (routine, arguments) {
            (NumberRoutine::Abs, [value]) => Ok(self.real(value)?.abs()),
            (NumberRoutine::Sqr, [value]) => {
                let value = self.real(value)?;
                self.rounded(expr, value * value, value.is_finite())
            }
            (NumberRoutine::Min, [left, right]) => Ok(self.real(left)?.min(self.real(right)?)),
            (NumberRoutine::Max, [left, right]) => Ok(self.real(left)?.max(self.real(right)?)),
            (NumberRoutine::Random, []) => self.random_fraction(),
            _ => Err(self.malformed(expr)),
        }
    }

    pub(super) fn real_function(
        &mut self,
        function: RealFunction,
        expr: &'p Expr,
        first: &'p Expr,
        second: Option<&'p Expr>,
    ) -> Run<f64> {
        let x = self.real(first)?;
        let y = second.map_or(Ok(0.0), |second| self.real(second))?;
        let result = apply(function, x, y);
        let from_finite = x.is_finite() && y.is_finite();
        if result.is_finite() || !from_finite {
            return self.rounded(expr, result, from_finite);
        }
        let name = format!("{function:?}").to_lowercase();
        let operation = if second.is_some() { format!("{name}({x}, {y})") } else { format!("{name}({x})") };
        let problem = if result.is_nan() {
            RuntimeProblem::InvalidRealOperation { operation }
        } else if x == 0.0 || function == RealFunction::LogN {
            RuntimeProblem::RealDivisionByZero { operation }
        } else {
            RuntimeProblem::RealOverflow
        };
        Err(self.fail(problem, expr.span))
    }
}

fn apply(function: RealFunction, x: f64, y: f64) -> f64 {
    match function {
        RealFunction::Sqrt => x.sqrt(),
        RealFunction::Sin => x.sin(),
        RealFunction::Cos => x.cos(),
        RealFunction::Tan => x.tan(),
        RealFunction::ArcSin => x.asin(),
        RealFunction::ArcCos => x.acos(),
        RealFunction::ArcTan => x.atan(),
        RealFunction::ArcTan2 => x.atan2(y),
        RealFunction::Exp => x.exp(),
        RealFunction::Ln => x.ln(),
        RealFunction::Log2 => x.log2(),
        RealFunction::Log10 => x.log10(),
        RealFunction::LogN => y.ln() / x.ln(),
        RealFunction::Int => x.trunc(),
        RealFunction::Frac => x - x.trunc(),
        RealFunction::Power => x.powf(y),
        RealFunction::Hypot => x.hypot(y),
    }
}
