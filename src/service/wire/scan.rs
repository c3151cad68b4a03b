//! Splits an encoded message into its fields, without reading their values.

const VARINT: u64 = 0;
const FIXED_64: u64 = 1;
pub(super) const DELIMITED: u64 = 2;
const START_GROUP: u64 = 3;
const END_GROUP: u64 = 4;
const FIXED_32: u64 = 5;

/// One field as it was sent. It is a whole message too, so prost can decode it alone.
pub(super) struct Span<'a> {
    pub(super) number: u64,
    pub(super) bytes: &'a [u8],
    /// The value, if the field is whole and length-delimited.
    pub(super) payload: Option<&'a [u8]>,
}

/// A broken field takes all that is left, for prost to say what is wrong with it.
pub(super) fn fields(mut message: &[u8]) -> impl Iterator<Item = Span<'_>> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if message.is_empty() {
                return None;
            }
            let mut rest = message;
            let key = varint(&mut rest).unwrap_or_default();
            let payload = match key & 7 {
                DELIMITED => delimited(&mut rest),
                _ => None,
            };
            if payload.is_none() && (key & 7 == DELIMITED || skip(key, &mut rest).is_none()) {
                rest = &[];
            }
            let bytes = message.split_off(..message.len() - rest.len())?;
            Some(Span { number: key >> 3, bytes, payload })
        },
    )
}

#[inline]
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let mut value = 0;
    for shift in (0..64).step_by(7) {
        let byte = *bytes.split_off_first()?;
        value |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return (shift < 63 || byte < 2).then_some(value);
        }
    }
    None
}

#[inline]
fn delimited<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = usize::try_from(varint(bytes)?).ok()?;
    bytes.split_off(..size)
}

/// Passes over the value that `key` begins.
fn skip(mut key: u64, bytes: &mut &[u8]) -> Option<()> {
    let mut open_groups = 0usize;
    loop {
        match key & 7 {
            VARINT => _ = varint(bytes)?,
            FIXED_64 => _ = bytes.split_off(..8)?,
            DELIMITED => _ = delimited(bytes)?,
            START_GROUP => open_groups += 1,
            END_GROUP => open_groups = open_groups.checked_sub(1)?,
            FIXED_32 => _ = bytes.split_off(..4)?,
            _ => return None,
        }
        if open_groups == 0 {
            return Some(());
        }
        key = varint(bytes)?;
    }
}
