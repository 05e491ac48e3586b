//! The built-in types, and the size and alignment of every type.

use std::sync::Arc;

use super::types::{Cell, Family, Precision, Type, TypeId, TypeKind, Types};

pub(super) const SHORTINT: TypeId = TypeId(0);
pub(super) const BYTE: TypeId = TypeId(1);
pub(super) const SMALLINT: TypeId = TypeId(2);
pub(super) const WORD: TypeId = TypeId(3);
pub(super) const LONGINT: TypeId = TypeId(4);
pub(super) const CARDINAL: TypeId = TypeId(5);
pub(super) const INT64: TypeId = TypeId(6);
pub(super) const QWORD: TypeId = TypeId(7);
pub(super) const BOOLEAN: TypeId = TypeId(8);
pub(super) const CHAR: TypeId = TypeId(9);
pub(super) const SINGLE: TypeId = TypeId(10);
pub(super) const DOUBLE: TypeId = TypeId(11);
pub(super) const EXTENDED: TypeId = TypeId(12);
pub(super) const COMP: TypeId = TypeId(13);
pub(super) const SHORT_STRING: TypeId = TypeId(14);
pub(super) const ANSI_STRING: TypeId = TypeId(15);
pub(super) const POINTER: TypeId = TypeId(16);
pub(super) const TEXT: TypeId = TypeId(17);
pub(super) const EMPTY_SET: TypeId = TypeId(18);
pub(super) const REPLACE_FLAG: TypeId = TypeId(19);
pub(super) const REPLACE_FLAGS: TypeId = TypeId(20);
pub(super) const NOTHING: TypeId = TypeId(21);
pub(super) const UNKNOWN: TypeId = TypeId(22);

/// In the order in which a constant tries them.
pub(super) const INTEGERS: [TypeId; 8] = [SHORTINT, BYTE, SMALLINT, WORD, LONGINT, CARDINAL, INT64, QWORD];

impl Types {
    /// In the order of the constants above.
    pub(super) fn built_in() -> Self {
        let integer =
            |low: i64, high: u64| TypeKind::Ordinal { family: Family::Integer, low: low.into(), high: high.into() };
        let flags = Arc::new([("rfReplaceAll".to_owned(), 0), ("rfIgnoreCase".to_owned(), 1)]);
        let kinds = [
            ("shortint", integer(-0x80, 0x7f)),
            ("byte", integer(0, 0xff)),
            ("integer", integer(-0x8000, 0x7fff)),
            ("word", integer(0, 0xffff)),
            ("longint", integer(-0x8000_0000, 0x7fff_ffff)),
            ("cardinal", integer(0, 0xffff_ffff)),
            ("int64", integer(i64::MIN, u64::MAX >> 1)),
            ("qword", integer(0, u64::MAX)),
            ("boolean", TypeKind::Ordinal { family: Family::Boolean, low: 0, high: 1 }),
            ("char", TypeKind::Ordinal { family: Family::Char, low: 0, high: 0xff }),
            ("single", TypeKind::Real(Precision::Single)),
            ("real", TypeKind::Real(Precision::Double)),
            ("extended", TypeKind::Real(Precision::Extended)),
            ("comp", TypeKind::Real(Precision::Extended)),
            ("string", TypeKind::ShortString { capacity: u8::MAX }),
            ("ansistring", TypeKind::AnsiString),
            ("pointer", TypeKind::Pointer { target: None }),
            ("text", TypeKind::Text),
            ("[]", TypeKind::Set { element: None }),
            ("TReplaceFlag", TypeKind::Ordinal { family: Family::Enumeration(flags), low: 0, high: 1 }),
            ("TReplaceFlags", TypeKind::Set { element: Some(REPLACE_FLAG) }),
            ("untyped", TypeKind::Nothing),
            ("?", TypeKind::Unknown),
        ];
        let mut types = Self::default();
        for (name, kind) in kinds {
            let id = types.add(kind);
            types.edit(id).name = Some(name.to_owned());
        }

        types
    }

    /// A record comes out empty: whoever lays out its fields sets its size.
    pub(super) fn add(&mut self, kind: TypeKind) -> TypeId {
        let cell = cell_of(&kind);
        let (size, align) = self.measure(&kind, cell);
        let counted = match &kind {
            TypeKind::AnsiString | TypeKind::DynamicArray { .. } => true,
            TypeKind::Array { element, .. } => self[*element].counted,
            TypeKind::Record { fields } => fields.iter().any(|field| self[field.ty].counted),
            _ => false,
        };
        self.0.push(Type { kind, name: None, size, align, cell, counted });
        TypeId(self.0.len() as u32 - 1)
    }

    pub(super) fn edit(&mut self, id: TypeId) -> &mut Type {
        &mut self.0[id.0 as usize]
    }

    fn measure(&self, kind: &TypeKind, cell: Cell) -> (u64, u64) {
        match *kind {
            TypeKind::ShortString { capacity } => (u64::from(capacity) + 1, 1),
            TypeKind::Array { low, high, element, .. } => {
                let length = high.abs_diff(low).saturating_add(1);
                (self[element].size.saturating_mul(length), self[element].align)
            }
            TypeKind::OpenArray { .. } => (16, 8),
            TypeKind::Set { element } if element.is_some_and(|element| self.bounds(element).1 >= 32) => (32, 8),
            TypeKind::Set { .. } => (4, 4),
            TypeKind::Record { .. } | TypeKind::Nothing | TypeKind::Unknown => (0, 1),
            _ => match cell {
                Cell::I8 | Cell::U8 | Cell::Bool => (1, 1),
                Cell::I16 | Cell::U16 => (2, 2),
                Cell::I32 | Cell::U32 | Cell::F32 => (4, 4),
                Cell::I64 | Cell::U64 | Cell::F64 | Cell::Block => (8, 8),
                Cell::F80 => (10, 16),
            },
        }
    }

    /// The least and greatest value of an ordinal type.
    pub(super) fn bounds(&self, ty: TypeId) -> (i128, i128) {
        match self[ty].kind {
            TypeKind::Ordinal { low, high, .. } => (low, high),
            _ => (i64::MIN.into(), i64::MAX.into()),
        }
    }

    pub(super) fn holds(&self, ty: TypeId, value: i128) -> bool {
        let (low, high) = self.bounds(ty);
        (low..=high).contains(&value)
    }

    /// Whether every value of `inner` is a value of `outer`.
    pub(super) fn covers(&self, outer: TypeId, inner: TypeId) -> bool {
        let (low, high) = self.bounds(inner);
        self.holds(outer, low) && self.holds(outer, high)
    }

    pub(super) fn is_signed(&self, ty: TypeId) -> bool {
        self.bounds(ty).0 < 0
    }

    pub(super) fn is_char(&self, ty: TypeId) -> bool {
        self[ty].family() == Some(&Family::Char)
    }

    pub(super) fn is_char_array(&self, ty: TypeId) -> bool {
        matches!(self[ty].kind, TypeKind::Array { element, .. } if self.is_char(element))
    }

    /// A string, or what converts to one.
    pub(super) fn is_textual(&self, ty: TypeId) -> bool {
        self[ty].is_string() || self.is_char(ty) || self.is_char_array(ty)
    }

    pub(super) fn precision(&self, ty: TypeId) -> Option<Precision> {
        match self[ty].kind {
            TypeKind::Real(precision) => Some(precision),
            _ => None,
        }
    }

    pub(super) fn is_number(&self, ty: TypeId) -> bool {
        self[ty].is_integer() || self.precision(ty).is_some()
    }

    /// The first built-in integer type that holds a range.
    pub(super) fn smallest_integer(&self, (low, high): (i128, i128)) -> TypeId {
        INTEGERS.into_iter().find(|&ty| self.holds(ty, low) && self.holds(ty, high)).unwrap_or(INT64)
    }

    /// Whether `read` and `val` refuse a minus sign for this type. For `0..9`, which is a `shortint`, they do not.
    pub fn is_read_unsigned(&self, ty: TypeId) -> bool {
        !self.is_signed(self.smallest_integer(self.bounds(ty)))
    }

    /// The built-in integer type that lies in memory as `ty` does.
    pub(super) fn storage(&self, ty: TypeId) -> TypeId {
        INTEGERS.into_iter().find(|&integer| self[integer].cell == self[ty].cell).unwrap_or(BYTE)
    }
}

/// Where something of this alignment goes, at or after `offset`. Saturates.
pub(super) fn aligned(offset: u64, align: u64) -> u64 {
    offset.saturating_add(align - 1) / align * align
}

/// The cell of an integer subrange.
fn cell_for_range(low: i128, high: i128) -> Cell {
    let holds = |cell: &Cell| [low, high].iter().all(|&value| cell.number(cell.wrap(value as i64)) == value);
    let cells = [Cell::U8, Cell::I8, Cell::U16, Cell::I16, Cell::U32, Cell::I32, Cell::I64, Cell::U64];
    cells.into_iter().find(holds).unwrap_or(Cell::I64)
}

fn cell_of(kind: &TypeKind) -> Cell {
    match kind {
        TypeKind::Ordinal { family: Family::Integer, low, high } => cell_for_range(*low, *high),
        TypeKind::Ordinal { family: Family::Boolean, .. } => Cell::Bool,
        TypeKind::Ordinal { family: Family::Char, .. } => Cell::U8,
        TypeKind::Ordinal { family: Family::Enumeration(_), .. } => Cell::I32,
        TypeKind::Real(Precision::Single) => Cell::F32,
        TypeKind::Real(Precision::Double) => Cell::F64,
        TypeKind::Real(Precision::Extended) => Cell::F80,
        TypeKind::Pointer { .. } | TypeKind::Routine(_) => Cell::I64,
        _ => Cell::Block,
    }
}
