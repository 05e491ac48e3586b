//! Random expressions of each type. None is constant, so the compiler has nothing to refuse.

use super::generator::{Generator, INTEGERS, REALS};

impl Generator {
    pub fn integer(&mut self, depth: u8) -> String {
        let Some(less) = depth.checked_sub(1) else { return self.integer_variable() };
        let left = self.integer(less);
        match self.rng.u8(..16) {
            0..=4 => format!("({left} {} {})", self.pick(&["+", "-", "*"]), self.operand(less)),
            5 => format!("({} {} {left})", self.operand(0), self.pick(&["+", "-", "*"])),
            6 => format!("({left} {} {})", self.pick(&["and", "or", "xor"]), self.operand(less)),
            7 => format!("({left} {} {})", self.pick(&["div", "mod"]), self.divisor(less)),
            8 => format!("({left} {} {})", self.pick(&["shl", "shr"]), self.index(if self.is_tame { 3 } else { 63 })),
            9 if !self.is_tame => format!("({} {left})", self.pick(&["-", "not"])),
            10 if !self.is_tame => format!("{}({left})", self.integer_type()),
            11 => format!("{}({}({left}))", self.pick(&["abs", "sqr"]), self.pick(&["byte", "integer", "longint"])),
            12 if self.functions > 0 => {
                format!("f{}(longint({left}), byte({}))", self.rng.usize(..self.functions), self.index(7))
            }
            13 => self.integer_of_other(less),
            _ => left,
        }
    }

    fn integer_of_other(&mut self, depth: u8) -> String {
        match self.rng.u8(..6) {
            0 => format!("length({})", self.text(depth)),
            1 => format!("pos({}, {})", self.character(), self.text(depth)),
            2 => format!("ord({})", self.boolean(depth)),
            3 => format!("{}({})", self.pick(&["round", "trunc"]), self.real(depth.min(1))),
            4 => format!("row[{}]", self.index(7)),
            // No subranges, since Free Pascal sometimes drops the range check of their `succ` and `pred`.
            _ => format!("{}({})", self.pick(&["hi", "lo", "succ", "pred"]), self.pick(&INTEGERS[..8]).0),
        }
    }

    fn integer_variable(&mut self) -> String {
        match self.rng.u8(..6) {
            0 if !self.locals.is_empty() => self.pick(&self.locals.clone()),
            1 => self
                .pick(&["row[3]", "grid[0, 1]", "rec.count", "items[2].count", "list[1]", "ord(ch)", "ord(hue)"])
                .to_owned(),
            _ => self.pick(&INTEGERS).0.to_owned(),
        }
    }

    fn operand(&mut self, depth: u8) -> String {
        match self.rng.u8(..8) {
            0 | 1 => self.rng.u8(2..).to_string(),
            2 if !self.is_tame => {
                self.pick(&["(-3)", "40000", "70000", "3000000000", "5000000000", "maxlongint"]).to_owned()
            }
            _ => self.integer(depth),
        }
    }

    fn divisor(&mut self, depth: u8) -> String {
        if self.rng.bool() { self.rng.u16(2..300).to_string() } else { format!("({} or 1)", self.integer(depth)) }
    }

    /// A `longint` from 0 to `mask`.
    pub fn index(&mut self, mask: u8) -> String {
        format!("(longint({}) and {mask})", self.integer_variable())
    }

    pub fn boolean(&mut self, depth: u8) -> String {
        let Some(less) = depth.checked_sub(1) else { return self.pick(&["ok", "(hue > green)", "odd(li)"]).to_owned() };
        let relation = self.pick(&["=", "<>", "<", "<=", ">", ">="]);
        match self.rng.u8(..9) {
            0 | 1 => format!("({} {} {})", self.boolean(less), self.pick(&["and", "or", "xor"]), self.boolean(less)),
            2 => format!("(not {})", self.boolean(less)),
            3 => format!("({} {relation} {})", self.real(less), self.real(less)),
            4 => format!("({} {relation} {})", self.text(less), self.text(less)),
            5 => format!("({} in {})", self.index(31), self.set(less)),
            6 => format!("(bag {} {})", self.pick(&["=", "<=", ">="]), self.set(less)),
            _ => format!("({} {relation} {})", self.integer(less), self.integer(less)),
        }
    }

    pub fn real(&mut self, depth: u8) -> String {
        let Some(less) = depth.checked_sub(1) else { return self.pick(&REALS).to_owned() };
        let (left, operator) = (self.real(less), self.pick(&["+", "-", "*"]));
        match self.rng.u8(..9) {
            0 => format!("({left} {operator} {})", self.real(0)),
            1 | 2 => {
                format!("({left} {operator} {})", self.pick(&["0.5", "0.1", "3.25", "1e-3", "123.456", "7", "pi"]))
            }
            3 => format!("({left} {operator} {})", self.index(255)),
            4 => format!("({left} / (abs({}) + 1))", self.real(less)),
            5 => format!("(smallint({}) / {})", self.integer(less), self.rng.u8(2..)),
            6 => format!("sqrt(abs({left}))"),
            7 => format!("{}({left})", self.pick(&["int", "frac", "-"])),
            _ => left,
        }
    }

    pub fn text(&mut self, depth: u8) -> String {
        let Some(less) = depth.checked_sub(1) else {
            return self.pick(&["short", "tiny", "long", "rec.name"]).to_owned();
        };
        let left = self.text(less);
        match self.rng.u8(..6) {
            0 => format!("({left} + {})", self.text(less)),
            1 => format!("({left} + {})", self.pick(&["'Horse'", "' '", "'it''s 42'", "stringofchar('x', 100)"])),
            2 => format!("({} + {left})", self.character()),
            3 => format!("copy({left}, {} - 2, {})", self.index(7), self.index(31)),
            4 => format!("{}({left})", self.pick(&["upcase", "lowercase"])),
            _ => left,
        }
    }

    pub fn character(&mut self) -> String {
        match self.rng.u8(..3) {
            0 => format!("chr(48 + {})", self.index(63)),
            1 => "upcase(ch)".to_owned(),
            _ => "ch".to_owned(),
        }
    }

    pub fn set(&mut self, depth: u8) -> String {
        match depth.checked_sub(1) {
            Some(less) if self.rng.bool() => {
                format!("({} {} {})", self.set(less), self.pick(&["+", "-", "*", "><"]), self.set(less))
            }
            Some(_) => format!("[byte({}), byte({})..byte({})]", self.index(255), self.index(15), self.index(31)),
            None => self.pick(&["bag", "box"]).to_owned(),
        }
    }
}
