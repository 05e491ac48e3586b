//! Specialised statements: assignments to ordinals, sequence, choice and loops.

use super::operand::{Leaf, Term, Variable, Word};
use super::place::{Direct, Indexed, Place, Use};
use super::value::{AllOf, Fitted, Fitting};
use super::{Action, ActionNode, Builder, General, Value, ValueNode, by_kind, by_leaf, by_term};
use crate::check::tree::{CaseArm, Expr, ExprKind, For, Limits, Stmt, StmtKind};
use crate::check::types::Cell;
use crate::interp::machine::Machine;
use crate::interp::statement::{Flow, Jump};

struct Assign<'p, P, V> {
    target: P,
    value: Fitted<'p, V>,
    cell: Cell,
}

struct Increment<'p, P, V> {
    target: P,
    amount: V,
    cell: Cell,
    downward: bool,
    limits: Limits,
    stmt: &'p Stmt,
}

struct Evaluate<'p>(ValueNode<'p>);

struct Block<'p> {
    actions: Box<[ActionNode<'p>]>,
    statements: &'p [Stmt],
}

struct If<'p> {
    condition: AllOf<'p>,
    then: ActionNode<'p>,
    otherwise: Option<ActionNode<'p>>,
}

struct Case<'p> {
    selector: ValueNode<'p>,
    arms: Box<[(&'p CaseArm, ActionNode<'p>)]>,
    otherwise: Option<ActionNode<'p>>,
}

struct While<'p> {
    condition: AllOf<'p>,
    body: ActionNode<'p>,
    stmt: &'p Stmt,
}

struct Repeat<'p>(While<'p>);

struct Count<'p> {
    from: ValueNode<'p>,
    to: ValueNode<'p>,
    body: ActionNode<'p>,
    each: &'p For,
    stmt: &'p Stmt,
}

struct With<'p> {
    alias: &'p Expr,
    record: &'p Expr,
    body: ActionNode<'p>,
}

impl<'p, P: Place<'p>, V: Value<'p>> Action<'p> for Assign<'p, P, V> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        let value = self.value.get(machine)?;
        let address = self.target.address(machine)?;
        machine.memory.store(address, self.cell, value);
        Ok(())
    }
}

impl<'p, P: Place<'p>, V: Value<'p>> Action<'p> for Increment<'p, P, V> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        let by = self.amount.get(machine)?;
        let address = self.target.address(machine)?;
        let new =
            machine.incremented(self.stmt, machine.memory.load(address, self.cell), by, self.downward, &self.limits)?;
        machine.memory.store(address, self.cell, new);
        Ok(())
    }
}

impl<'p> Action<'p> for Evaluate<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        Ok(self.0.get(machine).map(drop)?)
    }
}

impl<'p> Action<'p> for Jump {
    fn run(&self, _: &mut Machine<'p, '_>) -> Flow {
        Err(*self)
    }
}

impl<'p> Action<'p> for Block<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        for action in &self.actions {
            match action.run(machine) {
                Ok(()) => {}
                Err(Jump::Goto) => return machine.jump_within::<false>(self.statements),
                jump => return jump,
            }
        }
        Ok(())
    }
}

impl<'p> Action<'p> for If<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        if self.condition.holds(machine)? {
            return self.then.run(machine);
        }
        self.otherwise.as_ref().map_or(Ok(()), |otherwise| otherwise.run(machine))
    }
}

impl<'p> Action<'p> for Case<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        let value = self.selector.get(machine)?;
        let arm = self.arms.iter().find(|arm| arm.0.covers(value)).map(|arm| &arm.1).or(self.otherwise.as_ref());
        arm.map_or(Ok(()), |arm| arm.run(machine))
    }
}

impl<'p> Action<'p> for While<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        machine.while_with::<false>(
            self.stmt,
            |machine| self.condition.holds(machine),
            |machine| self.body.run(machine),
        )
    }
}

impl<'p> Action<'p> for Repeat<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        let While { condition, body, stmt } = &self.0;
        machine.repeat_with::<false>(stmt, |machine| body.run(machine), |machine| condition.holds(machine))
    }
}

impl<'p> Action<'p> for Count<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        let bounds = (self.from.get(machine)?, self.to.get(machine)?);
        machine.count_with::<false>(self.stmt, self.each, bounds, |machine| self.body.run(machine))
    }
}

impl<'p> Action<'p> for With<'p> {
    fn run(&self, machine: &mut Machine<'p, '_>) -> Flow {
        machine.bind_alias(self.alias, self.record)?;
        self.body.run(machine)
    }
}

/// `x`, `route[k]`, or any other place that is stored to.
enum Target<'p, W> {
    Direct(Direct),
    Entry(Indexed<'p, Direct, Variable<W>>),
    Other(ValueNode<'p>),
}

impl<'p, W: Word> Builder<'p, W> {
    pub(super) fn action(self, stmt: &'p Stmt) -> ActionNode<'p> {
        let Some(inner) = self.deeper() else { return Box::new(General(stmt)) };
        let arm = |arm: &'p Option<Box<Stmt>>| arm.as_deref().map(|arm| inner.action(arm));
        match &stmt.kind {
            StmtKind::Assign { target, value } if target.cell.is_ordinal() => inner.assign(target, value),
            &StmtKind::Increment { ref target, ref amount, downward, limits } => {
                let cell = target.cell;
                by_kind!(Target [Direct, Entry, Other], inner.target(target), target => {
                    by_leaf!(inner.leaf(amount), amount => Box::new(Increment { target, amount, cell, downward, limits, stmt }))
                })
            }
            StmtKind::Evaluate(expr @ Expr { kind: ExprKind::Call(call), .. }) => {
                Box::new(Evaluate(inner.invoke(expr, call)))
            }
            StmtKind::Block(statements) => match &statements[..] {
                [
                    only @ Stmt {
                        kind: StmtKind::Assign { .. } | StmtKind::Increment { .. } | StmtKind::Evaluate(_),
                        ..
                    },
                ] => inner.action(only),
                _ => {
                    Box::new(Block { actions: statements.iter().map(|stmt| inner.action(stmt)).collect(), statements })
                }
            },
            StmtKind::If { condition, then, otherwise } => {
                Box::new(If { condition: inner.all_of(condition), then: inner.action(then), otherwise: arm(otherwise) })
            }
            StmtKind::Case { selector, arms, otherwise } => {
                let arms = arms.iter().map(|arm| (arm, inner.action(&arm.body))).collect();
                Box::new(Case { selector: inner.value(selector), arms, otherwise: arm(otherwise) })
            }
            StmtKind::While { condition, body } => {
                Box::new(While { condition: inner.all_of(condition), body: inner.action(body), stmt })
            }
            StmtKind::Repeat { body, condition } => {
                Box::new(Repeat(While { condition: inner.all_of(condition), body: inner.action(body), stmt }))
            }
            StmtKind::For(each) => Box::new(Count {
                from: inner.value(&each.from),
                to: inner.value(&each.to),
                body: inner.action(&each.body),
                each,
                stmt,
            }),
            StmtKind::With { alias, record, body } => Box::new(With { alias, record, body: inner.action(body) }),
            StmtKind::Break => Box::new(Jump::Break),
            StmtKind::Continue => Box::new(Jump::Continue),
            StmtKind::Exit => Box::new(Jump::Exit),
            _ => Box::new(General(stmt)),
        }
    }

    fn assign(self, target: &'p Expr, value: &'p Expr) -> ActionNode<'p> {
        let (fitting, cell) = (Fitting::of(value), target.cell);
        by_kind!(Target [Direct, Entry, Other], self.target(target), target => {
            by_term!(self.term(fitting.inner), value => Box::new(Assign { target, value: fitting.around(value), cell }))
        })
    }

    fn target(self, place: &'p Expr) -> Target<'p, W> {
        let entry = || self.table_entry(place).map(Target::Entry);
        Direct::of(place)
            .map(Target::Direct)
            .or_else(entry)
            .unwrap_or_else(|| Target::Other(self.place(place, Use::Target)))
    }
}
