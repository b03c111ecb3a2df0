//! cty's msgpack encoding, in which values travel to and from a provider.

use rmp::Marker;
use rmp::encode::{self, ByteBuf};

use super::conform::{Mapping, deeper, nfc, sequence, typed};
use super::{Fault, Value, ValueError};
use crate::{Number, Type};

/// Extension 0 with one byte of padding.
const UNKNOWN: [u8; 3] = [0xd4, 0, 0];

impl Value {
    pub fn to_msgpack(&self, ty: &Type) -> Result<Vec<u8>, ValueError> {
        let mut out = ByteBuf::new();
        write(&self.conform(ty)?, &mut out)?;
        Ok(out.into_vec())
    }

    pub fn from_msgpack(bytes: &[u8], ty: &Type) -> Result<Value, ValueError> {
        let mut reader = Reader(bytes);
        let value = reader.value(ty, 0)?;
        if reader.0.is_empty() { Ok(value) } else { Err(Fault::TrailingBytes.into()) }
    }
}

// Writing to a ByteBuf cannot fail, so rmp's results are dropped.
fn write(value: &Value, out: &mut ByteBuf) -> Result<(), Fault> {
    let length = |len: usize| u32::try_from(len).map_err(|_| Fault::TooLarge);
    let string = |text: &str, out: &mut ByteBuf| length(text.len()).map(|_| _ = encode::write_str(out, text));
    match value {
        Value::Null => _ = encode::write_nil(out),
        Value::Unknown => out.as_mut_vec().extend(UNKNOWN),
        Value::Bool(flag) => _ = encode::write_bool(out, *flag),
        Value::Number(number) => {
            if let Some(int) = number.as_i64() {
                _ = encode::write_sint(out, int);
            } else if let Some(float) = number.as_exact_f64() {
                _ = encode::write_f64(out, float);
            } else {
                string(&number.to_string(), out)?;
            }
        }
        Value::String(text) => string(text, out)?,
        Value::List(items) | Value::Set(items) => {
            _ = encode::write_array_len(out, length(items.len())?);
            items.iter().try_for_each(|item| write(item, out))?;
        }
        Value::Map(entries) => {
            _ = encode::write_map_len(out, length(entries.len())?);
            for (key, value) in entries {
                string(key, out)?;
                write(value, out)?;
            }
        }
        Value::Dynamic(ty, value) => {
            _ = encode::write_array_len(out, 2);
            _ = encode::write_bin(out, ty.to_json().as_bytes());
            write(value, out)?;
        }
    }
    Ok(())
}

/// A scalar, or the header of a collection.
enum Token<'a> {
    Nil,
    Extension,
    Bool(bool),
    Number(Number),
    /// A string or a binary: Go's decoder takes either for the other.
    Bytes(&'a [u8]),
    Array(usize),
    Map(usize),
}

/// The bytes that are still unread.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn value(&mut self, ty: &Type, depth: usize) -> Result<Value, ValueError> {
        let depth = deeper(depth)?;
        match (self.token()?, ty) {
            (Token::Nil, _) => Ok(Value::Null),
            // An extension may refine an unknown with bounds, which nothing here needs.
            (Token::Extension, _) => Ok(Value::Unknown),
            (Token::Bool(flag), Type::Bool) => Ok(Value::Bool(flag)),
            (Token::Number(number), Type::Number) => Ok(Value::Number(number)),
            (Token::Bytes(bytes), Type::Number) => Ok(Value::Number(utf8(bytes)?.parse()?)),
            // Some providers put a picture's bytes into a string. Terraform's state has replacement characters too.
            (Token::Bytes(bytes), Type::String) => Ok(Value::String(nfc(&String::from_utf8_lossy(bytes)))),
            (Token::Array(2), Type::Dynamic) => {
                let actual = Type::from_json(self.bytes("a type")?)?;
                Ok(typed(self.value(&actual, depth)?, actual))
            }
            (Token::Array(len), _) => sequence(ty, len, |_, ty| self.value(ty, depth)),
            (Token::Map(len), _) => {
                let mut mapping = Mapping::new(ty)?;
                for _ in 0..len {
                    let key = utf8(self.bytes("a string as key")?)?;
                    mapping.add(key, |ty| self.value(ty, depth))?;
                }
                mapping.complete()
            }
            _ => Err(ValueError::expected(ty)),
        }
    }

    fn bytes(&mut self, expected: &'static str) -> Result<&'a [u8], Fault> {
        match self.token()? {
            Token::Bytes(bytes) => Ok(bytes),
            _ => Err(Fault::Expected(expected)),
        }
    }

    fn token(&mut self) -> Result<Token<'a>, Fault> {
        let int = |int: i64| Token::Number(int.into());
        let float = |float: f64| Number::from_f64(float).map(Token::Number);
        Ok(match Marker::from_u8(self.take(1)?[0]) {
            Marker::Null => Token::Nil,
            Marker::True => Token::Bool(true),
            Marker::False => Token::Bool(false),
            Marker::FixPos(small) => int(small.into()),
            Marker::FixNeg(small) => int(small.into()),
            Marker::U8 => int(u8::from_be_bytes(self.array()?).into()),
            Marker::U16 => int(u16::from_be_bytes(self.array()?).into()),
            Marker::U32 => int(u32::from_be_bytes(self.array()?).into()),
            Marker::U64 => Token::Number(Number::from_json(&u64::from_be_bytes(self.array()?).into())),
            Marker::I8 => int(i8::from_be_bytes(self.array()?).into()),
            Marker::I16 => int(i16::from_be_bytes(self.array()?).into()),
            Marker::I32 => int(i32::from_be_bytes(self.array()?).into()),
            Marker::I64 => int(i64::from_be_bytes(self.array()?)),
            Marker::F32 => float(f32::from_be_bytes(self.array()?).into())?,
            Marker::F64 => float(f64::from_be_bytes(self.array()?))?,
            Marker::FixStr(len) => Token::Bytes(self.take(len.into())?),
            Marker::Str8 | Marker::Bin8 => Token::Bytes(self.sized(1)?),
            Marker::Str16 | Marker::Bin16 => Token::Bytes(self.sized(2)?),
            Marker::Str32 | Marker::Bin32 => Token::Bytes(self.sized(4)?),
            Marker::FixArray(len) => Token::Array(len.into()),
            Marker::Array16 => Token::Array(self.length(2)?),
            Marker::Array32 => Token::Array(self.length(4)?),
            Marker::FixMap(len) => Token::Map(len.into()),
            Marker::Map16 => Token::Map(self.length(2)?),
            Marker::Map32 => Token::Map(self.length(4)?),
            Marker::FixExt1 => self.extension(1)?,
            Marker::FixExt2 => self.extension(2)?,
            Marker::FixExt4 => self.extension(4)?,
            Marker::FixExt8 => self.extension(8)?,
            Marker::FixExt16 => self.extension(16)?,
            Marker::Ext8 => self.length(1).and_then(|len| self.extension(len))?,
            Marker::Ext16 => self.length(2).and_then(|len| self.extension(len))?,
            Marker::Ext32 => self.length(4).and_then(|len| self.extension(len))?,
            Marker::Reserved => return Err(Fault::Expected("msgpack")),
        })
    }

    /// Skips an extension's code and payload.
    fn extension(&mut self, len: usize) -> Result<Token<'a>, Fault> {
        self.take(len + 1).map(|_| Token::Extension)
    }

    fn sized(&mut self, width: usize) -> Result<&'a [u8], Fault> {
        self.length(width).and_then(|len| self.take(len))
    }

    /// A length of `width` bytes. Each item takes at least a byte, so a length beyond the input is refused.
    fn length(&mut self, width: usize) -> Result<usize, Fault> {
        let len = self.take(width)?.iter().fold(0, |len, byte| len << 8 | usize::from(*byte));
        if len > self.0.len() { Err(Fault::Truncated) } else { Ok(len) }
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N)?.try_into().map_err(|_| Fault::Truncated)
    }

    fn take(&mut self, len: usize) -> Result<&'a [u8], Fault> {
        self.0.split_off(..len).ok_or(Fault::Truncated)
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, Fault> {
    str::from_utf8(bytes).map_err(|_| Fault::NotUtf8)
}
