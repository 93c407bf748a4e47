//! Plain Python data to and from the requests and answers of `ask`, by way of their serialised form.

use oddsmith::markov::limits::MAX_STATES;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyRange, PySet};
use pyo3::types::{PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{bad_type, bad_value};

/// No request is nested more deeply, and a list that holds itself must not overflow the stack.
const MAX_DEPTH: usize = 6;

/// Serde names the Rust type that it expected.
const TYPES: [(&str, &str); 7] = [
    ("expected usize", "expected a whole number from 0"),
    ("expected u64", "expected a whole number from 0"),
    (
        "expected u32",
        "expected a whole number from 0 to 2**32 - 1",
    ),
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected i64", "expected a whole number of 64 bits"),
    ("expected f64", "expected a number"),
    ("expected f32", "expected a number"),
];

pub(crate) fn read<T: DeserializeOwned>(object: &Bound<'_, PyAny>) -> PyResult<T> {
    let mut room = 2 * MAX_STATES;
    let value = to_value(object, MAX_DEPTH, &mut room)?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let is_type = error.inner().to_string().starts_with("invalid type");
        let reword = |message: String, (rust, plain)| message.replace(rust, plain);
        let message = TYPES.into_iter().fold(error.to_string(), reword);
        if is_type {
            return PyTypeError::new_err(message);
        }
        bad_value(message)
    })
}

fn to_value(object: &Bound<'_, PyAny>, depth: usize, room: &mut usize) -> PyResult<Value> {
    let py = object.py();
    let (Some(depth), Some(left)) = (depth.checked_sub(1), room.checked_sub(1)) else {
        return Err(bad_value("this is too long, or nested too deeply"));
    };
    *room = left;
    Ok(if object.is_none() {
        Value::Null
    } else if let Ok(flag) = object.cast::<PyBool>() {
        flag.is_true().into()
    } else if object.is_instance_of::<PyInt>() {
        let signed = object.extract::<i64>().map(Value::from);
        let whole = signed.or_else(|_| object.extract::<u64>().map(Value::from));
        whole.map_err(|_| bad_value("the number does not fit in 64 bits"))?
    } else if let Ok(text) = object.cast::<PyString>() {
        text.to_str()?.into()
    } else if let Ok(float) = object.cast::<PyFloat>() {
        match float.value() {
            float if !float.is_finite() => return Err(bad_value(format!("{float} is not finite"))),
            // Arrays often hold whole numbers as floats.
            float if float == f64::from(float as i32) => (float as i32).into(),
            float => float.into(),
        }
    } else if let Ok(dict) = object.cast::<PyDict>() {
        let entry = |item: Bound<'_, PyAny>| {
            let (key, value): (String, Bound<'_, PyAny>) = item.extract()?;
            Ok((key, to_value(&value, depth, room)?))
        };
        Value::Object(dict.items().iter().map(entry).collect::<PyResult<_>>()?)
    } else if is_collection(object) {
        let items = object.try_iter()?.map(|item| to_value(&item?, depth, room));
        Value::Array(items.collect::<PyResult<_>>()?)
    } else if let Some(to_list) = object.getattr_opt(intern!(py, "tolist"))? {
        to_value(&to_list.call0()?, depth, room)?
    } else if let Some(path) = object.getattr_opt(intern!(py, "__fspath__"))? {
        to_value(&path.call0()?, depth, room)?
    } else {
        return Err(bad_type("a number, a string or a list", object));
    })
}

fn is_collection(object: &Bound<'_, PyAny>) -> bool {
    object.is_instance_of::<PyList>()
        || object.is_instance_of::<PyTuple>()
        || object.is_instance_of::<PySet>()
        || object.is_instance_of::<PyFrozenSet>()
        || object.is_instance_of::<PyRange>()
}

pub(crate) fn write<'py>(py: Python<'py>, answer: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    from_value(py, &serde_json::to_value(answer).map_err(bad_value)?)
}

fn from_value<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => Ok(py.None().into_bound(py)),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => {
            let items = items.iter().map(|item| from_value(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Object(fields) => {
            let dict = PyDict::new(py);
            for (name, field) in fields {
                dict.set_item(name, from_value(py, field)?)?;
            }
            Ok(dict.into_any())
        }
    }
}
