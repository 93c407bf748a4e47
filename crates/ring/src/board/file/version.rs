//! The versions of a board file, which differ only in how they write dice.

use toml::{Table, Value};

use super::values::{at, fault, integer, plain};
use crate::{Expression, Result};

/// The keys whose text is dice or a test.
const DICE_KEYS: [&str; 6] = ["dice", "roll", "times", "trial", "test", "chance"];

/// The file as the present version would write it, without its `version` key.
pub(super) fn upgraded(mut file: Table) -> Result<Table> {
    let key = file.keys().find(|key| plain(key) == "version").cloned();
    let version = key.and_then(|key| file.remove(&key)).map_or(Ok(1), integer);
    match version.map_err(at("`version`"))? {
        1 => upgrade_table(&mut file, false),
        2 => {}
        other => {
            return Err(fault(format!(
                "this release reads board files of versions 1 and 2, not {other}"
            )));
        }
    }
    Ok(file)
}

fn upgrade_table(table: &mut Table, holds_named_rolls: bool) {
    for (key, value) in table {
        let key = plain(key);
        upgrade(
            value,
            holds_named_rolls || DICE_KEYS.contains(&key.as_str()),
            key == plain("roll_once"),
        );
    }
}

fn upgrade(value: &mut Value, is_dice: bool, holds_named_rolls: bool) {
    match value {
        // Text that is not dice is left for the reader of its key, which may take a number.
        Value::String(text) if is_dice => {
            if let Ok(dice) = Expression::parse_version_1(text) {
                *text = dice.to_string();
            }
        }
        Value::Array(values) => values
            .iter_mut()
            .for_each(|value| upgrade(value, false, false)),
        Value::Table(table) => upgrade_table(table, holds_named_rolls),
        _ => {}
    }
}
