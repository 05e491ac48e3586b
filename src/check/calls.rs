//! Calls of the program's own routines: what is called, and how each argument is passed.

use std::ops::RangeInclusive;

use super::layout::{CHAR, INT64, NOTHING, UNKNOWN};
use super::library::Invocation;
use super::overloads::Choice;
use super::scope::Symbol;
use super::sets::ListItem;
use super::tree::{Argument, Call, Callee, Expr, ExprKind, Passing, RoutineId};
use super::types::{Cell, Signature, TypeId, TypeKind};
use super::{Checker, Checking, Reported};
use crate::diagnostic::{Category, NameKind, Rule, SemanticProblem, Span};
use crate::syntax::ast::{self, Name, ParameterMode};

/// An argument that is checked, but not yet matched with a parameter.
pub(super) struct Actual {
    pub form: Form,
    span: Span,
    has_call: bool,
}

pub(super) enum Form {
    Value(Expr),
    List(Vec<ListItem>),
    Slice(Expr, Box<(Expr, Expr)>),
}

impl Actual {
    pub fn of(value: Expr) -> Self {
        Self { span: value.span, has_call: matches!(value.kind, ExprKind::Call(_)), form: Form::Value(value) }
    }
}

impl Checker<'_> {
    pub(super) fn call(&mut self, callee: &ast::Expr, arguments: &[ast::Argument], span: Span) -> Checking<Expr> {
        let target = match self.named(callee) {
            Some(Ok((name, symbol))) => return self.call_named(name, symbol, arguments, span),
            Some(Err(reported)) => Err(reported),
            None => self.expression(callee),
        };
        let target = target.inspect_err(|_| self.skim(arguments))?;
        self.call_value(target, arguments, span)
    }

    pub(super) fn call_named(
        &mut self,
        name: &Name,
        symbol: Symbol,
        arguments: &[ast::Argument],
        span: Span,
    ) -> Checking<Expr> {
        let call = Invocation { name, arguments, span };
        match symbol {
            Symbol::Routines(_) | Symbol::Result(_) => self.call_overloaded(call),
            Symbol::Standard(routine) => self.call_standard(routine, call),
            Symbol::Type(ty) => {
                let [value] = self.exactly(call)?;
                self.cast(value, ty, span)
            }
            Symbol::Variable(_) | Symbol::Field(..) => {
                let target = self.name_value(name, symbol.clone(), name.span)?;
                match self.types[target.ty].kind {
                    TypeKind::Routine(_) => self.call_value(target, arguments, span),
                    _ => {
                        self.skim(arguments);
                        Err(self.variable_called(call, &symbol, target.ty))
                    }
                }
            }
            _ => Err(self.wrong_kind(name, &symbol, NameKind::Routine)),
        }
    }

    fn call_overloaded(&mut self, call: Invocation) -> Checking<Expr> {
        let Invocation { name, arguments, span } = call;
        let routines = self.overloads(&name.key());
        let actuals = self.actuals(arguments)?;
        let routine = match (&routines[..], self.choose_routine(&routines, &actuals)) {
            ([], _) => return Err(Reported),
            (_, Choice::Best(routine)) => routine,
            (_, Choice::Tied(_)) => {
                return Err(self.error(SemanticProblem::AmbiguousCall { name: name.text.clone() }, span));
            }
            (_, Choice::NoneFits) if let Some(standard) = self.overloaded_standard(&routines, name) => {
                return self.call_standard(standard, call);
            }
            (&[only], Choice::NoneFits) => {
                self.check_count(call, self.heading(only).arity(), Some(self.routines[only.0 as usize].span))?;
                only
            }
            (_, Choice::NoneFits) => {
                let found = actuals.iter().map(|actual| self.describe_actual(actual)).collect();
                return Err(self.error(SemanticProblem::NoOverload { name: name.text.clone(), found }, span));
            }
        };
        self.call_routine(routine, actuals, span)
    }

    fn describe_actual(&self, actual: &Actual) -> String {
        match &actual.form {
            Form::Value(value) | Form::Slice(value, _) => self.describe_value(value),
            Form::List(_) => "[…]".to_owned(),
        }
    }

    pub(super) fn call_value(&mut self, target: Expr, arguments: &[ast::Argument], span: Span) -> Checking<Expr> {
        let actuals = self.actuals(arguments)?;
        let TypeKind::Routine(signature) = self.types[target.ty].kind.clone() else {
            return Err(self.expected(Category::Routine, &target));
        };
        let name = Name { text: self.types.describe(target.ty), span: target.span };
        let count = signature.parameters.len();
        self.check_count(Invocation { name: &name, arguments, span }, count..=count, None)?;
        self.make_call(Callee::Computed(target), &signature, actuals, span)
    }

    pub(super) fn check_count(
        &mut self,
        call: Invocation,
        wanted: RangeInclusive<usize>,
        declared: Option<Span>,
    ) -> Checking<()> {
        let found = call.arguments.len();
        if wanted.contains(&found) {
            return Ok(());
        }
        Err(self
            .error(SemanticProblem::ArgumentCount { name: call.name.text.clone(), wanted, found, declared }, call.span))
    }

    /// Finds the errors within arguments that are of no further use.
    pub(super) fn skim(&mut self, arguments: &[ast::Argument]) {
        for argument in arguments {
            if !matches!(self.named(&argument.value), Some(Ok(_))) {
                self.actual(&argument.value).ok();
            }
        }
    }

    fn actuals(&mut self, arguments: &[ast::Argument]) -> Checking<Vec<Actual>> {
        self.each(arguments, |this, argument| this.unformatted(argument).and_then(|source| this.actual(source)))
    }

    pub(super) fn unformatted<'s>(&mut self, argument: &'s ast::Argument) -> Checking<&'s ast::Expr> {
        match &argument.width {
            Some(width) => Err(self.error(Rule::MisplacedWidth, width.span)),
            None => Ok(&argument.value),
        }
    }

    fn actual(&mut self, source: &ast::Expr) -> Checking<Actual> {
        let form = match &source.kind {
            ast::ExprKind::List(ranges) => Form::List(self.list_items(ranges)?),
            ast::ExprKind::Index(array, ranges) if let [ast::Range { low, high: Some(high) }] = &ranges[..] => {
                self.slice(array, low, high)?
            }
            ast::ExprKind::Name(name) if let Some(routine) = self.routine_named_as_value(name) => {
                Form::Value(self.routine_value(routine, source.span)?)
            }
            _ => Form::Value(self.expression(source)?),
        };
        Ok(Actual { form, span: source.span, has_call: self.has_call(source.span) })
    }

    /// Where `@` is not needed, a name that cannot be a call stands for the routine.
    fn routine_named_as_value(&mut self, name: &Name) -> Option<RoutineId> {
        let Symbol::Routines(routines) = self.is_borland_mode().then(|| self.find(name))?? else { return None };
        let heading = self.heading(routines[0]);
        (heading.signature.result.is_none() || !heading.arity().contains(&0)).then_some(routines[0])
    }

    fn slice(&mut self, array: &ast::Expr, low: &ast::Expr, high: &ast::Expr) -> Checking<Form> {
        let (array, low, high) = (self.expression(array), self.expression(low), self.expression(high));
        let array = array?;
        let index = match self.types[array.ty].kind {
            TypeKind::Array { index, .. } => index,
            TypeKind::DynamicArray { .. } | TypeKind::OpenArray { .. } => INT64,
            _ => return Err(self.expected(Category::Array, &array)),
        };
        Ok(Form::Slice(array, Box::new((self.index(low?, index)?, self.index(high?, index)?))))
    }

    pub(super) fn call_routine(&mut self, routine: RoutineId, mut actuals: Vec<Actual>, span: Span) -> Checking<Expr> {
        let heading = self.heading(routine);
        let signature = heading.signature.clone();
        let omitted = signature.parameters.len() - actuals.len();
        actuals.extend(heading.defaults[heading.defaults.len() - omitted..].iter().cloned().map(Actual::of));
        let links = self.routines[routine.0 as usize].parent.map(|parent| self.links_to(parent));
        self.make_call(Callee::Known { routine, links }, &signature, actuals, span)
    }

    fn make_call(&mut self, callee: Callee, signature: &Signature, actuals: Vec<Actual>, span: Span) -> Checking<Expr> {
        self.latest_call = Some(span);
        let offsets = self.types.parameter_offsets(signature, matches!(callee, Callee::Known { links: Some(_), .. }));
        let mut arguments = self.each(actuals.into_iter().enumerate(), |this, (position, actual)| {
            let ((mode, ty), has_call) = (signature.parameters[position], actual.has_call);
            let (passing, value) = this.pass(actual, mode, ty)?;
            Ok((has_call, Argument { position: position as u32, offset: offsets[position], ty, passing, value }))
        })?;
        // Arguments with calls in them go first, from the right, and the others see their effects.
        arguments.sort_by_key(|(has_call, argument)| if *has_call { -1 - i64::from(argument.position) } else { 0 });
        let arguments = arguments.into_iter().map(|(_, argument)| argument).collect();
        let result = signature
            .result
            .filter(|&ty| matches!(self.types[ty].cell, Cell::Block | Cell::F80))
            .map(|ty| self.temporary(ty, span));
        let call = Call { callee, arguments, result };
        Ok(self.node(ExprKind::Call(Box::new(call)), signature.result.unwrap_or(NOTHING), span))
    }

    fn pass(&mut self, actual: Actual, mode: ParameterMode, ty: TypeId) -> Checking<(Passing, Expr)> {
        let changes = matches!(mode, ParameterMode::Var | ParameterMode::Out);
        let value = match (actual.form, &self.types[ty].kind) {
            (form, &TypeKind::OpenArray { element }) => return self.pass_open_array(form, mode, element, actual.span),
            (Form::Value(value), _) => value,
            (Form::List(items), TypeKind::DynamicArray { .. }) => self.array_of(items, ty, actual.span)?,
            (Form::List(items), _) => self.set_of(items, actual.span)?,
            (Form::Slice(..), _) => return Err(self.error(Rule::MisplacedRange, actual.span)),
        };
        if changes {
            let place = self.writable(value)?;
            if !self.fits_by_reference(place.ty, ty) {
                let (found, wanted) = (self.types.describe(place.ty), self.types.describe(ty));
                return Err(self.error(SemanticProblem::VarArgumentType { found, wanted }, place.span));
            }
            return Ok((Passing::Reference, place));
        }
        let value = if ty == NOTHING { value } else { self.convert(value, ty)? };
        Ok(match self.types[ty].cell {
            _ if self.types.passes_by_reference(mode, ty) => (Passing::Reference, self.placed(value)),
            cell if cell.is_ordinal() => (Passing::Ordinal(cell), value),
            _ => (Passing::Copy, value),
        })
    }

    pub(super) fn fits_by_reference(&self, from: TypeId, to: TypeId) -> bool {
        match (&self.types[from].kind, &self.types[to].kind) {
            (_, TypeKind::Nothing)
            | (TypeKind::Pointer { .. }, TypeKind::Pointer { target: None })
            | (TypeKind::ShortString { .. }, TypeKind::ShortString { .. }) => true,
            (TypeKind::Ordinal { .. }, TypeKind::Ordinal { .. }) => {
                let base = |ty| self.types.smallest_integer(self.types.bounds(ty));
                self.types.same_family(from, to)
                    && self.types.covers(to, from)
                    && (!self.types[to].is_integer() || base(from) == base(to))
            }
            _ => self.types.same(from, to),
        }
    }

    pub(super) fn fits_open_array(&self, value: &Expr, element: TypeId) -> bool {
        self.types[value.ty].element().is_some_and(|own| self.types.same(own, element))
            || self.types.same(value.ty, element)
            || (element == CHAR && matches!(value.kind, ExprKind::String(_)))
    }

    fn pass_open_array(
        &mut self,
        form: Form,
        mode: ParameterMode,
        element: TypeId,
        span: Span,
    ) -> Checking<(Passing, Expr)> {
        let (array, slice) = match form {
            Form::List(items) => (self.open_list(items, element, span)?, None),
            Form::Value(array) | Form::Slice(array, _) if !self.fits_open_array(&array, element) => {
                let wanted = self.types.add(TypeKind::OpenArray { element });
                return Err(self.mismatch(&array, wanted));
            }
            Form::Value(Expr { kind: ExprKind::String(bytes), .. }) if element == CHAR => {
                let items = bytes.iter().map(|&code| (self.ordinal(code.into(), CHAR, span), None)).collect();
                (self.open_list(items, element, span)?, None)
            }
            Form::Value(single) if element != UNKNOWN && self.types.same(single.ty, element) => {
                let (place, ty) = (self.placed(single), self.list_type(element, 1));
                (self.around(ExprKind::Reinterpret, place, ty), None)
            }
            Form::Value(array) => (array, None),
            Form::Slice(array, bounds) => (array, Some(bounds)),
        };
        let array = if matches!(mode, ParameterMode::Var | ParameterMode::Out) { self.writable(array)? } else { array };
        Ok((Passing::OpenArray { copy: mode == ParameterMode::Value, slice }, array))
    }

    fn open_list(&mut self, items: Vec<ListItem>, element: TypeId, span: Span) -> Checking<Expr> {
        if items.is_empty() {
            return Ok(self.integer(0, span));
        }
        let ty = self.list_type(element, items.len());
        self.array_of(items, ty, span)
    }
}
