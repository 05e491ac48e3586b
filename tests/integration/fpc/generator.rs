//! Random well-typed programs that always end, and whose behaviour Free Pascal defines.
//!
//! Indexes are masked into range, divisors are odd, locals are set first, and functions change nothing outside.

use fastrand::Rng;

/// Each integer variable's name, type and range.
pub const INTEGERS: [(&str, &str, i128, i128); 10] = [
    ("si", "shortint", -128, 127),
    ("by", "byte", 0, 255),
    ("sm", "integer", -32768, 32767),
    ("wo", "word", 0, 65535),
    ("li", "longint", i32::MIN as i128, i32::MAX as i128),
    ("ca", "cardinal", 0, u32::MAX as i128),
    ("bi", "int64", i64::MIN as i128, i64::MAX as i128),
    ("qw", "qword", 0, u64::MAX as i128),
    ("di", "digit", 0, 9),
    ("wi", "wide", 0, 100_000),
];

pub const REALS: [&str; 5] = ["sg", "db", "ex", "rec.weight", "reals[1]"];

const DECLARATIONS: &str = "\
type
  digit = 0..9; wide = 0..100000; colour = (red, green, blue, black);
  item = record tag: byte; count: longint; weight: double; name: string[7] end;
var
  si: shortint; by: byte; sm: integer; wo: word; li: longint; ca: cardinal; bi: int64; qw: qword; di: digit; wi: wide;
  sg: single; db: double; ex: extended; ch: char; ok: boolean; hue: colour;
  short: string; tiny: string[5]; long: ansistring; bag, box: set of byte; rec: item;
  row: array[0..7] of longint; grid: array[-1..2, 0..3] of integer; items: array[0..3] of item;
  reals: array[0..3] of real; list: array of int64;
";

const COUNTERS: &str = "var i1, i2, i3: longint;\n";

pub struct Generator {
    pub rng: Rng,
    /// Programs with checks on keep to smaller values, or nearly all would stop at once.
    pub is_tame: bool,
    /// How many functions and procedures are complete.
    pub functions: usize,
    procedures: usize,
    /// The integers that can be read here besides the globals.
    pub locals: Vec<String>,
}

pub fn program(seed: u64) -> String {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        is_tame: seed % 2 == 1,
        functions: 0,
        procedures: 0,
        locals: Vec::new(),
    };
    let routines: String = (0..3).map(|_| generator.function() + &generator.procedure()).collect();
    let start: String = (0..INTEGERS.len())
        .map(|which| format!("{} := {};\n", INTEGERS[which].0, generator.literal_for(which)))
        .collect();
    let body = generator.statements(25, 3);
    format!(
        "{DECLARATIONS}{COUNTERS}{routines}begin\nsetlength(list, 4); ch := 'a';\n{start}{body}\
         writeln(si, ' ', by, ' ', sm, ' ', wo, ' ', li, ' ', ca, ' ', bi, ' ', qw, ' ', di, ' ', wi);\n\
         writeln(sg, db, ex, ' ', short, '|', tiny, '|', long, '|', rec.name, rec.count, hue);\n\
         for li in row do write(li, ' '); for bi in list do write(bi, ' '); for by in bag do write(by, ' ');\nend.\n"
    )
}

impl Generator {
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    pub fn integer_type(&mut self) -> &'static str {
        self.pick(&INTEGERS[..8]).1
    }

    /// A value that the variable can hold, often at an edge of its type.
    fn literal_for(&mut self, variable: usize) -> i128 {
        let (_, _, low, high) = INTEGERS[variable];
        match self.rng.u8(..if self.is_tame { 2 } else { 5 }) {
            0 | 1 => self.rng.i128(low.max(-20)..=high.min(100)),
            2 => self.pick(&[low + 1, high]),
            _ => self.rng.i128(low + 1..=high),
        }
    }

    fn function(&mut self) -> String {
        let (name, result) = (format!("f{}", self.functions), self.integer_type());
        self.locals = vec!["a".into(), "b".into()];
        let (test, early, late) = (self.boolean(2), self.stored(result), self.stored(result));
        self.functions += 1;
        self.locals.clear();
        format!(
            "function {name}(a: longint; b: byte): {result};\nbegin\n\
             if (b > 0) and (b < 4) then exit({name}(a div 2, b - 1));\nif {test} then exit({early});\n{name} := {late}\nend;\n"
        )
    }

    fn procedure(&mut self) -> String {
        self.locals = vec!["a".into(), "b".into(), "copied.count".into()];
        let (body, changed) = (self.statements(3, 1), self.stored("longint"));
        self.procedures += 1;
        self.locals.clear();
        format!(
            "procedure p{}(var a: longint; b: int64; copied: item);\n{COUNTERS}begin\ncopied.count := 7;\n{body}a := {changed}\nend;\n",
            self.procedures - 1
        )
    }

    /// An expression to store in a variable of this type. A cast keeps range checks quiet.
    fn stored(&mut self, ty: &str) -> String {
        let value = self.integer(3);
        match ty {
            _ if self.rng.u8(..if self.is_tame { 25 } else { 2 }) == 0 => value,
            "digit" | "wide" => format!("longint({value}) and 7"),
            _ if self.is_tame => format!("{ty}(({value}) and 127)"),
            _ => format!("{ty}({value})"),
        }
    }

    fn statements(&mut self, count: usize, depth: u8) -> String {
        (0..count).map(|_| self.statement(depth) + ";\n").collect()
    }

    fn statement(&mut self, depth: u8) -> String {
        match self.rng.u8(..if depth == 0 { 8 } else { 10 }) {
            0..=2 => self.integer_statement(),
            3 => self.text_statement(),
            4 => self.other_statement(),
            5..=7 => self.output(),
            _ => self.compound_statement(depth),
        }
    }

    fn integer_statement(&mut self) -> String {
        let (name, ty, ..) = self.pick(&INTEGERS);
        match self.rng.u8(..8) {
            0 => format!("row[{}] := {}", self.index(7), self.stored("longint")),
            1 => format!("grid[{} - 1, {}] := {}", self.index(3), self.index(3), self.stored("integer")),
            2 => format!("list[{}] := {}", self.index(3), self.stored("int64")),
            3 => format!("with items[{}] do count := {}", self.index(3), self.stored("longint")),
            4 => format!("{}({name}, {})", self.pick(&["inc", "inc", "dec"]), self.index(3)),
            _ => format!("{name} := {}", self.stored(ty)),
        }
    }

    fn text_statement(&mut self) -> String {
        let target = self.pick(&["short", "tiny", "long", "rec.name"]);
        match self.rng.u8(..6) {
            0 => format!("delete({target}, {}, {})", self.index(7), self.index(3)),
            1 if target != "tiny" && target != "rec.name" => {
                format!("insert(copy({}, 1, 9), {target}, {})", self.text(1), self.index(7))
            }
            2 => format!("str({}, {target})", self.integer(2)),
            3 => format!("ch := {}", self.character()),
            _ => format!("{target} := copy({}, 1, 300)", self.text(2)),
        }
    }

    fn other_statement(&mut self) -> String {
        let real = self.pick(&REALS);
        match self.rng.u8(..10) {
            0 => format!("{} := {}", self.pick(&["bag", "box"]), self.set(2)),
            1 => format!("ok := {}", self.boolean(2)),
            2 => format!("hue := colour({})", self.index(3)),
            3 => format!("begin items[{}] := rec; rec := items[{}] end", self.index(3), self.index(3)),
            4 if !self.is_tame => {
                format!("fillchar({0}, sizeof({0}), {1})", self.pick(&["row", "grid"]), self.rng.u8(..))
            }
            5 if self.procedures > 0 => format!(
                "p{}(row[{}], {}, rec)",
                self.rng.usize(..self.procedures),
                self.rng.u8(..8),
                self.stored("int64")
            ),
            _ => format!("begin {real} := {}; if abs({real}) > 1e6 then {real} := 2.5 end", self.real(3)),
        }
    }

    fn output(&mut self) -> String {
        let width = self.rng.u8(..24);
        match self.rng.u8(..9) {
            0 => format!("writeln({}:{width})", self.text(2)),
            1 => format!("writeln({}, hue:{width}, ord({}))", self.boolean(3), self.character()),
            2 => format!("writeln({})", self.real(2)),
            3 => format!("writeln({}:{width}:{})", self.real(3), self.rng.u8(..8)),
            4 => format!("writeln({}:{width})", self.real(2)),
            _ => format!("writeln({}:{width})", self.integer(3)),
        }
    }

    fn compound_statement(&mut self, depth: u8) -> String {
        let (counter, passes) = (format!("i{depth}"), self.rng.u8(1..5));
        let kind = self.rng.u8(..6);
        if kind < 2 {
            let [first, second] = [(); 2].map(|()| format!("begin\n{}end", self.statements(2, depth - 1)));
            return match kind {
                0 => format!("if {} then {first} else {second}", self.boolean(3)),
                _ => format!("case {} of 0, 2: {first}; 3..5: ; else {second} end", self.index(7)),
            };
        }
        let limit = self.index(3);
        self.locals.push(counter.clone());
        let body = format!(
            "if {} then {};\n{}",
            self.boolean(1),
            self.pick(&["break", "continue"]),
            self.statements(3, depth - 1)
        );
        self.locals.pop();
        match kind {
            2 => format!("for {counter} := 0 to {limit} do begin\n{body}end"),
            3 => format!("for {counter} := {passes} downto {limit} do begin\n{body}end"),
            4 => format!("begin {counter} := 0; while {counter} < {passes} do begin inc({counter});\n{body}end end"),
            _ => format!("begin {counter} := 0; repeat inc({counter});\n{body}until {counter} >= {passes} end"),
        }
    }
}
