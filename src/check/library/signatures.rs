//! Calls of standard routines with fixed signatures, and the folding of those on constants.

use super::{Invocation, Version};
use crate::check::layout::{EXTENDED, INT64};
use crate::check::overloads::{Choice, Cost, choose};
use crate::check::standard::{FileRoutine, NumberRoutine, RealFunction, Standard};
use crate::check::tree::Expr;
use crate::check::types::TypeId;
use crate::check::{Checker, Checking};
use crate::diagnostic::{SemanticProblem, Span};

impl Checker<'_> {
    pub(super) fn call_plain(&mut self, versions: &[Version], call: Invocation) -> Checking<Expr> {
        let counts = || versions.iter().map(|(parameters, ..)| parameters.len());
        let values = self.values(call, counts().min().unwrap_or(0)..=counts().max().unwrap_or(0))?;
        self.apply(versions, values, call)
    }

    pub(super) fn apply(&mut self, versions: &[Version], values: Vec<Expr>, call: Invocation) -> Checking<Expr> {
        let mut possible = versions.iter().filter(|(parameters, ..)| parameters.len() == values.len());
        let cost =
            |parameters: &[TypeId]| Cost::of(values.iter().zip(parameters).map(|(value, &ty)| self.fit(value, ty)));
        let chosen = match choose(possible.clone().map(|version| (version, cost(version.0)))) {
            Choice::Best(version) | Choice::Tied(version) => Some(version),
            // Converting to any version shows which argument is at fault.
            Choice::NoneFits => possible.next(),
        };
        let Some(&(parameters, result, routine)) = chosen else {
            let found = values.iter().map(|value| self.describe_value(value)).collect();
            return Err(self.error(SemanticProblem::NoOverload { name: call.name.text.clone(), found }, call.span));
        };
        let arguments = self.each(values.into_iter().zip(parameters), |this, (value, &ty)| this.convert(value, ty))?;
        if matches!(
            routine,
            Standard::Number(NumberRoutine::Random) | Standard::ReadKey | Standard::File(FileRoutine::IoResult)
        ) {
            self.call_count += 1;
        }
        let folded = match &arguments[..] {
            [only] => self.fold(routine, only, result, call.span),
            _ => None,
        };
        Ok(folded.unwrap_or_else(|| self.standard(routine, arguments, result, call.span)))
    }

    fn fold(&mut self, routine: Standard, argument: &Expr, result: TypeId, span: Span) -> Option<Expr> {
        if let Some(number) = argument.known_ordinal() {
            let value = match routine {
                Standard::Number(NumberRoutine::Abs) => number.abs(),
                Standard::Number(NumberRoutine::Sqr) => number.checked_mul(number)?,
                _ => return None,
            };
            return self.types.holds(INT64, value).then(|| self.integer(value, span));
        }
        let value = fold_real(routine, argument.known_number()?).filter(|value| value.is_finite())?;
        if result == INT64 {
            return self.types.holds(INT64, value as i128).then(|| self.integer(value as i128, span));
        }
        Some(self.real(value, EXTENDED, span))
    }
}

fn fold_real(routine: Standard, x: f64) -> Option<f64> {
    Some(match routine {
        Standard::Number(NumberRoutine::Abs) => x.abs(),
        Standard::Number(NumberRoutine::Sqr) => x * x,
        Standard::Number(NumberRoutine::Round) => x.round_ties_even(),
        Standard::Number(NumberRoutine::Trunc) | Standard::Real(RealFunction::Int) => x.trunc(),
        Standard::Real(RealFunction::Frac) => x.fract(),
        Standard::Real(RealFunction::Sqrt) => x.sqrt(),
        Standard::Real(RealFunction::Sin) => x.sin(),
        Standard::Real(RealFunction::Cos) => x.cos(),
        Standard::Real(RealFunction::ArcTan) => x.atan(),
        Standard::Real(RealFunction::Exp) => x.exp(),
        Standard::Real(RealFunction::Ln) => x.ln(),
        _ => return None,
    })
}
